-- What a sheet means, worked out the slow and obvious way, sharing nothing with the engine.
-- Entries are those of support.random_sheet. Curves are true circles.
--
--   local world = brute_force.new(entries)
--   world:solid(x, y, z)                          is the point in solid?
--   world:cast(x, y, z, dx, dy, dz)               the first surface on a ray, or nil
--   world:line(x, z, dx, dz):cast(y, dy)          the same, for many rays over one line of the plan
--
-- A hit is { t, x, y, z, entry (the owner's index), materials, u, v }. `materials` lists every
-- right answer: two where a side faces midway between compass points, none for the grey grid.
-- u and v are the texel, unwrapped; u is nil on a curve.
local brute_force = { CURVE_TOLERANCE = 0.25 }

local World, Line = {}, {}
World.__index, Line.__index = World, Line

local SAME = 1e-7 -- crossings closer than this along a ray are one crossing

-- The part of a disc that an arc adds to its polygon or takes from it:
--
--        .--"--.     ^ (nx, nz), the side it bulges to
--      a---------b
--           c        the centre, behind the chord until the arc passes a half circle
local function bulge(edge, degrees)
  local angle, sign = math.rad(math.abs(degrees)), degrees > 0 and 1 or -1
  local radius = edge.length / 2 / math.sin(angle)
  local nx, nz, behind = edge.nx * sign, edge.nz * sign, radius * math.cos(angle)
  return {
    x = edge.x + edge.dx / 2 - nx * behind,
    z = edge.z + edge.dz / 2 - nz * behind,
    radius = radius,
    sign = sign,
    chord = edge,
  }
end

local function footprint(entry)
  if entry.circle then
    local x, z, radius = table.unpack(entry.circle)
    return {}, { { x = x, z = z, radius = radius, sign = 1 } }
  end
  local points = entry.points
  if entry.box then
    local x, z, width, depth = table.unpack(entry.box)
    points = { { x, z }, { x + width, z }, { x + width, z + depth }, { x, z + depth } }
  end
  local area, edges, discs = 0, {}, {}
  for i, a in ipairs(points) do
    local b = points[i % #points + 1]
    area = area + (a[1] - b[1]) * (a[2] + b[2] - 2 * points[1][2])
  end
  for i, a in ipairs(points) do
    local b = points[i % #points + 1]
    local dx, dz = b[1] - a[1], b[2] - a[2]
    local length = math.sqrt(dx * dx + dz * dz)
    if length > 0 then
      local out = (area > 0 and 1 or -1) / length
      local edge = { x = a[1], z = a[2], end_z = b[2], dx = dx, dz = dz, length = length }
      edge.nx, edge.nz = dz * out, -dx * out
      edges[#edges + 1] = edge
      if entry.arcs and entry.arcs[i] then
        discs[#discs + 1] = bulge(edge, entry.arcs[i])
      end
    end
  end
  return edges, discs
end

-- `slack[i]`, if given, is added to the radius of entry i's curves.
function brute_force.new(entries, slack)
  local world = setmetatable({ shapes = {} }, World)
  for index, entry in ipairs(entries) do
    local edges, discs = footprint(entry)
    for _, disc in ipairs(discs) do
      disc.radius = disc.radius + (slack and slack[index] or 0)
    end
    world.shapes[index] = { index = index, entry = entry, edges = edges, discs = discs }
  end
  return world
end

local function on_arc_side(disc, x, z)
  local chord = disc.chord
  return not chord or ((x - chord.x) * chord.nx + (z - chord.z) * chord.nz) * disc.sign > 0
end

local function covers(shape, x, z)
  local inside = false
  for _, edge in ipairs(shape.edges) do
    if (edge.z > z) ~= (edge.end_z > z) and x < edge.x + (z - edge.z) / edge.dz * edge.dx then
      inside = not inside
    end
  end
  for _, disc in ipairs(shape.discs) do
    if (x - disc.x) ^ 2 + (z - disc.z) ^ 2 < disc.radius ^ 2 and on_arc_side(disc, x, z) then
      inside = not inside
    end
  end
  return inside
end

function World:shapes_over(x, z)
  local found = {}
  for _, shape in ipairs(self.shapes) do
    if covers(shape, x, z) then
      found[#found + 1] = shape
    end
  end
  return found
end

local function last_holding(shapes, y)
  for i = #shapes, 1, -1 do
    local entry = shapes[i].entry
    if entry.bottom <= y and y < entry.top then
      return shapes[i]
    end
  end
end

local function is_block(shape)
  return shape ~= nil and shape.entry.kind == "block"
end

function World:solid(x, y, z)
  return is_block(last_holding(self:shapes_over(x, z), y))
end

-- Appends where a line of the plan meets a shape's outline, with the outward normal there.
local function add_crossings(crossings, shape, x, z, dx, dz)
  for _, edge in ipairs(shape.edges) do
    local t = ((edge.x - x) * edge.nx + (edge.z - z) * edge.nz) / (dx * edge.nx + dz * edge.nz)
    local along = ((x + dx * t - edge.x) * edge.dx + (z + dz * t - edge.z) * edge.dz) / edge.length
    if t > SAME and along > -SAME and along < edge.length + SAME then
      crossings[#crossings + 1] = { t = t, shape = shape, nx = edge.nx, nz = edge.nz }
    end
  end
  for _, disc in ipairs(shape.discs) do
    local ox, oz, a = x - disc.x, z - disc.z, dx * dx + dz * dz
    local b = ox * dx + oz * dz
    local root = math.sqrt(b * b - a * (ox * ox + oz * oz - disc.radius ^ 2))
    for _, t in ipairs({ (-b - root) / a, (-b + root) / a }) do
      if t > SAME and on_arc_side(disc, x + dx * t, z + dz * t) then
        local out = disc.sign / disc.radius
        local nx, nz = (ox + dx * t) * out, (oz + dz * t) * out
        crossings[#crossings + 1] = { t = t, shape = shape, nx = nx, nz = nz, radius = disc.radius }
      end
    end
  end
end

-- Cuts a line of the plan into stretches over which the same entries lie.
function World:line(x, z, dx, dz)
  local crossings = {}
  for _, shape in ipairs(self.shapes) do
    add_crossings(crossings, shape, x, z, dx, dz)
  end
  table.sort(crossings, function(a, b)
    return a.t < b.t
  end)
  local stretches = { { from = 0, entered = {} } }
  for _, crossing in ipairs(crossings) do
    if crossing.t > stretches[#stretches].from + SAME then
      stretches[#stretches + 1] = { from = crossing.t, entered = {} }
    end
    stretches[#stretches].entered[crossing.shape] = crossing
  end
  for i, stretch in ipairs(stretches) do
    stretch.to = stretches[i + 1] and stretches[i + 1].from or stretch.from + 1e7
    local middle = (stretch.from + stretch.to) / 2
    stretch.shapes = self:shapes_over(x + dx * middle, z + dz * middle)
  end
  return setmetatable({ x = x, z = z, dx = dx, dz = dz, stretches = stretches }, Line)
end

local COMPASS = { [0] = "north", "east", "south", "west" }
local OPPOSITE = { north = "south", south = "north", east = "west", west = "east" }
OPPOSITE.top, OPPOSITE.bottom = "bottom", "top"

local function material_of(shape, face)
  local set = shape.entry.materials
  return set[face] or (face ~= "top" and face ~= "bottom" and set.sides) or set.faces
end

-- `facing` is the way the surface looks, into the air. A carve names it from the other side.
local function surface_material(owner, solid, facing)
  return owner ~= solid and material_of(owner, OPPOSITE[facing]) or material_of(solid, facing)
end

function Line:hit(t, y, solid, air, stretch, dy)
  local owner = air and air.index > solid.index and air or solid
  local hit = { t = t, x = self.x + self.dx * t, y = y, z = self.z + self.dz * t }
  hit.entry = owner.index
  local side = t == stretch.from and stretch.entered[owner]
  if not side then
    hit.materials = { surface_material(owner, solid, dy < 0 and "top" or "bottom") }
    hit.u, hit.v = hit.x, hit.z
    return hit
  end
  local out = owner == solid and 1 or -1
  local nx, nz = side.nx * out, side.nz * out
  -- A flattened curve's normal is off by as much as half the turn of one segment.
  local doubt = side.radius and math.acos(1 - brute_force.CURVE_TOLERANCE / side.radius) or 1e-6
  hit.materials = {}
  for _, bearing in ipairs({ math.atan(nx, -nz) - doubt, math.atan(nx, -nz) + doubt }) do
    local facing = COMPASS[math.floor(bearing / (math.pi / 2) + 0.5) % 4]
    hit.materials[#hit.materials + 1] = surface_material(owner, solid, facing)
  end
  hit.u, hit.v = not side.radius and hit.x * nz - hit.z * nx or nil, -y
  return hit
end

function Line:cast(y, dy)
  local air
  for _, stretch in ipairs(self.stretches) do
    local from = stretch.from
    while from < stretch.to do
      local to = stretch.to
      for _, shape in ipairs(stretch.shapes) do
        local a, b = (shape.entry.bottom - y) / dy, (shape.entry.top - y) / dy
        to = a > from + SAME and a < to and a or to
        to = b > from + SAME and b < to and b or to
      end
      local holder = last_holding(stretch.shapes, y + dy * (from + to) / 2)
      if is_block(holder) then
        return self:hit(from, y + dy * from, holder, air, stretch, dy)
      end
      air, from = holder, to
    end
  end
end

function World:cast(x, y, z, dx, dy, dz)
  return self:line(x, z, dx, dz):cast(y, dy)
end

return brute_force
