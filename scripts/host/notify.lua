---@meta host.notify

---The system's news of changed files, for the engine alone.
---@class host.notify
local notify = {}

---@class Notifier
local Notifier = {}

---@return Notifier? notifier
---@return string? why
function notify.new() end

---Watches one folder, but not the folders in it.
---@param path string
---@return integer? watch The same number each time for the same folder.
---@return string? why
function Notifier:watch(path) end

---The oldest unread change, if any. Never waits. A watch of -1 means that changes were lost.
---@return integer? watch
---@return string name
---@return boolean whole True if the file was closed after writing, or renamed into place.
function Notifier:next() end

function Notifier:close() end

return notify
