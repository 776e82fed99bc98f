local lu = require("luaunit")
local problem_lists = require("text.problems")
local sheets = require("level.sheet")
local support = require("support")

local LEVEL = table.concat({
  'music "data/music/one.bor',
  "WALL\t100 200 -20 0 60 80 40 64 1 # slanted",
  "wall 300 200 0 0",
  "wall 400 200 50 50 0 0 40 64",
  "@script",
  "wall 0 0 0 0 9 9 9 9",
  "@end_script",
  "hole 500 220 0 0 40 40 40",
  "wall 700 220 20 0 20 40 30 10000",
}, "\r\n")

local function import(text)
  local folder = support.folder({ ["Stage 1.txt"] = text })
  return support.colonnade({ "import", "Stage 1.txt", "-o", "out" }, { folder = folder }), folder
end

TestOpenbor = {}

function TestOpenbor.test_walls_and_holes_keep_their_places()
  local result, folder = import(LEVEL)
  lu.assertEquals(result.status, 0)
  lu.assertEquals(
    result.err,
    "Stage 1.txt:3:1: warning: this wall is skipped: it has no depth\n"
      .. "Stage 1.txt:4:1: warning: this wall is skipped: its left side is beyond its right\n"
  )
  lu.assertStrContains(result.out, "1  'music' lines")
  local text = support.read(folder .. "/out/levels/stage_1.sheet")
  local _, slanted, triangle, pit = table.unpack(sheets.read(text, "", problem_lists.new()).entries)
  lu.assertEquals(
    { slanted.rings[1].x, slanted.rings[1].z },
    { { 80, 160, 180, 100 }, { 160, 160, 200, 200 } }
  )
  lu.assertEquals({ slanted.bottom, slanted.top, #triangle.rings[1].x }, { 0, 64, 3 })
  lu.assertEquals({ pit.kind, pit.bottom, pit.top }, { "carve", -250, 0 })
end

function TestOpenbor.test_the_player_starts_on_the_ground_and_falls_into_a_hole()
  local _, folder = import(LEVEL)
  support.write(folder, { input = "0 teleport 520 0 200" })
  lu.assertEquals(support.colonnade({ "check", folder .. "/out" }).err, "")
  for expected, extra in pairs({ [0] = {}, [-250] = { "--input", "input" } }) do
    local words = { "run", "out", "--ticks", "120", table.unpack(extra) }
    local state = require("dkjson").decode(support.colonnade(words, { folder = folder }).out)
    lu.assertAlmostEquals(state.player.y, expected, 0.01)
  end
end

function TestOpenbor.test_a_basemap_is_a_ramp_along_x()
  local _, folder = import(
    "basemap 0 100 200 50 10 90\nbasemap 300 100 100 50 20 -60\nbasemap 500 100 100 50 30 30"
  )
  require("session").open({ target = folder .. "/out", fatal = true })
  for x, height in pairs({ [50] = 30, [250] = 0, [310] = 12, [375] = -40, [550] = 30 }) do
    lu.assertAlmostEquals(require("game").cast(x, 500, 75, 0, -1, 0, 999).y, height, 1e-9)
  end
end

function TestOpenbor.test_nothing_is_overwritten_or_half_made()
  local _, folder = import(LEVEL)
  support.write(folder, { ["out/mod.lua"] = "edited" })
  local again = support.colonnade({ "import", "Stage 1.txt", "-o", "out" }, { folder = folder })
  lu.assertEquals({ again.status, support.read(folder .. "/out/mod.lua") }, { 1, "edited" })
  for text, expected in pairs({
    ["wall 0 0 0 0 1,5 9 9 9"] = ":1:14: error: ",
    hello = "no OpenBOR wall",
  }) do
    local result, place = import(text)
    lu.assertStrContains(result.err, expected)
    lu.assertEquals({ result.status, (require("host.files").kind(place .. "/out")) }, { 1 })
  end
end

support.run()
