-- Hyperwarp. It goes in steps of a second, while the pilot keeps a drifting marker centred.
local difficulties = require("rules.difficulties")
local galaxy = require("rules.galaxy")
local game = require("game")
local maths = require("maths")
local sector = require("rules.sector")
local ships = require("rules.ship")

local warp = { STEP_ENERGY = 130 }

local TICKS_A_STEP, MARKER_A_DEGREE, MARKER_LIMIT = 60, 3, 130

---@class Warp
---@field goal GalaxySector
---@field ticks integer so far
---@field length integer ticks in all
---@field x number how far the marker is to the right of the centre
---@field y number and below it
---@field drift number the way it is drifting, in radians

---@param from Place
---@param to Place
---@return integer steps between them. Entering hyperspace takes one more
function warp.steps(from, to)
  return math.floor(galaxy.distance(from, to) * 23 / 18)
end

---Sets out for the sector chosen on the map.
---@param mission Mission
function warp.engage(mission)
  if mission.warp then
    return
  elseif mission.course == mission.sector then
    table.insert(mission.news, "no_course")
    return
  end
  mission.warp = {
    goal = mission.course,
    ticks = 0,
    length = (warp.steps(mission.sector, mission.course) + 1) * TICKS_A_STEP,
    x = 0,
    y = 0,
    drift = math.random() * 2 * math.pi,
  }
  mission.objects, mission.target, mission.aft = {}, nil, false
  table.insert(mission.news, "warp")
end

---@param mission Mission
---@return GalaxySector sector where the ship would come out, with the marker where it is now
function warp.landfall(mission)
  local jump = assert(mission.warp)
  local tolerance = difficulties[mission.difficulty].warp_tolerance
  local column = jump.goal.column + math.modf(jump.x / tolerance)
  local row = jump.goal.row + math.modf(jump.y / tolerance)
  column, row = maths.clamp(column, 1, galaxy.WIDTH), maths.clamp(row, 1, galaxy.HEIGHT)
  return assert(galaxy.at(mission.sectors, math.floor(column), math.floor(row)))
end

---@param mission Mission
local function arrive(mission)
  local place = warp.landfall(mission)
  table.insert(mission.news, place == mission.warp.goal and "arrived" or "off_course")
  mission.warp = nil
  sector.enter(mission, place)
  if place.base then
    table.insert(mission.news, "base_here")
  elseif place.enemies > 0 then
    table.insert(mission.news, mission.ship.shields and "red_alert" or "unshielded")
  end
end

---@param mission Mission
function warp.tick(mission)
  local jump, ship = assert(mission.warp), mission.ship
  if jump.ticks % TICKS_A_STEP == 0 then
    ships.spend(ship, warp.STEP_ENERGY)
  end
  local stray = difficulties[mission.difficulty].warp_drift * game.TICK
  local x = jump.x + math.cos(jump.drift) * stray - ship.turned * MARKER_A_DEGREE
  local y = jump.y + math.sin(jump.drift) * stray + ship.tilted * MARKER_A_DEGREE
  jump.x = maths.clamp(x, -MARKER_LIMIT, MARKER_LIMIT)
  jump.y = maths.clamp(y, -MARKER_LIMIT, MARKER_LIMIT)
  jump.drift, jump.ticks = jump.drift + (math.random() - 0.5) * 0.25, jump.ticks + 1
  if jump.ticks == jump.length then
    arrive(mission)
  end
end

return warp
