--- Console commands: the one way that keys, input files and people change the simulation.
local arguments = require("text.arguments")
local collide = require("host.collide")
local entities = require("game.entities")
local input = require("game.input")
local movement = require("game.movement")
local plain = require("game.plain")
local rules = require("game.rules")
local simulation = require("game.simulation")
local space = require("game.space")
local world = require("game.world")

local console = {}

local sim = world.sim

---@class ConsoleCommand
---@field signature? Signature without one, `run` gets the words as typed
---@field usage? string
---@field added? boolean it belongs to whoever drives the session
---@field help string
---@field run fun(...): string? returns what to print
---@field simple? boolean it cannot fail half way
---@field passive? boolean it changes nothing in the simulation, so recordings leave it out

---@param commands table<string, ConsoleCommand>
---@param name string
---@param description {arguments?: string, help?: string, run: function}
---@return ConsoleCommand
function console.define(commands, name, description)
  if name == "lua" or commands[name] and commands[name].simple then
    error(("'%s' is one of the engine's own commands; choose another name"):format(name), 0)
  end
  commands[name] = {
    signature = arguments.compile(name, description.arguments or ""),
    help = description.help or "",
    run = description.run,
  }
  return commands[name]
end

local SPAWN_DISTANCE = 96

---Gives the player a mode's figures, and takes away those of every other mode.
---@param name string
local function set_mode(name)
  local player, figures = sim.player, movement.modes[name]
  for _, mode in ipairs(plain.keys(movement.modes)) do
    for _, key in ipairs(plain.keys(movement.modes[mode])) do
      player[key] = figures[key]
    end
  end
  if player.floats then
    movement.free(world.stage.solids, player, nil, collide.SCENERY | collide.WATER)
  end
end

local BUILTIN = {
  walk = {
    help = "Goes on foot",
    replaceable = true,
    run = function()
      set_mode("walk")
    end,
  },
  hover = {
    help = "Rides a cushion of air: fast, slow to turn or stop, and over water",
    replaceable = true,
    run = function()
      set_mode("hover")
    end,
  },
  stop = {
    help = "Brings the player to rest",
    replaceable = true,
    run = function()
      local player = sim.player
      player.vx, player.vy, player.vz = 0.0, 0.0, 0.0
    end,
  },
  ff = {
    arguments = "DEGREES:0..90",
    help = "Sets the steepest slope that the player can climb",
    run = function(degrees)
      sim.player.steepest = degrees
    end,
  },
  look = {
    arguments = "RIGHT UP",
    help = "Moves the mouse, in degrees",
    run = input.look,
  },
  yaw = {
    arguments = "DEGREES",
    help = "Faces a compass bearing",
    run = function(degrees)
      sim.player.yaw = degrees % 360
    end,
  },
  pitch = {
    arguments = "DEGREES",
    help = "Looks up or down, by at most 60",
    run = function(degrees)
      sim.player.pitch = input.limit_pitch(degrees)
    end,
  },
  teleport = {
    arguments = "X Y Z",
    help = "Puts the player's feet there, at rest, or at the nearest free spot",
    run = function(x, y, z)
      local player = sim.player
      entities.teleport(player, x, y, z)
      player.vx, player.vy, player.vz = 0.0, 0.0, 0.0
      movement.free(world.stage.solids, player)
      entities.place(player)
    end,
  },
  spawn = {
    arguments = "TYPE:word",
    help = "Adds an entity in front of the player",
    run = function(type_name)
      local player = sim.player
      local dx, _, dz = space.direction(player.yaw)
      local x, z = player.x + dx * SPAWN_DISTANCE, player.z + dz * SPAWN_DISTANCE
      entities.spawn(type_name, { x = x, y = player.y, z = z, yaw = (player.yaw + 180) % 360 })
    end,
  },
  level = {
    arguments = "NAME:word [SEED:whole]",
    help = "Goes to another level",
    run = simulation.change_level,
  },
  fpv = {
    help = "Sees through the player's eyes",
    run = function()
      require("camera").first_person()
    end,
  },
  tpv = {
    arguments = "[DISTANCE:1..4096]",
    help = "Follows the player from behind",
    run = function(distance)
      require("camera").third_person({ distance = distance })
    end,
  },
  fly = {
    help = "Starts or stops flying through walls",
    run = function()
      return require("game.flight").toggle()
    end,
  },
  restart = { help = "Starts the level afresh", run = simulation.restart },
  where = {
    help = "Prints the player's place as a `start` line for the sheet",
    passive = true,
    run = function()
      local player = sim.player
      return ("start %.0f %.0f %.0f %.0f"):format(player.x, player.y, player.z, player.yaw)
    end,
  },
}

---@param set Rules
function console.add_builtin(set)
  for _, name in ipairs(plain.keys(BUILTIN)) do
    local command = console.define(set.commands, name, BUILTIN[name])
    command.simple, command.passive = not BUILTIN[name].replaceable, BUILTIN[name].passive
  end
end

local SIGNATURES = {
  ["+"] = arguments.compile("+ACTION", "[AMOUNT:0..1]"),
  ["-"] = arguments.compile("-ACTION", ""),
}

---@param name string in lower case
---@return ConsoleCommand?
function console.find(name)
  local sign, action = name:match("^([+-])(.*)$")
  if not rules.current.actions[action] then
    return rules.current.commands[name]
  end
  return {
    signature = SIGNATURES[sign],
    help = rules.current.actions[action].help,
    simple = true,
    run = function(amount)
      input.set(action, sign == "+" and (amount or 1) or 0)
    end,
  }
end

---@return string[] names of all that `console.find` knows
function console.names()
  local names = plain.keys(rules.current.commands)
  for _, action in ipairs(input.actions()) do
    table.move({ "+" .. action.name, "-" .. action.name }, 1, 2, #names + 1, names)
  end
  return names
end

return console
