-- One run of the modules' scripts, each module in its own sandbox. A reload makes a new set and
-- keeps the old one if the new one fails.
local failure = require("module.failure")
local guard = require("module.guard")
local paths = require("module.paths")
local public = require("module.public")
local sandbox = require("module.sandbox")
local storage = require("module.storage")

local scripts = {}

---@class ScriptOptions
---@field random? function Replaces math.random.
---@field randomseed? function Replaces math.randomseed.
---@field provide? table<string, any> More names for `require`.

---@class Sandbox
---@field module Module
---@field globals table
---@field loaded table<string, any> What each of its own scripts returned, by folded path.

---@class ScriptSet
---@field sandboxes Sandbox[] In load order.
---@field options ScriptOptions
local ScriptSet = {}
ScriptSet.__index = ScriptSet

local LOADING = {}

---@param box Sandbox
---@param path string
---@return function
local function compile(box, path)
  local text, shown = box.module.mount:read(path)
  local chunk, why = guard.compile(text or error(shown, 0), shown, box.globals)
  return chunk or error(why)
end

---Runs one of a module's scripts, unless it has run, and returns what it returned.
---@param box Sandbox
---@param path string
---@param name string
---@return any
local function run_once(box, path, name)
  local key = paths.fold(path)
  if box.loaded[key] == LOADING then
    error(
      ("'%s' is required while it is still loading: scripts may not form a circle"):format(name),
      0
    )
  elseif box.loaded[key] == nil then
    local chunk = compile(box, path)
    box.loaded[key] = LOADING
    local finished, result = guard.call(chunk, name)
    box.loaded[key] = nil
    if not finished then
      error(result)
    end
    box.loaded[key] = result == nil or result
  end
  return box.loaded[key]
end

---@param box Sandbox
---@param name string
---@return string? path
local function find_script(box, name)
  local stem = "scripts/" .. name:gsub("%.", "/")
  for _, path in ipairs({ stem .. ".lua", stem .. "/init.lua" }) do
    if box.module.mount:exists(path) then
      return paths.clean(path)
    end
  end
end

---@param set ScriptSet
---@param box Sandbox
---@param name string
---@return any
local function engine_module(set, box, name)
  local provided = set.options.provide and set.options.provide[name]
  if provided then
    return sandbox.read_only(name, provided)
  elseif name == "files" then
    return storage.new(box.module.name)
  end
  for _, allowed in ipairs(public) do
    if name == allowed then
      return sandbox.read_only(name, (require(name)))
    end
  end
end

---@param set ScriptSet
---@param box Sandbox
---@param name string
---@return Sandbox?
local function dependency_named(set, box, name)
  local folded = paths.fold(name)
  local declared = folded == paths.fold(box.module.name)
  for _, need in ipairs(box.module.requires) do
    declared = declared or paths.fold(need.name) == folded
  end
  for _, other in ipairs(set.sandboxes) do
    if declared and paths.fold(other.module.name) == folded then
      return other
    end
  end
end

---@param set ScriptSet
---@param box Sandbox
---@return fun(name: string): any
local function new_require(set, box)
  local known = {}
  return function(name)
    if known[name] ~= nil then
      return known[name]
    elseif type(name) ~= "string" then
      error("require needs a script's name, not a " .. type(name), 2)
    end
    local other, inner = name:match("^(.-):(.*)$")
    local owner = not other and box or dependency_named(set, box, other)
    if not owner then
      error(("cannot require '%s': add \"%s\" to `requires` in mod.lua"):format(name, other), 2)
    end
    local path = find_script(owner, inner or name)
    if path then
      known[name] = run_once(owner, path, inner or name)
    elseif not other then
      known[name] = engine_module(set, box, name)
    end
    if known[name] == nil and name:lower():find("%.lua$") then
      error(("cannot require '%s': leave out the ending, '%s'"):format(name, name:sub(-4)), 2)
    elseif known[name] == nil then
      local wanted =
        owner.module.mount:shown("scripts/" .. (inner or name):gsub("%.", "/") .. ".lua")
      error(
        ("cannot require '%s': there is no %s, nor such an engine module"):format(name, wanted),
        2
      )
    end
    return known[name]
  end
end

---@param modules Module[] In load order.
---@param options? ScriptOptions
---@return ScriptSet
function scripts.new(modules, options)
  options = options or {}
  local set = setmetatable({ sandboxes = {}, options = options }, ScriptSet)
  for index, module in ipairs(modules) do
    local globals = sandbox.globals({ random = options.random, randomseed = options.randomseed })
    local box = { module = module, globals = globals, loaded = {} }
    globals.require = new_require(set, box)
    set.sandboxes[index] = box
  end
  return set
end

---Runs each module's scripts/main.lua, or raises a Failure.
function ScriptSet:run()
  for _, box in ipairs(self.sandboxes) do
    if box.module.mount:exists("scripts/main.lua") then
      local finished, why = pcall(run_once, box, "scripts/main.lua", "main")
      if not finished then
        error(failure.is(why) and why or failure.new({ message = "error: " .. why }))
      end
    end
  end
end

---The globals of the target module, in which the console's Lua and the module's tests run.
---@return table
function ScriptSet:env()
  for _, box in ipairs(self.sandboxes) do
    if box.module.is_target then
      return box.globals
    end
  end
  return self.sandboxes[#self.sandboxes].globals
end

---Compiles code to run among the target module's globals.
---@param code string
---@param name? string As for `load`.
---@return function? chunk
---@return string? why
function ScriptSet:load(code, name)
  return load(code, name, "t", self:env())
end

return scripts
