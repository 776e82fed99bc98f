--- Calls scripts' functions so that an error suspends the one at fault, and not the game.
local guard = require("module.guard")
local rules = require("game.rules")

local hooks = {
  depth = 0, -- how many handlers are running
  ---@type fun(fault: Fault) the session sets this
  report = function(fault)
    error(fault.message, 0)
  end,
}

local suspended = {}

---@param handler Handler
---@param fault Fault what it ran into
function hooks.suspend(handler, fault)
  if not handler.suspended then
    handler.suspended, suspended[#suspended + 1] = true, handler
    hooks.report(fault)
  end
end

---Lets every suspended handler run again.
function hooks.resume()
  while suspended[1] do
    table.remove(suspended).suspended = nil
  end
end

local function finish(handler, ok, result)
  hooks.depth = hooks.depth - 1
  if ok then
    return result
  end
  hooks.suspend(handler, result)
end

---@param handler? Handler
---@param ... any
---@return any result its first; nil if it is absent, suspended or fails
function hooks.call(handler, ...)
  if handler and not handler.suspended then
    hooks.depth = hooks.depth + 1
    return finish(handler, guard.call(handler.run, ...))
  end
end

---Calls each handler of a hook, in the order they were registered.
---@param name string
---@param ... any
---@return boolean any whether one returned true
function hooks.fire(name, ...)
  local handlers, any = rules.current.hooks[name], false
  for i = 1, handlers and #handlers or 0 do
    any = hooks.call(handlers[i], ...) == true or any
  end
  return any
end

---Calls an entity's own handler, and then those that listen to every entity.
---@param name string
---@param entity Entity
---@param ... any
---@return boolean any whether one returned true
function hooks.tell(name, entity, ...)
  local kind = rules.current.types[entity.type]
  local own = kind ~= nil and hooks.call(kind.hooks[name], entity, ...) == true
  return hooks.fire(name, entity, ...) or own
end

return hooks
