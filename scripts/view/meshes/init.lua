-- Meshes by name: `ship` is meshes/ship.obj. Each is read once, when first asked for or preloaded.

local assets = require("module.assets")
local guard = require("module.guard")
local materials = require("view.materials")
local nearest = require("text.nearest")
local origins = require("view.origins")
local problem_lists = require("text.problems")
local tokens = require("text.tokens")

local meshes = {}

local FOLDER = "meshes/"

---@class KeptMesh
---@field name string
---@field quiet? boolean
---@field mesh? Mesh the latest version that had no errors
---@field problems Problems

local by_name ---@type table<string, KeptMesh>
local all ---@type KeptMesh[]
local listener ---@type fun(problems: Problems)

---Forgets every mesh, for another set of modules.
---@param report? fun(problems: Problems) given all that is wrong, whenever that may have changed
function meshes.reset(report)
  by_name, all = {}, {}
  listener = report or function(problems)
    problems:print()
  end
end

meshes.reset()

---@param name string
---@return string
local function path_of(name)
  return FOLDER .. name:lower():gsub("%.obj$", "") .. ".obj"
end

---@return string[] names of every mesh on the search path
function meshes.names()
  local names = {}
  for _, file in ipairs(assets.list(FOLDER, true)) do
    names[#names + 1] = file:match("^(.*)%.[oO][bB][jJ]$")
  end
  return names
end

---@param name string
---@return string? why there is no such mesh, if there is none
function meshes.lacks(name)
  if not assets.exists(path_of(name)) then
    local hint = nearest.hint(name, meshes.names())
    hint = hint ~= "" and hint or "; add " .. tokens.show(path_of(name))
    return "unknown mesh " .. tokens.show(name) .. hint
  end
end

---@param ref Ref
---@return Texture
local function shared_texture(ref)
  return materials.get(ref).texture
end

---@param kept KeptMesh
local function read(kept)
  local why = meshes.lacks(kept.name)
  kept.problems = problem_lists.new()
  if why and not kept.quiet then
    local ref = origins.of(kept.name)
    kept.problems:error(ref.file, ref.line, ref.column, why)
  elseif not why then
    local load = require("view.meshes.loader").load
    kept.mesh = guard.unwatched(load, path_of(kept.name), kept.problems, shared_texture)
      or kept.mesh
  end
end

---@param name string
---@param quiet? boolean
---@return KeptMesh
local function read_anew(name, quiet)
  local kept = { name = name, quiet = quiet, problems = problem_lists.new() } --[[@as KeptMesh]]
  read(kept)
  return kept
end

---@param kept KeptMesh
local function keep(kept)
  by_name[path_of(kept.name)], all[#all + 1] = kept, kept
end

local function report()
  local problems = problem_lists.new()
  for _, kept in ipairs(all) do
    for _, problem in ipairs(kept.problems.list) do
      problems:add(problem)
    end
  end
  listener(problems)
end

---@param name string
---@param quiet? boolean the caller has its own report for a mesh that does not exist
---@return Mesh? mesh nothing if it cannot be had, which is reported once
function meshes.named(name, quiet)
  local kept = by_name[name] or by_name[path_of(name)]
  if not kept then
    kept = read_anew(name, quiet)
    keep(kept)
    if kept.problems.list[1] then
      report()
    end
  end
  by_name[name] = kept
  return kept.mesh
end

---Reads every mesh now, so that play does not stall when one is first seen. One that has problems
---is left to be read, and reported, if it is ever asked for.
function meshes.preload()
  for _, name in ipairs(meshes.names()) do
    if not by_name[path_of(name)] then
      local kept = read_anew(name)
      if not kept.problems.list[1] then
        keep(kept)
      end
    end
  end
end

---Takes up a changed file. A mesh whose files now have errors stays as it was.
---@param path? string nil reads every mesh anew
function meshes.reload(path)
  path = path and path:lower()
  for _, kept in ipairs(all) do
    if not path or path == path_of(kept.name) or path:find("%.mtl$") then
      read(kept)
    end
  end
  report()
end

---Reads every mesh that the modules hold, to find what is wrong with them.
---@param pool Pool
function meshes.check(pool)
  for _, name in ipairs(meshes.names()) do
    require("view.meshes.loader").load(path_of(name), pool.problems, function(ref)
      pool:find(ref)
    end)
  end
end

return meshes
