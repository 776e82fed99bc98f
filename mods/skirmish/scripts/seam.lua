-- All that passes between a simulation and the view. Sightings come out as plain values, so the
-- view holds nothing that it could change, and orders are the only thing that goes back.

---@alias BattleSide 1|2
---@alias Pose "idle"|"walk"|"attack"|"die"

---One unit or building: its id, kind, owner, x and z; then its heading, in 256ths of a turn
---clockwise from north; its pose; its health; and the id of what it shoots at, or 0.
---@alias Sighting fun(id: integer, kind: string, owner: BattleSide, x: number, z: number, ...: any)

---@class BattleOrder
---@field name "move"|"attack"|"stop"|"train"|"delegate" the last hands units back to the computer
---@field side BattleSide who gives it; other sides' units take no notice
---@field units integer[] ids
---@field x? number where to move, or to attack toward
---@field z? number
---@field target? integer or whom to attack
---@field kind? string what to train

---@class BattleSource
---@field step fun() goes on by one step
---@field look fun(see: Sighting) reports every visible unit
---@field status fun(side: BattleSide): integer, BattleSide? its ore, and any winner
---@field order? fun(order: BattleOrder) absent if it takes none

return {
  STEPS_A_SECOND = 24,
  HEADINGS = 256,
  POSES = { idle = true, walk = true, attack = true, die = true },
  SIDES = { { name = "Blue", colour = 0x3C8CFF }, { name = "Red", colour = 0xFF4030 } },
}
