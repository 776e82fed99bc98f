--- The simulation from end to end: a level begins, ticks pass, and the whole can be wound back.
local bodies = require("game.bodies")
local entities = require("game.entities")
local guard = require("module.guard")
local hooks = require("game.hooks")
local input = require("game.input")
local movement = require("game.movement")
local movers = require("game.movers")
local placed = require("game.placed")
local plain = require("game.plain")
local rules = require("game.rules")
local stage = require("game.stage")
local state = require("game.state")
local timers = require("game.timers")
local triggers = require("game.triggers")
local world = require("game.world")

local simulation = {}

local sim = world.sim

---Rebuilds what follows from the state and the stage, after either was replaced.
---@param built Stage
local function attach(built)
  world.stage = built
  built.movers = movers.new(built.level, built.solids, sim.movers)
  entities.attach()
end

local function clear_level()
  for _, entity in ipairs(sim.entities) do
    entity.removed = true
  end
  sim.placed, sim.timers, sim.inside, sim.movers, sim.looks, sim.flags = {}, {}, {}, {}, {}, {}
  sim.next_level, sim.paths, sim.cinematic = nil, nil, nil
end

---Ends the level in play, if there is one, and starts another.
---@param built Stage
---@param request LevelRequest
function simulation.begin(built, request)
  world.phase = "playing"
  if world.stage then
    hooks.fire("finish", sim.level)
  end
  clear_level()
  if request.restart then
    state.rewind()
  elseif world.stage then
    state.carry()
  end
  -- However the name was typed, it is the same game: the file's own spelling is the one kept.
  local name, spelt = request.name, built.sheet.file:match("([^/]*)%.%a+$")
  name = name and spelt and name:lower() == spelt:lower() and spelt or name
  sim.level, sim.seed, sim.random = name, request.seed, request.seed
  attach(built)
  local player =
    entities.add("player", stage.start(built, rules.current.types.player.defaults.height))
  player.gravity = not sim.level and 0 or nil -- with no level there is nothing to stand on
  sim.player = player
  movement.free(built.solids, player)
  entities.place(player)
  hooks.tell("spawn", player)
  placed.apply(built.sheet.spawns)
  hooks.fire("start", sim.level)
end

---Puts an edited version of the level under the game as it stands.
---@param built Stage
function simulation.amend(built)
  attach(built)
  placed.apply(built.sheet.spawns)
  movement.free(built.solids, sim.player)
end

---Remembers the simulation. Calling the result puts it back, in the tables that scripts hold.
---@return fun() undo
function simulation.checkpoint()
  local undo, built = plain.checkpoint(sim), world.stage
  return function()
    undo()
    if built then
      attach(built)
    end
  end
end

---@param bytes string from `state.snapshot`
---@param built Stage the level it was taken in
function simulation.restore(bytes, built)
  world.phase = "playing"
  state.restore(bytes)
  attach(built)
end

---Starts another level when this tick ends. `game.state` carries over; entities and timers do not.
---@param name string a sheet in levels/, or a generator
---@param seed? integer where `math.random` starts in it; default 0
function simulation.change_level(name, seed)
  world.must_be_playing("change_level")
  rules.expect("change_level", "a level's name", name, "string")
  rules.expect("change_level", "a seed", seed or 0, "number")
  rules.find(stage.names(), "level", name:lower())
  sim.next_level = { name = name, seed = math.tointeger((seed or 0) // 1) or 0 }
end

---Starts this level afresh when this tick ends, with `game.state` as it was when the level began.
function simulation.restart()
  world.must_be_playing("restart")
  sim.next_level = { name = sim.level, seed = sim.seed, restart = true }
end

local function report_mover(event, mover, id)
  hooks.fire("mover", mover.entry, event, entities.by_id[id])
end

local function before_entities()
  if sim.cinematic then
    require("camera.rig").tick()
  end
  input.steer()
  world.stage.movers:tick(entities.by_id, report_mover)
  if sim.paths then
    require("navigation.planner").tick()
  end
end

---Runs one tick, and leaves any change of level in `sim.next_level`.
function simulation.tick()
  sim.tick = sim.tick + 1
  local count = #sim.entities
  bodies.remember()
  local ok, fault = guard.call(before_entities)
  if not ok then
    hooks.report(fault)
  end
  hooks.fire("tick")
  timers.tick()
  bodies.tick(count)
  hooks.fire("moved")
  triggers.tick()
  input.finish_tick()
  entities.sweep()
  if sim.player.removed and not sim.next_level then
    simulation.restart()
  end
end

return simulation
