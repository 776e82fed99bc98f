-- The attack computer: which target is tracked, where to aim at it, and whether the aim is good.
local difficulties = require("rules.difficulties")
local ships = require("rules.ship")
local vector = require("vector")

local computer = { PHOTON_SPEED = 900, PHOTON_RANGE = 1100 }

local LOCK_RANGE = 650

local lead = vector.new()

---@param object Object
---@return boolean
local function is_target(object)
  return not object.gone and (object.kind == "fighter" or object.kind == "starbase")
end

---Where to fire so that a shot meets a moving thing.
---@param from Vector
---@param target Object|Ship
---@param speed number the shot's
---@return Vector point the same table each time
function computer.lead(from, target, speed)
  vector.copy(lead, target)
  for _ = 1, 2 do
    local seconds = vector.distance(from, lead) / speed
    vector.add(vector.copy(lead, target), target.velocity, seconds)
  end
  return lead
end

---@param mission Mission
---@return Vector? point where the tubes will fire, if the computer is locked on a fighter
function computer.lock(mission)
  local ship, target = mission.ship, mission.target
  if target and target.kind == "fighter" and ships.runs(ship, "computer") then
    local point = computer.lead(ship, target, computer.PHOTON_SPEED)
    local right, up, ahead = ships.sees(ship, point)
    ahead = mission.aft and -ahead or ahead
    local off = math.deg(math.atan(math.sqrt(right * right + up * up), ahead))
    local locked = off < difficulties[mission.difficulty].lock_degrees
    return locked and ahead < LOCK_RANGE and point or nil
  end
end

---@param mission Mission
function computer.next_target(mission)
  local list, current = mission.objects, 0
  for index, object in ipairs(list) do
    current = object == mission.target and index or current
  end
  for step = 0, #list - 1 do
    local object = list[(current + step) % #list + 1]
    if is_target(object) then
      mission.target = object
      return
    end
  end
end

---Takes the nearest target, when there is none or it has gone.
---@param mission Mission
function computer.tick(mission)
  if mission.target and not mission.target.gone then
    return
  end
  local least = math.huge
  mission.target = nil
  for _, object in ipairs(mission.objects) do
    if is_target(object) and vector.distance(mission.ship, object) < least then
      mission.target, least = object, vector.distance(mission.ship, object)
    end
  end
end

return computer
