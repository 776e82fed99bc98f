-- How units come into the battle, are hurt, and leave it.
local crowd = require("battle.crowd")
local grid = require("battle.grid")
local kinds = require("kinds")
local state = require("battle.state")

local units = {}

local SALVAGE = 40 -- hundredths of a unit's cost that go to the side that kills it
local LYING = 144 -- steps for which the dead are still seen

---A whole number from 1 to `most`. The battle has its own dice, which no watcher can disturb.
---@param most integer
---@return integer
function units.roll(most)
  state.seed = state.seed * 6364136223846793005 + 1442695040888963407
  return (state.seed >> 33) % most + 1
end

---@param piece BattlePiece
---@return Unit
function units.add(piece)
  local kind, ground = kinds[piece.kind], state.grid
  local x, z = grid.confine(ground, piece.x, piece.z)
  if not kind.speed then
    grid.each_near(ground, x, z, kind.radius + grid.SIZE / 4, function(cell)
      ground.open[cell] = false -- for good: its rubble stays in the way
    end)
  elseif not kind.altitude then
    x, z = grid.nearest_open(ground, x, z)
  end
  state.last_id = state.last_id + 1
  local unit = {
    id = state.last_id,
    kind = piece.kind,
    owner = piece.owner,
    x = x,
    z = z,
    vx = 0,
    vz = 0,
    heading = piece.heading,
    facing = piece.heading,
    pose = "idle",
    health = kind.health,
    thinks = state.step + units.roll(6),
    looks = state.step + units.roll(18),
    fired = -1000,
    queue = kind.trains and {},
  }
  table.insert(state.units, unit)
  return unit
end

---@param unit Unit
---@param damage integer
local function hurt(unit, damage)
  unit.health = math.max(unit.health - damage, 0)
  if not kinds[unit.kind].speed then
    state.armies[unit.owner].alarm = unit
  end
end

---@param weapon BattleWeapon
---@param target Unit
local function strike(weapon, target)
  hurt(target, weapon.damage)
  if weapon.splash then
    crowd.each_near(target.owner, target.x, target.z, weapon.splash, function(other)
      if other ~= target and not kinds[other.kind].altitude then
        hurt(other, weapon.damage // 2)
      end
    end)
  end
end

---Removes the items of a list that `take` returns true for, and keeps the order of the rest.
---@generic T
---@param list T[]
---@param take fun(item: T): boolean?
local function sift(list, take)
  local kept = 0
  for index = 1, #list do
    local item = list[index]
    list[index] = nil
    if not take(item) then
      kept = kept + 1
      list[kept] = item
    end
  end
end

local function land(shot)
  if shot.due <= state.step then
    strike(kinds[shot.kind].weapon, shot.target)
    return true
  end
end

---@param unit Unit
local function fall(unit)
  if unit.health == 0 then
    unit.pose, unit.died, unit.target, unit.task = "die", state.step, nil, nil
    table.insert(state.fallen, unit)
    local victors = state.armies[3 - unit.owner]
    victors.ore = victors.ore + (kinds[unit.kind].cost or 0) * SALVAGE // 100
    return true
  end
end

---@param unit Unit
local function has_gone(unit)
  return state.step - unit.died > LYING
end

---Lands the shots that are due, and takes the dead off the field.
function units.settle()
  sift(state.shots, land)
  sift(state.units, fall)
  sift(state.fallen, has_gone)
end

return units
