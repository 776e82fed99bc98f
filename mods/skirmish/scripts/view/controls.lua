-- The keys and console commands. Each is recorded, so an input file replays a whole match.
local command = require("view.command")
local eye = require("view.eye")
local game = require("game")
local kinds = require("kinds")
local maths = require("maths")
local state = require("view.state")

local controls = {}

local SLOWEST, FASTEST = 0.125, 8

---@type fun(): BattleSource
local source

---@param mode Mode
function controls.set_mode(mode)
  if state.piloted then
    eye.leave(source())
  end
  if mode == "pilot" and not eye.enter() then
    mode = "command"
  end
  state.mode = mode
end

---@param speed number
local function set_speed(speed)
  state.speed, state.paused = maths.clamp(speed, SLOWEST, FASTEST), false
end

local function pause()
  state.paused = not state.paused
end

local function select_army()
  if not state.piloted then
    command.select(command.is_mobile)
  end
end

---@param slot integer
local function train(slot)
  local building = state.selection[1]
  local name = building and (kinds[building.kind].trains or {})[slot]
  if name then
    command.give(source(), { name = "train", kind = name })
  end
end

---@param name "move"|"attack"
local function give_aimed(name)
  command.give_aimed(source(), name)
end

---@param name "stop"|"delegate"
local function give(name)
  command.give(source(), { name = name })
end

---@param factor number
local function change_speed(factor)
  set_speed(state.speed * factor)
end

local function toggle_help()
  state.help = not state.help
end

-- An action's name, its key, its help, and what pressing it calls, with what.
local ACTIONS = {
  { "watch", "1", "Watch", controls.set_mode, "watch" },
  { "command", "2", "Command", controls.set_mode, "command" },
  { "pilot", "3", "Take over a unit", controls.set_mode, "pilot" },
  { "sink", "C", "Fly down" },
  { "hurry", "Left Shift", "Fly faster" },
  { "hold", "P", "Pause the battle", pause },
  { "slower", "-", "Halve the battle's speed", change_speed, 0.5 },
  { "faster", "=", "Double the battle's speed", change_speed, 2 },
  { "army", "Q", "Select the whole army", select_army },
  { "move", "Mouse2", "Move there, or attack that", give_aimed, "move" },
  { "advance", "F", "Go there, fighting on the way", give_aimed, "attack" },
  { "halt", "X", "Stop and stand guard", give, "stop" },
  { "delegate", "G", "Hand back to the computer", give, "delegate" },
  { "train1", "R", "Train the first kind", train, 1 },
  { "train2", "T", "Train the second kind", train, 2 },
  { "train3", "Y", "Train the third kind", train, 3 },
  { "keys", "H", "Show or hide the keys", toggle_help },
}

for _, action in ipairs(ACTIONS) do
  game.action(action[1], { keys = { action[2] }, help = action[3] })
end

game.on("input", function(name, down)
  for _, action in ipairs(ACTIONS) do
    if down and action[1] == name and action[4] then
      action[4](action[5])
    end
  end
end)

game.command("mode", {
  arguments = "MODE:word",
  help = "watch, command or pilot",
  run = function(mode)
    mode = mode:lower()
    if mode ~= "watch" and mode ~= "command" and mode ~= "pilot" then
      error("MODE is watch, command or pilot", 0)
    end
    controls.set_mode(mode)
  end,
})
game.command("pause", { help = "Stops or starts the battle's clock", run = pause })
game.command("speed", { arguments = "TIMES:0.125..8", help = "Sets its pace", run = set_speed })

---@param current fun(): BattleSource
function controls.attach(current)
  source = current
end

return controls
