-- The whole battle, as plain data. The engine saves it, hashes it and keeps it across reloads.
local game = require("game")

---What a unit has been told to do.
---@class Task
---@field name "move"|"attack"|"stop"
---@field x? number
---@field z? number
---@field slack? number it has arrived when it is this near
---@field target? Unit

---@class Unit a building too
---@field id integer
---@field kind string
---@field owner BattleSide
---@field x number
---@field z number
---@field vx number what it moves by, each step until it next thinks
---@field vz number
---@field heading integer
---@field facing integer the heading that it is turning to
---@field pose Pose
---@field health integer
---@field thinks integer the step when it next does
---@field looks integer and when it next looks round
---@field fired integer the step when it last fired
---@field task? Task
---@field target? Unit
---@field manual? boolean a player has given it orders, so the computer leaves it alone
---@field queue? string[] what a building is to train
---@field ready? integer the step when the first of those comes out, once it is paid for
---@field died? integer a step

---@class Army
---@field ore integer
---@field wave integer how many units the computer gathers before it attacks
---@field alarm? Unit a building that has just been hit

---@class Battle
---@field step integer
---@field seed integer
---@field grid Grid
---@field last_id integer
---@field units Unit[] the living, by rising id
---@field fallen Unit[] the lately dead
---@field shots {due: integer, kind: string, target: Unit}[] in the air
---@field routes BattleRoute[]
---@field armies Army[] by side
---@field winner? BattleSide
return game.state("battle", {})
