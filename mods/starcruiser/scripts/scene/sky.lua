-- What is too far away to reach: stars, a band of nebula, the sun and a planet.
local game = require("game")
local paint = require("scene.paint")
local palette = require("palette")
local stars = require("scene.stars")
local vector = require("vector")

local sky = {}

local DISTANCE = 400000
local NEBULA_TINTS = { 0xFFFFFF, 0xA0FFFF, 0xFFC0B0, 0xC0C8FF, 0xFFFFB0 }
local PLANET_TINTS = { 0xFFFFFF, 0xB0D8FF, 0xFFFFFF, 0xFFB8A0, 0xE0C8FF }
local SUN = vector.resize(vector.new(-0.72, 0.48, 0.5), 1)

local at = vector.new()

---@param view View
---@param look integer
---@param level number
local function draw_nebula(view, look, level)
  local nebula = paint.placing("nebula", vector.copy(at, SUN, 0), DISTANCE * 2)
  at.x, at.y, at.z = game.direction(look * 47)
  at.y = -at.x * math.tan(stars.BAND_TILT)
  nebula.up_x, nebula.up_y, nebula.up_z = math.sin(stars.BAND_TILT), math.cos(stars.BAND_TILT), 0
  nebula.light, nebula.tint = 1, palette.dimmed(NEBULA_TINTS[look % #NEBULA_TINTS + 1], level)
  view:mesh(paint.facing(nebula, at))
end

---@param view View
---@param look integer
---@param level number
local function draw_planet(view, look, level)
  local ringed, yaw, pitch = look % 3 > 0, (look % 2 * 2 - 1) * (15 + look % 11), 4 + look % 7
  at.x, at.y, at.z = game.direction(yaw, pitch)
  local size = DISTANCE * (ringed and 0.24 or 0.13) * (1 + look % 5 / 10)
  local planet = paint.placing(ringed and "giant" or "ocean", vector.copy(at, at, DISTANCE), size)
  planet.yaw, planet.pitch, planet.roll = yaw / 2, pitch / 2, 8 + look % 13
  planet.light, planet.alpha, planet.tint = 1, level, PLANET_TINTS[look % #PLANET_TINTS + 1]
  view:mesh(planet)
  planet.mesh, planet.scale = "eclipse", size * (ringed and 0.44 or 0.85)
  view:mesh(planet)
end

---Draw it after the solid things, so that the pixels they hide cost nothing.
---@param canvas Canvas
---@param look integer picks the colours and the planet
---@param warp number 0 to 1: how much of it hyperspace hides
function sky.draw(canvas, look, warp)
  local view = canvas.view
  if warp < 1 then
    draw_planet(view, look, 1 - warp)
    paint.light(view, "flare", vector.copy(at, SUN, DISTANCE), DISTANCE * 0.7, 0xFFF0D8, 1 - warp)
  end
  draw_nebula(view, look, 1 - warp * 0.6)
  stars.draw(canvas)
end

---Starts the frame, lit by the sun.
---@param canvas Canvas
function sky.begin(canvas)
  local air = canvas.view.atmosphere
  air.sun_x, air.sun_y, air.sun_z, air.sun_strength = SUN.x, SUN.y, SUN.z, 1.7
  canvas.view:begin(canvas.camera, canvas.width, canvas.height)
end

return sky
