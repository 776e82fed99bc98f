-- Selecting units, and giving them orders.
local aim = require("view.aim")
local game = require("game")
local kinds = require("kinds")
local scene = require("view.scene")
local sound = require("sound")
local state = require("view.state")

local command = {}

local SWEEP_RATE, WIDEST_SWEEP = 7, 420 -- a held click is a circle that grows by this each tick
local SMALLEST_SWEEP = 70
local BEACON = 60 -- its radius, as it starts to shrink

---Selects the watcher's own living units that pass a test.
---@param wanted fun(actor: Actor): boolean
function command.select(wanted)
  state.selection = {}
  for _, actor in ipairs(state.actors) do
    if actor.owner == state.side and scene.is_alive(actor) and wanted(actor) then
      table.insert(state.selection, actor)
    end
  end
end

---@param actor Actor
---@return boolean
function command.is_mobile(actor)
  return kinds[actor.kind].speed ~= nil
end

---Whether the selection can be given orders.
---@param source BattleSource
---@return boolean
function command.is_possible(source)
  local first = state.selection[1]
  return source.order ~= nil
    and state.mode ~= "watch"
    and first ~= nil
    and first.owner == state.side
end

---Gives the selection an order, if it can take one.
---@param source BattleSource
---@param order BattleOrder|table without its side and units
---@return boolean given
function command.give(source, order)
  if not command.is_possible(source) then
    return false
  end
  order.side, order.units = state.side, {}
  for index, actor in ipairs(state.selection) do
    order.units[index] = actor.id
  end
  source.order(order)
  return true
end

---Gives an order aimed at what is under the crosshair. An enemy there is always attacked.
---@param source BattleSource
---@param name "move"|"attack"
function command.give_aimed(source, name)
  local enemy = state.pointed and state.pointed.owner ~= state.side and state.pointed
  local at = enemy or aim.ground()
  local order = enemy and { name = "attack", target = enemy.id }
    or at and { name = name, x = at.x, z = at.z }
  if at and order and command.give(source, order) then
    local colour = order.name == "attack" and 0xFF5040 or 0x70FF80
    state.beacon = { x = at.x, y = at.y, z = at.z, radius = BEACON, colour = colour }
    sound.play("order", { volume = 0.5 })
  end
end

---A click selects one of anyone's. Held, it sweeps up all of one's own near the crosshair.
local function follow_click()
  if game.pressed("fire") then
    state.selection, state.sweep = { state.pointed }, nil
    state.held = 0
    if state.pointed then
      sound.play("select", { volume = 0.5 })
    end
  end
  state.held = game.held("fire") and (state.held or 0) + 1 or 0
  local radius = math.min(state.held * SWEEP_RATE, WIDEST_SWEEP)
  local at = radius >= SMALLEST_SWEEP and aim.ground()
  state.sweep = at and { x = at.x, y = at.y, z = at.z, radius = radius, colour = 0xFFFFFF } or nil
  if at then
    command.select(function(actor)
      return command.is_mobile(actor) and (actor.x - at.x) ^ 2 + (actor.z - at.z) ^ 2 < radius ^ 2
    end)
  end
end

function command.tick()
  state.pointed = aim.actor()
  for index = #state.selection, 1, -1 do
    if not scene.is_alive(state.selection[index]) then
      table.remove(state.selection, index)
    end
  end
  if state.beacon then
    state.beacon.radius = state.beacon.radius - 2
    state.beacon = state.beacon.radius > 0 and state.beacon or nil
  end
  if not state.piloted then
    follow_click()
  end
end

return command
