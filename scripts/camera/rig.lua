--- Moves the camera away from the player's eye, as the simulation's mode says.
local collide = require("host.collide")
local hooks = require("game.hooks")
local input = require("game.input")
local path = require("camera.path")
local rules = require("game.rules")
local space = require("game.space")
local world = require("game.world")

local rig = {}

local sim = world.sim

local CLEARANCE = 6 -- kept from all scenery, so that no wall fills the view
local STRIDE = 4 -- less than the clearance, so that the boom cannot step through anything
local HALVINGS = 6

---Whether there is room for the camera at a point.
local function roomy(x, y, z, room)
  return not world.stage.solids:overlap(x, y - room, z, room, 2 * room, collide.SCENERY)
end

---Runs the camera out from the eye for as far as there is room all the way.
local function extend(camera, boom)
  local dx, dy, dz = space.direction(camera.yaw, camera.pitch)
  local side_x, _, side_z = space.direction(camera.yaw + 90)
  dx, dz = side_x * boom.side - dx * boom.distance, side_z * boom.side - dz * boom.distance
  dy = boom.lift - dy * boom.distance
  local x, y, z, length = camera.x, camera.y, camera.z, math.sqrt(dx * dx + dy * dy + dz * dz)
  local room = roomy(x, y, z, CLEARANCE) and CLEARANCE or 1 -- a small player, or a low ceiling
  local step, share = math.min(1, math.min(STRIDE, room) / length), 0
  for _ = 0, HALVINGS do
    while share < 1 do
      local further = math.min(1, share + step)
      if not roomy(x + dx * further, y + dy * further, z + dz * further, room) then
        break
      end
      share = further
    end
    step = step / 2
  end
  camera.x, camera.y, camera.z = x + dx * share, y + dy * share, z + dz * share
end

---@param camera Camera at the player's eye
---@param fraction number
function rig.place(camera, fraction)
  local cinematic = sim.cinematic
  if cinematic and cinematic.path then
    path.place(cinematic.path, sim.tick - 1 + fraction - cinematic.began, camera)
  elseif not cinematic then
    extend(camera, sim.third_person)
  end
end

---Ends a flight that has run its course, or that the player skips.
function rig.tick()
  local cinematic = assert(sim.cinematic)
  local keys = cinematic.path
  local over = keys and not keys.loop and sim.tick - cinematic.began > keys[#keys].tick
  local skips = input.pressed("fire") or input.pressed("use") or input.pressed("jump")
  if over or cinematic.skippable and skips then
    sim.cinematic = nil
    input.finish_tick() -- the press is spent
    if cinematic.done then
      hooks.call(rules.current.handlers[cinematic.done])
    end
  end
end

return rig
