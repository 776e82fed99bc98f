-- Turns the shapes typed in an entry into its footprint: rings of straight segments.

local LIMIT = require("text.tokens").LIMIT
local crossing = require("host.polygon").crossing
local tidy = require("text.expression").tidy

local shapes = {}

local abs, cos, sin, pi = math.abs, math.cos, math.sin, math.pi

local TOLERANCE = 0.2 -- how far a segment may stray from its curve
local WIDEST_STEP = pi / 8 -- keeps small curves round
shapes.MOST_POINTS = 500000
shapes.TOO_MANY = "a level's outlines may have 500,000 points in all, counting those of curves"

---Segment i runs from point i to the next, and (dz, -dx) is the footprint's outward normal.
---@class Ring
---@field x number[]
---@field z number[]
---@field edge integer[] the number of the edge that each segment came from
---@field curve table<integer, integer> for the segments of an arc or circle, its edge's number
---@field round? boolean it is a circle
---@field open? boolean it is a pane's line: no segment joins the last point to the first

---An outline or hole as it was typed.
---@class Shape
---@field x number[]
---@field z number[]
---@field keyword? string what gave it; nil for a hole that is yet to be given
---@field radius? number for a circle, whose one point is its centre
---@field file string
---@field line integer
---@field column integer

---@class Arc
---@field degrees number
---@field file string
---@field line integer
---@field column integer

---An empty list with room for a usual outline, since growing one costs more than filling it.
---@return number[]
function shapes.list()
  return { nil, nil, nil, nil, nil, nil, nil, nil }
end

---Twice the area of a polygon: positive if it runs clockwise on the map.
---@param xs number[]
---@param zs number[]
---@return number
function shapes.area(xs, zs)
  local sum, x, z = 0, xs[1], zs[1]
  for i = 2, #xs - 1 do
    sum = sum + (xs[i] - x) * (zs[i + 1] - z) - (xs[i + 1] - x) * (zs[i] - z)
  end
  return sum
end

---The corners of OpenBOR's trapezoid, clockwise from the north-west.
---@param x number
---@param z number
---@param upper_left number
---@param lower_left number
---@param upper_right number
---@param lower_right number
---@param depth number
---@return number[] xs
---@return number[] zs
function shapes.trapezoid(x, z, upper_left, lower_left, upper_right, lower_right, depth)
  return { x + upper_left, x + upper_right, x + lower_right, x + lower_left }, {
    z - depth,
    z - depth,
    z,
    z,
  }
end

---@param radius number
---@param angle number in radians
---@param multiple integer of the answer, so that a curve's extremes are among its points
---@return integer
local function steps_for(radius, angle, multiple)
  local step = math.min(WIDEST_STEP, math.sqrt(8 * TOLERANCE / radius))
  return math.ceil(angle / step / multiple) * multiple
end

---@param ring Ring
---@param x number
---@param z number
---@param edge integer
local function add_curved(ring, x, z, edge)
  local i = #ring.x + 1
  ring.x[i], ring.z[i], ring.edge[i], ring.curve[i] = x, z, edge, edge
end

---Adds an arc, all but its last point. Positive degrees bulge towards (dz, -dx).
---@param ring Ring
---@param x number
---@param z number
---@param dx number
---@param dz number
---@param degrees number
---@param edge integer
local function add_arc(ring, x, z, dx, dz, degrees, edge)
  local half = math.rad(degrees)
  local radius = math.sqrt(dx * dx + dz * dz) / 2 / abs(sin(half))
  local steps = steps_for(radius, 2 * abs(half), abs(degrees) == 90 and 4 or 2)
  add_curved(ring, x, z, edge)
  for step = 1, steps - 1 do
    -- The chord to this point, as a turn and a scaling of the whole chord.
    local swept = half * step / steps
    local scale = sin(swept) / sin(half)
    local along, out = scale * cos(half - swept), scale * sin(half - swept)
    add_curved(ring, tidy(x + dx * along + dz * out), tidy(z + dz * along - dx * out), edge)
  end
end

---@param shape Shape
---@param edge integer
---@return Ring
local function circle(shape, edge)
  local ring, radius = { x = {}, z = {}, edge = {}, curve = {}, round = true }, shape.radius or 0
  local steps = steps_for(radius, 2 * pi, 8)
  for step = 0, steps - 1 do
    local angle = 2 * pi * step / steps
    local x, z = shape.x[1] + radius * sin(angle), shape.z[1] - radius * cos(angle)
    add_curved(ring, tidy(x), tidy(z), edge)
  end
  return ring
end

