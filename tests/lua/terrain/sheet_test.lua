-- Reading, checking and reloading terrain.
local game = require("game")
local hills = require("support.hills")
local lu = require("luaunit")
local sessions = require("session")
local support = require("support")
local system = require("host.system")
local texture = require("host.texture")

local function level(sample)
  return hills.png(2, 2, function()
    return sample
  end)
end

local SHEET = "terrain\n  box 0 0 512 512\n  y 0 65535\n  heightmap hills\n"

TestSheet = {}

function TestSheet.test_all_sixteen_bits_count_and_eight_span_the_same_range()
  local grey = texture.new(2, 2, ("\3\3\3\255"):rep(4)):png()
  for png, height in pairs({ [level(40001)] = 40001, [grey] = 3 * 257 }) do
    local folder = support.folder({ ["a.sheet"] = SHEET, ["textures/Hills.PNG"] = png })
    sessions.open({ target = folder .. "/a.sheet", fatal = true })
    local player = game.player()
    lu.assertEquals({ game.ground(9, 9), player.x, player.y }, { height, 256, height })
  end
end

function TestSheet.test_check_names_each_fault()
  local good = level(0)
  for _, case in ipairs({
    { SHEET, good, "" },
    { SHEET:gsub("hills", "hils"), good, ":4:13: error: there is no 'hils.png'.*'hills'" },
    { SHEET, good:sub(1, 45), ":4:13: error: cannot use .*hills.png: it is damaged" },
    { SHEET, texture.new(1, 9):png(), ":4:13: error: .*1 by 9 pixels; a side may be 2 to 4097" },
    { SHEET, texture.new(4098, 2):png(), ":4:13: error: .*4098 by 2 pixels" },
    { SHEET:gsub("  heightmap.*", ""), good, ":1:1: error: .*add `heightmap FILE`" },
    { SHEET:gsub("box 0 0 512", "circle 0 0"), good, ":1:1: error: terrain needs a `box`" },
    { SHEET .. SHEET, good, ":5:1: error: a level has one terrain, and this one's is on line 1" },
    { SHEET .. "ground sand paint 0xFF0000", good, "line 5 needs a `paintmap FILE`" },
    { SHEET .. "ground sand slope 40 20", good, ":5:1: error: a range must give its lesser" },
    { SHEET .. "ground snad", good, ":5:8: error: .*'sand'" },
    { "block\nbox 0 0 9 9\ny 0 9\nramp east 10", good, ":4:1: error: LOW must lie between" },
    { "block\nbox 0 0 9 9\ny 0 9\nramp up", good, ":4:6: error: TOWARD must be north" },
  }) do
    local text, png, expected = table.unpack(case)
    local folder = support.folder({ ["a.sheet"] = text, ["hills.png"] = png })
    local result = support.colonnade({ "check", folder .. "/a.sheet" })
    lu.assertStrMatches(result.err, expected == "" and "" or ".*" .. expected .. ".*")
    lu.assertEquals(result.status, expected == "" and 0 or 1)
  end
end

function TestSheet.test_a_ramp_turns_and_rises_with_its_prefab()
  local text =
    "prefab r\nblock\nbox 0 -50 100 100\ny 0 40\nramp east 20\nend\nplace r 0 100 0 turn 90"
  sessions.open({ target = support.folder({ ["a.sheet"] = text }) .. "/a.sheet", fatal = true })
  lu.assertAlmostEquals(game.cast(40, 500, 75, 0, -1, 0, 999).y, 135, 1e-9)
end

function TestSheet.test_a_saved_heightmap_changes_the_running_game_unless_it_is_damaged()
  for target, home in pairs({ [""] = "levels/", ["/a.sheet"] = "" }) do
    local folder = support.folder({
      [home == "" and "notes.txt" or "mod.lua"] = 'return { name = "a" }',
      [home .. "a.sheet"] = SHEET,
      [home .. "hills.png"] = level(10),
    })
    local session = sessions.open({ target = folder .. target, quiet = true })
    local function save(bytes)
      support.write(folder, { [home .. "hills.png"] = bytes })
      local deadline = system.clock() + 5
      while not session:poll_reload() do
        assert(system.clock() < deadline, "the save was not seen")
        system.sleep(0.002)
      end
      session:tick()
      return { game.player().y, #session.errors }
    end
    session:poll_reload()
    lu.assertEquals(save(level(5000)), { 5000, 0 })
    lu.assertEquals(save("rubbish"), { 5000, 1 })
    lu.assertEquals(save(level(6000)), { 6000, 0 })
  end
end

support.run()
