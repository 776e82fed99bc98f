-- A level seen from above: floors lighter the higher they are, walls as lines. It is drawn in
-- square tiles as they are first needed, so a vast level costs no more than the part on show.
local texture = require("host.texture")

local CLEAR, WALL = "\0\0\0\0", "\240\244\250\255"
local TILE, MOST_TILES = 64, 1024
local HIGHEST_STEP = 24

---@class PlanShape
---@field points number[] a convex floor's corners, or a wall's two ends, as x and z
---@field floor? number its height
---@field west number
---@field north number
---@field east number
---@field south number

---@class Plan
---@field x number the middle of the level
---@field z number
---@field span number the side of a square that holds it
---@field private shapes PlanShape[] floors, then walls
---@field private low number the lowest floor
---@field private high number
---@field private tiles table<number, table<integer, Texture|false>> by zoom
---@field private count integer
local Plan = { TILE = TILE }
Plan.__index = Plan

local function floor_of(stack)
  return stack.spans[1] and stack.spans[1].top
end

local function include(bounds, points)
  for i = 1, #points, 2 do
    local x, z = points[i], points[i + 1]
    bounds.west, bounds.east = math.min(bounds.west or x, x), math.max(bounds.east or x, x)
    bounds.north, bounds.south = math.min(bounds.north or z, z), math.max(bounds.south or z, z)
  end
  return bounds
end

---@param level Level
---@return Plan
function Plan.new(level)
  local shapes, all, low, high = {}, {}, math.huge, -math.huge
  for _, cell in ipairs(level.cells) do
    local floor = floor_of(cell.stack)
    if floor then
      shapes[#shapes + 1] = include({ points = cell.points, floor = floor }, cell.points)
      low, high = math.min(low, floor), math.max(high, floor)
      include(all, cell.points)
    end
  end
  for _, border in ipairs(level.borders) do
    local front, back = floor_of(border.front), floor_of(border.back)
    if front and back and math.abs(front - back) > HIGHEST_STEP then
      local points = { border.x1, border.z1, border.x2, border.z2 }
      shapes[#shapes + 1] = include({ points = points }, points)
    end
  end
  all = shapes[1] and all or include(all, { 0, 0 })
  local self = setmetatable({ shapes = shapes, low = low, high = high, tiles = {} }, Plan)
  self.x, self.z, self.count = (all.west + all.east) / 2, (all.north + all.south) / 2, 0
  self.span = math.max(all.east - all.west, all.south - all.north, 1) * 1.02
  return self
end

-- The first and last of a tile's rows or columns whose centres lie between two numbers.
local function covered(a, b)
  local first, after = math.ceil(math.min(a, b) - 0.5), math.ceil(math.max(a, b) - 0.5)
  return math.max(first, 0), math.min(after, TILE) - 1
end

local function fill(texels, points, colour)
  local from, to = {}, {}
  for i = 1, #points, 2 do
    local j = (i + 1) % #points + 1
    local x1, y1, x2, y2 = points[i], points[i + 1], points[j], points[j + 1]
    local top, bottom = covered(y1, y2)
    for row = top, bottom do
      local x = x1 + (x2 - x1) * (row + 0.5 - y1) / (y2 - y1)
      from[row], to[row] = math.min(from[row] or x, x), math.max(to[row] or x, x)
    end
  end
  for row, x in pairs(from) do
    local left, right = covered(x, to[row])
    for index = row * TILE + left + 1, row * TILE + right + 1 do
      texels[index] = colour
    end
  end
end

-- Marks one texel in each column that a line crosses or, if it is steep, in each row.
local function stroke(texels, x1, y1, x2, y2)
  local along, across = 1, TILE
  if math.abs(y2 - y1) > math.abs(x2 - x1) then
    x1, y1, x2, y2, along, across = y1, x1, y2, x2, TILE, 1
  end
  local first, last = covered(x1, x2)
  for x = first, last do
    local y = math.floor(y1 + (y2 - y1) * (x + 0.5 - x1) / (x2 - x1))
    if y >= 0 and y < TILE then
      texels[x * along + y * across + 1] = WALL
    end
  end
end

local function draw(self, zoom, column, row)
  local west, north, side = column * TILE / zoom, row * TILE / zoom, TILE / zoom
  local rise, texels = self.high - self.low, nil
  for _, shape in ipairs(self.shapes) do
    local meets = shape.east >= west and shape.west <= west + side
    -- What reaches the very top is the rock that rooms are carved in, or the tallest wall.
    local rock = shape.floor == self.high and rise > HIGHEST_STEP
    if meets and shape.south >= north and shape.north <= north + side and not rock then
      if not texels then
        texels = {}
        for index = 1, TILE * TILE do
          texels[index] = CLEAR
        end
      end
      local points = {}
      for i, value in ipairs(shape.points) do
        points[i] = (value - (i % 2 == 1 and west or north)) * zoom
      end
      if shape.floor then
        local grey = math.floor(70 + 110 * math.sqrt((shape.floor - self.low) / math.max(rise, 1)))
        fill(texels, points, string.char(grey, grey, grey, 255))
      else
        stroke(texels, table.unpack(points))
      end
    end
  end
  return texels and texture.new(TILE, TILE, table.concat(texels)) or false
end

---The tile whose top left corner is the point (column, row) * TILE / zoom.
---@param zoom number texels to the unit
---@param column integer
---@param row integer
---@return Texture|false tile false where the level has nothing
function Plan:tile(zoom, column, row)
  local key, tiles = (column << 32) + row, self.tiles[zoom]
  if not tiles or tiles[key] == nil then
    if self.count >= MOST_TILES then
      self.tiles, self.count = {}, 0
    end
    tiles = self.tiles[zoom] or {}
    self.tiles[zoom], self.count, tiles[key] = tiles, self.count + 1, draw(self, zoom, column, row)
  end
  return tiles[key]
end

return Plan
