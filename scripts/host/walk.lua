---@meta host.walk

---The arithmetic of `game.movement`, which runs for every walker on every tick.
---@class host.walk
local walk = {}

---Steers a body, moves it for one tick, and writes the result into it.
---@param world World
---@param body Body
---@param tuning Tuning
---@param intent? Intent without one, it keeps its velocity
---@return integer? blocker the tag of the wall, ceiling or body that it ran into
---@return integer? buried if it is inside scenery and has not moved, the layers that stop it
function walk.step(world, body, tuning, intent) end

return walk
