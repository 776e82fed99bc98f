-- A mission from start to end. The rules know nothing of keys, pictures or sound: they change one
-- table of plain data, and list in its `news` what has just happened.
local computer = require("rules.computer")
local difficulties = require("rules.difficulties")
local galaxy = require("rules.galaxy")
local game = require("game")
local sector = require("rules.sector")
local ships = require("rules.ship")
local warp = require("rules.warp")

local rules = {}

local TICKS_A_SECOND = 60

---@alias Outcome "won"|"aborted"|"destroyed"

---@class Mission
---@field difficulty string a key of rules/difficulties.lua
---@field sectors GalaxySector[] the galaxy as it is
---@field chart GalaxySector[] the galaxy as the radio last reported it
---@field sector GalaxySector where the ship is
---@field course GalaxySector where hyperwarp will take it
---@field threatened? GalaxySector the base that the enemy is making for
---@field ship Ship
---@field objects Object[]
---@field target? Object
---@field aft boolean the pilot looks, and fires, astern
---@field warp? Warp
---@field ticks integer
---@field seconds integer
---@field enemies integer left in the galaxy
---@field bases integer
---@field kills integer
---@field bases_lost integer
---@field bases_shot integer
---@field outcome? Outcome
---@field news string[] for whoever presents the game to empty

---Copies the galaxy to the chart, and reports what has become of the bases.
---@param mission Mission
local function listen_to_radio(mission)
  for index, place in ipairs(mission.sectors) do
    local charted = mission.chart[index] or { column = place.column, row = place.row }
    if charted.base and not place.base and place.enemies > 0 then
      table.insert(mission.news, "base_lost")
    elseif charted.siege == 0 and place.siege > 0 then
      table.insert(mission.news, "base_surrounded")
    end
    charted.enemies, charted.base, charted.siege = place.enemies, place.base, place.siege
    mission.chart[index] = charted
  end
end

---@param mission Mission
local function take_stock(mission)
  mission.enemies, mission.bases = galaxy.count(mission.sectors)
  if not mission.ship.broken.radio then
    listen_to_radio(mission)
  end
end

---@param difficulty string
---@return Mission
function rules.new(difficulty)
  local sectors, start = galaxy.new(difficulties[difficulty])
  local mission = {
    difficulty = difficulty,
    sectors = sectors,
    chart = {},
    course = start,
    ship = ships.new(),
    aft = false,
    ticks = 0,
    seconds = 0,
    kills = 0,
    bases_lost = 0,
    bases_shot = 0,
    news = { "launched" },
  }
  sector.enter(mission, start)
  take_stock(mission)
  return mission
end

---@param mission Mission
---@return Outcome?
local function outcome_of(mission)
  if mission.ship.damage > ships.STRONGEST_HULL then
    return "destroyed"
  elseif mission.enemies == 0 then
    return "won"
  elseif mission.ship.energy <= 0 or mission.bases == 0 then
    return "aborted"
  end
end

---Plays one tick. Once the mission has an outcome, nothing that counts toward its score changes.
---@param mission Mission
function rules.tick(mission)
  mission.ticks = mission.ticks + 1
  ships.fly(mission.ship)
  if mission.outcome then
    sector.drift(mission)
    return
  end
  ships.spend(mission.ship, ships.drain(mission.ship) * game.TICK)
  if mission.warp then
    warp.tick(mission)
  else
    sector.tick(mission)
  end
  local new_second = mission.ticks % TICKS_A_SECOND == 0
  if new_second then
    mission.seconds = mission.seconds + 1
    galaxy.second(mission)
    sector.follow_map(mission)
  end
  if new_second or mission.news[1] then
    take_stock(mission)
  end
  computer.tick(mission)
  mission.outcome = outcome_of(mission)
  if mission.outcome then
    table.insert(mission.news, mission.outcome)
  end
end

return rules
