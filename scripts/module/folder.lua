-- Mounts of real folders.
local failure = require("module.failure")
local files = require("host.files")
local mount = require("module.mount")
local paths = require("module.paths")

local folder = {}

local LARGEST_REMEMBERED = 1 << 20

-- Some editors empty a file a moment before they write it. Until they do, its last text stands in.
---@type table<string, string>
local last_text = {}

---@param real string
---@return string? bytes
---@return string? why
local function read_whole(real)
  local bytes, why = files.read(real)
  if not bytes then
    return nil, why and why:sub(#real + 3)
  elseif bytes == "" then
    return last_text[real] or bytes
  end
  last_text[real] = #bytes <= LARGEST_REMEMBERED and utf8.len(bytes) and bytes or nil
  return bytes
end

---@param place string|nil
---@return string|nil
local function on_disk(place)
  return place == "" and "." or place
end

---@param locate fun(path: string): string? Where a path is on disk, if it may be reached at all.
---@param fence? string A real path that links may not lead out of.
---@return Store
local function new_store(locate, fence)
  local store = {}

  ---@param path string
  ---@return boolean
  local function escapes(path)
    local real = fence and files.real_path(on_disk(locate(path)) or "")
    return real ~= nil and (real .. "/"):sub(1, #fence + 1) ~= fence .. "/"
  end

  function store.disk(path)
    return on_disk(locate(path))
  end

  function store.shown(path)
    return store.disk(path) or path
  end

  function store.kind(path)
    local place = store.disk(path)
    return place and (files.kind(place))
  end

  function store.names(path)
    local place = store.disk(path)
    return place and not escapes(path) and files.list(place) or {}
  end

  function store.read(path)
    if escapes(path) then
      return nil, "a link leads out of the module; copy the file in"
    end
    return read_whole(store.shown(path))
  end

  return store
end

---A module's folder. Links may not lead out of it.
---@param root string
---@return Mount
function folder.mount(root)
  return mount.new(new_store(function(path)
    return paths.join(root, path)
  end, files.real_path(on_disk(root) or "")))
end

---Only the named folders of `root`.
---@param root string
---@param parts string[]
---@return Mount
function folder.mount_parts(root, parts)
  local allowed = { [""] = true }
  for _, part in ipairs(parts) do
    allowed[part] = true
  end
  return mount.new(new_store(function(path)
    return allowed[path:match("^[^/]*")] and paths.join(root, path) or nil
  end))
end

---A lone sheet as levels/NAME.sheet, with the textures/ and meshes/ beside it. Sheets there can be
---asked for by name, but are not listed.
---@param file string
---@param name string
---@return Mount
function folder.mount_sheet(file, name)
  local home, listed = paths.split(file), name .. ".sheet"
  local store = new_store(function(path)
    if path == "levels/" .. listed then
      return file
    elseif path == "" or path == "levels" then
      return home
    end
    local inner = path:match("^levels/([^/]+%.sheet)$")
      or path:match("^levels/([^/]+%.[Pp][Nn][Gg])$")
    local top = paths.fold(path:match("^[^/]*"))
    if inner or top == "textures" or top == "meshes" then
      return paths.join(home, inner or path)
    end
  end)
  local names = store.names
  function store.names(path)
    if path ~= "levels" then
      return names(path)
    end
    local found = { listed } -- and the images beside it, which terrain may be made from
    for _, other in ipairs(names(path)) do
      found[#found + 1] = other:lower():find("%.png$") and other or nil
    end
    return found
  end
  return mount.new(store)
end

---Fills a new or empty folder. If a file cannot be written, it takes back the others and raises a
---Failure, so that the same command can be tried again.
---@param root string
---@param names string[] paths inside it, in the order to write them
---@param contents table<string, string>
function folder.fill(root, names, contents)
  local existed = files.kind(root)
  for count, name in ipairs(names) do
    local written, why = files.write(root .. "/" .. name, contents[name])
    if not written then
      for index = count, 1, -1 do
        local path = names[index]
        while path ~= "" do
          os.remove(root .. "/" .. path) -- a folder goes only if it is empty
          path = paths.split(path)
        end
      end
      if not existed then
        os.remove(root)
      end
      failure.check(written, why)
    end
  end
end

return folder
