-- new, test and pack, as a modder types them.
local files = require("host.files")
local json = require("dkjson")
local lu = require("luaunit")
local support = require("support")
local zip = require("host.zip")

TestCommands = {}

function TestCommands:expect(status, ...)
  local result = support.colonnade({ ... }, { folder = self.home })
  lu.assertEquals(result.status, status, result.err)
  return result
end

function TestCommands:setUp()
  self.home = support.folder()
  self:expect(0, "new", "my game")
  self.module = self.home .. "/my game"
end

function TestCommands:test_usage()
  lu.assertStrContains(self:expect(0, "--help").out, "pack")
  lu.assertStrContains(self:expect(2, "pack", "my game").err, "missing option '-o'")
  lu.assertStrContains(self:expect(2, "run", "my game", "--tick", "1").err, "--ticks")
  lu.assertStrContains(self:expect(1, "test", "nowhere").err, "nowhere: error: no such")
  lu.assertStrContains(self:expect(2, "pakc", "my game").err, "did you mean 'pack'?")
end

function TestCommands:test_a_new_module_is_sound_and_is_never_overwritten()
  lu.assertEquals(self:expect(0, "check", "my game").err, "")
  lu.assertStrContains(self:expect(0, "test", "my game").out, "1 passed, 0 failed")
  local settings = json.decode(support.read(self.module .. "/.luarc.json"))
  lu.assertEquals(files.kind(settings["workspace.library"][1] .. "/game/init.lua"), "file")
  support.write(self.module, { ["mod.lua"] = "mine" })
  self:expect(1, "new", "my game")
  lu.assertEquals(support.read(self.module .. "/mod.lua"), "mine")
end

function TestCommands:test_each_test_has_a_fresh_game_and_failures_have_a_place()
  support.write(self.module, {
    ["tests/more.lua"] = [[
      local game, saves, test = require("game"), require("files"), require("test")
      test.case("first", function()
        test.tick(5) saves.save("x", "") test.equal({ { 1 } }, { { 2 } })
      end)
      test.case("second", function() test.equal({ game.ticks(), saves.saved() }, { 0, {} }) end)
    ]],
    ["tests/plain.lua"] = "assert(io)",
    ["tests/table.lua"] = "return { fails = function() error('no') end }",
  })
  local result = self:expect(1, "test", "my game")
  lu.assertStrContains(result.out, "ok    tests/more.lua: second")
  lu.assertStrContains(result.out, "2 passed, 3 failed")
  lu.assertStrContains(result.err, "tests/more.lua:3:9: error: expected 2 at [1][1], but got 1")
end

function TestCommands:test_a_pack_is_reproducible_and_plays_like_its_folder()
  self:expect(0, "pack", "my game", "-o", "first.zip")
  support.write(self.module, {
    ["mod.lua"] = support.read(self.module .. "/mod.lua"),
    [".git/config"] = "x",
    ["scripts/main.lua~"] = "x",
    ["levels/#yard.sheet#"] = "x",
  })
  for _ = 1, 2 do
    self:expect(0, "pack", "my game", "-o", "my game/game.zip")
    lu.assertTrue(
      support.read(self.module .. "/game.zip") == support.read(self.home .. "/first.zip")
    )
  end
  lu.assertEquals(select(2, zip.open(self.home .. "/first.zip")), {
    "levels/yard.sheet",
    "mod.lua",
    "scripts/main.lua",
    "tests/sparks_test.lua",
    "ui/Screens.SC2Layout",
  })
  local from_zip = self:expect(0, "run", "first.zip", "--ticks", "9").out
  lu.assertEquals(from_zip, self:expect(0, "run", "my game", "--ticks", "9").out)
end

function TestCommands:test_a_faulty_pack_leaves_the_old_one()
  self:expect(0, "pack", "my game", "-o", "game.zip")
  local before = support.read(self.home .. "/game.zip")
  -- It runs from the folder, but the pack leaves the backup out.
  support.write(self.module, {
    ["data.bak"] = "x",
    ["scripts/main.lua"] = '\nassert(require("files").read("data.bak"))',
  })
  local result = self:expect(1, "pack", "my game", "-o", "game.zip")
  lu.assertStrContains(result.err, "my game/scripts/main.lua:2:")
  lu.assertTrue(support.read(self.home .. "/game.zip") == before)
  lu.assertItemsEquals(files.list(self.home), { "game.zip", "my game" })
  self:expect(2, "pack", "my game", "-o", "my game/mod.lua")
end

function TestCommands:test_a_standalone_game_carries_all_it_needs()
  support.write(self.home, {
    ["addon/mod.lua"] = 'return { name = "addon", requires = { "my game" } }',
    ["addon/scripts/main.lua"] = 'print("addon here")',
  })
  local expected = self:expect(0, "run", "addon", "--ticks", "9").out
  local elsewhere = support.folder()
  self:expect(0, "pack", "addon", "--standalone", "-o", elsewhere .. "/game")
  assert(os.rename(self.home, self.home .. ".moved"))
  local function game(...)
    local result = support.execute({ "./game", ... }, { folder = elsewhere })
    lu.assertEquals(result.status, 0, result.err)
    return result.out
  end
  lu.assertEquals(game("run", "--ticks", "9"), expected)
  game("shot", "--hud", "--size", "64x48", "-o", "shot.png")
  game("check")
  lu.assertStrContains(game("--licences"), "Permission is hereby granted")
end

support.run()
