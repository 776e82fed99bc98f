-- The score of a finished mission, and the rank that it earns.
local difficulties = require("rules.difficulties")
local maths = require("maths")

local rank = {}

local POINTS_A_RANK = 31
local TITLES = {
  "Galactic Cook",
  "Garbage Scow Captain",
  "Rookie",
  "Novice",
  "Ensign",
  "Pilot",
  "Ace",
  "Lieutenant",
  "Warrior",
  "Captain",
  "Commander",
  "Star Commander",
}

---@param mission Mission
---@return integer
function rank.score(mission)
  return math.floor(
    difficulties[mission.difficulty].merit[mission.outcome]
      + 6 * mission.kills
      - mission.ship.energy_used / 150
      - mission.seconds / 120
      - 18 * mission.bases_lost
      - 3 * mission.bases_shot
  )
end

---@param score integer
---@return string
function rank.title(score)
  return TITLES[maths.clamp(score // POINTS_A_RANK + 1, 1, #TITLES)]
end

return rank
