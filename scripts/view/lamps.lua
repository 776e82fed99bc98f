-- Throws the light of a sheet's lamps onto its scenery, with shadows from the level's fixed solid.

local solids = require("level.solids")

local RAYS_A_FRAME = 12000 -- about ten milliseconds

---@param level Level
---@param scenery Scenery with everything added
---@param hurried? boolean spreads the work over the first frames, what is in view first
---@return fun(): boolean bake does a frame's share of what is left, and says if that was all
return function(level, scenery, hurried)
  scenery:lamps(level.sheet.lamps)
  -- Doors and lifts cast no shadow, which would stay behind when they moved.
  local fixed = solids(setmetatable({ loose = {} }, { __index = level }))
  local done = not hurried and scenery:bake(fixed)
  return function()
    done = done or scenery:bake(fixed, RAYS_A_FRAME)
    return done
  end
end
