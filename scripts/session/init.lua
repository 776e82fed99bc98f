--- A game in progress: the one loader for every command that plays, draws or simulates. `game` is
--- one simulation for the whole process, so opening a session ends the one before.
local console = require("game.console")
local define = require("game.define")
local faults = require("session.faults")
local guard = require("module.guard")
local hooks = require("game.hooks")
local input = require("game.input")
local journal = require("session.journal")
local loader = require("session.loader")
local materials = require("view.materials")
local meshes = require("view.meshes")
local orders = require("session.orders")
local plain = require("game.plain")
local prompt = require("session.prompt")
local screen = require("session.screen")
local simulation = require("game.simulation")
local state = require("game.state")
local target = require("module.target")
local workbench = require("workbench")
local world = require("game.world")

local sim = world.sim

---@class SessionOptions
---@field target? string
---@field level? string
---@field mods? string[]
---@field fatal? boolean an error in a script or sheet stops the command
---@field quiet? boolean problems are not printed
---@field shown? boolean it will be drawn, so images may load while its level is built
---@field debug_layout? boolean print each layer that is sent to the view

---@class Session
---@field errors Fault[] what is wrong now; empty again when it is mended
---@field warning? string the latest one printed, for a window to show and clear
---@field level Level
---@field modules Module[]
---@field hud Hud
---@field hud_filed {problems?: Problems, count: integer, warned: Problems}
---@field quit boolean the `quit` command was given
---@field generation integer rises with each reload
---@field engine_generation integer rises when the engine's own scripts were loaded again
---@field options SessionOptions
---@field fatal? boolean
---@field quiet? boolean
---@field faults table<string, Fault[]>
---@field scripts ScriptSet
---@field commands table<string, ConsoleCommand> those that are no part of the simulation
---@field first_level? string
---@field remount? boolean a manifest has changed, and is not yet in force
---@field incomplete? boolean its scripts or its level have never loaded
---@field cues Cue[] what is left of the input file
---@field recording? Recording
---@field watcher? Watcher
---@field tools? table<string, boolean> the workbench's overlays that are on, if any are
---@field turn number mouse look that the simulation has not had yet
---@field tilt number
---@field skew integer how far `ticks` is ahead of the game's own count, which a load sets back
---@field loads integer how many saves have been loaded
---@field cold_types? string[] those whose sprites a window has yet to load
---@field audit_at integer
---@field audit_gap integer
---@field audited integer entities looked at so far in this round
local Session = {}
Session.__index = Session

local session = {}

local NO_OPTIONS = {}
local AUDIT_SLICE = 12 -- entities
local STATE_ORDER = { "tick", "player", "x", "y", "z", "yaw", "pitch", "level", "entities", "hash" }

local SAVING = {
  save = { "[NAME:word]", "Saves the game; with no name, as the quick save" },
  load = { "[NAME:word]", "Goes on from a save" },
  restore = { "DATA:word", "Goes on from a save written out in hexadecimal, as recordings do" },
}

---Ties the engine's modules to this session.
local function bind(self)
  function hooks.report(fault)
    faults.add(self, fault)
  end
  local function help(name)
    return prompt.help(self, name)
  end
  local function quit()
    self.quit = true
  end
  console.define(
    self.commands,
    "help",
    { arguments = "[COMMAND:word]", help = "Lists the commands", run = help }
  ).passive =
    true
  workbench.add_commands(self)
  console.define(self.commands, "quit", { help = "Ends the game", run = quit }).passive = true
  for name, command in next, SAVING do
    local function run(argument)
      return guard.unwatched(require("session.saves")[name], self, argument)
    end
    local description = { arguments = command[1], help = command[2], run = run }
    console.define(self.commands, name, description).passive = true
  end
end

---Mounts the modules, runs their scripts, and starts the level.
---@param options SessionOptions
---@param snapshot? string a game to go on from, in place of a new one
---@return Session
function session.open(options, snapshot)
  options.level = options.level and options.level:gsub("%.[sS][hH][eE][eE][tT]$", "")
  local mounted = target.open(options.target, options.mods)
  local self = setmetatable({
    options = options,
    fatal = options.fatal,
    quiet = options.quiet,
    modules = mounted.modules,
    first_level = options.level or mounted.level,
    errors = {},
    faults = {},
    commands = {},
    cues = {},
    quit = false,
    generation = 0,
    engine_generation = 0,
    skew = 0,
    loads = 0,
    turn = 0,
    tilt = 0,
  }, Session)
  if not options.fatal and not snapshot then
    self.watcher = require("module.watcher").new()
  end
  bind(self)
  world.reset()
  materials.reset(not options.fatal)
  meshes.reset(function(problems)
    faults.set_problems(self, "meshes", problems)
  end)
  require("game.stage").expect_materials = options.shown and materials.expect or nil
  screen.open(self)
  define.use()
  loader.scripts(self)
  faults.raise_if_fatal(self)
  if snapshot then
    self:restore(snapshot)
  else
    loader.begin(self, { name = self.first_level, seed = 0 })
  end
  loader.settle(self)
  if options.shown and not options.fatal then -- a window
    meshes.preload()
  end
  return self
end

---Hands this session's contents to another table, for those who hold that one to go on using.
---@param other Session
function Session:move_into(other)
  plain.refill(other, self)
  bind(setmetatable(other, Session))
  faults.set(other, "engine", nil)
end

---@return integer ticks run since the session opened, which input files and recordings go by
function Session:ticks()
  return sim.tick + self.skew
end

