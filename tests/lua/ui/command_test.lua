-- Layouts through the command line: `layout`, `check`, `run --debug-layout` and `shot --hud`.
local fixture = require("fixture")
local json = require("dkjson")
local lu = require("luaunit")
local support = require("support")
local texture = require("host.texture")

local PANEL = [[<Frame type="Image" name="Panel"><Color val="255,0,0"/>
  <Anchor side="Left" pos="Mid" offset="-100"/><Width val="200"/><Height val="#Tall"/></Frame>]]
local TALL = '<Constant name="Tall" val="100"/>'
local ROOM = "start 0 0 0 0\nblock\nbox -99 -99 198 198\ny -8 0\nfaces 0x0000ff"

local function game(layouts, script)
  return support.folder(fixture.files(layouts, {
    ["mod.lua"] = 'return { name = "screens", level = "room" }',
    ["levels/room.sheet"] = ROOM,
    ["scripts/main.lua"] = script,
  }))
end

local function pixel(path, x, y)
  return (texture.decode(support.read(path)):pixel(x, y))
end

function test_layout_follows_includes_and_finds_templates_beside_the_file()
  local folder = support.folder({
    ["Main.SC2Layout"] = [[<Desc><Include path="UI\Layout\sizes.sc2layout"/>
      <Frame name="Hud"><Anchor relative="$parent"/>
      <Frame name='A"' template="Parts/Panel"/></Frame></Desc>]],
    ["Parts.SC2Layout"] = "<Desc>" .. PANEL .. "</Desc>",
    ["Sizes.SC2Layout"] = '<Desc><Include path="Main.SC2Layout"/>' .. TALL .. "</Desc>",
    ["Unrelated.SC2Layout"] = "<",
  })
  local words = { "layout", "Main.SC2Layout", "--frame", "Hud", "--size", "1920x1080" }
  local result = support.colonnade(
    { "layout", "--json", table.unpack(words, 2) },
    { folder = folder }
  )
  lu.assertEquals({ result.status, result.err }, { 0, "" })
  lu.assertEquals(json.decode(result.out, 1, nil, nil), {
    Hud = { x = 0, y = 0, width = 1920, height = 1080, visible = true },
    ['Hud/A"'] = { x = 870, y = 0, width = 180, height = 90, visible = true },
  })
  support.colonnade({ "layout", "-o", "out.png", table.unpack(words, 2) }, { folder = folder })
  lu.assertEquals(pixel(folder .. "/out.png", 900, 40), 0xFF0000)
  result = support.colonnade({ "layout", "Main.SC2Layout", "--frame", "Hdu" }, { folder = folder })
  lu.assertEquals(result.status, 1)
  lu.assertStrContains(result.err, "did you mean 'Hud'?")
end

function test_check_reports_every_layouts_problems_in_one_pass()
  local result = support.colonnade({
    "check",
    game({
      Bad = "\n<Frame>",
      Main = [[<Frame name="Hud">
        <Frame name="A" template="Nothing"/>
        <Frame name="B"><Texture val="@UI/Nothing"/></Frame>
        <Frame name="C"><Anchor relative="$parent/Nothing"/></Frame>
        <Frame name="D"><Anchor side="Top" relative="$parent/D" pos="Max"/></Frame></Frame>]],
    }, '\nrequire("hud").show("Nothing")'),
  })
  lu.assertEquals(result.status, 1)
  for _, expected in ipairs({
    "Bad.SC2Layout:2:10: error: bad XML",
    "Main.SC2Layout:2:9: error: unknown template",
    "Main.SC2Layout:3:25: error: unknown key",
    "Main.SC2Layout:4:25: error: unknown relative frame",
    "Main.SC2Layout:5:25: error: anchor cycle",
    "main.lua:2:1: error: no layout has the frame 'Nothing'",
  }) do
    lu.assertStrContains(result.err, expected)
  end
end

function test_check_takes_a_lone_layout()
  local folder = support.folder({ ["A.SC2Layout"] = '<Desc><Frame name="A" template="A"/></Desc>' })
  local result = support.colonnade({ "check", "A.SC2Layout" }, { folder = folder })
  lu.assertEquals(result.status, 1)
  lu.assertStrMatches(result.err, "A.SC2Layout:1:7: error: template cycle.*")
end

function test_run_prints_a_send_for_a_stamp_and_none_for_a_stat()
  local folder = game(
    { Main = TALL .. PANEL },
    [[
    local game, hud = require("game"), require("hud")
    local count = game.state("count", { ticks = 0 })
    hud.show("Panel")
    hud.bind("Panel", "ticks")
    game.on("tick", function()
      count.ticks = count.ticks + 1
      hud.stat("ticks", count.ticks)
      hud.text("Panel", count.ticks >= 10 and "late" or nil)
    end)]]
  )
  local result = support.colonnade({ "run", folder, "--ticks", "30", "--debug-layout" })
  local send = "layout: sent layer Panel: %d+ bytes, 1 frames, 0 textured frames, 1 bindings\n"
  lu.assertStrMatches(result.out, send .. send .. "{[^\n]*\n", nil, nil, result.err)
end

function test_an_amendment_of_the_root_shows_with_no_script_and_only_with_hud()
  local folder =
    game({ Main = TALL .. '<Frame name="GameUI" file="GameUI">' .. PANEL .. "</Frame>" })
  local out = folder .. "/out.png"
  local result = support.colonnade({ "shot", folder, "-o", out, "--size", "160x120", "--hud" })
  lu.assertEquals({ result.err, pixel(out, 80, 5) }, { "", 0xFF0000 })
  support.colonnade({ "shot", folder, "-o", out, "--size", "160x120" })
  lu.assertNotEquals(pixel(out, 80, 5), 0xFF0000)
end

function test_the_lesson_add_on_is_clean()
  local result = support.colonnade({ "check", game({}), "--mod", "hud" })
  lu.assertEquals({ result.status, result.err }, { 0, "" })
end

support.run()
