-- The galactic map: starbases, and the enemy groups that close in on them.
local difficulties = require("rules.difficulties")

local galaxy = { WIDTH = 16, HEIGHT = 8, SIEGE_SECONDS = 60 }

local MARCH_CHANCE = { 0.9, 0.8, 0.55, 0.3 } -- by the size of the group
local SIDES = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }

---@alias Place { column: integer, row: integer }

---@class GalaxySector
---@field column integer from 1
---@field row integer
---@field enemies integer
---@field base boolean
---@field siege integer seconds for which its base has been surrounded

---@param sectors GalaxySector[]
---@param column integer
---@param row integer
---@return GalaxySector? sector nothing off the map
function galaxy.at(sectors, column, row)
  return column >= 1 and column <= galaxy.WIDTH and sectors[(row - 1) * galaxy.WIDTH + column]
    or nil
end

---@param a Place
---@param b Place
---@return number sectors
function galaxy.distance(a, b)
  return math.sqrt((a.column - b.column) ^ 2 + (a.row - b.row) ^ 2)
end

---@param sectors GalaxySector[]
---@return integer enemies
---@return integer bases
function galaxy.count(sectors)
  local enemies, bases = 0, 0
  for _, sector in ipairs(sectors) do
    enemies, bases = enemies + sector.enemies, bases + (sector.base and 1 or 0)
  end
  return enemies, bases
end

---@param sectors GalaxySector[]
---@param from Place
---@return GalaxySector? base
---@return number distance
local function nearest_base(sectors, from)
  local nearest, least = nil, math.huge
  for _, sector in ipairs(sectors) do
    if sector.base and galaxy.distance(sector, from) < least then
      nearest, least = sector, galaxy.distance(sector, from)
    end
  end
  return nearest, least
end

---An empty sector, picked at random.
---@param sectors GalaxySector[]
---@param margin integer how many sectors to keep from the map's edge
---@param clearance number how far to keep from every base
---@return GalaxySector
local function vacancy(sectors, margin, clearance)
  while true do
    local column = math.random(1 + margin, galaxy.WIDTH - margin)
    local sector =
      assert(galaxy.at(sectors, column, math.random(1 + margin, galaxy.HEIGHT - margin)))
    if sector.enemies == 0 and select(2, nearest_base(sectors, sector)) >= clearance then
      return sector
    end
  end
end

---@param difficulty Difficulty
---@return GalaxySector[] sectors row by row
---@return GalaxySector start an empty one
function galaxy.new(difficulty)
  local sectors = {}
  for row = 1, galaxy.HEIGHT do
    for column = 1, galaxy.WIDTH do
      sectors[#sectors + 1] = { column = column, row = row, enemies = 0, base = false, siege = 0 }
    end
  end
  for _ = 1, difficulty.bases do
    vacancy(sectors, 1, 2.1).base = true -- with four sides of its own to be surrounded on
  end
  for size = 2, 4 do
    for _ = 1, difficulty.bases do
      vacancy(sectors, 0, 1.1).enemies = size
    end
  end
  return sectors, vacancy(sectors, 2, 1)
end

---@param mission Mission
---@param sector? GalaxySector
---@return boolean
local function is_open(mission, sector)
  return sector ~= nil and sector.enemies == 0 and not sector.base and sector ~= mission.sector
end

---@param mission Mission
---@param base GalaxySector
---@param from GalaxySector
---@return GalaxySector? post the nearest side of the base that no group holds yet
local function open_side(mission, base, from)
  local nearest
  for _, side in ipairs(SIDES) do
    local sector = assert(galaxy.at(mission.sectors, base.column + side[1], base.row + side[2]))
    if is_open(mission, sector) then
      local nearer = not nearest or galaxy.distance(sector, from) < galaxy.distance(nearest, from)
      nearest = nearer and sector or nearest
    end
  end
  return nearest
end

---@param mission Mission
---@param group GalaxySector
---@param goal GalaxySector
local function step(mission, group, goal)
  local best = group
  for row = group.row - 1, group.row + 1 do
    for column = group.column - 1, group.column + 1 do
      local sector = galaxy.at(mission.sectors, column, row)
      if sector and is_open(mission, sector) then
        best = galaxy.distance(sector, goal) < galaxy.distance(best, goal) and sector or best
      end
    end
  end
  if best ~= group then
    group.enemies, best.enemies = 0, group.enemies
  end
end

---Gives each group its chance to move on the base under attack. One that is fighting stays.
---@param mission Mission
local function march(mission)
  local groups = {}
  for _, sector in ipairs(mission.sectors) do
    groups[#groups + 1] = sector.enemies > 0 and sector ~= mission.sector and sector or nil
  end
  if groups[1] and not (mission.threatened and mission.threatened.base) then
    mission.threatened = nearest_base(mission.sectors, groups[math.random(#groups)])
  end
  local base = mission.threatened
  for _, group in ipairs(groups) do
    if
      base
      and galaxy.distance(group, base) > 1
      and math.random() < MARCH_CHANCE[group.enemies]
    then
      step(mission, group, open_side(mission, base, group) or base)
    end
  end
end

---@param sectors GalaxySector[]
---@param base GalaxySector
---@return boolean
local function is_surrounded(sectors, base)
  for _, side in ipairs(SIDES) do
    if assert(galaxy.at(sectors, base.column + side[1], base.row + side[2])).enemies == 0 then
      return false
    end
  end
  return true
end

---Plays one second of the war.
---@param mission Mission
function galaxy.second(mission)
  if mission.seconds % difficulties[mission.difficulty].march_seconds == 0 then
    march(mission)
  end
  for _, sector in ipairs(mission.sectors) do
    sector.siege = sector.base and is_surrounded(mission.sectors, sector) and sector.siege + 1 or 0
    if sector.siege == galaxy.SIEGE_SECONDS then
      sector.base, sector.enemies, sector.siege = false, 2, 0
      mission.bases_lost = mission.bases_lost + 1
    end
  end
end

return galaxy
