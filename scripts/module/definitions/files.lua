---@meta files
-- Tells editors what a module's require("files") gives.

---@type files
local files = ...

return files
