-- Every property a layout or a script can give a frame, and the field of the flat frame it sets.
local values = require("ui.layout.values")

---@class Property
---@field name string
---@field field string
---@field kind ValueKind
---@field layered? boolean it may be given once for each `layer`
---@field places? boolean a frame's place is unknown if this is wrong
---@field fixed? boolean only a layout may give it

local properties = {}

---@type table<string, Property>
properties.named = {}

---@type string[]
properties.names = {}

local function define(name, field, kind, traits)
  local property = traits or {}
  property.name, property.field, property.kind = name, field, kind
  properties.named[name:lower()] = property
  properties.names[#properties.names + 1] = name
end

local function words(wants)
  local meanings = {}
  for choice in wants:gsub(" or ", ", "):gmatch("%a+") do
    meanings[choice:lower()] = choice:lower()
  end
  return values.one_of(wants, meanings)
end

local ACROSS = { left = "left", center = "centre", centre = "centre", right = "right" }
local DOWN = { top = "top", middle = "middle", center = "middle", bottom = "bottom" }
local TEXTURE_TYPES = "None, Normal, NineSlice, Border, HorizontalBorder, EndCap or Circular"

---@type ValueKind
local no_wrapping = {
  wants = "flags such as NoWrapping",
  read = function(value)
    return tostring(value):lower():find("nowrapping", 1, true) ~= nil
  end,
}

define("Width", "width", values.size, { places = true })
define("Height", "height", values.size, { places = true })
define("Visible", "visible", values.boolean)
define("Alpha", "alpha", values.between(0, 255))
define("RenderPriority", "priority", values.number)
define("Unclipped", "unclipped", values.boolean)
define("CollapseLayout", "collapse", values.boolean)
define("Handle", "handle", values.name, { fixed = true })
define("Color", "colour", values.colour)
define("Depth", "depth", values.between(1, 1000000))

define("Texture", "texture", values.name, { layered = true })
define("TextureType", "texture_type", words(TEXTURE_TYPES), { layered = true })
define("LayerColor", "layer_colour", values.colour, { layered = true })
define("Tiled", "tiled", values.boolean, { layered = true })
define("Slice", "slice", values.between(0, 8192), { layered = true })

define("Text", "text", values.text)
define("TextColor", "text_colour", values.colour)
define("ShadowColor", "shadow", values.colour)
define("Font", "font", words("Sans, Bold or Mono"))
define("FontSize", "font_size", values.between(1, 512))
define("HAlign", "h_align", values.one_of("Left, Center or Right", ACROSS))
define("VAlign", "v_align", values.one_of("Top, Middle or Bottom", DOWN))
define("Options", "no_wrap", no_wrapping)

define("Stat", "stat", values.name)
define("MaxStat", "max_stat", values.name)
define("Format", "format", values.text)
define("Value", "value", values.number)
define("MinValue", "min_value", values.number)
define("MaxValue", "max_value", values.number)
define("Direction", "direction", words("Right, Left, Up or Down"))
define("BackColor", "back_colour", values.colour)

define("Command", "command", values.name)
define("Enabled", "enabled", values.boolean)
define("HoverColor", "hover_colour", values.colour)
define("NormalImage", "normal_image", values.name, { fixed = true })
define("HoverImage", "hover_image", values.name, { fixed = true })

define("Range", "range", values.between(1, 1000000))

define("Model", "model", values.name)
define("Position", "position", values.point)
define("Scale", "scale", values.number)
define("Yaw", "yaw", values.number)
define("Pitch", "pitch", values.number)
define("Roll", "roll", values.number)
define("Spin", "spin", values.number)
define("Tint", "tint", values.colour)
define("Projection", "projection", words("Perspective or Orthographic"))
define("FieldOfView", "fov", values.between(1, 179))
define("ViewSize", "view_size", values.size)
define("CameraPosition", "camera_position", values.point)
define("CameraTarget", "camera_target", values.point)

return properties