---Whether the game has a console command of this name.
---@param name string
---@return boolean
function Session:offers(name) -- luacheck: no self
  return console.find(name) ~= nil
end

---@return table<string, number> held how far each action is held, as a new table
function Session:held() -- luacheck: no self
  return plain.copy(sim.held)
end

---Runs a line of the console now, and records it.
---@param line string
---@return boolean done
---@return string? text what it gave, or why it failed
function Session:command(line)
  return orders.line(self, line)
end

---Turns the view by some mouse motion. The very next frame shows it.
---@param right number degrees
---@param up number
function Session:look(right, up)
  self.turn, self.tilt = math.fmod(self.turn + right, 36000), math.fmod(self.tilt + up, 36000)
end

-- Looking through the whole state takes time, so it is done a slice a tick, and ever more rarely
-- after each load.
local function audit(self)
  local first = self.audited + 1
  self.audited = self.audited + AUDIT_SLICE
  local why = state.fault_among(first, self.audited)
  if why or self.audited >= #sim.entities then
    self.audited, self.audit_gap = 0, self.audit_gap * 2
    self.audit_at = sim.tick + self.audit_gap
  end
  if why then
    faults.add(self, { message = why })
  end
end

---Advances the game by a sixtieth of a second.
function Session:tick()
  orders.flush_look(self)
  faults.attempt(self, simulation.tick)
  if sim.tick >= self.audit_at then
    audit(self)
  end
  loader.settle(self)
  orders.run_cues(self)
end

---Plays an input file from now on, or stops the command if it is faulty.
---@param path string
function Session:play_input(path)
  local recording = self.recording
  self.recording = nil -- so that a faulty input file leaves an older recording as it is
  self.cues, self.recording = journal.read(self, path, recording), recording
  orders.run_cues(self)
end

---@return boolean playing whether the input file has commands left
function Session:playing()
  return self.cues[1] ~= nil
end

---Records every command from now on, so call it before `play_input`. `close` writes the file.
---@param path string
function Session:record(path)
  self.recording = journal.begin(path)
end

---Stops watching files, and writes the recording if there is one.
function Session:close()
  if self.watcher then
    self.watcher:close()
    self.watcher = nil
  end
  local recording = self.recording
  if recording then
    self.recording = nil
    local bytes = state.snapshot()
    table.insert(
      recording,
      ("# Ends at tick %d with hash %s"):format(self:ticks(), bytes and state.hash(bytes))
    )
    journal.write(recording)
  end
end
Session.__close = Session.close

---The whole simulation as bytes. If scripts have stored what is not plain data, that is a fault.
---@return string?
function Session:snapshot()
  local bytes, why = state.snapshot()
  if why then
    faults.add(self, { message = why })
    faults.raise_if_fatal(self)
  end
  return bytes
end

---Goes on from a snapshot. Raises an error, with nothing changed, if it cannot be read.
---@param bytes string
function Session:restore(bytes)
  local saved = plain.decode(bytes)
  local built = loader.stage(self, saved.level, saved.seed, world.stage)
  faults.raise_if_fatal(self)
  simulation.restore(bytes, assert(built, "the snapshot's level is missing"))
  loader.resume(self)
  loader.settle(self)
end

---@return {tick: integer, level?: string, player: table, entities: integer, hash?: string}
function Session:state()
  local player, bytes = sim.player, self:snapshot()
  return {
    tick = sim.tick,
    player = { x = player.x, y = player.y, z = player.z, yaw = player.yaw, pitch = player.pitch },
    level = sim.level,
    entities = #require("game").all(),
    hash = bytes and state.hash(bytes),
  }
end

---@return string json the state, on one line
function Session:state_line()
  return require("dkjson").encode(self:state(), { keyorder = STATE_ORDER }) --[[@as string]]
end

local function while_drawing(self, name, ...)
  world.phase = "drawing"
  local result = faults.attempt(self, require("session.draw")[name], self, ...)
  world.phase = "playing"
  local lacking = not self.fatal and materials.review()
  if lacking then
    faults.set_problems(self, "unfound materials", lacking) -- sorts after what stops a reload
  end
  faults.raise_if_fatal(self)
  return result
end

---@param fraction? number
---@return Camera? camera the same table each time
function Session:camera(fraction)
  return while_drawing(self, "camera", fraction or 1)
end

---Adds a frame to a queue.
---@param queue Queue
---@param width integer
---@param height integer
---@param options? DrawOptions
function Session:draw(queue, width, height, options)
  while_drawing(self, "frame", queue, width, height, options or NO_OPTIONS)
end

---Takes up any files that have been saved. Cheap enough for every frame.
---@return boolean changed
function Session:poll_reload()
  local changes = self.watcher and self.watcher:poll()
  if changes then
    if self.recording then
      table.insert(self.recording, ("# Files were edited at tick %d"):format(self:ticks()))
    end
    faults.attempt(self, guard.unwatched, require("session.reload").take, self, changes)
    self:settle()
  end
  return changes ~= nil
end
Session.settle = loader.settle

---@return Action[]
function Session:actions() -- luacheck: no self
  return input.actions()
end

---@param text string
---@return string[] lines whole lines that `text` may be the start of
function Session:complete(text)
  return prompt.complete(self, text)
end

---Adds a command that is no part of the simulation, and so is never recorded.
---@param description {name: string, usage?: string, help?: string, run: fun(...: string): string?}
function Session:add_command(description)
  self.commands[description.name] = {
    usage = description.usage,
    help = description.help or "",
    run = description.run,
    passive = true,
    added = true,
  }
end

return session
