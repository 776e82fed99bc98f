-- A tree of files whose names match in any letter case. Folders (module.folder) and zips
-- (module.archive) differ only in their Store.
local paths = require("module.paths")

local mount = {}

local DEEPEST_FOLDER = 32

---Files by their exact paths; "" is the root.
---@class Store
---@field kind fun(path: string): string? "file" or "folder".
---@field names fun(folder: string): string[]
---@field read fun(path: string): string?, string? The bytes, or nil and the cause.
---@field shown fun(path: string): string The name to print in messages.
---@field disk? fun(path: string): string? Where it is on disk, unless it is in a zip.

---@class Mount
---@field store Store
---@field root string The folder of the store that is mounted.
local Mount = {}
Mount.__index = Mount

---@param store Store
---@param root? string
---@return Mount
function mount.new(store, root)
  return setmetatable({ store = store, root = root or "" }, Mount)
end

---@param store Store
---@param folder string
---@param name string
---@return string? path
local function find_child(store, folder, name)
  local exact = paths.join(folder, name)
  if store.kind(exact) then
    return exact
  end
  local folded, best = paths.fold(name), nil
  for _, other in ipairs(store.names(folder)) do
    if paths.fold(other) == folded and (not best or other < best) then
      best = other
    end
  end
  return best and paths.join(folder, best)
end

---@param path string
---@return string? stored The path as the store spells it.
---@return string? kind
function Mount:find(path)
  local clean = paths.clean(path)
  if not clean or ("/" .. clean):find("/.", 1, true) then
    return nil
  end
  local found = paths.join(self.root, clean) ---@type string?
  local kind = self.store.kind(found or "")
  if kind then
    return found, kind
  end
  found = self.root
  for name in clean:gmatch("[^/]+") do
    found = found and find_child(self.store, found, name)
  end
  return found, found and self.store.kind(found)
end

---@param path string
---@return boolean
function Mount:exists(path)
  return select(2, self:find(path)) == "file"
end

---The name to print for a path.
---@param path string
---@return string
function Mount:shown(path)
  return self.store.shown(self:find(path) or paths.join(self.root, path))
end

---@param path string
---@return string? bytes
---@return string shown_or_why The file's name for messages, or "NAME: cause".
function Mount:read(path)
  local stored, kind = self:find(path)
  if not stored or kind ~= "file" then
    return nil, self:shown(path) .. ": no such file"
  end
  local shown = self.store.shown(stored)
  local bytes, why = self.store.read(stored)
  return bytes, bytes and shown or shown .. ": " .. why
end

---The files in a folder, sorted, as paths from that folder. Litter is left out.
---@param folder string
---@param deep? boolean Whether to go into the folders in it.
---@return string[]
function Mount:list(folder, deep)
  local store, found, top = self.store, {}, self:find(folder)
  local function visit(below, depth)
    for _, name in ipairs(store.names(paths.join(top or "", below))) do
      local path = paths.join(below, name)
      local kind = not paths.is_litter(name) and store.kind(paths.join(top or "", path))
      if kind == "file" then
        found[#found + 1] = path
      elseif kind == "folder" and deep and depth < DEEPEST_FOLDER then
        visit(path, depth + 1)
      end
    end
  end
  if top then
    visit("", 0)
  end
  table.sort(found)
  return found
end

---A folder of this mount, as a mount of its own.
---@param folder string
---@return Mount?
function Mount:inside(folder)
  local stored, kind = self:find(folder)
  return kind == "folder" and mount.new(self.store, stored) or nil
end

---Where a path is on disk, unless it is in a zip.
---@param path string
---@return string?
function Mount:disk(path)
  return self.store.disk and self.store.disk(self:find(path) or paths.join(self.root, path))
end

return mount
