-- Photon torpedoes, the ship's and the enemy's. The ship's can shoot the enemy's down.
local computer = require("rules.computer")
local objects = require("rules.objects")
local ships = require("rules.ship")
local vector = require("vector")

local torpedoes = {}

local FIRING_ENERGY, RELOAD_SECONDS, RADIUS = 10, 0.28, 14
local TUBE_SIDE, TUBE_DROP = { left_tube = -30, right_tube = 30 }, 20
local OTHER_TUBE = { left_tube = "right_tube", right_tube = "left_tube" }
local ENEMY_SPEED, ENEMY_SECONDS = 520, 3

---@class Torpedo: Object
---@field hostile boolean

---@param mission Mission
---@param from Vector
---@param to Vector
---@param hostile boolean
local function launch(mission, from, to, hostile)
  local speed = hostile and ENEMY_SPEED or computer.PHOTON_SPEED
  local velocity = vector.resize(vector.between(vector.new(), from, to), speed)
  local torpedo = objects.add(mission, "torpedo", from, RADIUS, velocity) --[[@as Torpedo]]
  torpedo.hostile = hostile
  torpedo.seconds = hostile and ENEMY_SECONDS or computer.PHOTON_RANGE / speed
  table.insert(mission.news, hostile and "enemy_fire" or "fire")
end

---Fires the next tube the way the pilot is looking. A broken tube still takes its turn.
---@param mission Mission
function torpedoes.fire(mission)
  local ship, tube = mission.ship, mission.ship.tube
  if ship.reload > 0 or mission.warp then
    return
  end
  ship.reload, ship.tube = RELOAD_SECONDS, OTHER_TUBE[tube]
  if ship.broken[tube] then
    table.insert(mission.news, "misfire")
    return
  end
  local reach = computer.PHOTON_RANGE * (mission.aft and -1 or 1)
  local muzzle = vector.add(vector.copy(vector.new(), ship), ship.right, TUBE_SIDE[tube])
  vector.add(muzzle, ship.up, -TUBE_DROP)
  ships.spend(ship, FIRING_ENERGY)
  launch(mission, muzzle, computer.lock(mission) or objects.point_ahead(ship, reach, 0), false)
end

---@param mission Mission
---@param fighter Fighter
function torpedoes.fire_at_ship(mission, fighter)
  launch(mission, fighter, computer.lead(fighter, mission.ship, ENEMY_SPEED), true)
end

---@param mission Mission
---@param torpedo Torpedo
---@return Object? victim what one of the ship's torpedoes has run into
function torpedoes.victim(mission, torpedo)
  for _, object in ipairs(mission.objects) do
    local solid = object.kind ~= "blast" and object.kind ~= "shuttle" and not object.gone
    local friendly = object.kind == "torpedo" and not (object --[[@as Torpedo]]).hostile
    if solid and not friendly and vector.distance(torpedo, object) < object.radius + RADIUS then
      return object
    end
  end
end

return torpedoes
