--- Input actions, and how they steer the player. Only commands change what is held, so a
--- recording of the commands is a recording of the game.
local collide = require("host.collide")
local entities = require("game.entities")
local hooks = require("game.hooks")
local kinds = require("game.kinds")
local maths = require("maths")
local movement = require("game.movement")
local plain = require("game.plain")
local rules = require("game.rules")
local space = require("game.space")
local world = require("game.world")

local input = {}

local sim = world.sim

local USE_REACH = 80
local STEEPEST = 60 -- degrees of pitch, as far as the view can shear

---@class Action
---@field name string `+name` presses it and `-name` lets go
---@field keys string[] default keys, by the names of their places on a US keyboard
---@field help string

---@type Action[]
local BUILTIN = {
  { name = "forward", keys = { "W", "Up", "Left Stick Up" }, help = "Walk forward" },
  { name = "back", keys = { "S", "Down", "Left Stick Down" }, help = "Walk back" },
  { name = "left", keys = { "A", "Left", "Left Stick Left" }, help = "Step left" },
  { name = "right", keys = { "D", "Right", "Left Stick Right" }, help = "Step right" },
  { name = "jump", keys = { "Space", "Pad A" }, help = "Jump" },
  { name = "fire", keys = { "Mouse1", "Pad RT" }, help = "Fire" },
  { name = "use", keys = { "E", "Pad X" }, help = "Use what is ahead" },
}

---@param set Rules
function input.add_builtin(set)
  for _, action in ipairs(BUILTIN) do
    set.actions[action.name] = action
  end
end

---@return Action[] the engine's, and then the modules' by name
function input.actions()
  local actions, list, listed = rules.current.actions, {}, {}
  for index, action in ipairs(BUILTIN) do
    list[index], listed[action.name] = actions[action.name], true
  end
  for _, name in ipairs(plain.keys(actions)) do
    list[#list + 1] = not listed[name] and actions[name] or nil
  end
  return list
end

---@param action string
---@param amount number 0 lets go
function input.set(action, amount)
  local was_held = sim.held[action] ~= nil
  sim.held[action] = amount > 0 and amount or nil
  if amount > 0 and not was_held then
    sim.pressed[action] = amount
  end
  if (amount > 0) ~= was_held then
    hooks.fire("input", action, amount > 0)
  end
end

-- A tap that fell between two ticks counts as held for the next.
local function amount_of(action)
  local amount = sim.held[action] or sim.pressed[action]
  return amount or rules.find(rules.current.actions, "action", action) and 0
end

---Whether an action is down.
---@param action string
---@return boolean
function input.held(action)
  return amount_of(action) > 0
end

---Whether an action went down since the last tick.
---@param action string
---@return boolean
function input.pressed(action)
  return amount_of(action) > 0 and sim.pressed[action] ~= nil
end

---Two opposed actions as one number, -1 to 1, with the values between from a stick.
---@param negative string
---@param positive string
---@return number
function input.axis(negative, positive)
  return amount_of(positive) - amount_of(negative)
end

---How far the mouse has turned the view since the last tick, whether or not the player follows it.
---@return number right in degrees
---@return number up
function input.mouse()
  return sim.turn, sim.tilt
end

---Where the player would look after some more mouse motion.
---@param turn number
---@param tilt number
---@return number yaw
---@return number pitch
function input.aim(turn, tilt)
  local player = sim.player
  if not player.mouse_look or sim.cinematic or turn == 0 and tilt == 0 then
    return player.yaw, player.pitch
  end
  return (player.yaw + turn) % 360, input.limit_pitch(player.pitch + tilt)
end

---@param pitch number
---@return number
function input.limit_pitch(pitch)
  return maths.clamp(pitch, -STEEPEST, STEEPEST)
end

---@param turn number
---@param tilt number
function input.look(turn, tilt)
  sim.turn, sim.tilt = sim.turn + turn, sim.tilt + tilt
  sim.player.yaw, sim.player.pitch = input.aim(turn, tilt)
end

local function use(player)
  local dx, dy, dz = space.direction(player.yaw, player.pitch)
  local stage, eye = world.stage, movement.eye(player, player)
  local mask = collide.BLOCKING | kinds.USABLE
  local _, tag = stage.solids:cast(player.x, eye, player.z, dx, dy, dz, USE_REACH, mask, player.id)
  if entities.by_id[tag] then
    hooks.tell("use", entities.by_id[tag], player)
  elseif tag and stage.sheet.entries[-tag] then
    hooks.fire("use_block", stage.sheet.entries[-tag], player)
    stage.movers:use(tag, player.id)
  end
end

---Whether the controls work the player, who must be alive, with no script holding the camera.
---@return boolean
function input.in_control()
  return not (sim.player.dead or sim.player.removed or sim.cinematic)
end

---Turns what is held into the player's intent, which its `think` may then overrule.
function input.steer()
  local player = sim.player
  local alive = input.in_control()
  player.forward = alive and input.axis("back", "forward") or 0
  player.strafe = alive and input.axis("left", "right") or 0
  player.jump = alive and input.held("jump")
  if player.flying then
    require("game.flight").steer(player)
  end
  if alive and sim.pressed.use then
    use(player)
  end
end

---Forgets what only lasts a tick.
function input.finish_tick()
  for action in next, sim.pressed do
    sim.pressed[action] = nil
  end
  sim.turn, sim.tilt = 0, 0
end

return input
