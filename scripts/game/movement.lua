-- Walking, jumping and falling: one body, one tick, from an intent and a table of figures.
local collide = require("host.collide")
local walk = require("host.walk").step

local movement = {}

local RESCUE_REACH = 256 -- how far a body found inside solid is moved to free it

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

---Steers a body towards what it intends, then moves it for one tick, under gravity, and takes from
---its velocity whatever ran into something. One found inside scenery goes to the nearest free spot.
---@param world World
---@param body Body
---@param intent? Intent without one, it coasts: it is neither steered nor slowed
---@param tuning? Tuning
---@return integer? blocker the tag of the wall, ceiling or body that it ran into
function movement.step(world, body, intent, tuning)
  local blocker, buried = walk(world, body, tuning or movement.defaults, intent)
  if buried then
    movement.rescue(world, body, buried)
  end
  return blocker
end

---Frees a walker that could not move, if there is room near by.
---@param world World
---@param body Body
---@param mask integer
function movement.rescue(world, body, mask)
  movement.free(world, body, RESCUE_REACH, mask)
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
