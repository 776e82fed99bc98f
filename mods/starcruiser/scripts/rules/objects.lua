-- The things that fly in the ship's sector. rules/sector.lua runs them.
local vector = require("vector")

local objects = {}

local BLAST_SECONDS = 1.8

---@class Object
---@field x number
---@field y number
---@field z number
---@field kind "asteroid"|"fighter"|"starbase"|"shuttle"|"torpedo"|"blast"
---@field velocity Vector
---@field radius number
---@field age number seconds
---@field look integer picks among its kind's shapes
---@field seconds? number how long it lasts, if not for ever
---@field gone? boolean it leaves the list on the next tick

---@param mission Mission
---@param kind string
---@param at Vector
---@param radius number
---@param velocity? Vector
---@return Object
function objects.add(mission, kind, at, radius, velocity)
  local object = { kind = kind, radius = radius, velocity = velocity or vector.new(), age = 0 }
  object.look = math.random(1000)
  table.insert(mission.objects, vector.copy(object, at))
  return object
end

---@param mission Mission
---@param kind string
---@return Object? first
function objects.find(mission, kind)
  for _, object in ipairs(mission.objects) do
    if object.kind == kind and not object.gone then
      return object
    end
  end
end

---@param mission Mission
---@param object Object
function objects.explode(mission, object)
  object.gone = true
  local drift = vector.copy(vector.new(), object.velocity, 0.3)
  objects.add(mission, "blast", object, object.radius, drift).seconds = BLAST_SECONDS
  table.insert(mission.news, "explosion")
end

---@param ship Ship
---@param object Object
---@return number range from the ship to its surface
function objects.range(ship, object)
  return math.max(0, vector.distance(ship, object) - object.radius)
end

---A random point near the ship's line of flight.
---@param ship Ship
---@param ahead number
---@param aside number how far from the line it may be
---@return Vector
function objects.point_ahead(ship, ahead, aside)
  local point = vector.add(vector.copy(vector.new(), ship), ship.forward, ahead)
  vector.add(point, ship.right, (math.random() * 2 - 1) * aside)
  return vector.add(point, ship.up, (math.random() * 2 - 1) * aside * 0.6)
end

return objects
