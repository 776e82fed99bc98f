-- What a unit does about its task and the enemies round it. It thinks four times a second, at a
-- different step from most others, and in between it keeps its course.
local crowd = require("battle.crowd")
local grid = require("battle.grid")
local kinds = require("kinds")
local maths = require("maths")
local routes = require("battle.routes")
local seam = require("seam")
local state = require("battle.state")

local conduct = {}

local THINKS_EVERY = 6 -- steps
local LOOKS_EVERY = 18 -- steps, for a nearer enemy
local TURN_RATE = 14 -- headings a step
local NOTICE = 200 -- how far beyond its range a unit goes after an enemy
local HEADINGS = seam.HEADINGS

---@param unit Unit
---@param dx number
---@param dz number
local function face(unit, dx, dz)
  unit.facing = math.floor(math.atan(dx, -dz) / (2 * math.pi) * HEADINGS + 0.5) % HEADINGS
end

---@param unit Unit
---@param x number
---@param z number
local function head_for(unit, x, z)
  local dx, dz = x - unit.x, z - unit.z
  local share = math.min(kinds[unit.kind].speed / math.sqrt(dx * dx + dz * dz), 1 / THINKS_EVERY)
  unit.vx, unit.vz, unit.pose = dx * share, dz * share, "walk"
  face(unit, dx, dz)
end

---@param unit Unit
---@param x number
---@param z number
---@return boolean possible
local function travel(unit, x, z)
  if kinds[unit.kind].altitude then
    head_for(unit, x, z)
    return true
  end
  local next_x, next_z = routes.waypoint(unit, grid.nearest_open(state.grid, x, z))
  if next_x and next_z then
    head_for(unit, next_x, next_z)
  end
  return next_x ~= nil
end

---@param unit Unit
---@param other Unit
---@return boolean
function conduct.can_hit(unit, other)
  local weapon = kinds[unit.kind].weapon
  return weapon ~= nil
    and other.health > 0
    and other.owner ~= unit.owner
    and not (weapon.ground_only and kinds[other.kind].altitude)
end

---@param unit Unit
---@param other Unit
---@return number gap how much nearer it must come to shoot
---@return number distance
local function shortfall(unit, other)
  local kind, dx, dz = kinds[unit.kind], other.x - unit.x, other.z - unit.z
  local distance = math.sqrt(dx * dx + dz * dz)
  return distance - kind.radius - kinds[other.kind].radius - kind.weapon.range, distance
end

---The nearest enemy worth noticing. One that can shoot back counts as nearer.
---@param unit Unit
---@return Unit?
local function choose_target(unit)
  local kind, best, least = kinds[unit.kind], nil, math.huge
  local reach = kind.radius + kind.weapon.range + NOTICE
  crowd.each_near(3 - unit.owner, unit.x, unit.z, reach, function(other, distance)
    if distance < least and conduct.can_hit(unit, other) then
      distance = kinds[other.kind].weapon and distance or distance + NOTICE
      if distance < least then
        best, least = other, distance
        return math.min(least, reach)
      end
    end
  end)
  return best
end

---@param unit Unit
---@param target Unit
local function shoot(unit, target)
  local weapon = kinds[unit.kind].weapon --[[@as BattleWeapon]]
  face(unit, target.x - unit.x, target.z - unit.z)
  if state.step - unit.fired >= weapon.reload then
    unit.fired, unit.pose = state.step, "attack"
    table.insert(
      state.shots,
      { due = state.step + weapon.flight, kind = unit.kind, target = target }
    )
  end
end

---@param unit Unit
---@param task? Task
---@return boolean busy it is shooting, or closing in
local function fight(unit, task)
  local kind, target = kinds[unit.kind], task and task.target or unit.target
  local ordered = task and task.target
  if not ordered and (state.step >= unit.looks or target and target.health == 0) then
    target, unit.looks = choose_target(unit), state.step + LOOKS_EVERY
  end
  unit.target = target
  if not target then
    return false
  end
  local gap, distance = shortfall(unit, target)
  if gap <= 0 then
    shoot(unit, target)
    return true
  elseif not kind.speed or task and task.name == "stop" then
    return false
  elseif ordered then
    return travel(unit, target.x, target.z)
  end
  local dx, dz = (target.x - unit.x) * gap / distance, (target.z - unit.z) * gap / distance
  if kind.altitude or grid.is_clear(state.grid, unit.x, unit.z, dx, dz) then
    head_for(unit, target.x, target.z)
    return true
  end
  return false
end

---@param unit Unit
local function think(unit)
  local task = unit.task
  unit.thinks, unit.vx, unit.vz, unit.pose = state.step + THINKS_EVERY, 0, 0, "idle"
  if task and task.target and task.target.health == 0 then
    unit.task, task = nil, nil
  end
  local may_fight = kinds[unit.kind].weapon
    and not state.winner
    and not (task and task.name == "move")
  if may_fight and fight(unit, task) or not (task and task.x) then
    return
  end
  local arrived = (task.x - unit.x) ^ 2 + (task.z - unit.z) ^ 2 <= task.slack ^ 2
  if arrived or not travel(unit, task.x, task.z) then
    unit.task = nil
  end
end

---Gives every unit its turn.
function conduct.act()
  local units, step = state.units, state.step
  for index = 1, #units do
    local unit = units[index]
    if unit.thinks <= step then
      think(unit)
    end
    if unit.heading ~= unit.facing then
      local turn = (unit.facing - unit.heading + HEADINGS // 2) % HEADINGS - HEADINGS // 2
      unit.heading = (unit.heading + maths.clamp(turn, -TURN_RATE, TURN_RATE)) % HEADINGS
    end
  end
end

return conduct
