-- Holds the source to the layering that docs/architecture.md states.
local lu = require("luaunit")
local support = require("support")

-- Lowest first. A script may require those of its own layer and of the layers before it.
local LAYERS = {
  "boot host maths",
  "text",
  "module",
  "level",
  "import sound view",
  "camera game navigation",
  "ui",
  "hud",
  "combat workbench",
  "session",
  "play",
  "commands",
}

-- These two start what lies above them: the command line, and the engine after it is reloaded.
local STARTS = { boot = "commands", ["session.reload"] = "session" }

local function sources(folder, pattern)
  local found = support.execute({ "find", folder, "-name", pattern }, { folder = support.root })
  local texts = {}
  for path in found.out:gmatch("[^\n]+") do
    texts[path] = support.read(support.root .. "/" .. path)
  end
  lu.assertNotNil(next(texts))
  return texts
end

local imports = {}
for path, text in pairs(sources("scripts", "*.lua")) do
  local name = path:match("^scripts/(.*)%.lua$"):gsub("/init$", ""):gsub("/", ".")
  if not name:find("^template%.") then
    imports[name] = {}
    for other in text:gsub("%-%-[^\n]*", ""):gmatch('require%("([%w_.]+)"%)') do
      imports[name][other] = other ~= STARTS[name] or nil
    end
  end
end

local function layer_of(name)
  for index, parts in ipairs(LAYERS) do
    if parts:find("%f[%w]" .. name:match("^[^.]*") .. "%f[%W]") then
      return index
    end
  end
  error(name .. " is in no layer")
end

TestLayers = {}

function TestLayers.test_imports_run_one_way()
  local upward = {}
  for name, others in pairs(imports) do
    for other in pairs(others) do
      if imports[other] and layer_of(other) > layer_of(name) then
        upward[#upward + 1] = name .. " requires " .. other
      end
    end
  end
  lu.assertEquals(upward, {})
end

function TestLayers.test_the_simulation_knows_nothing_of_the_view()
  for name, others in pairs(imports) do
    for other in pairs(layer_of(name) == layer_of("game") and others or {}) do
      lu.assertNotEquals(other:match("^[^.]*"), "view", name)
    end
  end
end

function TestLayers.test_no_script_comes_round_to_itself()
  local open, done = {}, {}
  local function visit(name, way)
    lu.assertNil(open[name], way)
    if imports[name] and not done[name] then
      open[name] = true
      for other in pairs(imports[name]) do
        visit(other, way .. " > " .. other)
      end
      open[name], done[name] = nil, true
    end
  end
  for name in pairs(imports) do
    visit(name, name)
  end
end

function TestLayers.test_each_library_is_seen_from_one_folder_of_the_host()
  local homes = {
    SDL = "platform",
    lua = "script",
    lauxlib = "script",
    stb_truetype = "render",
    unzip = "files",
  }
  local strays = {}
  for path, text in pairs(sources("host", "*.[ch]")) do
    for header, home in pairs(homes) do
      if text:find("#include <" .. header) and path:match("^host/([^/]*)") ~= home then
        strays[#strays + 1] = path
      end
    end
  end
  lu.assertEquals(strays, {})
end

support.run()
