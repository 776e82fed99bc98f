--- Flying through walls, for looking round a level.
local movement = require("game.movement")
local space = require("game.space")
local world = require("game.world")

local flight = {}

local sim = world.sim

local SPEED = 1.5 -- times that of running
local IN_FLIGHT = { motion = "fly", gravity = 0, mask = 0 }

---Takes off, or lands at the nearest free spot.
---@return string reply
function flight.toggle()
  local player = sim.player
  local on_foot = player.flying -- the fields that flight replaced
  player.flying = not on_foot and {} or nil
  for field, value in next, IN_FLIGHT do
    if on_foot then
      player[field] = on_foot[field]
    else
      player.flying[field], player[field] = rawget(player, field), value
    end
  end
  player.vx, player.vy, player.vz, player.ground, player.lag = 0.0, 0.0, 0.0, nil, nil
  movement.free(world.stage.solids, player)
  return on_foot and "Walking" or "Flying: you go where you look, and jump rises"
end

---Turns a flying player's intent into velocity.
---@param player Entity
function flight.steer(player)
  local x, y, z = space.direction(player.yaw, player.pitch)
  local right_x, _, right_z = space.direction(player.yaw + 90)
  local forward, strafe, speed = player.forward, player.strafe, player.speed * SPEED
  player.vx, player.vz =
    (x * forward + right_x * strafe) * speed, (z * forward + right_z * strafe) * speed
  player.vy = (y * forward + (player.jump and 1 or 0)) * speed
end

return flight
