--- Questions about space: directions, rays, and what is near.
local collide = require("host.collide")
local entities = require("game.entities")
local rules = require("game.rules")
local world = require("game.world")

local space = {}

local sin, cos, rad = math.sin, math.cos, math.rad
local stage_for = world.stage_for

---@alias Point {x: number, y: number, z: number} an entity will do

---The vector of length 1 that points along a bearing.
---@param yaw number compass degrees: 0 is north (-z), 90 east (+x)
---@param pitch? number degrees upward
---@return number dx
---@return number dy
---@return number dz
function space.direction(yaw, pitch)
  yaw, pitch = rad(yaw), rad(pitch or 0)
  return sin(yaw) * cos(pitch), sin(pitch), -cos(yaw) * cos(pitch)
end

---The yaw that faces from one point to another.
---@param from Point
---@param to Point
---@return number
function space.bearing(from, to)
  return math.deg(math.atan(to.x - from.x, from.z - to.z)) % 360
end

---@param from Point
---@param to Point
---@return number
function space.distance(from, to)
  local dx, dy, dz = to.x - from.x, to.y - from.y, to.z - from.z
  return math.sqrt(dx * dx + dy * dy + dz * dz)
end

---@class Hit
---@field x number
---@field y number
---@field z number
---@field distance number
---@field nx number the surface's normal
---@field ny number
---@field nz number
---@field entity? Entity
---@field block? Entry

---Follows a ray to the first block, terrain or solid entity.
---@param x number
---@param y number
---@param z number
---@param dx number the direction, of any length
---@param dy number
---@param dz number
---@param reach number
---@param ignore? Entity
---@return Hit?
function space.cast(x, y, z, dx, dy, dz, reach, ignore)
  local stage = stage_for("cast")
  local distance, tag, nx, ny, nz =
    stage.solids:cast(x, y, z, dx, dy, dz, reach, collide.BLOCKING, ignore and ignore.id)
  if not distance then
    return nil
  end
  local along = distance > 0 and distance / math.sqrt(dx * dx + dy * dy + dz * dz) or 0
  return {
    x = x + dx * along,
    y = y + dy * along,
    z = z + dz * along,
    distance = distance,
    nx = nx,
    ny = ny,
    nz = nz,
    entity = entities.by_id[tag],
    block = stage.sheet.entries[-tag],
  }
end

---Whether no opaque block lies between two entities' eyes.
---@param from Entity
---@param to Entity
---@return boolean
function space.sees(from, to)
  rules.expect("sees", "who looks", from, "entity")
  rules.expect("sees", "what is looked for", to, "entity")
  local y = from.y + from.eye
  local dx, dy, dz = to.x - from.x, to.y + to.eye - y, to.z - from.z
  local reach = math.sqrt(dx * dx + dy * dy + dz * dz)
  return reach == 0
    or not stage_for("sees").solids:cast(from.x, y, from.z, dx, dy, dz, reach, collide.SOLID)
end

---The terrain at a place on the plan, or nothing where there is none. Blocks do not count.
---@param x number
---@param z number
---@return number? height
---@return number? slope in degrees
---@return number? nx the surface's normal
---@return number? ny
---@return number? nz
function space.ground(x, z)
  rules.expect("ground", "x", x, "number")
  rules.expect("ground", "z", z, "number")
  local terrain = stage_for("ground").sheet.terrain
  local height, east, south
  if terrain then
    height, east, south = terrain.field:at(x, z)
  end
  if not height then
    return nil
  end
  local squared = east * east + south * south
  local up = 1 / math.sqrt(1 + squared)
  return height, math.deg(math.atan(math.sqrt(squared))), 0 - east * up, up, 0 - south * up
end

---The height of the terrain's water, if it has any.
---@return number? level
function space.water()
  local terrain = stage_for("water").sheet.terrain
  return terrain and terrain.water and terrain.water.level
end

local found = {}

---A new list of the other entities whose bodies reach within `radius` of a point, sideways and
---up or down, oldest first.
---@param point Point
---@param radius number
---@return Entity[]
function space.near(point, radius)
  rules.expect("near", "a point", point, "table")
  rules.expect("near", "a radius", radius, "number")
  local solids, list = stage_for("near").solids, {}
  for i = 1, solids:bodies(found, point.x, point.y - radius, point.z, radius, 2 * radius) do
    local entity = entities.by_id[found[i]]
    list[#list + 1] = entity ~= point and entity or nil
  end
  return list
end

return space
