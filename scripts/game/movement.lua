-- Walking, jumping and falling: one body, one tick, from an intent and a table of figures.
local collide = require("host.collide")

local movement = {}

local TICK <const> = 1 / 60
local RADIANS <const> = 3.141592653589793 / 180
local RESCUE_REACH = 256 -- how far a body found inside solid is moved to free it
local sin, cos, sqrt = math.sin, math.cos, math.sqrt

---Distances are in units and times in seconds.
---@class Tuning
---@field speed number top speed
---@field acceleration number
---@field air_acceleration number
---@field friction number slowing on the ground, with no intent to move
---@field gravity number
---@field fall_speed number the fastest fall
---@field jump_speed number
---@field step number the highest ledge walked onto, and the deepest walked down without falling
---@field air_step number the highest ledge caught in mid-air
---@field steepest number the steepest slope walked up or stood on, in degrees
---@field floats boolean it rides on the water of terrain, and does not wade
---@field eye number height above the feet
---@field eye_speed number how quickly the eye catches up after a step

---@type Tuning
movement.defaults = {
  speed = 320,
  acceleration = 2400,
  air_acceleration = 1200,
  friction = 2000,
  gravity = 1000,
  fall_speed = 3000,
  jump_speed = 300, -- rises 45
  step = 24,
  air_step = 8,
  steepest = 45,
  floats = false,
  eye = 41,
  eye_speed = 180,
}

---Other ways to get about, each as the figures that differ from a walker's. The console has a
---command for each.
---@type table<string, table>
movement.modes = {
  walk = {},
  hover = {
    speed = 900,
    acceleration = 700,
    air_acceleration = 350,
    friction = 250,
    jump_speed = 0,
    floats = true,
  },
}

---Plain data: an entity can be its own body.
---@class Body
---@field id integer its body in the world, if it has one
---@field x number
---@field y number
---@field z number
---@field vx number units a second
---@field vy number
---@field vz number
---@field radius number
---@field height number
---@field mask? integer the layers that stop it; BLOCKING if left out
---@field ground? integer|false the tag of what it stands on; false in the air; nil when just placed
---@field lag? number how far the eye is behind the feet after a step

---@class Intent
---@field forward? number -1 to 1
---@field strafe? number -1 to 1, positive to the right
---@field jump? boolean
---@field yaw? number

---Lets the eye fall behind feet that stepped by `rise`, and catch up.
---@param body Body
---@param tuning Tuning
---@param rise number
local function glide(body, tuning, rise)
  local lag = math.max(-tuning.step, math.min(tuning.step, (body.lag or 0) + rise))
  local catch_up = tuning.eye_speed * TICK
  body.lag = lag > catch_up and lag - catch_up or lag < -catch_up and lag + catch_up or nil
end

---@param world World
---@param body Body
---@param tuning Tuning
---@param vx number
---@param vy number
---@param vz number
---@param ground? integer|false
---@return integer? blocker
local function advance(world, body, tuning, vx, vy, vz, ground)
  local next_vy, from_y = vy - tuning.gravity * TICK, body.y
  local step, drop
  if ground and vy <= 0 then
    step = tuning.step
    drop = step
  else
    step, next_vy = tuning.air_step, math.max(next_vy, -tuning.fall_speed)
  end
  local mask = tuning.floats and (body.mask or collide.BLOCKING) | collide.WATER or body.mask
  -- stylua: ignore
  local x, y, z, floor, ceiling, wall, nx, nz, stuck, sloped, slid = world:move(
    body.id, body.x, from_y, body.z, body.radius, body.height,
    vx * TICK, (vy + next_vy) * (TICK / 2), vz * TICK, step, drop, mask, nil, tuning.steepest
  )
  if stuck then
    movement.free(world, body, RESCUE_REACH, mask)
    return nil
  elseif wall then
    local into = vx * nx + vz * nz
    if nx == 0 and nz == 0 then
      vx, vz = 0.0, 0.0
    elseif into < 0 then
      vx, vz = vx - into * nx, vz - into * nz
    end
  end
  body.x, body.z, body.vx, body.vz = x, z, vx, vz
  body.vy = (floor or ceiling) and 0.0
    or slid and math.min((y - from_y) / TICK - tuning.gravity * TICK / 2, 0.0)
    or next_vy
  if floor ~= ground then
    body.ground = floor or false
  end
  if y ~= from_y or body.lag then
    body.y = y
    glide(body, tuning, floor and (drop or y > from_y) and y - from_y - (sloped or 0) or 0)
  end
  return wall or ceiling
