-- The watcher's eye: it flies freely, or rides in a unit whose orders come from the keys.
local command = require("view.command")
local game = require("game")
local kinds = require("kinds")
local maths = require("maths")
local scene = require("view.scene")
local state = require("view.state")

local eye = {}

local SPEED, HURRY = 520, 3 -- units a second, and what Shift multiplies that by
local EASE = 0.15 -- the share of the way to that speed, each tick
local LOWEST, HIGHEST = 16, 1600 -- above the ground, and in all
local STRIDE = 48 -- how far ahead a ridden unit is sent

-- The engine's player is only a place to look from: it has no body, and the mouse turns it.
game.entity("player", { motion = "fly", solid = false, mask = 0, gravity = 0, eye = 0 })

game.on("start", function()
  game.player().pitch = -16
end)

---@return number east what the walking keys ask for, as the eye faces
---@return number south
local function wish()
  local ahead_x, _, ahead_z = game.direction(game.player().yaw)
  local forward, right = game.axis("back", "forward"), game.axis("left", "right")
  return ahead_x * forward - ahead_z * right, ahead_z * forward + ahead_x * right
end

---@param player Entity
local function fly(player)
  local speed, east, south = SPEED * (game.held("hurry") and HURRY or 1), wish()
  player.vx = player.vx + (east * speed - player.vx) * EASE
  player.vy = player.vy + (game.axis("sink", "jump") * speed - player.vy) * EASE
  player.vz = player.vz + (south * speed - player.vz) * EASE
  local ground = math.max(game.ground(player.x, player.z) or -math.huge, game.water() or -math.huge)
  player.y = maths.clamp(player.y, ground + LOWEST, HIGHEST)
end

---Takes over the unit under the crosshair, or else the first selected, or else the nearest.
---That alone gives no order, so the battle goes on as it would have.
---@return boolean done
function eye.enter()
  local player, least = game.player(), math.huge
  for _, actor in ipairs(state.actors) do
    if actor.owner == state.side and command.is_mobile(actor) and scene.is_alive(actor) then
      local rank = actor == state.pointed and -2 or actor == state.selection[1] and -1
      rank = rank or game.distance(player, actor)
      if rank < least then
        state.piloted, least = actor, rank
      end
    end
  end
  if state.piloted then
    state.selection, state.sweep, state.steering = { state.piloted }, nil, false
    player.yaw, player.pitch, player.vx, player.vy, player.vz = state.piloted.yaw, 0, 0, 0, 0
  end
  return state.piloted ~= nil
end

---Springs up and back out of the unit.
---@param source BattleSource
function eye.leave(source)
  if state.steering then
    command.give(source, { name = "stop" })
  end
  local player = game.player()
  local east, _, south = game.direction(player.yaw)
  player.vx, player.vy, player.vz = east * -1600, 1400, south * -1600
  state.piloted, state.steering = nil, nil
end

---Turns the keys into the ridden unit's order for the coming step.
---@param source BattleSource
function eye.steer(source)
  local actor, enemy, east, south =
    state.piloted, --[[@as Actor]]
    state.pointed,
    wish()
  local was_steering = state.steering
  state.steering = true
  if game.held("fire") and enemy and enemy.owner ~= state.side then
    command.give(source, { name = "attack", target = enemy.id })
  elseif east ~= 0 or south ~= 0 then
    command.give(
      source,
      { name = "move", x = actor.x + east * STRIDE, z = actor.z + south * STRIDE }
    )
  else
    state.steering = false
    if was_steering then
      command.give(source, { name = "stop" })
    end
  end
end

---Moves the eye. The engine smooths that between ticks, as it does for any entity.
function eye.tick()
  local player, actor = game.player(), state.piloted
  if actor then
    local x, y, z = scene.place(actor, scene.lag(1))
    player.x, player.y, player.z = x, y + kinds[actor.kind].height * 0.95, z
  else
    fly(player)
  end
end

return eye
