local assets = require("module.assets")
local boot = require("boot")
local failure = require("module.failure")
local files = require("host.files")
local folders = require("module.folder")
local json = require("dkjson")
local manifest = require("module.manifest")
local paths = require("module.paths")
local system = require("host.system")

local TEMPLATE = "scripts/template"

local MANIFEST = [[
return {
  name = %q,
  version = "0.1.0",
  engine = %q, -- the oldest Colonnade that it runs on
  level = "yard", -- levels/yard.sheet
  requires = {}, -- other modules, by name
}
]]

local NEXT_STEPS = [[
Made the module %s in %s. Next:
  colonnade play %s    # then edit its levels/yard.sheet or scripts/main.lua while it runs
  colonnade test %s
  colonnade pack %s -o game.zip]]

---Points lua-language-server, and so most editors, at the engine's annotations.
---@return string
local function editor_settings()
  local keys = { "runtime.version", "runtime.path", "runtime.builtin", "workspace.library" }
  local settings = {
    [keys[1]] = "Lua 5.4",
    [keys[2]] = { "?.lua", "?/init.lua" },
    [keys[3]] = { io = "disable", os = "disable", debug = "disable" },
    [keys[4]] = { boot.root .. "/scripts" },
  }
  return json.encode(settings, { indent = true, keyorder = keys }) .. "\n"
end

---@param folder string
local function check_vacant(folder)
  local kind = files.kind(folder)
  local taken = kind and kind ~= "folder"
  for _, name in ipairs(files.list(folder) or {}) do
    taken = taken or name == ".luarc.json" or not paths.is_litter(name)
  end
  if taken then
    failure.at(folder, "it exists and is not an empty folder; nothing was written")
  end
end

---@type Command
return {
  summary = "Makes a small playable module to start from.",

  describe = function(parser)
    parser:argument("folder", "A new or empty folder; its name is the module's."):argname("DIR")
  end,

  run = function(args)
    local folder = args.folder:gsub("(.)/+$", "%1")
    local _, name = paths.split(files.real_path(folder) or folder)
    if not manifest.is_name(name) then
      failure.usage(("'%s' cannot be a module's name: %s"):format(name, manifest.NAME_RULE))
    end
    check_vacant(folder)
    local names = { ".luarc.json", table.unpack(assets.engine:list(TEMPLATE, true)) }
    local contents = { [".luarc.json"] = editor_settings() }
    for index = 2, #names do
      contents[names[index]] = failure.check(assets.engine:read(TEMPLATE .. "/" .. names[index]))
    end
    names[#names + 1], contents["mod.lua"] = "mod.lua", MANIFEST:format(name, system.version)
    folders.fill(folder, names, contents)
    local word = paths.typed(folder)
    print(NEXT_STEPS:format(name, folder, word, word, word))
  end,
}
