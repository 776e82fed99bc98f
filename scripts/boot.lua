-- The first script to run, and the only one held in the executable. It finds the engine's tree,
-- points `require` at it, and runs a command (or, as colonnade-lua, one script).
local program, checkout, arguments = ...
local files = require("host.files")

---Where this program and the engine's tree are.
---@class boot
---@field executable string
---@field status? integer The exit status, for the host.
---@field root string The folder of scripts/, levels/, textures/ and mods/.
---@field standalone? string The module that a standalone game plays. Its `root` is the zip
---that ends its executable.
local boot = { executable = assert(files.real_path("/proc/self/exe")) }
package.loaded.boot = boot

---@return string
local function find_root()
  local folder = boot.executable:match("^(.*)/")
  for _, way in ipairs({ "../share/colonnade", checkout }) do
    local root = files.real_path(folder .. "/" .. way)
    if root and files.kind(root .. "/scripts/boot.lua") then
      return root
    end
  end
  io.stderr:write(program, ": cannot find the engine's scripts; run it where it was built\n")
  os.exit(1)
end

local archive, names = require("host.zip").open(boot.executable)
local places = {}

---@param path string
---@return string?
local function read_engine_file(path)
  if archive then
    return places[path] and assert(archive:read(places[path]))
  end
  return (files.read(boot.root .. "/" .. path))
end

if archive then
  for index = 1, #names do
    places[names[index]] = index
  end
  boot.root, boot.standalone = boot.executable, read_engine_file("standalone.txt")
else
  boot.root = find_root()
end

-- The bundled libraries probe for globals that other versions of Lua have.
local lenient_globals = setmetatable({}, {
  __pairs = function()
    return pairs(_G)
  end,
  __index = function(_, name)
    return rawget(_G, name)
  end,
})
lenient_globals._G = lenient_globals

---Compiles the engine script or bundled library that `require(name)` means.
---@param name string
---@return function|string loader_or_why
---@return string? path
local function search(name)
  local stem = "scripts/" .. name:gsub("%.", "/")
  for _, path in ipairs({ stem .. ".lua", stem .. "/init.lua" }) do
    local source = read_engine_file(path)
    if source then
      local chunk, why = load(source, "@" .. path, "t")
      return chunk or error(why, 0), path
    end
  end
  local library = files.embedded(name .. ".lua")
  return library and assert(load(library, "@" .. name .. ".lua", "t", lenient_globals))
    or ("no engine script '%s.lua'"):format(stem)
end

local preloaded, on_path = package.searchers[1], package.searchers[2]
package.searchers = { preloaded, search }

-- Building a level makes garbage fast and a frame makes none, so the collector can wait longer.
collectgarbage("incremental", 300)

local is_script = program == "colonnade-lua"
setmetatable(_G, {
  __index = function(_, name)
    error(("undeclared global '%s'"):format(name), 2)
  end,
  __newindex = function(globals, name, value)
    -- LuaUnit finds a test file's suites among the globals.
    if not (is_script and name:find("^[Tt]est")) then
      error(("assignment to undeclared global '%s'"):format(name), 2)
    end
    rawset(globals, name, value)
  end,
})

---Runs the script that the first argument names, with its folder and the tests' on the path.
---@return integer? status
local function run_script()
  local script = table.remove(arguments, 1)
  if not script then
    io.stderr:write("Usage: colonnade-lua FILE [ARGUMENT...]\n")
    return 2
  end
  local patterns = {}
  local home = script:match("^(.*)/") or "."
  for _, folder in ipairs({ home, boot.root .. "/tests/lua", boot.root }) do
    patterns[#patterns + 1] = ("%s/?.lua;%s/?/init.lua"):format(folder, folder)
  end
  package.path = table.concat(patterns, ";")
  table.insert(package.searchers, on_path)
  arguments[0] = script
  rawset(_G, "arg", arguments)
  return assert(loadfile(script))(table.unpack(arguments))
end

if is_script then
  boot.status = run_script()
else
  boot.status = require("commands").main(arguments)
end
return boot
