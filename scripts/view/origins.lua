-- Which line gave the game a material's or a mesh's name, so that an error can point at it.
local guard = require("module.guard")

local origins = {}

---Those of the level on show.
---@type Spawn[]
origins.spawns = {}

---@param name string
---@return Ref ref at a spawn that sets it, or else in a script
function origins.of(name)
  for _, spawn in ipairs(origins.spawns) do
    if spawn.properties.sprite == name or spawn.properties.mesh == name then
      return { name = name, file = spawn.file, line = spawn.line, column = spawn.column }
    end
  end
  local file, line, column = guard.origin(name)
  return { name = name, file = file or "script", line = line, column = column }
end

return origins
