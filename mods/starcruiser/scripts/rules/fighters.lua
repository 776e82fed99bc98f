-- Enemy fighters. They weave in at the ship, break off when close, and come round again.
local difficulties = require("rules.difficulties")
local game = require("game")
local objects = require("rules.objects")
local torpedoes = require("rules.torpedoes")
local vector = require("vector")

local fighters = {}

local RADIUS, FIRING_RANGE, BREAK_RANGE = 46, 1000, 300
local AGILITY, WEAVE, BREAK_SECONDS = 1.5, 0.7, 4

---@class Fighter: Object
---@field waypoint? Vector where it is breaking off to
---@field returns_at? number the age at which it attacks again

local wish = vector.new()

---@param mission Mission
function fighters.add(mission)
  local at = objects.point_ahead(mission.ship, math.random(1300, 2300), 1100)
  objects.add(mission, "fighter", at, RADIUS, vector.random(100))
end

---@param mission Mission
---@param fighter Fighter
function fighters.shot(mission, fighter)
  objects.explode(mission, fighter)
  mission.sector.enemies, mission.kills = mission.sector.enemies - 1, mission.kills + 1
  table.insert(mission.news, mission.sector.enemies == 0 and "sector_clear" or "kill")
end

---@param ship Ship
---@param fighter Fighter
---@param speed number
local function steer(ship, fighter, speed)
  local phase = fighter.age + fighter.look
  vector.resize(vector.between(wish, fighter, fighter.waypoint or ship), 1)
  vector.add(wish, ship.right, math.sin(phase * 1.3) * WEAVE)
  vector.add(wish, ship.up, math.sin(phase * 0.9) * WEAVE / 2)
  vector.resize(vector.add(fighter.velocity, wish, speed * AGILITY * game.TICK), speed)
end

---@param mission Mission
---@param fighter Fighter
function fighters.tick(mission, fighter)
  local ship, difficulty = mission.ship, difficulties[mission.difficulty]
  local distance = vector.distance(ship, fighter)
  if fighter.waypoint and fighter.age >= fighter.returns_at then
    fighter.waypoint, fighter.returns_at = nil, nil
  elseif not fighter.waypoint and distance < BREAK_RANGE then
    fighter.waypoint = vector.add(objects.point_ahead(ship, 500, 0), vector.random(900), 1)
    fighter.returns_at = fighter.age + BREAK_SECONDS
  end
  steer(ship, fighter, difficulty.fighter_speed)
  if distance < FIRING_RANGE and math.random() < difficulty.fire_chance * game.TICK then
    torpedoes.fire_at_ship(mission, fighter)
  end
end

return fighters
