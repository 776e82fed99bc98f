-- Keeps the frames of ui/Cockpit.SC2Layout up to date. Numbers are stats: cheap to change.
local galaxy = require("rules.galaxy")
local hud = require("hud")
local objects = require("rules.objects")
local palette = require("palette")
local ships = require("rules.ship")
local starbases = require("rules.starbases")
local state = require("state")
local warp = require("rules.warp")

local cockpit = {}

local LOW_ENERGY = 1500
local TARGET_NAMES = { fighter = "FIGHTER", starbase = "STARBASE" }
local CONTENTS = { [0] = "EMPTY", "1 FIGHTER", "2 FIGHTERS", "3 FIGHTERS", "4 FIGHTERS" }

local LAMPS = {}
for _, system in ipairs(ships.SYSTEMS) do
  LAMPS[system] = "Cockpit/Console/Lamps/" .. system
end

---@param ship Ship
---@param system string
---@return integer colour
local function lamp_colour(ship, system)
  if ship.broken[system] then
    return palette.RED
  elseif ship[system] == false then
    return palette.DIM
  end
  return system == "shields" and ship.shields_failing and palette.AMBER or palette.GREEN
end

---@param ship Ship
local function update_console(ship)
  hud.stat("energy", math.ceil(ship.energy))
  hud.stat("hull", math.max(0, math.ceil(ships.STRONGEST_HULL - ship.damage)))
  hud.stat("engines", ship.setting)
  hud.set("Cockpit/Console/Energy/Bar", "Color", ship.energy < LOW_ENERGY and palette.RED or nil)
  for _, system in ipairs(ships.SYSTEMS) do
    hud.set(LAMPS[system], "Color", lamp_colour(ship, system))
  end
end

---@param mission Mission
local function update_computer(mission)
  local ship, target = mission.ship, mission.target
  if target and ships.runs(ship, "computer") then
    local range = objects.range(ship, target)
    local can_dock = target.kind == "starbase" and range <= starbases.DOCKING_RANGE
    hud.stat("target", can_dock and "STOP TO DOCK" or TARGET_NAMES[target.kind])
    hud.stat("range", math.ceil(range))
  else
    hud.stat("target", ship.broken.computer and "DAMAGED" or ship.computer and "NO TARGET" or "OFF")
    hud.stat("range", "")
  end
end

---@param mission Mission
local function update_map(mission)
  local course = mission.course
  local charted = assert(galaxy.at(mission.chart, course.column, course.row))
  local energy = warp.steps(mission.sector, course) * warp.STEP_ENERGY
  local cost = ("WARP ENERGY  %d + %d"):format(energy, warp.STEP_ENERGY)
  hud.stat("course", charted.base and "STARBASE" or CONTENTS[charted.enemies])
  hud.stat("cost", course == mission.sector and "YOU ARE HERE" or cost)
  hud.visible("Cockpit/Map/Stale", mission.ship.broken.radio)
end

---@param mission Mission
function cockpit.update(mission)
  update_console(mission.ship)
  update_computer(mission)
  hud.stat("enemies", mission.enemies)
  hud.stat("bases", mission.bases)
  hud.stat("view", mission.warp and "HYPERWARP" or mission.aft and "AFT VIEW" or "FORE VIEW")
  hud.visible("Cockpit/Map", state.chart == "map")
  hud.visible("Cockpit/Scan", state.chart == "scan")
  if state.chart == "map" then
    update_map(mission)
  end
end

return cockpit
