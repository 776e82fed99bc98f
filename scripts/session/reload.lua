--- Hot reload: takes up the files that have changed, under the game as it stands.
local assets = require("module.assets")
local faults = require("session.faults")
local guard = require("module.guard")
local hooks = require("game.hooks")
local loader = require("session.loader")
local materials = require("view.materials")
local meshes = require("view.meshes")
local mixer = require("sound.mixer")
local problem_lists = require("text.problems")
local screen = require("session.screen")
local simulation = require("game.simulation")
local state = require("game.state")
local target = require("module.target")
local world = require("game.world")

local reload = {}

local sim = world.sim

-- The parts of the engine that can be loaded again. The rest started the process and runs it.
local RELOADABLE = {
  camera = true,
  combat = true,
  game = true,
  hud = true,
  level = true,
  maths = true,
  navigation = true,
  session = true,
  text = true,
  ui = true,
  view = true,
  workbench = true,
}

-- What belongs to whoever drives the session, and so outlasts the engine under it.
local DRIVER_FIELDS = {
  "cues",
  "skew",
  "loads",
  "recording",
  "watcher",
  "generation",
  "engine_generation",
  "errors",
  "tools",
}

local function take_loaded_engine()
  local taken = {}
  for name, value in next, package.loaded do
    if RELOADABLE[name:match("^[^.]*")] then
      taken[name], package.loaded[name] = value, nil
    end
  end
  return taken
end

local function reopen(session, names)
  local snapshot = assert(state.snapshot())
  for name in next, names do
    require(name)
  end
  local fresh = require("session").open(session.options, snapshot)
  local fault = fresh.faults.scripts[1] or fresh.faults.level[1]
  return not fault and fresh or nil, fault
end

---Loads the engine's scripts anew, carries the game across as a snapshot, and becomes that session.
---@param session Session
---@return boolean taken
local function reload_engine(session)
  local old = take_loaded_engine()
  local ok, fresh, fault = guard.call(guard.unwatched, reopen, session, old)
  if not (ok and fresh) then
    take_loaded_engine()
    for name, value in next, old do
      package.loaded[name] = value
    end
    faults.set(session, "engine", { fault or fresh })
    return false
  end
  for _, field in ipairs(DRIVER_FIELDS) do
    fresh[field] = session[field]
  end
  for name, command in next, session.commands do
    fresh.commands[name] = command.added and command or fresh.commands[name]
  end
  fresh:move_into(session)
  session.engine_generation = session.engine_generation + 1
  return true
end

local function reload_material(session, path)
  local problems = problem_lists.new()
  materials.reload(path, problems)
  faults.set_problems(session, "materials", problems)
end

---Mounts what the manifests now say and runs its scripts, or does neither.
local function remount(session)
  local old = session.modules
  local ok, mounted = guard.call(target.open, session.options.target, session.options.mods)
  faults.set(session, "manifest", { not ok and mounted or nil })
  if not ok then
    return false
  end
  session.modules = mounted.modules
  if not loader.scripts(session) then
    session.modules = old
    assets.mount(old)
    return false
  end
  session.remount, session.first_level = nil, session.options.level or mounted.level
  reload_material(session, nil)
  meshes.reload()
  return true
end

local function reload_level(session)
  local built, clean = loader.stage(session, sim.level, sim.seed, world.stage)
  if built and clean and built ~= world.stage then
    simulation.amend(built)
  end
end

---Whether an image may be one that the level's terrain is made from, or lacks.
---@param session Session
---@param path string in lower case
---@return boolean
local function may_be_a_map(session, path)
  local used = world.stage and world.stage.sheet.included[path]
  return path:find("%.png$") ~= nil and (used or session.faults.level[1]) ~= nil
end

---@param session Session
---@param changes {path: string, module?: Module}[]
---@return table<string, boolean> kinds of file among them
local function classify(session, changes)
  local kinds = {}
  for _, change in ipairs(changes) do
    local path = change.path:lower()
    if path == "mod.lua" then
      kinds.manifest = true
    elseif path:find("^scripts/.*%.lua$") and change.module then
      kinds.scripts = true
    elseif RELOADABLE[path:match("^scripts/([^/.]*).*%.lua$")] then
      kinds.engine = true
    elseif path:find("%.sheet$") or may_be_a_map(session, path) then
      kinds.level = true
    end
  end
  return kinds
end

---@param session Session
---@param changes {path: string, module?: Module}[]
function reload.take(session, changes)
  local kinds = classify(session, changes)
  if (kinds.engine or session.faults.engine) and reload_engine(session) then
    session.generation = session.generation + 1
    return
  end
  session.remount = session.remount or kinds.manifest
  local taken
  if session.remount and (kinds.manifest or kinds.scripts) then
    taken = remount(session)
  end
  if kinds.scripts and (taken == nil or session.faults.manifest[1]) then
    taken = loader.scripts(session)
  end
  if taken then
    materials.forgive("script")
  end
  if session.incomplete and (taken or kinds.level) and not session.faults.scripts[1] then
    loader.begin(session, { name = session.first_level, seed = 0, restart = true })
  elseif taken or kinds.level then
    loader.resume(session)
    reload_level(session)
  end
  for _, change in ipairs(changes) do
    local folder = change.path:lower():match("^[^/]*")
    if folder == "textures" or folder == "meshes" then
      reload_material(session, change.path)
      meshes.reload(change.path)
    end
    mixer.reload(change.path)
    hooks.fire("reload", change.path)
  end
  screen.reload(session, changes)
  session.generation = session.generation + 1
end

return reload
