-- Orders: the only way that anyone, player or computer, steers the battle.
local conduct = require("battle.conduct")
local grid = require("battle.grid")
local kinds = require("kinds")
local state = require("battle.state")

local orders = {}

local LONGEST_QUEUE = 5

---Sends units to a place, to fight on the way or not.
---@param group Unit[]
---@param name "move"|"attack"
---@param x number
---@param z number
function orders.send(group, name, x, z)
  x, z = grid.confine(state.grid, x, z)
  local open_x, open_z = grid.nearest_open(state.grid, x, z)
  local slack = 4 + 24 * math.sqrt(#group - 1) -- they cannot all stand on one spot
  for _, unit in ipairs(group) do
    local kind = kinds[unit.kind]
    if kind.altitude then
      unit.task = { name = name, x = x, z = z, slack = slack }
    elseif kind.speed then
      unit.task = { name = name, x = open_x, z = open_z, slack = slack }
    end
  end
end

---@param building Unit
---@param name? string a kind
function orders.train(building, name)
  for _, possible in ipairs(kinds[building.kind].trains or {}) do
    if possible == name and #building.queue < LONGEST_QUEUE then
      table.insert(building.queue, name)
    end
  end
end

---Takes a player's order. Whatever part of it makes no sense is passed over.
---@param order BattleOrder
function orders.take(order)
  local named, group, target = {}, {}, nil
  for _, id in ipairs(order.units) do
    named[id] = true
  end
  for _, unit in ipairs(state.units) do
    group[#group + 1] = named[unit.id] and unit.owner == order.side and unit or nil
    target = unit.id == order.target and unit or target
  end
  if order.x and order.z and (order.name == "move" or order.name == "attack") then
    orders.send(group, order.name --[[@as any]], order.x, order.z)
  end
  for _, unit in ipairs(group) do
    unit.manual, unit.thinks = order.name ~= "delegate" or nil, state.step + 1
    if order.name == "attack" and target and conduct.can_hit(unit, target) then
      unit.task = { name = "attack", target = target }
    elseif order.name == "stop" then
      unit.task = { name = "stop" }
    elseif order.name == "train" then
      orders.train(unit, order.kind)
    elseif order.name == "delegate" then
      unit.task = nil
    end
  end
end

return orders
