-- Records Star Cruiser's Novice win again, after a change to its rules:
--
--   build/colonnade-lua tools/starcruiser/record.lua
--
-- The pilot reads the game's state, but acts only through the keys and the mouse.
local ROOT = require("boot").root
package.path = ROOT .. "/mods/starcruiser/scripts/?.lua;" .. package.path
local computer = require("rules.computer")
local galaxy = require("rules.galaxy")
local objects = require("rules.objects")
local ships = require("rules.ship")

local REFUEL_BELOW, LONGEST_TICKS, REACTION_TICKS = 5200, 60000, 10

local session = require("session").open({ target = "starcruiser", fatal = true })
session:record(arg[1] or ROOT .. "/tests/lua/starcruiser/novice.input")
assert(session:command(arg[2] or "novice 1"))
session:tick()
local mission = require("game").state("starcruiser").mission
local ship = mission.ship

local function wait(ticks)
  for _ = 1, ticks do
    session:tick()
  end
  assert(session:ticks() < LONGEST_TICKS, "the pilot is stuck")
end

local function tap(action)
  assert(session:command("+" .. action))
  wait(2)
  assert(session:command("-" .. action))
  wait(4)
end

local function move_mouse(right, up)
  if math.abs(right) + math.abs(up) > 0.5 then
    assert(session:command(("look %.1f %.1f"):format(right, up)))
  end
  wait(REACTION_TICKS)
end

local function turn_to(point)
  local right, up, ahead = ships.sees(ship, point)
  local level = math.sqrt(right * right + ahead * ahead)
  move_mouse(math.deg(math.atan(right, ahead)), math.deg(math.atan(up, level)))
end

local function set(shields, setting)
  if ship.shields ~= shields then
    tap("use")
  end
  if ship.setting ~= math.min(setting, ship.top_setting) then
    tap("engines" .. setting)
  end
end

local function nearest(wants_base)
  local best
  for _, sector in ipairs(mission.sectors) do
    local nearer = not best
      or galaxy.distance(sector, mission.sector) < galaxy.distance(best, mission.sector)
    if nearer and (wants_base and sector.base or not wants_base and sector.enemies > 0) then
      best = sector
    end
  end
  return best
end

local function warp_to(goal)
  set(ship.shields, 0) -- the last torpedoes may still be on their way
  tap("map")
  while mission.course ~= goal and not mission.outcome do
    local across, down = goal.column - mission.course.column, goal.row - mission.course.row
    tap(across > 0 and "right" or across < 0 and "left" or down > 0 and "dive" or "climb")
  end
  tap("jump")
  set(false, 0)
  while mission.warp and not mission.outcome do
    move_mouse(mission.warp.x / 3, -mission.warp.y / 3)
  end
end

local function fight()
  set(true, 6)
  turn_to(computer.lead(ship, mission.target, computer.PHOTON_SPEED))
  if computer.lock(mission) and ship.reload == 0 then
    tap("fire")
  end
end

local function dock()
  local range = objects.range(ship, mission.target)
  set(false, range > 500 and 7 or range > 170 and 6 or 0)
  turn_to(mission.target)
end

while not mission.outcome do
  local thirsty = ship.energy < REFUEL_BELOW
  if mission.sector.enemies > 0 then
    fight()
  elseif thirsty and mission.sector.base then
    dock()
  else
    warp_to(nearest(thirsty))
  end
end
wait(180)
assert(session:command("-fire")) -- so that the file runs on to the debriefing
session:close()
print(
  ("%s after %d seconds, with %d kills"):format(mission.outcome, mission.seconds, mission.kills)
)
os.exit(mission.outcome == "won")
