-- A level seen from above: floors coloured by height, walls as lines. In play it is drawn in square
-- tiles as they are first needed, so a vast level costs no more than the part on show.
local Raster = require("view.raster")

local MOST_TEXELS_KEPT = 1 << 22
local HIGHEST_STEP = 24

---@class Bounds
---@field west number
---@field north number
---@field east number
---@field south number

---@class PlanShape: Bounds
---@field kind string "floor", "solid", "wall", "step", "rim", "overhead", or one that a look adds
---@field points number[] a convex area's corners, or a line's two ends, as x and z
---@field floor? number its height
---@field entry? Entry whose floor it is

---How a plan is drawn.
---@class PlanLook
---@field tile integer texels to a tile's side
---@field area fun(shape: PlanShape, plan: Plan): integer? its colour; nil leaves it out
---@field ground fun(plan: any, zoom: number, height: number, east: number, south: number): integer
---@field lines table<string, {colour: integer, thickness?: number, alpha?: number}> by kind

---@class Plan
---@field x number the middle of the level
---@field z number
---@field span number the side of a square that holds it
---@field look PlanLook
---@field shapes PlanShape[] in the order they are drawn
---@field terrain? Terrain
---@field low number the lowest floor
---@field high number
---@field private tiles table<number, table<integer, Texture|false>> by zoom
---@field private count integer
local Plan = { HIGHEST_STEP = HIGHEST_STEP }
Plan.__index = Plan

---Widens some bounds, which may be an empty table, to hold some points.
---@param bounds table
---@param points number[]
---@return any bounds
function Plan.include(bounds, points)
  for i = 1, #points, 2 do
    local x, z = points[i], points[i + 1]
    bounds.west, bounds.east = math.min(bounds.west or x, x), math.max(bounds.east or x, x)
    bounds.north, bounds.south = math.min(bounds.north or z, z), math.max(bounds.south or z, z)
  end
  return bounds
end

---@param stack Stack
---@param cut? number
---@return Span? span the lowest or, with a cut, the highest that begins below it
local function span_shown(stack, cut)
  local spans, index = stack.spans, cut and 0 or 1
  while cut and spans[index + 1] and spans[index + 1].bottom <= cut do
    index = index + 1
  end
  return spans[index]
end

---Whether something is neither above the plan's cut nor under the floor that the cut shows.
---@param level Level
---@param cut? number
---@param x number
---@param z number
---@param bottom number
---@param top number
---@return boolean
function Plan.on_storey(level, cut, x, z, bottom, top)
  local span = cut and span_shown(level:cell_at(x, z).stack, cut)
  return not cut or bottom <= cut and not (span and top < math.min(span.top, cut))
end

---@param kind string
---@param points number[]
---@return PlanShape
function Plan:add(kind, points)
  local shape = Plan.include({ kind = kind, points = points }, points)
  self.shapes[#self.shapes + 1] = shape
  return shape
end

---@param level Level
---@param look PlanLook
---@param cut? number the height it is cut at; left out, it shows the lowest floors
---@return Plan
function Plan.new(level, look, cut)
  local fields = { shapes = {}, look = look, low = math.huge, high = -math.huge, tiles = {} }
  local self, all, ceiling = setmetatable(fields, Plan), {}, cut or math.huge
  for _, cell in ipairs(level.cells) do
    local span = span_shown(cell.stack, cut)
    if span then
      local shape = self:add(span.top > ceiling and "solid" or "floor", cell.points)
      shape.floor, shape.entry = span.top, span.top_entry
      self.low, self.high = math.min(self.low, span.top), math.max(self.high, span.top)
      Plan.include(all, cell.points)
    end
  end
  for _, border in ipairs(level.borders) do
    local front, back = span_shown(border.front, cut), span_shown(border.back, cut)
    local a, b = front and front.top or -math.huge, back and back.top or -math.huge
    a, b = a > ceiling and math.huge or a, b > ceiling and math.huge or b
    local kind = not (front and back) and "rim"
      or math.abs(a - b) > HIGHEST_STEP and "wall"
      or "step"
    if a == b then
      kind = not cut and border.faces[1] and "overhead" or "none"
    end
    if look.lines[kind] then
      self:add(kind, { border.x1, border.z1, border.x2, border.z2 })
    end
  end
  local terrain = level.sheet.terrain
  if terrain then
    self.terrain = terrain
    self.low, self.high = math.min(self.low, terrain.bottom), math.max(self.high, terrain.top)
    Plan.include(all, { terrain.west, terrain.north, terrain.east, terrain.south })
  end
  all = all.west and all or Plan.include(all, { 0, 0 })
  self.x, self.z, self.count = (all.west + all.east) / 2, (all.north + all.south) / 2, 0
  self.span = math.max(all.east - all.west, all.south - all.north, 1) * 1.02
  return self
end

---Draws the part whose top left corner is (west, north).
---@param raster PlanRaster
---@param zoom number texels to the unit
---@param west number
---@param north number
function Plan:draw(raster, zoom, west, north)
  local east, south, look =
    west + (raster.width + 2) / zoom, north + (raster.height + 2) / zoom, self.look
  local left, top = west - 2 / zoom, north - 2 / zoom
  local field = self.terrain and self.terrain.field
  if field then
    raster:shade(function(x, y)
      local height, slope_x, slope_z = field:at(west + x / zoom, north + y / zoom)
      return height and look.ground(self, zoom, height, slope_x, slope_z)
    end)
  end
  for _, shape in ipairs(self.shapes) do
    if
      shape.east >= left
      and shape.west <= east
      and shape.south >= top
      and shape.north <= south
    then
      local points, line = {}, look.lines[shape.kind]
      for i, value in ipairs(shape.points) do
        points[i] = (value - (i % 2 == 1 and west or north)) * zoom
      end
      local colour = line and line.colour or look.area(shape, self)
      if line then
        raster:line(
          points[1],
          points[2],
          points[3],
          points[4],
          line.colour,
          line.thickness,
          line.alpha
        )
      elseif colour then
        raster:fill(points, colour)
      end
    end
  end
end

---The tile whose top left corner is the point (column, row) * look.tile / zoom.
---@param zoom number texels to the unit
---@param column integer
---@param row integer
---@return Texture|false tile false where the level has nothing
function Plan:tile(zoom, column, row)
  local key, tiles, side = (column << 32) + row, self.tiles[zoom], self.look.tile
  if not tiles or tiles[key] == nil then
    if self.count * side * side >= MOST_TEXELS_KEPT then
      self.tiles, self.count = {}, 0
    end
    local raster = Raster.new(side, side)
    self:draw(raster, zoom, column * side / zoom, row * side / zoom)
    local tile = raster:texture()
    tiles = self.tiles[zoom] or {}
    self.tiles[zoom], self.count, tiles[key] =
      tiles, self.count + 1, tile:bounds() and tile or false
  end
  return tiles[key]
end

return Plan
