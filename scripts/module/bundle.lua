-- Writes modules into a zip: one alone, or with its dependencies and the engine behind a copy of
-- this executable.
local archive = require("module.archive")
local assets = require("module.assets")
local boot = require("boot")
local failure = require("module.failure")
local files = require("host.files")
local manifest = require("module.manifest")
local mount = require("module.mount")
local paths = require("module.paths")
local zip = require("host.zip")

local bundle = {}

---The notices of the engine and of the libraries and fonts inside it.
---@return string
function bundle.licences()
  local notices = {}
  for _, name in ipairs(files.embedded_names()) do
    local owner = name:match("^licences/(.*)%.txt$")
    notices[#notices + 1] = owner and ("==== %s ====\n\n%s"):format(owner, files.embedded(name))
  end
  return table.concat(notices, "\n")
end

---Whether a file on disk is a zip or an executable, as `pack` writes them.
---@param path string
---@return boolean
function bundle.is_package(path)
  local start = files.kind(path) == "file" and archive.signature(path)
  return start == archive.SIGNATURE or start == "\127ELF"
end

---Adds the files of a mount's folder, but for litter and earlier packs left at a module's root.
---@param add fun(name: string, bytes: string)
---@param source Mount
---@param folder string
---@param prefix string
local function add_files(add, source, folder, prefix)
  local spellings = {}
  for _, name in ipairs(source:list(folder, true)) do
    local path = paths.join(folder, name)
    local at_root = not path:find("/") and source:disk(path)
    if not (at_root and bundle.is_package(at_root)) then
      local twin = spellings[paths.fold(path)]
      if twin then
        failure.at(source:shown(path), ("differs from %s only in letter case"):format(twin))
      end
      spellings[paths.fold(path)] = path
      add(prefix .. path, failure.check(source:read(path)))
    end
  end
end

---Opens the packed copy of a module. Its messages name the original files, which are the ones to
---mend.
---@param packed Mount
---@param original Module
---@return Module
local function reopen(packed, original)
  local store = setmetatable({}, { __index = packed.store })
  function store.shown(path)
    return original.mount:shown((path:sub(#packed.root + 1):gsub("^/", "")))
  end
  return manifest.read(mount.new(store, packed.root))
end

---@param path string
---@param start string What comes before the zip; if anything does, the file is executable.
---@param fill fun(add: fun(name: string, bytes: string))
---@return Mount written
local function write(path, start, fill)
  failure.check(files.write(path, start, start ~= ""))
  local writer = failure.check(zip.append(path))
  local why = path .. ": cannot finish writing; is the disk full?"
  fill(function(name, bytes)
    failure.check(writer:add(name, bytes), why)
  end)
  failure.check(writer:close(), why)
  return archive.mount(path)
end

---Writes the target module as a zip.
---@param path string
---@param found Target
---@return Module[] modules The target's modules, with the packed copy in the original's place.
function bundle.write_zip(path, found)
  local packed = write(path, "", function(add)
    add_files(add, found.module.mount, "", "")
  end)
  local modules = {}
  for index, module in ipairs(found.modules) do
    modules[index] = module == found.module and reopen(packed, module) or module
  end
  return modules
end

---Writes an executable that plays the target. The zip at its end is an engine tree whose bundled
---modules are the target and what it requires.
---@param path string
---@param found Target
---@return Module[] modules The packed copies.
function bundle.write_standalone(path, found)
  local packed = write(path, failure.check(files.read(boot.executable)), function(add)
    add("standalone.txt", found.module.name)
    add("licences.txt", bundle.licences())
    for _, part in ipairs(assets.ENGINE_PARTS) do
      if part ~= "mods" then
        add_files(add, assets.engine, part, "")
      end
    end
    for _, module in ipairs(found.modules) do
      add_files(add, module.mount, "", "mods/" .. module.name .. "/")
    end
  end)
  local modules = {}
  for index, module in ipairs(found.modules) do
    modules[index] = reopen(assert(packed:inside("mods/" .. module.name)), module)
  end
  return modules
end

return bundle
