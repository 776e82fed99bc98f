-- Tells which files have been saved, made or removed in the mounted folders and the engine's tree.
local assets = require("module.assets")
local files = require("host.files")
local notify = require("host.notify")
local paths = require("module.paths")
local system = require("host.system")

local watcher = {}

-- Editors remove or rename a file just before they write its new version.
local SECONDS_UNTIL_GONE = 0.3
local DEEPEST_FOLDER = 32

---@class Change
---@field path string Inside its module, such as "scripts/main.lua".
---@field module? Module Nil for one of the engine's own files.

---@class Watched
---@field mount Mount
---@field module? Module
---@field path string

---@class Watcher
---@field notifier? Notifier
---@field modules? Module[] The search path that is being watched.
---@field folders table<integer, Watched[]>
---@field missing {change: Change, place: string, due: number}[]
local Watcher = {}
Watcher.__index = Watcher

---@param why string?
local function warn(why)
  io.stderr:write("warning: saved files may not reload: ", why or "", "\n")
end

---Watches a folder and those in it.
---@param folder Watched
---@param found? fun(path: string) Told of each file there.
function Watcher:add(folder, found)
  local store, notifier = folder.mount.store, self.notifier
  local place = folder.mount:disk(folder.path)
  if not notifier or not place or select(2, folder.path:gsub("/", "")) >= DEEPEST_FOLDER then
    return
  end
  local watch, why = notifier:watch(place)
  if not watch then
    return warn(why)
  end
  self.folders[watch] = self.folders[watch] or {}
  table.insert(self.folders[watch], folder)
  local names = store.names(folder.path)
  -- A lone sheet's levels/ is no real folder, so no listing has it.
  if folder.path == "" and folder.module and not folder.module.manifest then
    names[#names + 1] = "levels"
  end
  for _, name in ipairs(names) do
    local path = paths.join(folder.path, name)
    local kind = not paths.is_litter(name) and store.kind(path)
    if kind == "folder" and (folder.module or path ~= "mods") then
      self:add({ mount = folder.mount, module = folder.module, path = path }, found)
    elseif kind == "file" and found then
      found(path)
    end
  end
end

---Starts afresh on the search path. The system keeps the changes that have not been read.
function Watcher:follow_search_path()
  self.modules, self.folders = assets.modules, {}
  self:add({ mount = assets.engine, path = "" })
  for _, module in ipairs(assets.modules) do
    self:add({ mount = module.mount, module = module, path = "" })
  end
end

---@param changes Change[]?
---@param change Change
---@return Change[]
local function with(changes, change)
  changes = changes or {}
  for _, other in ipairs(changes) do
    if other.path == change.path and other.module == change.module then
      return changes
    end
  end
  changes[#changes + 1] = change
  return changes
end

---@param changes Change[]?
---@param folder Watched
---@param name string
---@param whole boolean
---@return Change[]?
function Watcher:note(changes, folder, name, whole)
  local change = { path = paths.join(folder.path, name), module = folder.module }
  -- A lone sheet is mounted as NAME.sheet, whatever its own name ends in.
  local as_sheet = change.path:gsub("%.[^./]*$", "") .. ".sheet"
  if
    folder.mount.store.disk(as_sheet)
    and select(2, paths.split(folder.mount.store.shown(as_sheet))) == name
  then
    change.path = as_sheet
  end
  local place = name ~= "" and not paths.is_litter(name) and folder.mount.store.disk(change.path)
  if not place then
    return changes
  end
  local kind, size = files.kind(place)
  if not kind then
    local due = system.clock() + SECONDS_UNTIL_GONE
    table.insert(self.missing, { change = change, place = place, due = due })
  elseif kind == "folder" then
    self:add({ mount = folder.mount, module = folder.module, path = change.path }, function(path)
      changes = with(changes, { path = path, module = folder.module })
    end)
  elseif whole and size > 0 then
    changes = with(changes, change)
  end
  return changes
end

---The changes since the last call, or nil. A file that is empty or still being written has not
---changed yet. Makes no garbage when nothing happened.
---@return Change[]?
function Watcher:poll()
  if self.modules ~= assets.modules then
    self:follow_search_path()
  end
  local changes
  while self.notifier do
    local watch, name, whole = self.notifier:next()
    if not watch then
      break
    elseif watch < 0 then -- too much changed to be told, which calls for a fresh start
      changes = with(changes, { path = "mod.lua", module = self.modules[1] })
    end
    for _, folder in ipairs(self.folders[watch] or {}) do
      changes = self:note(changes, folder, name, whole)
    end
  end
  while self.missing[1] and self.missing[1].due <= system.clock() do
    local gone = table.remove(self.missing, 1)
    if not files.kind(gone.place) then
      changes = with(changes, gone.change)
    end
  end
  return changes
end

function Watcher:close()
  if self.notifier then
    self.notifier:close()
  end
  self.notifier = nil
end

---Starts watching the search path, and follows it when it is replaced.
---@return Watcher
function watcher.new()
  local notifier, why = notify.new()
  if not notifier then
    warn(why)
  end
  local self = setmetatable({ notifier = notifier, folders = {}, missing = {} }, Watcher)
  self:follow_search_path()
  return self
end

return watcher
