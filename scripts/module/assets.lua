-- The search path: the engine's own tree, then each module in load order. The last to have a file
-- wins.
local boot = require("boot")
local folder = require("module.folder")
local paths = require("module.paths")

local assets = {}

---The folders of the engine's tree.
assets.ENGINE_PARTS = { "scripts", "levels", "textures", "sounds", "ui", "mods" }

---@type Mount
assets.engine = boot.standalone and require("module.archive").mount(boot.root)
  or folder.mount_parts(boot.root, assets.ENGINE_PARTS)

---The modules now mounted, in load order.
---@type Module[]
assets.modules = {}

local mounts = { assets.engine }

---Replaces the search path.
---@param modules Module[]
function assets.mount(modules)
  assets.modules, mounts = modules, { assets.engine }
  for _, module in ipairs(modules) do
    mounts[#mounts + 1] = module.mount
  end
end

---@param path string
---@return Mount? owner
---@return integer? rank
local function owner_of(path)
  for index = #mounts, 1, -1 do
    if mounts[index]:exists(path) then
      return mounts[index], index
    end
  end
end

---@param path string Such as "textures/stone.png", in any letter case.
---@return boolean
function assets.exists(path)
  return owner_of(path) ~= nil
end

---Where on the search path the copy that wins is: higher is later.
---@param path string
---@return integer?
function assets.rank(path)
  return (select(2, owner_of(path)))
end

---@param path string
---@return string? bytes
---@return string shown_or_why The file's name for messages, or "NAME: cause".
function assets.read(path)
  local owner = owner_of(path)
  if owner then
    return owner:read(path)
  end
  return nil, path .. (paths.clean(path) and ": no such file" or ": leads out of the module")
end

---The files in a folder, sorted, as paths from that folder, each once.
---@param path string
---@param deep? boolean Whether to go into the folders in it.
---@return string[]
function assets.list(path, deep)
  local names, seen = {}, {}
  for index = #mounts, 1, -1 do
    for _, name in ipairs(mounts[index]:list(path, deep)) do
      local folded = paths.fold(name)
      if not seen[folded] then
        names[#names + 1], seen[folded] = name, true
      end
    end
  end
  table.sort(names)
  return names
end

return assets
