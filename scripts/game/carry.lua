-- Shifts a moving block, with whatever stands on it or is in its way. All of them move, or none.

local collide = require("host.collide")

---@type integer[], Body[], table<Body, boolean>, number[]
local found, load, taken, origins = {}, {}, {}, {}
local dx, dy, dz = 0.0, 0.0, 0.0

---Those in front move first, to make room for the rest.
---@param a Body
---@param b Body
local function leads(a, b)
  local a_lead, b_lead = a.x * dx + a.y * dy + a.z * dz, b.x * dx + b.y * dy + b.z * dz
  return a_lead > b_lead or (a_lead == b_lead and a.id < b.id)
end

---Marks the bodies in `found` as not to be considered again, and adds the `wanted` to the load.
---@param count integer
---@param bodies table<integer, Body>
---@param layer integer a body that this does not stop is never wanted
---@param wanted boolean
local function take(count, bodies, layer, wanted)
  for i = 1, count do
    local body = bodies[found[i]]
    if body and taken[body] == nil then
      taken[body] = wanted and (body.mask or collide.BLOCKING) & layer ~= 0
      load[#load + 1] = taken[body] and body or nil
    end
  end
end

---Leaves in `found` the bodies that stand on a part or body.
---@param world World
---@param bodies table<integer, Body>
---@param id integer
---@return integer count
local function find_riders(world, bodies, id)
  local count, mask = 0, id < 0 and collide.SCENERY or collide.BLOCKING
  for i = 1, world:bodies_near(found, id, 0) do
    local body = bodies[found[i]]
    if
      body and select(2, world:floor(body.x, body.y, body.z, body.radius, 0, mask, body.id)) == id
    then
      count = count + 1
      found[count] = body.id
    end
  end
  return count
end

---@param world World
---@param bodies table<integer, Body>
---@param part integer
---@return integer? blocker
local function push(world, bodies, part)
  table.sort(load, leads)
  for i, body in ipairs(load) do
    local x, y, z = body.x, body.y, body.z
    origins[3 * i - 2], origins[3 * i - 1], origins[3 * i] = x, y, z
    body.x, body.y, body.z =
      world:move(body.id, x, y, z, body.radius, body.height, dx, dy, dz, 0, 0, body.mask, part)
  end
  for i = 1, world:bodies_near(found, part, -1) do
    if taken[bodies[found[i]]] then
      return found[i]
    end
  end
end

---@param world World
local function put_back(world)
  for i, body in ipairs(load) do
    body.x, body.y, body.z = origins[3 * i - 2], origins[3 * i - 1], origins[3 * i]
    world:move(body.id, body.x, body.y, body.z, body.radius, body.height, 0, 0, 0, 0, 0, 0)
  end
end

---Moves a block a short way, from its offset `mover.x`, `.y`, `.z` to a new one.
---@param world World
---@param bodies table<integer, Body> by id
---@param mover Mover
---@param x number
---@param y number
---@param z number
---@return integer? blocker the body that has no room, if nothing could move
return function(world, bodies, mover, x, y, z)
  local part, layer = mover.part, mover.layer
  dx, dy, dz = x - mover.x, y - mover.y, z - mover.z
  if world:bodies_near(found, part, math.abs(dx) + math.abs(dy) + math.abs(dz)) == 0 then
    world:place(part, x, y, z)
    return nil
  end

  -- One that was placed inside the block would jam it for ever.
  take(world:bodies_near(found, part, -1), bodies, layer, false)
  take(find_riders(world, bodies, part), bodies, layer, true)
  world:place(part, x, y, z)
  take(world:bodies_near(found, part, -1, collide.BODY), bodies, layer, true)
  for _, body in ipairs(load) do -- the load grows as it is read
    take(find_riders(world, bodies, body.id), bodies, layer, true)
  end

  local blocker = push(world, bodies, part)
  if blocker then
    world:place(part, mover.x, mover.y, mover.z)
    put_back(world)
  end
  for body in next, taken do
    taken[body], load[#load] = nil, nil
  end
  return blocker
end
