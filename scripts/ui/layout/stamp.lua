-- Puts what scripts have set over a layout's frames. Frames are never changed in place: one that
-- differs is a copy, and the rest are shared with the layout.
local paths = require("ui.layout.paths")
local properties = require("ui.layout.properties")
local settings = require("ui.layout.settings")

---By lower-case property, then by lower-case path below the top frame.
---@alias Stamps table<string, table<string, any>>

local SCRIPT = { shown = "hud.set" }

---@param library Library
---@param flat Flat
---@param under? Stamps those on frames that the layout has lost are passed over
---@param over? Stamps
---@return FlatFrame[]
return function(library, flat, under, over)
  local frames = table.move(flat.frames, 1, #flat.frames, 1, {})
  local function set(index, field, value)
    if frames[index] == flat.frames[index] then
      frames[index] = {}
      for key, original in pairs(flat.frames[index]) do
        frames[index][key] = original
      end
    end
    frames[index][field] = value
  end

  for _, stamps in ipairs({ under or {}, over }) do
    for name, by_path in pairs(stamps) do
      local property = properties.named[name]
      for path, value in pairs(property and by_path or {}) do
        local index = paths.index(flat, path)
        if index then
          local texture = name == "texture" and settings.texture(library, SCRIPT, value)
          set(index, property.field, texture or value)
        end
      end
    end
  end
  for _, binding in ipairs(flat.bindings) do
    local value = frames[binding.source][binding.source_field]
    if frames[binding.index][binding.field] == nil and value ~= nil then
      local same = binding.field == binding.source_field
      set(binding.index, binding.field, same and value or binding.kind.read(value))
    end
  end
  return frames
end
