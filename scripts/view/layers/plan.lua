-- A level seen from above as a square texture: floors lighter the higher they are, walls as lines.
local texture = require("host.texture")

local plan = {}

local CLEAR, WALL = "\0\0\0\0", "\240\244\250\255"
local HIGHEST_STEP = 24

---@class Plan
---@field texture Texture
---@field x number the point at its centre
---@field z number
---@field span number units along a side

local function floor_of(stack)
  return stack.spans[1] and stack.spans[1].top
end

local function survey(level)
  local west, north, low = math.huge, math.huge, math.huge
  local east, south, high = -math.huge, -math.huge, -math.huge
  for _, cell in ipairs(level.cells) do
    local points, floor = cell.points, floor_of(cell.stack)
    if floor then
      low, high = math.min(low, floor), math.max(high, floor)
      for i = 1, #points, 2 do
        west, east = math.min(west, points[i]), math.max(east, points[i])
        north, south = math.min(north, points[i + 1]), math.max(south, points[i + 1])
      end
    end
  end
  if west > east then
    return 1, 0, 0, 0, 0
  end
  local span = math.max(east - west, south - north, 1) * 1.02
  return span, (west + east) / 2, (north + south) / 2, low, high
end

---@param level Level
---@return number units along a side of its plan
function plan.span(level)
  return (survey(level))
end

-- Fills the texels whose centres lie in a convex polygon, given in texels.
local function fill(texels, size, points, colour)
  local from, to = {}, {}
  for i = 1, #points, 2 do
    local j = (i + 1) % #points + 1
    local x1, y1, x2, y2 = points[i], points[i + 1], points[j], points[j + 1]
    for row = math.ceil(math.min(y1, y2) - 0.5), math.ceil(math.max(y1, y2) - 0.5) - 1 do
      local x = x1 + (x2 - x1) * (row + 0.5 - y1) / (y2 - y1)
      from[row], to[row] = math.min(from[row] or x, x), math.max(to[row] or x, x)
    end
  end
  for row, left in pairs(from) do
    for column = math.ceil(left - 0.5), math.ceil(to[row] - 0.5) - 1 do
      texels[row * size + column + 1] = colour
    end
  end
end

local function stroke(texels, size, x1, y1, x2, y2)
  local steps = math.ceil(math.max(math.abs(x2 - x1), math.abs(y2 - y1), 1))
  for step = 0, steps do
    local x, y = x1 + (x2 - x1) * step / steps, y1 + (y2 - y1) * step / steps
    texels[math.floor(y) * size + math.floor(x) + 1] = WALL
  end
end

---@param level Level
---@param size integer texels along a side
---@return Plan
function plan.draw(level, size)
  local span, x, z, low, high = survey(level)
  local zoom, texels = size / span, {}
  local function place(east, south)
    return (east - x) * zoom + size / 2, (south - z) * zoom + size / 2
  end
  for i = 1, size * size do
    texels[i] = CLEAR
  end
  for _, cell in ipairs(level.cells) do
    local floor = floor_of(cell.stack)
    -- What reaches the very top is the rock that rooms are carved in, or the tallest wall.
    if floor and (floor < high or high - low <= HIGHEST_STEP) then
      local points = {}
      for i = 1, #cell.points, 2 do
        points[i], points[i + 1] = place(cell.points[i], cell.points[i + 1])
      end
      local grey = math.floor(70 + 100 * (floor - low) / math.max(high - low, 1))
      fill(texels, size, points, string.char(grey, grey, grey, 255))
    end
  end
  for _, border in ipairs(level.borders) do
    local front, back = floor_of(border.front), floor_of(border.back)
    if front and back and math.abs(front - back) > HIGHEST_STEP then
      local x1, y1 = place(border.x1, border.z1)
      stroke(texels, size, x1, y1, place(border.x2, border.z2))
    end
  end
  local rgba = table.concat(texels, "", 1, size * size)
  return { texture = texture.new(size, size, rgba), x = x, z = z, span = span }
end

return plan
