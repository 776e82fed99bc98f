---@meta host.system

---The clock, and what the process uses. For the engine alone: the simulation sees no clock.
---@class host.system
---@field version string The engine's version, such as "0.1.0".
---@field cores integer How many processors are online.
local system = {}

---Seconds since some moment in the past. Never runs backward.
---@return number
function system.clock() end

---Waits, for an hour at most. A negative time is no wait.
---@param seconds number
function system.sleep(seconds) end

---The most memory the process has had resident, in bytes.
---@return integer
function system.peak_memory() end

---The bytes that the host holds outside Lua's heap.
---@return integer
function system.memory_held() end

---How many allocations the host has made outside Lua's heap.
---@return integer
function system.memory_allocations() end

---For tests: lets so many more allocations succeed, and fails all later ones. -1 is no limit.
---@param host integer
---@param lua integer
function system.fail_after(host, lua) end

return system
