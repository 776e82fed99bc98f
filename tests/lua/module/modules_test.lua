local assets = require("module.assets")
local harness = require("harness")
local lu = require("luaunit")
local support = require("support")
local system = require("host.system")
local target = require("module.target")

local function manifest(name, rest)
  return ("return {\n  name = %q,\n  %s\n}"):format(name, rest or "")
end

local function order_of(word, mods)
  local names = {}
  for index, module in ipairs(target.open(word, mods).modules) do
    names[index] = module.name
  end
  return table.concat(names, " ")
end

TestOrder = {}

function TestOrder.test_dependencies_come_first_and_once()
  local home = support.folder({
    ["game/mod.lua"] = manifest("game", 'requires = { "right", "left" }'),
    ["left/mod.lua"] = manifest("left", 'requires = { "core" }'),
    ["Right/mod.lua"] = manifest("right", 'requires = { "CORE >= 1.9" }'),
    ["core-1.10/mod.lua"] = manifest("core", 'version = "1.10"'),
    ["extra/mod.lua"] = manifest("extra", 'requires = { "game" }'),
  })
  lu.assertEquals(order_of(home .. "/game/"), "core right left game")
  lu.assertEquals(
    order_of(home .. "/game", { "extra", home .. "/left" }),
    "core right left game extra"
  )
end

function TestOrder.test_faults_name_the_line_that_asked()
  local home = support.folder({
    ["a/mod.lua"] = manifest("a", 'requires = { "b" }'),
    ["b/mod.lua"] = manifest("b", 'requires = { "a" }'),
    ["c/mod.lua"] = manifest("c", 'requires = { "ghost" }'),
    ["d/mod.lua"] = manifest("d", 'requires = { "e >= 2" }'),
    ["e/mod.lua"] = manifest("e", 'version = "1.5"'),
    ["twin/mod.lua"] = manifest("e"),
  })
  harness.fails({ "b/mod.lua:3:", "circle: a > b > a" }, target.open, home .. "/a")
  harness.fails({ "c/mod.lua:3:17: error", "'ghost'" }, target.open, home .. "/c")
  harness.fails({ "d/mod.lua:3:", "2 or newer", "1.5" }, target.open, home .. "/d")
  harness.fails({ "also named 'e'" }, target.open, home .. "/e", { home .. "/twin" })
end

TestManifest = {}

function TestManifest.test_a_newer_engine_is_named_beside_this_one()
  local folder = harness.module({ ["mod.lua"] = manifest("demo", 'engine = "99.1"') })
  harness.fails({ "mod.lua:3:3: error", "99.1", system.version }, target.open, folder)
end

function TestManifest.test_slips()
  for text, expected in pairs({
    [""] = "must return a table",
    ["return {}"] = "needs a name",
    ['return { name = "a" '] = "mod.lua:1:1: error: '}' expected",
    ['return { name = "../a" }'] = "no leading dot",
    [manifest("a", "version = 1.0")] = "`version` must be text",
    [manifest("a", 'requires = "b"')] = "must be a list",
    [manifest("a", 'require = { "b" }')] = "did you mean `requires`?",
    ['return { name = os.getenv("HOME") }'] = "global 'os'",
  }) do
    local folder = support.folder({ ["mod.lua"] = text })
    harness.fails({ expected }, target.open, folder)
  end
end

function TestManifest.test_the_first_level_is_the_default()
  local folder = harness.module({ ["levels/b.sheet"] = "", ["levels/A.Sheet"] = "" })
  lu.assertEquals(target.open(folder).level, "A")
  lu.assertNil(target.open(harness.module()).level)
end

TestAssets = {}

function TestAssets.test_later_modules_win_in_any_letter_case()
  local base = harness.module({ ["ui/Tür.txt"] = "base", ["ui/deep/only.txt"] = "only" })
  local mod = support.folder({ ["mod.lua"] = manifest("mod"), ["UI/TÜR.TXT"] = "mod" })
  target.open(base, { mod })
  lu.assertEquals({ assets.read("ui/tu\u{308}r.txt") }, { "mod", mod .. "/UI/TÜR.TXT" })
  lu.assertEquals(harness.read("ui\\deep/../DEEP/only.txt"), "only")
  lu.assertEquals(assets.list("ui/deep"), { "only.txt" })
  lu.assertTrue(assets.rank("ui/tür.txt") > assets.rank("ui/deep/only.txt"))
end

function TestAssets.test_a_lone_sheet_shows_nothing_else_of_its_folder()
  local home = support.folder({ ["a.txt"] = "sheet", ["textures/x.png"] = "x", ["diary.md"] = "" })
  lu.assertEquals(target.open(home .. "/a.txt").level, "a")
  lu.assertEquals({ assets.read("levels/a.sheet") }, { "sheet", home .. "/a.txt" })
  lu.assertEquals(harness.read("textures/X.png"), "x")
  lu.assertFalse(assets.exists("diary.md") or assets.exists("levels/diary.md"))
end

function TestAssets.test_a_sheet_in_a_module_brings_the_module()
  local folder = harness.module({ ["levels/one/a.sheet"] = "", ["textures/x.png"] = "x" })
  local found = target.open(folder .. "/levels/one/a.sheet")
  lu.assertEquals({ found.level, found.module.name }, { "one/a", "demo" })
  lu.assertEquals(harness.read("textures/x.png"), "x")
end

TestRequire = {}

function TestRequire.test_each_module_has_its_own_scripts_and_globals()
  local home = support.folder({
    ["core/mod.lua"] = manifest("core"),
    ["core/scripts/util.lua"] = 'runs = (runs or 0) + 1 return { "core", runs }',
    ["core/scripts/main.lua"] = 'require("util")',
    ["game/mod.lua"] = manifest("game", 'requires = { "core" }'),
    ["game/scripts/util.lua"] = 'return "game"',
    ["game/scripts/ai/Walk.lua"] = "return false",
    ["game/scripts/main.lua"] = 'got = { require"util", require"core:UTIL", require"ai.walk" }',
  })
  local globals = harness.run(home .. "/game")
  lu.assertEquals(globals.got, { "game", { "core", 1 }, false })
  lu.assertNil(globals.runs)
  harness.fails({ 'add "other" to `requires`' }, globals.require, "other:util")
end

function TestRequire.test_errors_give_the_whole_path_the_line_and_its_text()
  local name = "100%s_" .. ("long"):rep(20)
  local folder = harness.module({
    ["scripts/main.lua"] = ("\nrequire(%q)"):format(name),
    ["scripts/" .. name .. ".lua"] = "\u{FEFF}local a\r\n\r\n  a.b = 1\r\n",
  })
  local file = folder .. "/scripts/" .. name .. ".lua"
  local why = harness.fails({ file .. ":3:3: error: attempt", "main.lua:2:" }, harness.run, folder)
  lu.assertEquals(why.source, "  a.b = 1")
end

function TestRequire.test_missing_and_circular_scripts()
  harness.fails({ "main.lua:2:", "scripts/gone.lua" }, harness.script, '\nrequire("gone")')
  harness.fails({ "main.lua:1:", "circle" }, harness.script, 'require("main")')
end

support.run()