end

---Moves a body by its velocity for one tick, under gravity, and takes from the velocity whatever
---ran into something. A body found inside scenery is moved to the nearest free spot.
---@param world World
---@param body Body
---@param tuning Tuning
---@return integer? blocker the tag of the wall, ceiling or body that it ran into
function movement.coast(world, body, tuning)
  return advance(world, body, tuning, body.vx, body.vy, body.vz, body.ground or false)
end

---Steers a body towards what it intends, then moves it for one tick.
---@param world World
---@param body Body
---@param intent Intent
---@param tuning? Tuning
---@return integer? blocker the tag of the wall, ceiling or body that it ran into
function movement.step(world, body, intent, tuning)
  tuning = tuning or movement.defaults
  local ground = body.ground
  if ground == nil then
    ground = select(2, world:floor(body.x, body.y, body.z, body.radius, 0, body.mask, body.id))
      or false
    body.ground = ground
  end

  local forward, strafe = intent.forward or 0.0, intent.strafe or 0.0
  local effort = forward * forward + strafe * strafe
  local want_x, want_z, change
  if effort > 0 then
    local speed = effort > 1 and tuning.speed / sqrt(effort) or tuning.speed
    local yaw = (intent.yaw or 0.0) * RADIANS
    local east, north = sin(yaw) * speed, cos(yaw) * speed
    want_x, want_z = forward * east + strafe * north, strafe * east - forward * north
    change = (ground and tuning.acceleration or tuning.air_acceleration) * TICK
  else
    want_x, want_z, change = 0.0, 0.0, ground and tuning.friction * TICK or 0.0
  end

  -- The velocity goes in a straight line towards the wanted one, so it never passes the top speed.
  local vx, vz = body.vx, body.vz
  local gap_x, gap_z = want_x - vx, want_z - vz
  local gap = gap_x * gap_x + gap_z * gap_z
  if gap > change * change then
    local share = change / sqrt(gap)
    want_x, want_z = vx + gap_x * share, vz + gap_z * share
  end
  local vy = ground and intent.jump and tuning.jump_speed or body.vy
  return advance(world, body, tuning, want_x, vy, want_z, ground)
end

---Moves a body that is inside scenery to the nearest free spot. One that is not stays where it is.
---@param world World
---@param body Body
---@param reach? number how far to look; 4,096 if left out
---@param mask? integer in place of the body's own
---@return boolean free false if there is no room within reach
function movement.free(world, body, reach, mask)
  mask = (mask or body.mask or collide.BLOCKING) & (collide.SCENERY | collide.WATER)
  local x, y, z =
    world:free_spot(body.x, body.y, body.z, body.radius, body.height, reach or 4096, mask)
  if not (x and y and z) then
    return false
  end
  if x ~= body.x or y ~= body.y or z ~= body.z then
    body.x, body.y, body.z, body.vy, body.ground = x, y, z, 0.0, nil
    world:move(body.id, x, y, z, body.radius, body.height, 0, 0, 0, 0, 0, 0)
  end
  return true
end

---The height of a body's eye, which glides where the feet step.
---@param body Body
---@param tuning? Tuning
---@return number y
function movement.eye(body, tuning)
  return body.y + (tuning or movement.defaults).eye - (body.lag or 0)
end

return movement
