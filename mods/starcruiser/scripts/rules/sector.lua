-- The sector that the ship is in: what is there, and what each thing does in a tick.
local asteroids = require("rules.asteroids")
local fighters = require("rules.fighters")
local game = require("game")
local objects = require("rules.objects")
local ships = require("rules.ship")
local starbases = require("rules.starbases")
local torpedoes = require("rules.torpedoes")
local vector = require("vector")

local sector = {}

---What a torpedo of the ship's does to each kind.
local SHOT = {
  asteroid = asteroids.shot,
  fighter = fighters.shot,
  starbase = starbases.shot,
  torpedo = objects.explode,
}

---@param mission Mission
---@param torpedo Torpedo
local function tick_torpedo(mission, torpedo)
  local victim = not torpedo.hostile and torpedoes.victim(mission, torpedo)
  local hits_ship = torpedo.hostile and objects.range(mission.ship, torpedo) < ships.RADIUS * 2
  if victim then
    SHOT[victim.kind](mission, victim)
  elseif hits_ship then
    ships.hit_by_torpedo(mission)
  end
  torpedo.gone = victim and true or hits_ship
end

---@type table<string, fun(mission: Mission, object: any)>
local TICK = {
  asteroid = asteroids.tick,
  fighter = fighters.tick,
  starbase = starbases.tick,
  shuttle = starbases.tick_shuttle,
  torpedo = tick_torpedo,
}

---@param mission Mission
local function add_fighters(mission)
  for _ = 1, mission.sector.enemies do
    fighters.add(mission)
  end
end

---@param mission Mission
---@param place GalaxySector
function sector.enter(mission, place)
  mission.sector, mission.objects, mission.target = place, {}, nil
  ships.arrive(mission.ship)
  asteroids.scatter(mission)
  add_fighters(mission)
  if place.base then
    starbases.add(mission)
  end
end

---Shows the fall of the sector's starbase, if the enemy has just taken it.
---@param mission Mission
function sector.follow_map(mission)
  local base = objects.find(mission, "starbase")
  if base and not mission.sector.base then
    objects.explode(mission, base)
    add_fighters(mission)
  end
end

---Moves everything in a straight line, with no thought and no harm done.
---@param mission Mission
function sector.drift(mission)
  local list = mission.objects
  for index = #list, 1, -1 do
    local object = list[index]
    object.age = object.age + game.TICK
    vector.add(object, object.velocity, game.TICK)
    if object.gone or object.age > (object.seconds or math.huge) then
      table.remove(list, index)
    end
  end
end

---@param mission Mission
function sector.tick(mission)
  sector.drift(mission)
  for _, object in ipairs(mission.objects) do
    if TICK[object.kind] and not object.gone then
      TICK[object.kind](mission, object)
    end
  end
end

return sector
