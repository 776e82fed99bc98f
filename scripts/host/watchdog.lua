---@meta host.watchdog

---Protected calls that are stopped after 2 seconds, for the engine alone. See module.guard.
---@class host.watchdog
local watchdog = {}

---Makes a function like `pcall`, with the time limit and the memory cap.
---@param handler fun(raised: any): any As for `xpcall`. Lua skips it when memory runs out.
---@param finish fun(handled: any, called: any): any Gives a failed call's second result.
---@return fun(called: function, ...: any): boolean, ...
function watchdog.caller(handler, finish) end

---Calls a function with the clock stopped.
---@param called function
---@param ... any
---@return any ...
function watchdog.suspend(called, ...) end

---Whether the running call is being stopped.
---@return boolean
function watchdog.overdue() end

---Brings a coroutine under the time limit.
---@param thread thread
function watchdog.cover(thread) end

return watchdog
