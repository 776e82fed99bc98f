-- Calls every function of every host module with arguments that are mostly what its annotations
-- ask for, so that calls get deep, and partly hostile. Any error is fine; a crash or hang is not.
-- ROUNDS=50 searches for longer, and VERBOSE=1 prints each call. It says most under ./dev sanitize.
local annotations = require("tools.annotations")
local assets = require("module.assets")
local lu = require("luaunit")
local support = require("support")

local CALLS = 30000
local KEPT = 8
-- They wait and fail, as they are meant to.
local SPARED = { ["host.system.sleep"] = true, ["host.system.fail_after"] = true }

local function load_definitions()
  local calls, classes = {}, {}
  for _, file in ipairs(assets.engine:list("scripts/host")) do
    local name, owners = "host." .. file:gsub("%.lua$", ""), {}
    for _, comment in ipairs(annotations.read("scripts/host/" .. file)) do
      local call, class = { takes = {}, gives = {} }, nil
      for _, entry in ipairs(comment.tags) do
        local key, rest = entry.rest:match("^(%S+)%s*(.*)")
        local kind = annotations.split_type(rest or "") .. ((key or ""):match("%?$") or "")
        if entry.tag == "class" or entry.tag == "alias" then
          key = key:gsub(":$", "")
          class = { alias = entry.tag == "alias" and kind or nil }
          classes[key], owners[comment.code:match("^local (%S+)") or ""] = class, key
        elseif entry.tag == "field" then
          table.insert(class, { key = key:gsub("%?$", ""), kind = kind })
        elseif entry.tag == "param" then
          table.insert(call.takes, kind)
        elseif entry.tag == "return" then
          table.insert(call.gives, (key:gsub("%?$", "")))
        end
      end
      local owner, sign, member = comment.code:match("^function ([%w_]+)([.:])([%w_]+)")
      if owner then
        call.member, call.module, call.class = member, name, sign == ":" and owners[owner]
        call.name = (call.class or name) .. sign .. member
        calls[#calls + 1] = not SPARED[call.name] and call or nil
      end
    end
  end
  return calls, classes
end

local calls, classes = load_definitions()
local made, everything = {}, {}

local function pick(list)
  return list[math.random(math.max(#list, 1))]
end

-- No text here may name a real file outside the working folder.
local TEXTS =
  { "", "a", "%s%n", "\0", "\xFF\xC3", "two\nlines\t", ("long"):rep(300), "<a><b/></a>" }
local WAV = "<c4I4c8I4I2I2I4I4I2I2c4s4"
table.insert(
  TEXTS,
  WAV:pack("RIFF", 100, "WAVEfmt ", 16, 1, 1, 8000, 8000, 1, 8, "data", ("a"):rep(64))
)
table.insert(TEXTS, require("host.texture").new(3, 5):png())
local HOSTILE = { 0 / 0, 1 / 0, -1 / 0, 1e300, -1e300, 1e-320, 1e15, -1e15, 1e9, 1e6, -1e6, -1, 0 }
for _, value in ipairs({ math.maxinteger, math.mininteger, 1 << 31, (1 << 31) - 1, -(1 << 31) }) do
  table.insert(HOSTILE, value)
end

local function hostile()
  local others = { {}, true, false, type, pick(TEXTS), { pick(HOSTILE) }, pick(everything) }
  return math.random(3) > 1 and pick(HOSTILE) or others[math.random(#others + 1)]
end

local PLAIN = {
  integer = function()
    return pick({ math.random(-3, 0), math.random(0, 4), math.random(64) })
  end,
  number = function()
    return pick({ math.random(), math.random(0, 64), math.random() * 400 - 200 })
  end,
  boolean = function()
    return math.random(2) == 1
  end,
  string = function()
    return pick(TEXTS)
  end,
  table = function()
    return {}
  end,
}

local function value_of(kind, risk)
  if math.random() < risk then
    return hostile()
  elseif kind:find("%?$") then
    return math.random(3) > 1 and value_of(kind:sub(1, -2), risk / 2) or nil
  elseif kind == "number[]" and math.random(2) == 1 then
    local x, z, side = value_of("number", 0), value_of("number", 0), math.random(100)
    return { x, z, x + side, z, x + side, z + side, x, value_of("number", risk) }
  elseif kind:find("%[%]$") then
    local list = {}
    for index = 1, math.random(0, 4) * 2 do
      list[index] = value_of(kind:sub(1, -3), risk / 2)
    end
    return list
  elseif kind:find("|") then
    local choices = {}
    for choice in kind:gmatch("[^|]+") do
      choices[#choices + 1] = choice
    end
    return value_of(pick(choices), 0)
  elseif made[kind] then -- often the same one, so that it fills up
    return math.random(2) == 1 and made[kind][1] or pick(made[kind])
  elseif PLAIN[kind] then
    return PLAIN[kind]()
  elseif classes[kind] and classes[kind].alias then
    return value_of(classes[kind].alias, 0)
  elseif classes[kind] then
    local fields = {}
    for _, field in ipairs(classes[kind]) do
      fields[field.key] = value_of(field.kind, risk / 3)
    end
    return fields
  end
  return kind:match('^"(.*)"$') or hostile()
end

local function remember(call, results)
  for index, kind in ipairs(call.gives) do
    local value = results[index + 1]
    if type(value) == "userdata" then
      made[kind] = made[kind] or {}
      made[kind][math.random(math.min(#made[kind] + 1, KEPT))] = value
      everything[math.random(math.min(#everything + 1, 4 * KEPT))] = value
    end
  end
end

local function fuzz(seed)
  math.randomseed(seed)
  local extent = { west = -90, north = -40, east = 70, south = 200, bottom = -30, top = 50 }
  local heights = require("host.heightfield").png(7, 9, ("bumpy lands at"):rep(9))
  made.Heightfield = { require("host.heightfield").decode(heights, extent) } -- rare by chance
  local succeeded, at = 0, 1
  for count = 1, CALLS do
    -- Mostly in the order they are described, which is the order they are used in.
    at = math.random(10) == 1 and math.random(#calls) or at % #calls + 1
    local call, risk = calls[at], pick({ 0, 0, 0.1, 0.4 })
    if call.member == "close" and count % 8 > 0 then
      call = pick(calls) -- so that most calls find things open
    end
    local object = call.class and pick(made[call.class] or {})
    local called = (object or not call.class and require(call.module) or {})[call.member]
    local values, total = {}, 0
    for _, kind in ipairs(object and { call.class, table.unpack(call.takes) } or call.takes) do
      total = total + 1
      values[total] = value_of(kind, risk)
      local previous = values[total - 1] -- a top is usually meant to be above its bottom
      if kind == "number" and math.type(previous) and risk == 0 and count % 2 == 0 then
        values[total] = previous + math.random(64)
      end
    end
    if os.getenv("VERBOSE") then
      print(count, call.name, (lu.prettystr(values):gsub("%s+", " "):sub(1, 600)))
    end
    assert(called or (call.class and not object), call.name .. " is annotated but missing")
    local results = table.pack(pcall(called, table.unpack(values, 1, total)))
    if results[1] then
      succeeded, call.reached = succeeded + 1, true
      remember(call, results)
    elseif risk == 0 then
      call.why = results[2]
    end
    if count % 1000 == 0 then
      collectgarbage() -- whatever the host still points at must have been kept alive
    end
  end
  for _, call in ipairs(calls) do
    if not call.reached then
      print("never succeeded:", call.name, call.why)
    end
  end
  assert(succeeded > CALLS / 4, "too few calls got past their checks to prove anything")
end

if arg[1] then
  return fuzz(tonumber(arg[1]))
end

function test_every_function_is_annotated_and_so_fuzzed()
  local annotated = {}
  for _, call in ipairs(calls) do
    annotated[call.name] = true
  end
  for name in pairs(package.preload) do
    for key, member in pairs(require(name)) do
      local full = name .. "." .. key
      lu.assertTrue(type(member) ~= "function" or annotated[full] or SPARED[full], full)
    end
  end
end

function test_no_arguments_crash_the_host()
  local script = support.root .. "/tests/lua/host/fuzz_test.lua"
  for seed = 1, 2 * support.rounds do
    local options =
      { folder = support.folder(), env = { SDL_VIDEODRIVER = "dummy", SDL_AUDIODRIVER = "dummy" } }
    local result = support.execute({ support.executable .. "-lua", script, seed }, options)
    lu.assertEquals(
      result.status,
      0,
      ("seed %d\n%s%s"):format(seed, result.out:sub(-2000), result.err)
    )
  end
end

support.run()
