-- The streaks that show the ship's speed: motes of dust, and the stars of hyperspace.
local paint = require("scene.paint")
local vector = require("vector")

local dust = {}

local MOTES, CUBE, EXPOSURE = 260, 1400, 0.07 -- the motes fill a cube that repeats without end
local STREAKS, TUNNEL_LENGTH, WARP_SPEED = 420, 5000, 5200
local STREAK_COLOURS = { 0xFFFFFF, 0x80D0FF, 0x4890FF, 0xB0E8FF, 0xB078FF }

local motes, streaks, at = {}, {}, vector.new()
for index = 1, MOTES do
  motes[index] = vector.new(math.random() * CUBE, math.random() * CUBE, math.random() * CUBE)
end
for index = 1, STREAKS do
  local angle, out = math.random() * 2 * math.pi, 90 + 900 * math.random() ^ 1.5
  streaks[index] = vector.new(math.cos(angle) * out, math.sin(angle) * out, math.random())
end

---@param canvas Canvas
---@param velocity Vector
function dust.draw(canvas, velocity)
  local eye, half, pixel = canvas.camera, CUBE / 2, canvas.height / 720
  local dx, dy, dz = velocity.x * EXPOSURE, velocity.y * EXPOSURE + 1, velocity.z * EXPOSURE
  for _, mote in ipairs(motes) do
    local x, y, z =
      (mote.x - eye.x) % CUBE - half, (mote.y - eye.y) % CUBE - half, (mote.z - eye.z) % CUBE - half
    local level = 1 - (x * x + y * y + z * z) / (half * half)
    if level > 0 then
      x, y, z = x + eye.x, y + eye.y, z + eye.z
      canvas.view:line(x, y, z, x + dx, y + dy, z + dz, 0xC8DCFF, (1 + level) * pixel, level, "add")
    end
  end
end

---@param canvas Canvas
---@param ship Ship
---@param seconds number since the jump began
---@param depth number 0 to 1
function dust.draw_warp(canvas, ship, seconds, depth)
  local forward, length, pixel = ship.forward, 20 + 900 * depth * depth, canvas.height / 720
  local travelled = WARP_SPEED * seconds * math.min(seconds, 1)
  for index, streak in ipairs(streaks) do
    local ahead = (streak.z * TUNNEL_LENGTH - travelled) % TUNNEL_LENGTH
    local level = 1 - ahead / TUNNEL_LENGTH
    vector.add(vector.copy(at, ship), forward, ahead - length)
    vector.add(vector.add(at, ship.right, streak.x), ship.up, streak.y)
    local x, y, z = at.x, at.y, at.z
    local colour = STREAK_COLOURS[index % #STREAK_COLOURS + 1]
    vector.add(at, forward, length)
    canvas.view:line(x, y, z, at.x, at.y, at.z, colour, (1 + 2 * level ^ 4) * pixel, level, "add")
  end
  vector.add(vector.copy(at, ship), forward, TUNNEL_LENGTH)
  paint.light(canvas.view, "glow", at, TUNNEL_LENGTH * 1.5, 0x3060E0, depth * 0.8)
end

return dust
