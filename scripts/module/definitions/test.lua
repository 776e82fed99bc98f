---@meta test
-- Tells editors what a module's require("test") gives.

---@type test
local test = ...

return test
