-- The player's ship: flight, energy, and systems that break.
local difficulties = require("rules.difficulties")
local game = require("game")
local maths = require("maths")
local vector = require("vector")

local ships = { FULL_ENERGY = 9999, STRONGEST_HULL = 100, RADIUS = 20, UNITS_A_SPEED = 10 }

---By the engines' setting, 0 to 9.
ships.SPEEDS = { [0] = 0, 1, 2, 3, 4, 6, 12, 25, 37, 43 }
local ENGINE_DRAIN = { [0] = 0, 1, 1.5, 2, 2.5, 3, 3.5, 7.5, 11.25, 15 }
local LIFE_SUPPORT_DRAIN, SHIELD_DRAIN, COMPUTER_DRAIN = 0.25, 2, 0.5
local TORPEDO_HIT_ENERGY, ASTEROID_HIT_ENERGY, BROKEN_SYSTEM_DAMAGE = 100, 50, 7
local TURN_RATE, ACCELERATION = 150, 300 -- degrees a second; units a second, each second

ships.SYSTEMS = { "left_tube", "right_tube", "engines", "shields", "computer", "scan", "radio" }

---@class Ship
---@field x number
---@field y number
---@field z number
---@field forward Vector
---@field right Vector
---@field up Vector
---@field velocity Vector
---@field speed number units a second
---@field setting integer of the engines
---@field top_setting integer
---@field helm { turn: number, tilt: number } degrees that it has yet to turn right and up
---@field turned number degrees in the last tick
---@field tilted number
---@field sway number how fast it has been turning lately, -1 to 1
---@field energy number
---@field energy_used number
---@field damage number to the hull
---@field shields boolean switched on
---@field shields_failing boolean damaged once: they work two times in three
---@field computer boolean switched on
---@field broken table<string, boolean> by the names in SYSTEMS
---@field tube "left_tube"|"right_tube" which fires next
---@field reload number seconds

---@return Ship
function ships.new()
  return {
    x = 0,
    y = 0,
    z = 0,
    forward = vector.new(0, 0, -1),
    right = vector.new(1, 0, 0),
    up = vector.new(0, 1, 0),
    velocity = vector.new(),
    speed = 0,
    setting = 0,
    top_setting = #ships.SPEEDS,
    helm = { turn = 0, tilt = 0 },
    turned = 0,
    tilted = 0,
    sway = 0,
    energy = ships.FULL_ENERGY,
    energy_used = 0,
    damage = 0,
    shields = false,
    shields_failing = false,
    computer = true,
    broken = {},
    tube = "left_tube",
    reload = 0,
  }
end

---Puts the ship at the middle of a sector, level and facing north.
---@param ship Ship
function ships.arrive(ship)
  local new = ships.new()
  vector.copy(ship, new)
  ship.forward, ship.right, ship.up = new.forward, new.right, new.up
end

---@param ship Ship
---@param energy number
function ships.spend(ship, energy)
  energy = math.min(energy, ship.energy)
  ship.energy, ship.energy_used = ship.energy - energy, ship.energy_used + energy
end

---@param ship Ship
---@param system "shields"|"computer"
---@return boolean running whether it is switched on, and not broken
function ships.runs(ship, system)
  return ship[system] and not ship.broken[system]
end

---@param ship Ship
---@return number energy a second
function ships.drain(ship)
  return LIFE_SUPPORT_DRAIN
    + ENGINE_DRAIN[ship.setting]
    + (ships.runs(ship, "shields") and SHIELD_DRAIN or 0)
    + (ships.runs(ship, "computer") and COMPUTER_DRAIN or 0)
end

---@param ship Ship
---@param setting integer
function ships.set_engines(ship, setting)
  ship.setting = maths.clamp(setting, 0, ship.top_setting)
end

---Asks for a turn, which the ship makes as fast as it can.
---@param ship Ship
---@param right number degrees
---@param up number
function ships.steer(ship, right, up)
  ship.helm.turn = maths.clamp(ship.helm.turn + right, -30, 30)
  ship.helm.tilt = maths.clamp(ship.helm.tilt + up, -30, 30)
end

---@param ship Ship
function ships.fly(ship)
  local helm, most = ship.helm, TURN_RATE * game.TICK
  ship.turned = maths.clamp(helm.turn / 2, -most, most)
  ship.tilted = maths.clamp(helm.tilt / 2, -most, most)
  helm.turn, helm.tilt = helm.turn - ship.turned, helm.tilt - ship.tilted
  ship.sway = ship.sway + (ship.turned / most - ship.sway) * 0.08
  vector.turn(ship.forward, ship.right, ship.turned)
  vector.turn(ship.forward, ship.up, ship.tilted)

  local wanted, gain = ships.SPEEDS[ship.setting] * ships.UNITS_A_SPEED, ACCELERATION * game.TICK
  ship.speed = maths.clamp(wanted, ship.speed - gain, ship.speed + gain)
  vector.add(ship, vector.copy(ship.velocity, ship.forward, ship.speed), game.TICK)
  ship.reload = math.max(0, ship.reload - game.TICK)
end

---Where a point is from the pilot's seat.
---@param ship Ship
---@param point Vector
---@return number right
---@return number up
---@return number ahead
function ships.sees(ship, point)
  local dot = vector.dot
  return dot(point, ship.right) - dot(ship, ship.right),
    dot(point, ship.up) - dot(ship, ship.up),
    dot(point, ship.forward) - dot(ship, ship.forward)
end

---@param ship Ship
---@param system string
function ships.break_system(ship, system)
  if system == "shields" and not ship.shields_failing then
    ship.shields_failing = true
    return
  end
  ship.broken[system] = true
  if system == "engines" then
    ship.top_setting = math.min(ship.top_setting, math.random(3))
    ships.set_engines(ship, ship.setting)
  end
end

---@param ship Ship
---@return boolean
local function shields_hold(ship)
  return ships.runs(ship, "shields") and not (ship.shields_failing and math.random(3) == 1)
end

---@param mission Mission
function ships.hit_by_torpedo(mission)
  local ship, difficulty = mission.ship, difficulties[mission.difficulty]
  local shielded = shields_hold(ship)
  ships.spend(ship, TORPEDO_HIT_ENERGY)
  ship.damage = ship.damage + (shielded and 0 or difficulty.torpedo_damage)
  table.insert(mission.news, shielded and "shield_hit" or "hull_hit")
  if math.random() < difficulty.break_chance / (shielded and 4 or 1) then
    local system = ships.SYSTEMS[math.random(#ships.SYSTEMS)]
    ships.break_system(ship, system)
    ship.damage = ship.damage + BROKEN_SYSTEM_DAMAGE
    table.insert(mission.news, system .. "_damaged")
  end
end

---@param mission Mission
function ships.hit_by_asteroid(mission)
  local ship = mission.ship
  local shielded = shields_hold(ship)
  ships.spend(ship, ASTEROID_HIT_ENERGY)
  ship.damage = ship.damage
    + difficulties[mission.difficulty].asteroid_damage / (shielded and 2 or 1)
  table.insert(mission.news, "collision")
end

---@param ship Ship
function ships.repair(ship)
  ship.energy, ship.damage = ships.FULL_ENERGY, ship.damage / 2
  ship.broken, ship.shields_failing, ship.top_setting = {}, false, #ships.SPEEDS
end

return ships
