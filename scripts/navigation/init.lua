---Walks entities round walls, up stairs, over and under bridges and through doors:
---`require("navigation")`. docs/combat.md is its guide.
local collide = require("host.collide")
local entities = require("game.entities")
local plain = require("game.plain")
local planner = require("navigation.planner")
local probe = require("navigation.probe")
local rules = require("game.rules")
local space = require("game.space")
local world = require("game.world")

local navigation = {}

local sim = world.sim

---What a walker keeps in its `way` field.
---@class Way
---@field points number[] x, y, z of each corner
---@field next integer the index of the next corner's x
---@field goal? Point where the goal was when they were found
---@field found? boolean they lead all the way
---@field request? Request
---@field asked integer the tick of the last request, or of its answer
---@field nearest number the least distance so far to the next corner
---@field stalled integer ticks since that last shrank
---@field dodge? integer ticks left of stepping aside; below 0 to the left

local TICK = 1 / world.TICKS_PER_SECOND
local SOONEST, RETRY = 10, 120 -- ticks before asking again, after success and after failure
local STALE = 15 -- ticks for which an old way is followed while a new one is sought
local PATIENCE, DODGE = 30, 16 -- ticks
local PLACE = { "x", "y", "z" }
local abs, sqrt = math.abs, math.sqrt

local corner = {}

local function arrived(entity, goal, near)
  local dx, dy, dz = goal.x - entity.x, goal.y - entity.y, goal.z - entity.z
  local distance, waist = sqrt(dx * dx + dz * dz), entity.y + entity.height / 2
  if distance > near or abs(dy) >= entity.height then
    return false
  end
  return distance < 1
    or not world.stage.solids:cast(entity.x, waist, entity.z, dx, dy, dz, distance, collide.SCENERY)
end

local function turn_corner(way, index)
  way.next, way.nearest, way.stalled = index, math.huge, 0
end

local function keep_current(entity, goal, way)
  local request = way.request
  if request and request.done then
    local answer = assert(request.plan)
    way.points, way.goal, way.found = answer.points, answer.goal, answer.found
    way.request, way.asked = nil, sim.tick
    turn_corner(way, 1)
  elseif not request and sim.tick - way.asked >= (way.found == false and RETRY or SOONEST) then
    local old = way.goal
    local moved = not old
      or sqrt((goal.x - old.x) ^ 2 + (goal.z - old.z) ^ 2)
        > math.max(entity.radius, space.distance(entity, goal) / 4)
    if moved or not way.points[way.next] then
      local wanted = plain.is_entity(goal) and goal or { x = goal.x, y = goal.y, z = goal.z }
      way.request, way.asked = planner.ask(entity, wanted), sim.tick
    end
  end
end

---Steps round another body, unless that would be off a ledge.
local function dodge(entity, way)
  local side = way.dodge > 0 and 1 or -1
  local dx, _, dz = space.direction(entity.yaw + 90 * side)
  local reach = entity.radius
  local safe = probe.footing(entity, entity.x + dx * reach, entity.y, entity.z + dz * reach)
    ~= "brink"
  entity.strafe, way.dodge = safe and side or 0, way.dodge ~= side and way.dodge - side or nil
end

local function follow(entity, way)
  local points, at = way.points, way.next
  corner.x, corner.z = points[at], points[at + 2]
  local distance = sqrt((corner.x - entity.x) ^ 2 + (corner.z - entity.z) ^ 2)
  if distance <= math.max(1, entity.speed * TICK) then
    if entity.ground then -- having fallen off the way, it must find another
      local fell = abs(points[at + 1] - entity.y) > 2 * entity.step
      turn_corner(way, fell and #points + 1 or at + 3)
      return points[way.next] and follow(entity, way)
    end
    return
  end
  local braking = entity.speed ^ 2 / math.max(entity.acceleration, 1)
  entity.yaw, entity.forward = space.bearing(entity, corner), math.min(1, 0.3 + distance / braking)
  if distance < way.nearest - 1 then
    way.nearest, way.stalled = distance, 0
    return
  end
  way.stalled = way.stalled + 1
  local door = way.stalled > 1 and probe.door(entity, entity.x, entity.y, entity.z)
  if door then
    world.stage.movers:open(door)
    way.stalled = door.state.heading > 0 and 0 or way.stalled
  end
  if way.stalled > PATIENCE then
    way.dodge = (entity.id + sim.tick // 7) % 2 == 0 and DODGE or -DODGE
    turn_corner(way, #points + 1)
  end
end

---Steers a walker towards a goal for this tick, by its `yaw`, `forward` and `strafe`: call it from
---`think`. Besides its size and `step`, it heeds the entity's `opens_doors`, `drop` (the furthest
---it jumps down; 64) and `detour` (how much more than twice the distance it will walk; 2,048).
---@param entity Entity
---@param goal Point|Entity it may move
---@param near? number how close is close enough; by default, all but touching
---@return "arrived"|"walking"|"waiting"|"lost" status "lost" is as near as it can get
function navigation.walk_to(entity, goal, near)
  world.must_be_playing("walk_to")
  rules.expect("walk_to", "who walks", entity, "entity")
  rules.expect("walk_to", "a goal", goal, "table")
  local _, why = entities.bad_field(goal, PLACE)
  if why then
    error("navigation.walk_to: the goal's " .. why, 0)
  end
  entity.forward, entity.strafe = 0, 0
  if arrived(entity, goal, near or entity.radius + (goal.radius or 0) + 4) then
    navigation.stop(entity)
    return "arrived"
  end
  local way = entity.way
  if not way or way.request and not way.request.done and not sim.paths then
    way = { points = {}, next = 1, asked = sim.tick - SOONEST, nearest = 0, stalled = 0 }
    entity.way = way
  end
  if way.dodge then
    dodge(entity, way)
    return "walking"
  end
  keep_current(entity, goal, way)
  if way.points[way.next] and not (way.request and sim.tick - way.asked > STALE) then
    follow(entity, way)
    return "walking"
  end
  return way.found == false and "lost" or "waiting"
end

---Halts a walker, and forgets its way.
---@param entity Entity
function navigation.stop(entity)
  local request = entity.way and entity.way.request
  if request then
    request.done = true
  end
  entity.way, entity.forward, entity.strafe = nil, 0, 0
end

return navigation
