-- The kinds of frame that show something, by lower-case name. Any other kind is a container.
-- To add one, add an entry here and its properties to ui/layout/properties.lua.
local image = require("view.layers.image")
local label = require("view.layers.label")
local minimap = require("view.layers.minimap")

---The size of a frame's content in units, given the width in pixels that it must wrap in, if any.
---@alias Measure fun(frame: FlatFrame, scale: number, scene: LayerScene, room?: integer): any, any

---@class FrameType
---@field paint fun(brush: Brush, frame: FlatFrame)
---@field measure? Measure
---@field live? boolean painted on every frame, and not only when something has changed

local function number_or(value, default)
  return type(value) == "number" and value or default
end

local function paint_bar(brush, frame)
  local stats, least = brush.scene.stats, frame.min_value or 0
  local value = number_or(stats[frame.stat], frame.value or least)
  local most = number_or(stats[frame.max_stat], frame.max_value or 100)
  local share = (value - least) / (most - least)
  if frame.back_colour then
    brush:fill(frame.back_colour)
  end
  if most > least and share > 0 then
    local way, x, y, width, height = frame.direction, brush.x, brush.y, brush.width, brush.height
    local upright = way == "up" or way == "down"
    local pixels = math.floor((upright and height or width) * math.min(share, 1) + 0.5)
    if upright then
      brush:narrow(x, way == "up" and y + height - pixels or y, width, pixels)
    else
      brush:narrow(way == "left" and x + width - pixels or x, y, pixels, height)
    end
    image.paint_look(brush, frame, frame.colour or 0xFFFFFF)
  end
end

local function paint_button(brush, frame)
  image.paint_look(brush, frame, brush.highlighted and frame.hover_colour or frame.colour)
  if frame.text or frame.stat then
    label.paint_text(brush, frame, frame.text_colour, "centre", "middle")
  end
end

local function paint_model(brush, frame)
  require("view.layers.model").paint(brush, frame)
end

local function paint_view(brush, frame)
  require("view.layers.model").paint_view(brush, frame)
end

---@type table<string, FrameType>
return {
  image = { paint = image.paint, measure = image.measure },
  label = { paint = label.paint, measure = label.measure },
  bar = { paint = paint_bar },
  progressbar = { paint = paint_bar },
  button = { paint = paint_button },
  minimap = { paint = minimap.paint, live = true },
  model = { paint = paint_model, live = true },
  portrait = { paint = paint_model, live = true },
  view = { paint = paint_view, live = true },
}
