-- Every figure that depends on the difficulty.

---@class Difficulty
---@field name string
---@field bases integer starbases, and groups of each size
---@field fire_chance number that a fighter in range fires, each second
---@field break_chance number that a torpedo breaks a system, with the shields down
---@field torpedo_damage number to the hull, with the shields down
---@field asteroid_damage number likewise
---@field march_seconds number between the enemy's moves on the map
---@field warp_tolerance number how far the marker may stray, for each sector of error
---@field warp_drift number how fast it strays
---@field fighter_speed number
---@field lock_degrees number how near the aim must be for the computer to correct it
---@field merit table<Outcome, integer> what the score starts from

---@param name string
---@param level integer 0 to 3
---@param merit table<Outcome, integer>
---@return Difficulty
local function difficulty(name, level, merit)
  return {
    name = name,
    bases = 3 + level,
    fire_chance = (50 + 10 * level) / 300,
    break_chance = (50 + 10 * level) / 200,
    torpedo_damage = 50 * level,
    asteroid_damage = 60 * (level + 1),
    march_seconds = 60 - 5 * level,
    warp_tolerance = 5 * (10 - level),
    warp_drift = 14 + 9 * level,
    fighter_speed = 150 + 35 * level,
    lock_degrees = 7 - level,
    merit = merit,
  }
end

---@type table<string, Difficulty>
return {
  novice = difficulty("Novice", 0, { won = 80, aborted = 60, destroyed = 40 }),
  pilot = difficulty("Pilot", 1, { won = 76, aborted = 60, destroyed = 50 }),
  warrior = difficulty("Warrior", 2, { won = 60, aborted = 50, destroyed = 40 }),
  commander = difficulty("Commander", 3, { won = 111, aborted = 100, destroyed = 90 }),
}
