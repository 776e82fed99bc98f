-- Asteroids. Each one that is lost or left behind is replaced by another, far ahead.
local objects = require("rules.objects")
local ships = require("rules.ship")
local vector = require("vector")

local asteroids = { FARTHEST = 3200 }

local COUNT, SPREAD = 12, 1500

---@param mission Mission
---@param ahead number
local function add(mission, ahead)
  local at, radius = objects.point_ahead(mission.ship, ahead, SPREAD), 35 + 110 * math.random() ^ 2
  objects.add(mission, "asteroid", at, radius, vector.random(18))
end

---@param mission Mission
function asteroids.scatter(mission)
  for i = 1, COUNT do
    add(mission, (i % 4 == 0 and -1 or 1) * math.random(600, 2400))
  end
end

---@param mission Mission
---@param asteroid Object
function asteroids.shot(mission, asteroid)
  objects.explode(mission, asteroid)
  add(mission, asteroids.FARTHEST - SPREAD / 2)
end

---@param mission Mission
---@param asteroid Object
function asteroids.tick(mission, asteroid)
  local range = objects.range(mission.ship, asteroid)
  if range < ships.RADIUS then
    ships.hit_by_asteroid(mission)
    asteroids.shot(mission, asteroid)
  elseif range > asteroids.FARTHEST then
    asteroid.gone = true
    add(mission, asteroids.FARTHEST - SPREAD / 2)
  end
end

return asteroids
