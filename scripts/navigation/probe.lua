--- Tries out a walk with native collision, moving nothing. Path-finding knows a level only through
--- this, so it needs no preparation and agrees with whatever a body can really do.
local collide = require("host.collide")
local level_solids = require("level.solids")
local movers = require("game.movers")
local world = require("game.world")

local probe = {
  work = 0, -- counts collision queries
}

---@alias Footing "flat"|"step"|"brink"

---@class Walker
---@field radius number
---@field height number
---@field step number
---@field drop number the furthest it will jump down
---@field steepest number
---@field floats? boolean
---@field opens_doors? boolean

local SCENERY, MOVING = collide.SCENERY, level_solids.MOVING
local CAREFUL = 6 -- the stride at edges, too short to cross a gap that a body would fall into
local MOST_DOORS = 4 -- leaves in the way at once
local sqrt = math.sqrt

---@type Mover[] held open until the walk ends
local opened = {}

---The layers that a walker stands on and is stopped by, other bodies aside.
---@param walker Walker|Entity
---@return integer
function probe.mask(walker)
  return walker.floats and SCENERY | collide.WATER or SCENERY
end

---The door that a walker would touch, if it may open it.
---@param walker Walker|Entity
---@param x number
---@param y number
---@param z number
---@return Mover?
function probe.door(walker, x, y, z)
  local stage = world.stage
  if walker.opens_doors and stage.movers.list[1] then
    local tag = stage.solids:overlap(x, y, z, walker.radius + 1, walker.height, MOVING)
    return tag and stage.movers:openable(tag)
  end
end

---@return number? x nil if there is nothing to stand on there
---@return number y
---@return number z
---@return integer? wall
local function stride(solids, walker, from_x, from_y, from_z, dx, dz)
  while true do
    probe.work = probe.work + 1
    -- stylua: ignore
    local x, y, z, floor, _, wall, _, _, stuck = solids:move(
      0, from_x, from_y, from_z, walker.radius, walker.height,
      dx, 0, dz, walker.step, walker.drop, probe.mask(walker), nil, walker.steepest
    )
    local door = (wall or stuck) and #opened < MOST_DOORS and probe.door(walker, x, y, z)
    probe.work = probe.work + (wall and 1 or 0)
    if not door then
      return floor and not stuck and x or nil, y, z, wall
    end
    opened[#opened + 1] = door
    solids:place(door.part, movers.far_stop(door))
  end
end

---How a walker stands: with floor right under its middle, on the edge of a step, or on a brink.
---@param walker Walker|Entity
---@param x number
---@param y number
---@param z number
---@return Footing
function probe.footing(walker, x, y, z)
  probe.work = probe.work + 1
  local floor = world.stage.solids:floor(x, y, z, 0, 2 * walker.step, probe.mask(walker))
  return not floor and "brink" or y - floor < 1 and "flat" or "step"
end

-- Between flat footings a body's width apart, no gap is wide enough to fall into.
local function walk(solids, walker, x, y, z, footing, to_x, to_z, strict)
  local length = footing == "flat" and math.max(2 * walker.radius, CAREFUL) or CAREFUL
  local left = sqrt((to_x - x) ^ 2 + (to_z - z) ^ 2)
  while left > 0.01 do
    local share = length < left and length / left or 1
    local next_x, next_y, next_z, wall =
      stride(solids, walker, x, y, z, (to_x - x) * share, (to_z - z) * share)
    local next_left = next_x and sqrt((to_x - next_x) ^ 2 + (to_z - next_z) ^ 2)
    if wall and next_x and left - next_left < 1 then
      return not strict and x or nil, y, z, footing
    end
    local next_footing = next_x and probe.footing(walker, next_x, next_y, next_z)
    if length > CAREFUL and (next_footing ~= "flat" or wall and next_y ~= y) then
      length = CAREFUL
    elseif not next_x or next_left >= left or strict and (wall or next_footing == "brink") then
      return nil
    else
      x, y, z, footing, left = next_x, next_y, next_z, next_footing, assert(next_left)
    end
  end
  return x, y, z, footing
end

---Walks straight at a point, sliding along walls, until it is there or can get no nearer.
---@param walker Walker
---@param x number
---@param y number
---@param z number
---@param footing Footing there
---@param to_x number
---@param to_z number
---@param strict? boolean fail on scraping a wall or skirting a brink
---@return number? x where it stops; nil if it would fall
---@return number y
---@return number z
---@return Footing
function probe.walk(walker, x, y, z, footing, to_x, to_z, strict)
  local solids = world.stage.solids
  local end_x, end_y, end_z, end_footing =
    walk(solids, walker, x, y, z, footing, to_x, to_z, strict)
  while opened[1] do
    local door = table.remove(opened)
    solids:place(door.part, door.x, door.y, door.z)
  end
  return end_x, end_y or y, end_z or z, end_footing or footing
end

return probe
