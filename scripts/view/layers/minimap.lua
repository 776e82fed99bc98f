-- Minimap frames: the level's plan, north up, with the viewer and any marks on it.
local Plan = require("view.layers.plan")

local minimap = {}

local WATER = 0x30587C
local GENTLE = 0.4 -- a slope, squared: ground that is less steep shows green

-- A larger frame magnifies its tiles.
local MOST_TEXELS = 1024

local function grey(plan, height)
  local share = math.max(height - plan.low, 0) / math.max(plan.high - plan.low, 1)
  return 0x010101 * math.floor(70 + 110 * math.sqrt(share))
end

---@type PlanLook
local LOOK = {
  tile = 64,
  lines = { wall = { colour = 0xF0F4FA } },
  ground = function(plan, _, height, east, south)
    local water = plan.terrain.water
    if water and height < water.level then
      return WATER
    end
    local shade = grey(plan, height)
    return east * east + south * south < GENTLE and shade - (shade >> 18) * 0x010002 or shade
  end,
  area = function(shape, plan)
    -- What reaches the very top is the rock that rooms are carved in, or the tallest wall.
    if shape.floor < plan.high or plan.high - plan.low <= Plan.HIGHEST_STEP then
      return grey(plan, shape.floor)
    end
  end,
}

---@type table<Level, Plan>
local plans = setmetatable({}, { __mode = "k" })

-- Paints the tiles that the frame covers, given the pixel at which the world's origin lies.
local function paint_plan(brush, plan, colour, zoom, x, y)
  local magnified = math.max(1, math.max(brush.width, brush.height) / MOST_TEXELS)
  local side = LOOK.tile * magnified
  local left, top = brush.x - x, brush.y - y
  for row = math.floor(top / side), math.floor((top + brush.height) / side) do
    for column = math.floor(left / side), math.floor((left + brush.width) / side) do
      local tile = plan:tile(zoom / magnified, column, row)
      if tile then
        brush:source(tile)
        brush:rectangle(colour, x + column * side, y + row * side, side, side)
      end
    end
  end
end

local function dot(brush, colour, x, y, units)
  local size = math.max(2, math.floor(units * brush.scale))
  brush:rectangle(colour, x - size / 2, y - size / 2, size, size)
end

local function finite(value)
  return type(value) == "number" and math.abs(value) < 1e9
end

-- The list is a module's, and none of its code may run here.
local function paint_marks(brush, marks, zoom, x, y)
  for index = 1, type(marks) == "table" and rawlen(marks) or 0 do
    local mark = rawget(marks, index)
    if type(mark) == "table" and finite(rawget(mark, "x")) and finite(rawget(mark, "z")) then
      local colour = math.tointeger(rawget(mark, "colour")) or 0xFF5040
      dot(brush, colour & 0xFFFFFF, x + mark.x * zoom, y + mark.z * zoom, 7)
    end
  end
end

---@param brush Brush
---@param frame FlatFrame
function minimap.paint(brush, frame)
  local level, camera = brush.scene.level, brush.scene.camera
  local pixels = math.min(brush.width, brush.height)
  if frame.back_colour then
    brush:fill(frame.back_colour)
  end
  if not level or pixels < 1 then
    return
  end
  plans[level] = plans[level] or Plan.new(level, LOOK)
  local plan = plans[level]
  local zoom, centre = pixels / (frame.range or plan.span), frame.range and camera or plan
  local x = math.floor(brush.x + brush.width / 2 - centre.x * zoom + 0.5)
  local y = math.floor(brush.y + brush.height / 2 - centre.z * zoom + 0.5)
  brush:narrow(brush.x, brush.y, brush.width, brush.height)
  paint_plan(brush, plan, frame.colour or 0xFFFFFF, zoom, x, y)
  brush:source()

  paint_marks(brush, brush.scene.stats[frame.stat], zoom, x, y)
  if camera then
    local yaw = math.rad(camera.yaw)
    local east, south = math.sin(yaw) * brush.scale, -math.cos(yaw) * brush.scale
    x, y = x + camera.x * zoom, y + camera.z * zoom
    for step = 0, 5 do
      dot(brush, 0xFFD880, x + east * step * 3, y + south * step * 3, step == 0 and 9 or 3)
    end
  end
end

return minimap
