-- Turns a command line's TARGET and --mod options into modules in load order.
local archive = require("module.archive")
local assets = require("module.assets")
local boot = require("boot")
local failure = require("module.failure")
local files = require("host.files")
local finder = require("module.finder")
local folder = require("module.folder")
local manifest = require("module.manifest")
local paths = require("module.paths")

local target = {}

local ABSENT = "no such sheet, module folder, zip or bundled module"

---@class Target
---@field modules Module[] In load order: each after what it requires, the add-ons last.
---@field module Module The one that was asked for.
---@field level? string The level to start in. A module need not have one.
---@field sheet? boolean Whether one sheet was asked for, not a whole module.

local DEFAULT_LEVEL = "showcase"

---@param path string
---@return boolean
local function is_zip(path)
  local start = files.kind(path) == "file" and archive.signature(path)
  return start == archive.SIGNATURE or path:lower():find("%.zip$") ~= nil
end

---The folder of the module that a sheet lies in: its own, or the one above its levels/.
---@param file string
---@return string?
local function module_around(file)
  local home = paths.split(file)
  local above = (files.real_path(paths.join(home, ".")) or "") .. "/"
  local places = { home }
  for _, spelling in ipairs({ home .. "/", above }) do
    local ending = spelling:lower():match("^.*()%f[^/\0]levels/")
    places[#places + 1] = ending and spelling:sub(1, math.max(ending - 2, 0))
  end
  for _, place in ipairs(places) do
    if folder.mount(place):exists("mod.lua") then
      return place
    end
  end
end

---@param file string
---@return Module[] modules
---@return string level
local function open_sheet(file)
  local name = select(2, paths.split(file)):gsub("%.[^.]*$", ""):gsub("^%.", "_")
  local lone = { name = name .. ".sheet", requires = {}, mount = folder.mount_sheet(file, name) }
  local root = module_around(file)
  if not root then
    return { lone }, name
  end
  local module, real = finder.at(root), files.real_path(file)
  for _, path in ipairs(module.mount:list("levels", true)) do
    if
      path:lower():find("%.sheet$")
      and files.real_path(module.mount:disk("levels/" .. path) or "") == real
    then
      return { module }, path:sub(1, -#".sheet" - 1)
    end
  end
  return { module, lone }, name
end

---@param word string|Module
---@param near? Module
---@return Module[] modules
---@return string? level Set if `word` names a sheet.
local function open_word(word, near)
  if type(word) == "table" then
    return { word }
  end
  word = tostring(word):gsub("(.)/+$", "%1")
  local kind = files.kind(word)
  local home, name = paths.split(word)
  if kind == "file" and name:lower() == "mod.lua" then
    return { finder.at(home) }
  elseif kind and kind ~= "folder" and not is_zip(word) then
    return open_sheet(word)
  elseif kind == "file" or (kind and folder.mount(word):exists("mod.lua")) then
    return { finder.at(word) }
  end
  local module = home == "" and finder.named(word, near)
  if module or kind then
    return { module or finder.at(word) }
  elseif home == "" and assets.engine:exists("levels/" .. word .. ".sheet") then
    return open_sheet(assets.engine:shown("levels/" .. word .. ".sheet"))
  end
  error(failure.new({ file = word, message = ABSENT }))
end

---Whether a word names something to load, sound or not.
---@param word string
---@return boolean
function target.exists(word)
  local opened, why = pcall(open_word, word)
  return opened or (why --[[@as Failure]]).message ~= ABSENT
end

---Puts each module after those it requires, and otherwise keeps the order given.
---@param asked Module[]
---@return Module[]
local function load_order(asked)
  local known, placed, ordered, trail = {}, {}, {}, {}
  for _, module in ipairs(asked) do
    local key = paths.fold(module.name)
    local twin = known[key]
    if
      twin and files.real_path(twin.mount:shown("")) ~= files.real_path(module.mount:shown(""))
    then
      local message = "another module, %s, is also named '%s'"
      manifest.fail(module, "name", message:format(twin.mount:shown(""), module.name))
    end
    known[key] = twin or module
  end

  ---@param module Module
  local function place(module)
    placed[module], trail[#trail + 1] = "waiting", module.name
    for _, need in ipairs(module.requires) do
      local key = paths.fold(need.name)
      local other = known[key] or finder.named(need.name, module)
      known[key] = other
      local why
      if not other then
        why = ("requires '%s', which is not beside this module, in %s, or bundled"):format(
          need.name,
          paths.user_data("mods")
        )
      elseif placed[other] == "waiting" then
        why = ("modules require each other in a circle: %s > %s"):format(
          table.concat(trail, " > "),
          other.name
        )
      elseif need.version and not manifest.satisfies(other.version or "0", need.version) then
        why = ("requires '%s' %s or newer, but %s is %s"):format(
          need.name,
          need.version,
          other.mount:shown(""),
          other.version or "unnumbered"
        )
      elseif not placed[other] then
        place(other)
      end
      if why then
        manifest.fail(module, need.name, why)
      end
    end
    placed[module], trail[#trail], ordered[#ordered + 1] = "done", nil, module
  end

  for _, module in ipairs(asked) do
    if known[paths.fold(module.name)] == module and not placed[module] then
      place(module)
    end
  end
  return ordered
end

---The level that a module starts in: the one it names, else its first, else its dependencies'.
---@param modules Module[]
---@param main Module
---@return string?
local function first_level(modules, main)
  local level
  for _, module in ipairs(modules) do
    local first
    for _, name in ipairs(module.mount:list("levels")) do
      first = first or name:match("^(.*)%.[Ss][Hh][Ee][Ee][Tt]$")
    end
    level = module.level or first or level
    if module == main then
      return level
    end
  end
end

---Finds the modules without mounting them, or raises a Failure.
---@param word? string|Module Left out, it is a standalone game's module or the engine's showcase.
---@param mods? (string|Module)[]
---@return Target
function target.resolve(word, mods)
  local asked, level
  if word then
    asked, level = open_word(word)
  elseif boot.standalone then
    asked = { (assert(finder.named(boot.standalone))) }
  else
    asked, level = open_sheet(assets.engine:shown("levels/" .. DEFAULT_LEVEL .. ".sheet"))
  end
  local main = asked[1]
  main.is_target = true
  for _, mod in ipairs(mods or {}) do
    local added = open_word(mod, main)
    table.move(added, 1, #added, #asked + 1, asked)
  end
  local modules = load_order(asked)
  return {
    modules = modules,
    module = main,
    level = level or first_level(modules, main),
    sheet = level ~= nil,
  }
end

---As `resolve`, for commands that need a whole module.
---@param word? string
---@return Target
function target.resolve_module(word)
  local found = target.resolve(word)
  if found.sheet then
    failure.at(word or "", "this is a sheet; name a module's folder, such as `colonnade new` makes")
  end
  return found
end

---Finds the modules and makes them the search path. A Failure leaves the search path as it was.
---@param word? string
---@param mods? string[]
---@return Target
function target.open(word, mods)
  local found = target.resolve(word, mods)
  assets.mount(found.modules)
  return found
end

---Makes one plain folder, which need have no mod.lua, the search path.
---@param path string
function target.open_folder(path)
  assets.mount({ { name = path, requires = {}, mount = folder.mount(path) } })
end

return target