---@param shape Shape
---@param before integer how many edges earlier shapes have
---@param arcs? table<integer, Arc>
---@param open boolean
---@return Ring? ring
---@return string? why
local function polygon(shape, before, arcs, open)
  local xs, zs = shape.x, shape.z
  local count, size = #xs, 0
  local ring_x, ring_z, edges = shapes.list(), shapes.list(), shapes.list()
  local ring = { x = ring_x, z = ring_z, edge = edges, curve = {} }
  local outward = arcs and not open and shapes.area(xs, zs) < 0 and -1 or 1
  for i = 1, open and count - 1 or count do
    local x, z, following = xs[i], zs[i], i % count + 1
    local dx, dz, arc = xs[following] - x, zs[following] - z, arcs and arcs[before + i]
    if dx * dx + dz * dz > 1e-18 then
      if arc and abs(arc.degrees) > 1e-9 then
        if math.sqrt(dx * dx + dz * dz) * math.tan(math.rad(abs(arc.degrees)) / 2) > 8 * LIMIT then
          return nil, "an arc of this shape reaches beyond ±1,000,000"
        elseif size > shapes.MOST_POINTS then
          return nil, shapes.TOO_MANY
        end
        add_arc(ring, x, z, dx, dz, arc.degrees * outward, before + i)
        size = #ring_x
      else
        size = size + 1
        ring_x[size], ring_z[size], edges[size] = x, z, before + i
      end
    end
  end
  return ring
end

---@param ring Ring
---@return Ring
local function reversed(ring)
  local count = #ring.x
  local turned = { x = {}, z = {}, edge = {}, curve = {}, round = ring.round }
  for i = 1, count do
    local segment = count + 1 - i
    local point = segment % count + 1
    turned.x[i], turned.z[i] = ring.x[point], ring.z[point]
    turned.edge[i], turned.curve[i] = ring.edge[segment], ring.curve[segment]
  end
  return turned
end

---@param shape Shape
---@param is_line boolean whether it is a pane's
---@return integer
function shapes.edge_count(shape, is_line)
  return is_line and shape.keyword == "points" and #shape.x - 1 or #shape.x
end

---@param shape Shape
---@param before integer how many edges earlier shapes have
---@param arcs? table<integer, Arc>
---@param role "outline"|"hole"|"line"
---@return Ring? ring
---@return string? why
local function ring_of(shape, before, arcs, role)
  if not shape.keyword then
    return nil, "this hole has no shape; follow it with `box`, `circle` or `points`"
  end
  local open = role == "line" and shape.keyword == "points"
  local ring, why
  if shape.radius then
    ring = circle(shape, before + 1)
  else
    ring, why = polygon(shape, before, arcs, open)
  end
  if not ring then
    return nil, why
  end
  local size = #ring.x
  if role == "line" then
    if size == 0 then
      return nil, "a pane needs at least two different points"
    end
    local source, last = open and shape or ring, open and #shape.x or 1
    ring.x[size + 1], ring.z[size + 1], ring.open = source.x[last], source.z[last], true
    return ring
  elseif size < 3 then
    return nil, "a footprint needs at least three different points"
  end
  local area = shapes.area(ring.x, ring.z)
  if abs(area) < 1e-9 and not crossing({ ring }) then
    return nil, "this shape has no area: its points lie on one line"
  end
  return (area < 0) == (role == "hole") and ring or reversed(ring)
end

---@param ring {x: number[], z: number[]}
---@return number west
---@return number north
---@return number east
---@return number south
function shapes.bounds(ring)
  local xs, zs = ring.x, ring.z
  local west, north, east, south = xs[1], zs[1], xs[1], zs[1]
  for i = 2, #xs do
    local x, z = xs[i], zs[i]
    west, east = x < west and x or west, x > east and x or east
    north, south = z < north and z or north, z > south and z or south
  end
  return west, north, east, south
end

---@param rings Ring[]
---@param segment integer counted through all of them
---@return integer ring
---@return integer edge
local function locate(rings, segment)
  local index = 1
  while segment > #rings[index].x do
    index, segment = index + 1, segment - #rings[index].x
  end
  return index, rings[index].edge[segment]
end

---Gives an entry its rings and bounds.
---@param entry Entry
---@param typed Shape[] the outline, then the holes
---@param arcs? table<integer, Arc> by edge number
---@param sheet Sheet counts the points
---@return Shape? culprit nil if all is well
---@return string? why
function shapes.build(entry, typed, arcs, sheet)
  local rings, before, is_line = {}, 0, entry.kind == "pane"
  for index, shape in ipairs(typed) do
    local role = is_line and "line" or index == 1 and "outline" or "hole"
    local ring, why = ring_of(shape, before, arcs, role)
    if not ring then
      return shape, why
    end
    sheet.points = sheet.points + #ring.x
    if sheet.points > shapes.MOST_POINTS then
      return shape, shapes.TOO_MANY
    end
    rings[index], before = ring, before + #shape.x
  end
  entry.rings = rings
  entry.west, entry.north, entry.east, entry.south = shapes.bounds(rings[1])
  if math.max(-entry.west, -entry.north, entry.east, entry.south) > LIMIT then
    return typed[1], "this shape reaches beyond ±1,000,000"
  elseif is_line then
    return nil
  end
  local x, z, segment, other = crossing(rings)
  if not x then
    return nil
  end
  local index, edge = locate(rings, math.max(segment, other or 0))
  if other then
    local _, earlier = locate(rings, math.min(segment, other))
    local why = "the footprint crosses itself: edges %d and %d cross at %g %g"
    return typed[index], why:format(earlier, edge, x, z)
  end
  local why = index == 1 and "the footprint crosses itself at %g %g; go round it in order"
    or "at %g %g this hole is outside the outline or over another hole"
  return typed[index], why:format(x, z)
end

return shapes
