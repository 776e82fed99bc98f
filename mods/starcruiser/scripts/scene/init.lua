-- The view out of the window. It takes the place of the engine's, and only reads the state.
local dust = require("scene.dust")
local game = require("game")
local maths = require("maths")
local models = require("scene.models")
local sky = require("scene.sky")
local state = require("state")
local title = require("scene.title")
local vector = require("vector")

local scene = {}

local FOV, WARP_FOV = 72, 96
local CONVERGENCE, SEPARATION = 300, 7 -- in stereo, the cockpit's screens lie on the monitor
local SWAY_DEGREES, SHAKE_DEGREES = 7, 0.9

local forward, right, up = vector.new(), vector.new(), vector.new()

---@return boolean
local function is_title()
  return (state.screen == "help" and state.behind_help or state.screen) == "title"
end

---@param fraction number
---@return number ticks by which this frame is before the latest, 0 to 1
local function lag_of(fraction)
  return state.screen == "help" and 0 or 1 - fraction
end

---@param mission Mission
---@param lag number
---@return number depth how far into hyperspace the ship is, 0 to 1
local function warp_depth(mission, lag)
  local jump = mission.warp
  return jump and maths.clamp(math.min(jump.ticks - lag, (jump.length - jump.ticks) * 4) / 50, 0, 1)
    or 0
end

---Puts the camera in the pilot's seat, as it was `lag` ticks ago.
---@param camera Camera
---@param mission Mission
---@param lag number
local function seat(camera, mission, lag)
  local ship, time = mission.ship, mission.ticks - lag
  local shake = (state.shake + warp_depth(mission, lag) * 0.08) * SHAKE_DEGREES
  vector.add(vector.copy(camera, ship), ship.velocity, -lag * game.TICK)
  vector.copy(forward, ship.forward)
  vector.copy(right, ship.right)
  vector.copy(up, ship.up)
  vector.turn(forward, up, math.sin(time * 1.9) * shake - ship.tilted * lag)
  vector.turn(forward, right, math.sin(time * 1.3) * shake - ship.turned * lag)
  vector.turn(up, right, ship.sway * SWAY_DEGREES)
  vector.copy(forward, forward, mission.aft and -1 or 1)
  camera.forward_x, camera.forward_y, camera.forward_z = forward.x, forward.y, forward.z
  camera.up_x, camera.up_y, camera.up_z = up.x, up.y, up.z
  camera.fov = FOV + (WARP_FOV - FOV) * warp_depth(mission, lag) ^ 2
end

---@param camera Camera
---@param fraction number
function scene.aim(camera, fraction)
  camera.free, camera.fov = true, FOV
  camera.convergence, camera.separation = CONVERGENCE, SEPARATION
  if is_title() then
    title.aim(camera, (game.ticks() + fraction) * game.TICK)
  else
    seat(camera, state.mission, lag_of(fraction))
  end
end

---@param _ DrawArray
---@param canvas Canvas
function scene.draw(_, canvas)
  sky.begin(canvas)
  if is_title() then
    title.draw(canvas, (game.ticks() + canvas.fraction) * game.TICK)
    return
  end
  local mission, lag = state.mission, lag_of(canvas.fraction)
  local depth = warp_depth(mission, lag)
  for _, object in ipairs(mission.objects) do
    models.draw(canvas.view, object, lag * game.TICK, canvas.camera)
  end
  sky.draw(canvas, mission.sector.column * 5 + mission.sector.row * 17, depth)
  if mission.warp then
    dust.draw_warp(canvas, mission.ship, (mission.warp.ticks - lag) * game.TICK, depth)
  else
    dust.draw(canvas, mission.ship.velocity)
  end
end

return scene
