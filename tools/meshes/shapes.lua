-- Builds models from primitives and writes them as OBJ and MTL files. A model's nose points to -z.
--
--   local ship = shapes.model()
--   ship:material("hull", { colour = 0x808890 })
--   ship:add("hull", shapes.box(8, 1, 6):turn(0, 0, 10):move(6, 0, 0):mirrored())
--   ship:write("mods/fleet/meshes/ship")
local polygon = require("view.meshes.polygon")

local shapes = {}

---Faces round a solid. Its methods return changed copies, so one shape can be used many times.
---@class Solid
---@field positions number[] x, y, z of each
---@field faces integer[][] each anticlockwise from outside
---@field rounded? boolean
local Solid = {}
Solid.__index = Solid

---@param positions number[]
---@param faces integer[][]
---@param rounded? boolean
---@return Solid
function shapes.solid(positions, faces, rounded)
  return setmetatable({ positions = positions, faces = faces, rounded = rounded }, Solid)
end

local function append(list, ...)
  table.move({ ... }, 1, select("#", ...), #list + 1, list)
end

local function reversed(face)
  local copy = {}
  for i, corner in ipairs(face) do
    copy[#face + 1 - i] = corner
  end
  return copy
end

---@param change fun(x: number, y: number, z: number): number, number, number
---@return Solid
function Solid:map(change)
  local positions = {}
  for i = 1, #self.positions, 3 do
    append(positions, change(table.unpack(self.positions, i, i + 2)))
  end
  return shapes.solid(positions, self.faces, self.rounded)
end

---@param dx number
---@param dy number
---@param dz number
---@return Solid
function Solid:move(dx, dy, dz)
  return self:map(function(x, y, z)
    return x + dx, y + dy, z + dz
  end)
end

---@param sx number
---@param sy? number
---@param sz? number
---@return Solid
function Solid:scale(sx, sy, sz)
  sy, sz = sy or sx, sz or sx
  local copy = self:map(function(x, y, z)
    return x * sx, y * sy, z * sz
  end)
  if sx * sy * sz < 0 then
    copy.faces = {}
    for i, face in ipairs(self.faces) do
      copy.faces[i] = reversed(face)
    end
  end
  return copy
end

local function spin(a, b, degrees)
  local sin, cos = math.sin(math.rad(degrees or 0)), math.cos(math.rad(degrees or 0))
  return a * cos - b * sin, a * sin + b * cos
end

---Turns it about the origin, as an entity with these angles is turned.
---@param yaw number
---@param pitch? number
---@param roll? number
---@return Solid
function Solid:turn(yaw, pitch, roll)
  return self:map(function(x, y, z)
    y, x = spin(y, x, roll)
    y, z = spin(y, z, pitch)
    x, z = spin(x, z, yaw)
    return x, y, z
  end)
end

---@param other Solid
---@return Solid both
function Solid:with(other)
  local positions, faces = {}, {}
  for _, solid in ipairs({ self, other }) do
    for _, face in ipairs(solid.faces) do
      faces[#faces + 1] = {}
      for i, corner in ipairs(face) do
        faces[#faces][i] = corner + #positions // 3
      end
    end
    table.move(solid.positions, 1, #solid.positions, #positions + 1, positions)
  end
  return shapes.solid(positions, faces, self.rounded)
end

---@return Solid both it and its mirror image across x = 0
function Solid:mirrored()
  return self:with(self:scale(-1, 1, 1))
end

---@return Solid rounded lit as a curved surface
function Solid:smooth()
  return shapes.solid(self.positions, self.faces, true)
end

---A prism from y = 0 up to `height`.
---@param outline number[] x, z of each corner, in either winding; it may be concave
---@param height number
---@param top_scale? number shrinks the top toward the y axis
---@return Solid
function shapes.extrude(outline, height, top_scale)
  local positions, top, count = {}, {}, #outline // 2
  for level, scale in ipairs({ top_scale or 1, 1 }) do
    for i = 1, count do
      top[i] = i
      append(
        positions,
        outline[i * 2 - 1] * scale,
        level == 1 and height or 0,
        outline[i * 2] * scale
      )
    end
  end
  local bottom = {}
  for i = 1, count do
    bottom[i] = i + count
  end
  if select(2, polygon.normal(positions, bottom, count)) * height < 0 then
    top, bottom = reversed(top), reversed(bottom)
  end
  local faces = { top, reversed(bottom) }
  for i = 1, count do
    faces[i + 2] = { top[i], bottom[i], bottom[i % count + 1], top[i % count + 1] }
  end
  return shapes.solid(positions, faces)
end

---A box centred on the origin.
---@param width number
---@param height number
---@param depth number
---@return Solid
function shapes.box(width, height, depth)
  local x, z = width / 2, depth / 2
  return shapes.extrude({ -x, -z, x, -z, x, z, -x, z }, height):move(0, -height / 2, 0)
end

---A profile turned about the y axis. Its ends are closed, unless it ends where it began: a ring.
---@param profile number[] radius, y of each point, going up the outside
---@param sides integer
---@return Solid
function shapes.lathe(profile, sides)
  local positions, rings, faces, count = {}, {}, {}, #profile // 2
  local looped = profile[1] == profile[#profile - 1] and profile[2] == profile[#profile]
  for i = 1, count do
    local radius, y, ring = profile[i * 2 - 1], profile[i * 2], {}
    for side = 1, looped and i == count and 0 or sides do
      if side == 1 or radius ~= 0 then
        local x, z = spin(0, -radius, (side - 0.5) * -360 / sides)
        append(positions, x, y, z)
      end
      ring[side] = #positions // 3
    end
    rings[i] = ring[1] and ring or rings[1]
  end
  for i = 1, count - 1 do
    for side = 1, sides do
      local low, high, following = rings[i], rings[i + 1], side % sides + 1
      local face = { low[side] }
      face[#face + 1] = low[following] ~= low[side] and low[following] or nil
      face[#face + 1] = high[following] ~= high[side] and high[following] or nil
      face[#face + 1] = high[side]
      faces[#faces + 1] = #face > 2 and face or nil
    end
  end
  faces[#faces + 1] = not looped and profile[1] ~= 0 and reversed(rings[1]) or nil
  faces[#faces + 1] = not looped and profile[#profile - 1] ~= 0 and rings[count] or nil
  return shapes.solid(positions, faces)
end

---Cuts each triangle into four, and pushes every corner out to the unit sphere.
---@param solid Solid
---@return Solid
local function subdivide(solid)
  local positions, faces, middles = solid:move(0, 0, 0).positions, {}, {}
  local function middle(a, b)
    local key = math.min(a, b) << 32 | math.max(a, b)
    for axis = -2, middles[key] and -3 or 0 do
      append(positions, positions[a * 3 + axis] + positions[b * 3 + axis])
    end
    middles[key] = middles[key] or #positions // 3
    return middles[key]
  end
  for _, face in ipairs(solid.faces) do
    local a, b, c = table.unpack(face)
    local ab, bc, ca = middle(a, b), middle(b, c), middle(c, a)
    append(faces, { a, ab, ca }, { b, bc, ab }, { c, ca, bc }, { ab, bc, ca })
  end
  return shapes.solid(positions, faces):map(function(x, y, z)
    local length = math.sqrt(x * x + y * y + z * z)
    return x / length, y / length, z / length
  end)
end

---@return Solid
local function icosahedron()
  local positions, faces = { 0, 1, 0, 0, -1, 0 }, {}
  for i = 0, 9 do
    local x, z = spin(2 / math.sqrt(5), 0, i * 36)
    append(positions, x, (i % 2 == 0 and 1 or -1) / math.sqrt(5), z)
    local a, b, c = 3 + i, 3 + (i + 1) % 10, 3 + (i + 2) % 10
    append(
      faces,
      i % 2 == 0 and { a, c, b } or { a, b, c },
      i % 2 == 0 and { 1, c, a } or { 2, a, c }
    )
  end
  return shapes.solid(positions, faces)
end

---A lumpy ball of 20 * 4 ^ detail triangles: a rock, a tree's crown, or with no roughness a sphere.
---@param radius number
---@param detail integer
---@param roughness? number about how far the surface strays, as a share of the radius
---@param seed? integer
---@return Solid
function shapes.blob(radius, detail, roughness, seed)
  local ball, state, waves = icosahedron(), seed or 1, {}
  for _ = 1, detail do
    ball = subdivide(ball)
  end
  local function random()
    state = state * 6364136223846793005 + 1442695040888963407
    return (state >> 40) / (1 << 23) - 1
  end
  for i = 1, 16 do
    local rate = 2.2 * 1.13 ^ i
    waves[i] = { random() * rate, random() * rate, random() * rate, random() * math.pi, 1.5 / rate }
  end
  return ball:map(function(x, y, z)
    local size = 1
    for _, wave in ipairs(waves) do
      local phase = x * wave[1] + y * wave[2] + z * wave[3] + wave[4]
      size = size + math.sin(phase) * wave[5] * (roughness or 0)
    end
    return x * size * radius, y * size * radius, z * size * radius
  end)
end

shapes.model = require("tools.meshes.model")

return shapes
