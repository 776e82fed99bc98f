---@meta host.watchdog

---Protected calls that are stopped after 2 seconds, for the engine alone. See module.guard.
---@class host.watchdog
local watchdog = {}

---Makes the two ways to call a function.
---@param handler fun(raised: any): any As for `xpcall`. Lua skips it when memory runs out.
---@param finish fun(handled: any, called: any): any Gives a failed call's second result.
---@return fun(called: function, ...: any): boolean, any, any watched As `pcall`, within the limits.
---@return fun(called: function, ...: any): any, any, any unwatched Stops the clock; errors pass on.
function watchdog.callers(handler, finish) end

---Whether the running call is being stopped.
---@return boolean
function watchdog.overdue() end

---Brings a coroutine under the time limit.
---@param thread thread
function watchdog.cover(thread) end

return watchdog
