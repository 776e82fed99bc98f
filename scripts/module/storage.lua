-- What modules get from require("files"): the mounted files to read, and a save folder each.
local assets = require("module.assets")
local disk = require("host.files")
local folder = require("module.folder")
local paths = require("module.paths")

local MOST_FILES = 1000
local MOST_BYTES = 64 << 20
local LONGEST_NAME = 100

local storage = {}

local saves, is_scratch = paths.user_data("saves"), false

---Gives modules empty, temporary save folders, so that their tests neither read nor spoil a
---player's. Each call removes what was saved since the last.
function storage.use_scratch()
  if not is_scratch then
    saves, is_scratch = os.tmpname(), true
  end
  for _, module_name in ipairs(disk.list(saves) or {}) do
    local home = saves .. "/" .. module_name
    for _, name in ipairs(disk.list(home) or {}) do
      os.remove(home .. "/" .. name)
    end
    os.remove(home)
  end
  os.remove(saves)
end

---Where a saved game is kept: beside the module's own folder, and so out of its scripts' reach.
---@param module_name string
---@param name string
---@return string path
function storage.saved_game(module_name, name)
  return ("%s/%s.games/%s.save"):format(saves, paths.fold(module_name), paths.fold(name))
end

---@param module_name string
---@return files
function storage.new(module_name)
  local home = saves .. "/" .. paths.fold(module_name)

  ---@param name any
  ---@return string
  local function save_path(name)
    local plain = type(name) == "string" and #name <= LONGEST_NAME and name:find("^[^/\\:%c]+$")
    if not plain or paths.is_litter(name) then
      error(("'%s' cannot name a save: use a plain name such as 'scores.txt'"):format(name), 3)
    end
    return home .. "/" .. paths.fold(name)
  end

  ---Reads the files of the loaded modules and the engine, and keeps files between runs. A path
  ---such as "levels/yard.sheet" matches in any letter case, and the last module to have it wins.
  ---@class files
  local files = {}

  ---Reads a mounted file.
  ---@param path string
  ---@return string? bytes
  ---@return string? why
  function files.read(path)
    local bytes, why = assets.read(path)
    return bytes, not bytes and why or nil
  end

  ---Whether a mounted file exists.
  ---@param path string
  ---@return boolean
  function files.exists(path)
    return assets.exists(path)
  end

  ---The mounted files in a folder, sorted, as paths from that folder.
  ---@param path string
  ---@param deep? boolean Whether to go into the folders in it.
  ---@return string[]
  function files.list(path, deep)
    return assets.list(path, deep)
  end

  ---The names of the files in this module's save folder, sorted, in lower case.
  ---@return string[]
  function files.saved()
    return folder.mount(home):list("")
  end

  ---Writes a file in this module's save folder, all at once or not at all.
  ---@param name string A plain name, with no folder.
  ---@param bytes string
  ---@return true? done
  ---@return string? why
  function files.save(name, bytes)
    local path = save_path(name)
    if type(bytes) ~= "string" then
      error("files.save needs a string to write, not a " .. type(bytes), 2)
    end
    local count, total = 1, #bytes
    for _, other in ipairs(disk.list(home) or {}) do
      local kind, size = disk.kind(home .. "/" .. other)
      if kind and home .. "/" .. other ~= path then
        count, total = count + 1, total + size
      end
    end
    if count > MOST_FILES or total > MOST_BYTES then
      return nil,
        ("a save folder holds at most %d files and %d MB"):format(MOST_FILES, MOST_BYTES >> 20)
    end
    return disk.write(path, bytes)
  end

  ---Reads a file from this module's save folder.
  ---@param name string
  ---@return string? bytes
  ---@return string? why
  function files.load(name)
    return disk.read(save_path(name))
  end

  ---Removes a file from this module's save folder.
  ---@param name string
  ---@return boolean? done
  ---@return string? why
  function files.remove(name)
    local done, why = os.remove(save_path(name))
    return done, why
  end

  return files
end

return storage
