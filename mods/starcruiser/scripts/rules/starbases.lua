-- Starbases, and docking: stop close to one, and stay stopped until its shuttle arrives.
local objects = require("rules.objects")
local ships = require("rules.ship")
local vector = require("vector")

local starbases = { DOCKING_RANGE = 200 }

local RADIUS, SHUTTLE_RADIUS, SHUTTLE_SPEED = 240, 14, 70

---@class Starbase: Object
---@field shuttle? Object the one sent during this stop, which may have arrived

local outward = vector.new()

---@param mission Mission
function starbases.add(mission)
  objects.add(mission, "starbase", objects.point_ahead(mission.ship, 1400, 350), RADIUS)
end

---@param mission Mission
---@param base Starbase
function starbases.shot(mission, base)
  objects.explode(mission, base)
  mission.sector.base, mission.bases_shot = false, mission.bases_shot + 1
  table.insert(mission.news, "base_shot")
end

---@param mission Mission
---@param base Starbase
---@return Object shuttle
local function send_shuttle(mission, base)
  local hatch =
    vector.add(vector.copy(vector.new(), mission.ship), mission.ship.up, -SHUTTLE_RADIUS)
  local velocity = vector.resize(vector.between(vector.new(), base, hatch), SHUTTLE_SPEED)
  local bay = vector.add(vector.copy(vector.new(), base), velocity, 1)
  table.insert(mission.news, "docking")
  return objects.add(mission, "shuttle", bay, SHUTTLE_RADIUS, velocity)
end

---@param mission Mission
---@param base Starbase
function starbases.tick(mission, base)
  local ship = mission.ship
  local range = objects.range(ship, base)
  if range == 0 then -- its fenders turn the ship aside
    vector.resize(vector.between(outward, base, ship), RADIUS)
    vector.add(vector.copy(ship, base), outward, 1)
  end
  if ship.speed > 0 or range > starbases.DOCKING_RANGE then
    base.shuttle = nil
  elseif not base.shuttle then
    base.shuttle = send_shuttle(mission, base)
  end
end

---@param mission Mission
---@param shuttle Object
function starbases.tick_shuttle(mission, shuttle)
  local base = objects.find(mission, "starbase") --[[@as Starbase?]]
  if not base or base.shuttle ~= shuttle then
    shuttle.gone = true
    table.insert(mission.news, "docking_aborted")
  elseif objects.range(mission.ship, shuttle) < ships.RADIUS then
    shuttle.gone = true
    ships.repair(mission.ship)
    table.insert(mission.news, "repaired")
  end
end

return starbases
