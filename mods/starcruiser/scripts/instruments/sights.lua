-- The head-up display. In stereo, each mark lies as deep as the thing that it marks.
local computer = require("rules.computer")
local difficulties = require("rules.difficulties")
local game = require("game")
local maths = require("maths")
local palette = require("palette")
local pen = require("instruments.pen")
local ships = require("rules.ship")
local vector = require("vector")
local warp = require("rules.warp")

local sights = {}

local MARKER_UNITS, SHIELD_UNITS, POINTER_UNITS = 2, 180, 230
local at = vector.new()

---@param canvas Canvas
---@param colour integer
local function draw_crosshair(canvas, colour)
  local x, y, unit = canvas.width / 2, canvas.height / 2, pen.unit(canvas)
  for side = -1, 1, 2 do
    canvas:line(x + side * 22 * unit, y, x + side * 64 * unit, y, colour, 3 * unit, 0.85)
    canvas:line(x, y + side * 22 * unit, x, y + side * 40 * unit, colour, 3 * unit, 0.85)
  end
end

---An arrowhead that shows the way to turn.
---@param canvas Canvas
---@param right number
---@param up number
---@param colour integer
local function draw_pointer(canvas, right, up, colour)
  local unit, angle = pen.unit(canvas), math.atan(-up, right)
  local x = canvas.width / 2 + math.cos(angle) * POINTER_UNITS * unit
  local y = canvas.height / 2 + math.sin(angle) * POINTER_UNITS * unit
  for side = -0.7, 0.7, 1.4 do
    local dx, dy = math.cos(angle + side) * 30 * unit, math.sin(angle + side) * 30 * unit
    canvas:line(x, y, x - dx, y - dy, colour, 5 * unit)
  end
end

---Where a point shows to this eye. That has its parallax already, so the canvas must add none.
---@param canvas Canvas
---@param point Vector
---@return number? x nothing if it is out of sight
---@return number y
---@return number scale
local function locate(canvas, point)
  canvas.depth = nil
  local x, y, scale = canvas:project(point.x, point.y, point.z)
  local seen = x and x > 0 and x < canvas.width and y > 0 and y < canvas.height * 0.8
  return seen and x or nil, y or 0, scale or 0
end

---@param canvas Canvas
---@param mission Mission
---@param target Object
local function draw_target(canvas, mission, target)
  local unit, hostile = pen.unit(canvas), target.kind == "fighter"
  local colour = hostile and palette.RED or palette.GREEN
  vector.add(vector.copy(at, target), target.velocity, (canvas.fraction - 1) * game.TICK)
  local x, y, scale = locate(canvas, at)
  if not x then
    local right, up = ships.sees(mission.ship, target)
    canvas.depth = computer.PHOTON_RANGE
    draw_pointer(canvas, mission.aft and -right or right, up, colour)
    return
  end
  pen.brackets(
    canvas,
    x,
    y,
    maths.clamp(target.radius * 1.5 * scale, 26 * unit, 220 * unit),
    colour
  )
  if hostile and vector.distance(mission.ship, target) < computer.PHOTON_RANGE then
    x, y = locate(canvas, computer.lead(mission.ship, target, computer.PHOTON_SPEED))
    if x then
      pen.ellipse(canvas, x, y, 11 * unit, 11 * unit, palette.AMBER)
      pen.icon(canvas, "glow", x, y, 30 * unit, palette.AMBER)
    end
  end
end

---@param canvas Canvas
---@param mission Mission
---@param jump Warp
local function draw_marker(canvas, mission, jump)
  local x, y, unit = canvas.width / 2, canvas.height / 2, pen.unit(canvas)
  local tolerance = difficulties[mission.difficulty].warp_tolerance * MARKER_UNITS * unit
  local colour = warp.landfall(mission) == jump.goal and palette.GREEN or palette.RED
  canvas:box(x - tolerance, y - tolerance, tolerance * 2, tolerance * 2, 0, 0.4)
  pen.brackets(canvas, x, y, tolerance, colour)
  canvas:box(
    x - tolerance,
    y + tolerance + 14 * unit,
    2 * tolerance * jump.ticks / jump.length,
    6 * unit,
    colour
  )
  x, y = x + jump.x * MARKER_UNITS * unit, y + jump.y * MARKER_UNITS * unit
  pen.icon(canvas, "base_mark", x, y, 76 * unit, 0xFFE070)
end

---@param canvas Canvas
---@param mission Mission
function sights.draw(canvas, mission)
  local x, y, unit = canvas.width / 2, canvas.height / 2, pen.unit(canvas)
  local locked = computer.lock(mission)
  canvas.depth = computer.PHOTON_RANGE
  if mission.warp then
    draw_marker(canvas, mission, mission.warp)
    return
  end
  draw_crosshair(canvas, locked and palette.AMBER or palette.CYAN)
  if ships.runs(mission.ship, "shields") then
    pen.ellipse(canvas, x, y, SHIELD_UNITS * unit, SHIELD_UNITS * unit, palette.CYAN, 0.3)
  end
  if locked then
    pen.text(canvas, "LOCK", x, y + (SHIELD_UNITS + 24) * unit, 22 * unit, palette.AMBER)
  end
  if mission.target and ships.runs(mission.ship, "computer") then
    draw_target(canvas, mission, mission.target)
  end
end

return sights
