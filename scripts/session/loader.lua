--- Brings a session's scripts and level into play. Whatever fails leaves things as they were.
local define = require("game.define")
local entities = require("game.entities")
local faults = require("session.faults")
local guard = require("module.guard")
local hooks = require("game.hooks")
local mixer = require("sound.mixer")
local problem_lists = require("text.problems")
local random = require("game.random")
local rules = require("game.rules")
local screen = require("session.screen")
local scripts = require("module.scripts")
local simulation = require("game.simulation")
local stage = require("game.stage")
local world = require("game.world")

local loader = {}

local sim = world.sim

---Runs every module's scripts in new sandboxes, so that no old function or local survives.
---@param session Session
---@return boolean taken
function loader.scripts(session)
  local old_rules, phase, undo = rules.current, world.phase, simulation.checkpoint()
  local set = scripts.new(session.modules, {
    random = random.next,
    randomseed = random.seed,
  })
  define.use()
  world.phase = "loading"
  random.seed(0)
  local ok, fault = guard.call(set.run, set)
  world.phase = phase
  faults.set(session, "scripts", { not ok and fault or nil })
  if not ok then
    define.use(old_rules)
    undo()
    session.scripts = session.scripts or set -- the console needs somewhere to run
    return false
  end
  session.scripts = set
  for _, entity in ipairs(sim.entities) do
    entities.furnish(entity)
  end
  if world.stage then
    entities.attach()
  end
  return true
end

---Reads and builds a level, and files what is wrong with it.
---@param session Session
---@param name? string
---@param seed integer
---@param known? Stage one to give back if the sheet is the same, since building takes time
---@return Stage? built nil if there is no such sheet
---@return boolean clean whether it had no errors
function loader.stage(session, name, seed, known)
  local problems = problem_lists.new()
  local text, file = stage.source(name, seed, problems)
  local built
  if known and known.clean and stage.is_current(known, text) then
    built = known
  elseif text and file then
    built = stage.try(stage.build, file, problems, text, file, problems)
    if built then
      built.clean = problems.errors == 0
    end
  end
  faults.set_problems(session, "level", problems, text, file)
  return built, problems.errors == 0
end

---Lets suspended handlers run again, since what tripped them may have been mended.
---@param session Session
function loader.resume(session)
  hooks.resume()
  faults.set(session, "play", nil)
  session.audit_at, session.audit_gap, session.audited = sim.tick + 1, 1, 0
end

---Starts a level. Of a sheet with errors, the other entries are used.
---@param session Session
---@param request LevelRequest
function loader.begin(session, request)
  sim.next_level = nil
  local built = loader.stage(session, request.name, request.seed, world.stage)
  if not built and world.stage then
    return
  end
  faults.raise_if_fatal(session)
  if world.stage then
    mixer.stop()
  end
  loader.resume(session)
  session.incomplete = not built or #session.faults.scripts > 0 and not world.stage
  built = built or stage.build("", "(no level)", problem_lists.new())
  faults.attempt(session, guard.unwatched, simulation.begin, built, request)
end

---Takes a change of level, if one is due, and any fault that is fatal.
---@param session Session
function loader.settle(session)
  if sim.next_level then
    faults.raise_if_fatal(session)
    loader.begin(session, sim.next_level)
  end
  entities.mend(sim.player) -- the camera and the commands take its fields on trust
  session.level = world.stage.level
  screen.settle(session)
  faults.raise_if_fatal(session)
end

return loader
