-- The computer player. It leads both sides, but never a unit that a person has given orders to.
local economy = require("battle.economy")
local kinds = require("kinds")
local orders = require("battle.orders")
local state = require("battle.state")
local units = require("battle.units")

local general = {}

local LARGEST_ARMY = 200
local HOME = 700 -- how far from its keep a unit is still at home
local MUSTER = 0.13 -- how far toward the enemy new units gather, as a share of the way

---@param from Unit|Task
---@param to Unit
---@return number
local function distance(from, to)
  return math.sqrt((to.x - from.x) ^ 2 + (to.z - from.z) ^ 2)
end

---@param from Unit
---@param list Unit[]
---@return Unit?
local function nearest(from, list)
  local best, least = nil, math.huge
  for _, other in ipairs(list) do
    local length = distance(from, other)
    if length < least then
      best, least = other, length
    end
  end
  return best
end

---@class Census
---@field buildings Unit[]
---@field troops Unit[]
---@field led Unit[] the troops that are the computer's to lead
---@field keep? Unit

---@param side BattleSide
---@return Census
local function census(side)
  local found = { buildings = {}, troops = {}, led = {} }
  for _, unit in ipairs(state.units) do
    if unit.owner == side then
      local moves = kinds[unit.kind].speed
      table.insert(moves and found.troops or found.buildings, unit)
      found.led[#found.led + 1] = moves and not unit.manual and unit or nil
      found.keep = unit.kind == "keep" and unit or found.keep
    end
  end
  return found
end

---Keeps its buildings busy, but adds nothing while one waits for ore, so a player's get their turn.
---@param own Census
local function spend(own)
  for _, building in ipairs(own.buildings) do
    if building.queue and building.queue[1] and not building.ready then
      return
    end
  end
  for _, building in ipairs(own.buildings) do
    local choices = kinds[building.kind].trains
    if choices and not building.queue[1] and not building.manual then
      orders.train(building, choices[units.roll(#choices)])
    end
  end
end

---Units at home defend it, and wait there until they are enough for a wave.
---@param army Army
---@param guard Unit[]
---@param keep Unit
---@param goals Unit[]
local function lead_guard(army, guard, keep, goals)
  if #guard >= army.wave or economy.is_spent() then
    local goal = goals[units.roll(#goals)]
    orders.send(guard, "attack", goal.x, goal.z)
    army.wave = 10 + units.roll(40)
  elseif army.alarm then
    orders.send(guard, "attack", army.alarm.x, army.alarm.z)
  else
    local x, z = goals[1].x - keep.x, goals[1].z - keep.z
    orders.send(guard, "attack", keep.x + x * MUSTER, keep.z + z * MUSTER)
  end
end

---A second's decisions for one side.
---@param side BattleSide
function general.think(side)
  local army, own, enemy = state.armies[side], census(side), census(3 - side)
  local goals = enemy.buildings[1] and enemy.buildings or { enemy.troops[#enemy.troops // 2 + 1] }
  local guard, raiders = {}, {}
  if #own.troops < LARGEST_ARMY then
    spend(own)
  end
  for _, unit in ipairs(goals[1] and own.led or {}) do
    if own.keep and distance(unit.task or unit, own.keep) < HOME then
      guard[#guard + 1] = unit
    elseif not unit.task then
      local goal = nearest(unit, goals) --[[@as Unit]]
      raiders[goal] = raiders[goal] or {}
      table.insert(raiders[goal], unit)
    end
  end
  for _, goal in ipairs(goals) do
    if raiders[goal] then
      orders.send(raiders[goal], "attack", goal.x, goal.z)
    end
  end
  if guard[1] then
    lead_guard(army, guard, own.keep, goals)
  end
  army.alarm = nil
end

return general
