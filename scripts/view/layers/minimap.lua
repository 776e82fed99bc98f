-- Minimap frames: the level's plan, north up, with the viewer and any marks on it.
local plan = require("view.layers.plan")

local minimap = {}

local MOST_TEXELS = 1024

-- A plan is drawn once for each level and size; layers are placed again far more often.
local plans = setmetatable({}, { __mode = "k" })

local function plan_of(level, pixels, range)
  plans[level] = plans[level] or { span = plan.span(level) }
  local known = plans[level]
  local texels = math.min(math.ceil(pixels * known.span / (range or known.span)), MOST_TEXELS)
  known[texels] = known[texels] or plan.draw(level, texels)
  return known[texels]
end

local function dot(brush, colour, x, y, units)
  local size = math.max(2, math.floor(units * brush.scale))
  brush:rectangle(colour, x - size / 2, y - size / 2, size, size)
end

local function finite(value)
  return type(value) == "number" and math.abs(value) < 1e9
end

---@param brush Brush
---@param frame FlatFrame
function minimap.paint(brush, frame)
  local level, camera, pixels = brush.scene.level, brush.scene.camera, brush.width
  if frame.back_colour then
    brush:fill(frame.back_colour)
  end
  pixels = math.min(pixels, brush.height)
  if not (level and level.cells[1]) or pixels < 1 then
    return
  end
  local map = plan_of(level, pixels, frame.range)
  local zoom = pixels / (frame.range or map.span)
  local centre = frame.range and camera or map
  local x = brush.x + brush.width / 2 - centre.x * zoom
  local y = brush.y + brush.height / 2 - centre.z * zoom
  local side = map.span * zoom
  brush:narrow(brush.x, brush.y, brush.width, brush.height)
  brush:source(map.texture)
  local left, top = x + map.x * zoom - side / 2, y + map.z * zoom - side / 2
  brush:rectangle(frame.colour or 0xFFFFFF, left, top, side, side)
  brush:source()

  local marks = brush.scene.stats[frame.stat]
  for index = 1, type(marks) == "table" and #marks or 0 do
    local mark = marks[index]
    if type(mark) == "table" and finite(mark.x) and finite(mark.z) then
      local colour = math.tointeger(mark.colour) or 0xFF5040
      dot(brush, colour & 0xFFFFFF, x + mark.x * zoom, y + mark.z * zoom, 7)
    end
  end
  if camera then
    local yaw = math.rad(camera.yaw)
    local east, south = math.sin(yaw) * brush.scale, -math.cos(yaw) * brush.scale
    x, y = x + camera.x * zoom, y + camera.z * zoom
    for step = 0, 5 do
      dot(brush, 0xFFD860, x + east * step * 3, y + south * step * 3, step == 0 and 9 or 3)
    end
  end
end

return minimap
