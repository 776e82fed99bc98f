-- What is under the crosshair.
local game = require("game")
local kinds = require("kinds")
local state = require("view.state")

local aim = {}

local REACH = 8192
local LEEWAY = 0.012 -- radians by which the crosshair may miss

---@return {x: number, y: number, z: number, distance: number}? point on the ground
function aim.ground()
  local eye = game.player()
  local dx, dy, dz = game.direction(eye.yaw, eye.pitch)
  return game.cast(eye.x, eye.y, eye.z, dx, dy, dz, REACH, eye)
end

---@return Actor? actor the nearest living one that the ground does not hide
function aim.actor()
  local eye, ground = game.player(), aim.ground()
  local dx, dy, dz = game.direction(eye.yaw, eye.pitch)
  local eye_x, eye_y, eye_z, actors = eye.x, eye.y, eye.z, state.actors
  local best, least = nil, ground and ground.distance or REACH
  for index = 1, #actors do
    local actor = actors[index]
    local kind = kinds[actor.kind]
    local x, y, z = actor.x - eye_x, actor.y + kind.height / 2 - eye_y, actor.z - eye_z
    local along = x * dx + y * dy + z * dz
    local size = math.max(kind.radius * 1.15, kind.height * 0.45) + along * LEEWAY
    if
      along > 0
      and along - size < least
      and x * x + y * y + z * z - along * along < size * size
    then
      if actor.pose ~= "die" and actor ~= state.piloted then
        best, least = actor, along - size
      end
    end
  end
  return best
end

return aim
