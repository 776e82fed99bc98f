-- Finds modules: by path, or by name in the places where modules live.
local archive = require("module.archive")
local assets = require("module.assets")
local boot = require("boot")
local files = require("host.files")
local folder = require("module.folder")
local manifest = require("module.manifest")
local paths = require("module.paths")

local finder = {}

---The folder that each module was found in, where its dependencies are looked for first.
---@type table<Module, Mount>
local homes = setmetatable({}, { __mode = "k" })

---Opens the module in a folder or zip, or raises a Failure.
---@param path string
---@return Module
function finder.at(path)
  local is_zip = files.kind(path) == "file"
  local module = manifest.read(is_zip and archive.mount_module(path) or folder.mount(path))
  local home, name = paths.split(path)
  if name == "" or name == "." or name == ".." then
    home = paths.split(files.real_path(paths.join(path, ".")) or "")
  end
  homes[module] = folder.mount(home)
  return module
end

---The entries of `place` that may hold the module `name`: NAME, NAME.zip, then NAME-1.2.zip and
---the like, the later in the alphabet first.
---@param place Mount
---@param name string Folded.
---@return string[]
local function candidates(place, name)
  local exact, versioned = {}, {}
  for _, entry in ipairs(place.store.names(place.root)) do
    local folded = paths.fold(entry)
    local rest = folded:sub(1, #name) == name and folded:sub(#name + 1)
    if rest and (folded:find("%.zip$") or place:exists(entry .. "/mod.lua")) then
      if rest == "" or rest == ".zip" then
        exact[#exact + 1] = entry
      elseif rest:find("^[-_ .]") and not paths.is_litter(entry) then
        versioned[#versioned + 1] = entry
      end
    end
  end
  table.sort(exact)
  table.sort(versioned)
  for index = #versioned, 1, -1 do
    exact[#exact + 1] = versioned[index]
  end
  return exact
end

---@param place Mount
---@param entry string
---@return Module?
local function open_entry(place, entry)
  local path, inner = place:disk(entry), place:inside(entry)
  return path and finder.at(path) or inner and manifest.read(inner)
end

---The user's mods folder, then the bundled modules. A standalone game's own come first.
---@return Mount[]
local function libraries()
  local places = { folder.mount(paths.user_data("mods")) }
  local bundled = assets.engine:inside("mods")
  if bundled then
    table.insert(places, boot.standalone and 1 or 2, bundled)
  end
  return places
end

---@param place Mount
---@param name string
---@return Module?
local function find_in(place, name)
  for _, entry in ipairs(candidates(place, paths.fold(name))) do
    local module = open_entry(place, entry)
    if module and paths.fold(module.name) == paths.fold(name) then
      homes[module] = place
      return module
    end
  end
end

---Looks beside `near`, then in the user's mods folder, then among the bundled modules.
---@param name string
---@param near? Module
---@return Module?
function finder.named(name, near)
  local places = libraries()
  if homes[near] then
    table.insert(places, 1, homes[near])
  end
  for _, place in ipairs(places) do
    local module = find_in(place, name)
    if module then
      return module
    end
  end
end

---The user's and the bundled modules, by name. Any that cannot be read are left out.
---@return Module[]
function finder.installed()
  local modules, seen = {}, {}
  for _, place in ipairs(libraries()) do
    for _, entry in ipairs(place.store.names(place.root)) do
      local opened, module = pcall(open_entry, place, entry)
      if opened and module and not seen[module.name] then
        modules[#modules + 1], seen[module.name] = module, true
      end
    end
  end
  table.sort(modules, function(a, b)
    return a.name < b.name
  end)
  return modules
end

return finder
