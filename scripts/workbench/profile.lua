-- Charges time to whoever spends it. While it is on, each handler is wrapped in a stopwatch; when
-- it goes off they are unwrapped, so that it then costs nothing.
local clock = require("host.system").clock
local rules = require("game.rules")

---Time spent in one module's hook, or one part of the engine, less that in the hooks it calls.
---@class Account
---@field module string
---@field hook string
---@field seconds number since the frame began
---@field mean number a frame, lately

local profile = {
  ---@type Account[]
  accounts = {},
}

local by_name, originals = {}, {}
local followed ---@type Rules?
local running, since = {}, 0 -- the accounts of the calls under way, innermost last

---@param module string
---@param hook string
---@return Account
local function account_for(module, hook)
  local name = module .. " " .. hook
  if not by_name[name] then
    by_name[name] = { module = module, hook = hook, seconds = 0, mean = 0 }
    table.insert(profile.accounts, by_name[name])
  end
  return by_name[name]
end

local function charge()
  local now, account = clock(), running[#running]
  account.seconds, since = account.seconds + now - since, now
end

-- Closing it ends the innermost call, even one that raised an error.
local STOPWATCH = setmetatable({}, {
  __close = function()
    if running[2] then
      charge()
      running[#running] = nil
    end
  end,
})

---@param run function
---@param account Account
---@return function
local function timed(run, account)
  return function(...)
    charge()
    running[#running + 1] = account
    local _ <close> = STOPWATCH
    return run(...)
  end
end

---@param session Session
---@param run function
---@return string name of the module whose script defined it
local function owner_of(session, run)
  local source, owner, longest = debug.getinfo(run, "S").source:sub(2), "engine", 0
  for _, module in ipairs(session.modules) do
    local folder = module.mount:shown("scripts")
    if #folder > longest and source:sub(1, #folder) == folder and module.manifest then
      owner, longest = module.name, #folder
    end
  end
  return owner
end

---@param session Session
local function wrap_all(session)
  local set = rules.current
  local function wrap(handler, hook)
    if not originals[handler] then
      originals[handler] = handler.run
      handler.run = timed(handler.run, account_for(owner_of(session, handler.run), hook))
    end
  end
  for _, lists in ipairs({ set.hooks, set.sequences }) do
    for name, handlers in next, lists do
      for _, handler in ipairs(handlers) do
        wrap(handler, name)
      end
    end
  end
  for type_name, kind in next, set.types do
    for name, handler in next, kind.hooks do
      wrap(handler, type_name .. "." .. name)
    end
  end
  for name, handler in next, set.handlers do
    wrap(handler, name)
  end
  if set.view then
    wrap(set.view, "view")
  end
  local methods = getmetatable(session)
  rawset(session, "tick", timed(methods.tick, account_for("engine", "simulation")))
  rawset(session, "draw", timed(methods.draw, account_for("engine", "view")))
end

---Starts or stops timing a session. While it is on, call it each frame, to follow reloads.
---@param session Session
---@param on? boolean
function profile.follow(session, on)
  if on and followed == rules.current then
    return
  end
  for handler, run in next, originals do
    handler.run = run
  end
  rawset(session, "tick", nil)
  rawset(session, "draw", nil)
  followed, originals, by_name, profile.accounts = on and rules.current or nil, {}, {}, {}
  running, since = { account_for("engine", "pixels and waiting") }, clock()
  if on then
    wrap_all(session)
  end
end

---Brings the accounts up to this moment.
profile.settle = charge

return profile
