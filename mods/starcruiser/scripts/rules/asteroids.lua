-- Asteroids. Each one that is lost or left behind is replaced by another, far ahead.
local maths = require("maths")
local objects = require("rules.objects")
local ships = require("rules.ship")
local vector = require("vector")

local asteroids = { FARTHEST = 3200 }

local COUNT, SPREAD, WARNING_SECONDS = 12, 1500, 4
local CLEAR_LANE = 220 -- none appears this near to the ship's line of flight

---@class Asteroid: Object
---@field reported? boolean the pilot has been warned of it

local offset, closing = vector.new(), vector.new()

---@param mission Mission
---@param ahead number
---@return Object
local function add(mission, ahead)
  local radius = 35 + 110 * math.random() ^ 2
  local at
  repeat
    at = objects.point_ahead(mission.ship, ahead, SPREAD)
    local right, up = ships.sees(mission.ship, at)
  until right * right + up * up > (radius + CLEAR_LANE) ^ 2
  return objects.add(mission, "asteroid", at, radius, vector.random(18))
end

---@param mission Mission
function asteroids.scatter(mission)
  for i = 1, COUNT do
    add(mission, (i % 4 == 0 and -1 or 1) * math.random(700, 2400)).age = 1 -- already in view
  end
end

---@param mission Mission
---@param asteroid Object
function asteroids.shot(mission, asteroid)
  objects.explode(mission, asteroid)
  add(mission, asteroids.FARTHEST - SPREAD / 2)
end

---@param ship Ship
---@param asteroid Object
---@return boolean threatens whether the two will soon collide, if neither turns
local function threatens(ship, asteroid)
  vector.between(offset, ship, asteroid)
  vector.between(closing, asteroid.velocity, ship.velocity)
  local seconds = vector.dot(offset, closing) / math.max(vector.dot(closing, closing), 1)
  vector.add(offset, closing, -maths.clamp(seconds, 0, WARNING_SECONDS))
  return vector.dot(offset, offset) < (asteroid.radius + ships.RADIUS) ^ 2
end

---@param mission Mission
---@param asteroid Asteroid
function asteroids.tick(mission, asteroid)
  local range = objects.range(mission.ship, asteroid)
  if range < ships.RADIUS then
    ships.hit_by_asteroid(mission)
    asteroids.shot(mission, asteroid)
  elseif range > asteroids.FARTHEST then
    asteroid.gone = true
    add(mission, asteroids.FARTHEST - SPREAD / 2)
  elseif not asteroid.reported and threatens(mission.ship, asteroid) then
    asteroid.reported = true
    table.insert(mission.news, "asteroid_ahead")
  end
end

return asteroids
