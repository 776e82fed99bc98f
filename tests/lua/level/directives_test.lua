local assets = require("module.assets")
local build = require("level.build")
local keywords = require("level.keywords")
local lu = require("luaunit")
local problem_lists = require("text.problems")
local sheets = require("level.sheet")
local support = require("support")
local targets = require("module.target")
local textures = require("host.texture")

local function read(text)
  local problems = problem_lists.new()
  return sheets.read(text, "a.sheet", problems), problems:text()
end

local function clean(text)
  local sheet, problems = read(text)
  lu.assertEquals(problems, "")
  return sheet
end

local function each(list, field)
  local values = {}
  for index, item in ipairs(list) do
    values[index] = item[field] or false
  end
  return values
end

local CUBE = "\nbox 0 0 8 8\ny 0 8\n"

TestArithmetic = {}

function TestArithmetic.test_values()
  for text, value in pairs({
    ["2+3*4"] = 14,
    ["(2 + 3) * 4"] = 20,
    ["-W/2"] = -32,
    ["10-4-3"] = 3,
    ["-2^2"] = -4,
    ["2^3^2"] = 512,
    ["2^-1"] = 0.5,
    ["-7%4"] = 1,
    ["1e2+w"] = 164,
    ["sin(30)+cos(180)"] = -0.5,
    ["max(1, min(w, 5))"] = 5,
    ["round(2.5)+floor(-0.5)+ceil(0.1)"] = 3,
    ["(w >= 64 and not w == 3)"] = 1,
    ["w!=64"] = 0,
  }) do
    local sheet = clean(("let w = 64\nlet v %s\nstart v (%s) 0"):format(text, text))
    lu.assertEquals({ sheet.start.x, sheet.start.y }, { value, value }, text)
  end
end

function TestArithmetic.test_it_needs_no_directive()
  lu.assertEquals(clean("block\npoints 0 0 8*8 0 0 (60 + 4)\ny 0 2^3").entries[1].south, 64)
end

function TestArithmetic.test_names_and_materials_keep_their_text()
  local text = "name A (b  c) {d} 1+1\nblock wall (old) 2*3" .. CUBE .. "faces a-b/c"
  local sheet = clean(text)
  lu.assertEquals({ sheet.name, sheet.entries[1].name }, { "A (b c) {d} 1+1", "wall (old) 2*3" })
  sheet =
    clean("let stone 5\nlet door wood\nblock door" .. CUBE .. 'faces stone\ntop door\nnorth "door"')
  local given = sheet.entries[1].materials
  lu.assertEquals(
    { sheet.entries[1].name, given.faces.name, given.top.name, given.north.name },
    { "door", "stone", "wood", "door" }
  )
end

function TestArithmetic.test_colours_and_properties()
  local sheet =
    clean("let c 0x000080\nlet n 3\nblock b{n+1}" .. CUBE .. 'tint c\nset n n*2 "n" x{n}')
  local entry = sheet.entries[1]
  lu.assertEquals({ entry.name, entry.tint, entry.properties.n }, { "b4", 0x80, { 6, "n", "x3" } })
end

TestPlacing = {}

local ROOM = [[
prefab room
  block floor
    points -90 -60  100 -80  70 90  -80 60
    arc 2 35
    hole 40 20  60 20  50 40
    y -8 0
    faces 0x404040
  block
    box -70 -50 60 30
    arc north 50
    y 0 50
    north 0xFF0000
    east 0x00FF00
    south 0x0000FF
    west 0xFFFF00
    edge east 0xFF00FF y 10 20
  carve
    wall -60 -20 0 -5 20 25 12 30
    north 0x00FFFF
  pane
    points 10 -40  60 -20
    arc 1 40
    y 0 60
    front 0x804000
    back 0x008040
  pane
    box 20 0 12 9
    arc south 45
    y 0 20
    front 0x400080
  view eye 5 30 70 -10
  view behind 80 40 -70 230
end
]]

local function shoot(text, view)
  local folder = support.folder({ ["a.sheet"] = text })
  local words = { "shot", "a.sheet", "-o", "a.png", "--size", "96x64", "--unlit", "--view", view }
  local result = support.colonnade(words, { folder = folder })
  lu.assertEquals(result.err, "")
  return textures.decode(support.read(folder .. "/a.png"))
end

local function differing(a, b, mirrored)
  local count = 0
  for y = 0, 63 do
    for x = 0, 95 do
      count = count + (a:pixel(x, y) ~= b:pixel(mirrored and 95 - x or x, y) and 1 or 0)
    end
  end
  return count
end

function TestPlacing.test_a_prefab_looks_the_same_wherever_it_stands()
  for _, view in ipairs({ "r.eye", "r.behind" }) do
    local home = shoot(ROOM .. "place room named r", view)
    for _, where in ipairs({ "turn 117", "turn 45 mirror x", "mirror z" }) do
      local away = shoot(ROOM .. "place room 500 -70 33 " .. where .. " named r", view)
      lu.assertTrue(differing(home, away, where:find("mirror")) < 8, view .. " " .. where)
    end
  end
end

function TestPlacing.test_an_offset_takes_the_picture_along_unmirrored()
  local sign =
    "prefab sign\nblock\nbox -30 -9 60 8\ny 0 40\nfaces door\noffset 3 5\nview eye 0 20 40\nend\n"
  local home = shoot(sign .. "place sign named s", "s.eye")
  for _, where in ipairs({ "turn 33", "turn 200 mirror x" }) do
    lu.assertTrue(
      differing(home, shoot(sign .. "place sign 77 13 -5 " .. where .. " named s", "s.eye")) < 60,
      where
    )
  end
end

function TestPlacing.test_nested_placings_agree_with_moving_each_point_by_hand()
  math.randomseed(7)
  for _ = 1, 40 do
    local x, z, text = 13, -29, "spawn thing 13 0 -29"
    for _ = 1, 3 do
      local dx, dz, turn, axis =
        math.random(-99, 99), math.random(-99, 99), math.random(360), math.random(3)
      local mirror = ({ "mirror x", "mirror z", "" })[axis]
      text = ("group %d 1 %d turn %d %s\n%s\nend"):format(dx, dz, turn, mirror, text)
      x, z = axis == 1 and -x or x, axis == 2 and -z or z
      local bearing, distance = math.atan(x, -z) + math.rad(turn), math.sqrt(x * x + z * z)
      x, z = dx + distance * math.sin(bearing), dz - distance * math.cos(bearing)
    end
    local spawn = clean(text).spawns[1]
    lu.assertAlmostEquals({ spawn.x, spawn.y, spawn.z }, { x, 3, z }, 1e-6)
  end
end

function TestPlacing.test_doors_spawns_triggers_lamps_and_added_keywords_follow()
  local undo = keywords.define({
    name = "jet",
    on = { "block" },
    arguments = "X Y Z DX DZ SIZE TARGET:name [BEARING]",
    help = "",
    read = function(entry, _, ...)
      entry.properties.jet = { ... }
    end,
  })
  local sheet, problems = read("prefab p\nblock door" .. CUBE .. [[
move 10 5 0
link pair
jet 1 2 3 1 0 9 door
block]] .. CUBE .. [[
move 0 1 0
link /all
trigger mat]] .. CUBE .. [[
set opens {self}.door
spawn guard 10 0 0 30 named bob
lamp 0 5 -10 100
end
place p 100 20 0 turn 90 mirror x named east
place p
place p]])
  undo()
  lu.assertEquals(problems, "")
  local door, trigger, spawn, lamp =
    sheet.entries[1], sheet.others.trigger[1], sheet.spawns[1], sheet.lamps[1]
  lu.assertEquals(door.moves.path, { { x = 0, y = 5, z = -10 } })
  lu.assertEquals(door.properties.jet, { 97, 22, -1, 0, -1, 9, "east.door", 90 })
  lu.assertEquals({ door.moves.link, sheet.entries[2].moves.link }, { "east.pair", "all" })
  lu.assertEquals(
    { trigger.west, trigger.north, trigger.top, trigger.properties.opens },
    { 92, -8, 28, "east.door" }
  )
  lu.assertEquals({ spawn.x, spawn.y, spawn.z, spawn.yaw }, { 100, 20, -10, 60 })
  lu.assertEquals({ lamp.x, lamp.y, lamp.z }, { 110, 25, 0 })
  lu.assertEquals(each(sheet.spawns, "name"), { "east.bob", "p1.bob", "p2.bob" })
end

function TestPlacing.test_parameters_have_defaults_and_do_not_leak()
  local sheet = clean([[
let h 1
prefab p a b=a*2 kind=imp
  spawn kind a b h
end
prefab q h
  place p a=h
end
place q h=5
place p a=h+1 b=(3 * 3) kind=ogre]])
  lu.assertEquals(each(sheet.spawns, "type"), { "imp", "ogre" })
  lu.assertEquals(
    { each(sheet.spawns, "x"), each(sheet.spawns, "y"), each(sheet.spawns, "z") },
    { { 5, 2 }, { 10, 9 }, { 1, 1 } }
  )
end

TestRepetition = {}

function TestRepetition.test_a_spiral_stair_rises_round_its_post()
  local level = build(
    clean("repeat 4 step 0 10 0 turn 90 around 100 0\nblock s{i}\nbox 100 -50 50 50\ny 0 10\nend")
  )
  for i, point in ipairs({ { 125, -25 }, { 125, 25 }, { 75, 25 }, { 75, -25 } }) do
    local span = level:cell_at(point[1], point[2]).stack.spans[1]
    lu.assertEquals({ span.top, span.top_entry.name }, { 10 * i, "s" .. i - 1 })
  end
end

function TestRepetition.test_lines_repeat_inside_an_entry()
  local sheet =
    clean("block\nbox 0 0 99 20\nrepeat 3 step 30 0 0\nhole\ncircle 15 10 5\nend\ny 0 8")
  lu.assertEquals(#sheet.entries[1].rings, 4)
  lu.assertEquals(sheet.entries[1].rings[4].x[1], 75)
end

function TestRepetition.test_for_if_and_recursion()
  local sheet = clean(
    "prefab p n\nif n > 0\nspawn a n 0 0\nplace p n=n-1\nend\nend\n"
      .. "for k in 2 (0 + 1)\nplace p n=k\nend"
  )
  lu.assertEquals(each(sheet.spawns, "x"), { 2, 1, 1 })
end

TestStyles = {}

function TestStyles.test_own_lines_beat_styles_which_beat_defaults()
  local sheet = clean([[
style dim level=0.5
  light level
  top grass
end
default light 2
block]] .. CUBE .. "block" .. CUBE .. "light 3\nuse dim\nblock" .. CUBE .. [[
use dim level=0.25
group
  default use dim
  pane]] .. CUBE .. "end\nspawn a 0 0 0\nblock" .. CUBE)
  lu.assertEquals(each(sheet.entries, "light"), { 2, 3, 0.25, 0.5, 2 })
  lu.assertEquals(sheet.entries[4].materials, {})
end

TestErrors = {}

function TestErrors.test_each_names_its_place_and_cause()
  for text, message in pairs({
    ["let width 8\nstart widht 0 0"] = "a.sheet:2:7: error: X must be a number, not 'widht': no "
      .. "constant is called 'widht'; did you mean 'width'?",
    ["let a stone\nstart a+1 0 0"] = "'a' is the word 'stone'",
    ["let a 0\nstart 1/a 0 0"] = "divide by zero",
    ["start 1 + 2 0"] = "put arithmetic that has blanks in parentheses",
    ["start 2*(1 0 0"] = "a ')' is missing",
    ["start 1000*1001 0 0"] = "must lie within ±1,000,000",
    ["group 999999 0 0\nstart 9 0 0\nend"] = "X is placed beyond ±1,000,000",
    ["repeat 2\nspawn a 0 0 0"] = "a.sheet:1:1: error: this `repeat` is never ended",
    ["end"] = "a.sheet:1:1: error: this `end` has no",
    ["prefab hut\nend\nplace hat"] = "did you mean 'hut'?",
    ["prefab p size\nend\nplace p"] = "a.sheet:3:8: error: 'p' (defined at a.sheet:1) needs "
      .. "`size=VALUE`",
    ["prefab p size\nend\nplace p szie=1"] = "has no parameter 'szie'; did you mean 'size'?",
    ["prefab p\nend\nplace p 1 2"] = "give all of X Y Z",
    ["style s\nblock\nend\ndefault use s"] = "`block` cannot be in a style",
    ["use s"] = "`use` belongs in an entry",
    ["prefab p h\nblock\nbox 0 0 1 1\ny 0 h\nend\nplace p h=-1"] = "a.sheet:4:5: error: the top "
      .. "(-1) must be above the bottom (0) (placed at a.sheet:6)",
    ["prefab p\nblock\ny 0 1\nend\nplace p"] = "`circle` or `wall` (placed at a.sheet:5)",
    ["prefab p\nplace p\nplace p\nend\nplace p"] = "nested more than 64 deep",
    ["repeat 1000000\nspawn a 0 0 0\nend"] = "a.sheet:1:1: error: the sheet expands to more than "
      .. "1,000,000 words",
    ["let a x\nlet a {a}" .. ("{a}"):rep(1001)] = "grows past 1,000 characters",
  }) do
    lu.assertStrContains(select(2, read(text)), message)
  end
end

function TestErrors.test_nested_runaways_stop_early_but_a_heavy_first_pass_is_no_runaway()
  local text = "repeat 999\nrepeat 999\nspawn a 0 0 0\nend\nend"
  lu.assertStrContains(select(2, read(text)), "a.sheet:1:1: error: the sheet expands")
  text = "repeat 999\nif i == 0\nrepeat 999\nspawn a 0 0 0\nend\nend\nend"
  lu.assertEquals(#clean(text).spawns, 999)
end

function TestErrors.test_a_repeated_error_is_told_once_and_spoils_every_copy()
  local sheet, problems = read("repeat 2000\nblock" .. CUBE .. "arc 9 10\nend\nspawn a 0 0 0")
  lu.assertEquals(problems, "a.sheet:5:5: error: there is no edge 9; this block has 4")
  lu.assertEquals({ #sheet.entries, #sheet.spawns }, { 0, 1 })
end

TestInclude = {}

function TestInclude.test_parts_are_checked_where_they_are_used()
  local folder = support.folder({
    ["mod.lua"] = 'return { name = "m", level = "town" }',
    ["levels/town.sheet"] = "let size 64\ninclude Parts/Hut\nplace hut",
    ["levels/parts/hut.sheet"] = "include wall.sheet\nprefab hut\nblock\nbox 0 0 size size\ny -8 "
      .. "0\nfaces wall\nend",
    ["levels/parts/wall.sheet"] = "let wall stnoe\nlet half size/2",
  })
  local result = support.colonnade({ "check", "." }, { folder = folder })
  lu.assertStrMatches(
    result.err,
    "[^\n]*hut.sheet:6:7: error: unknown material 'stnoe'[^\n]*%(placed at [^\n]*town.sheet:3%)\n"
  )
  lu.assertEquals(result.out, "1 level checked: 1 error, 0 warnings\n")
end

function TestInclude.test_cycles_and_missing_files_are_refused()
  targets.open_folder(
    support.folder({ ["levels/b.sheet"] = "include c", ["levels/c.sheet"] = "include b" })
  )
  local cycle, missing = select(2, read("include b")), select(2, read("include ../../x"))
  assets.mount({})
  lu.assertStrContains(cycle, "c.sheet:1:1: error: 'b.sheet' includes itself (included at ")
  lu.assertStrContains(missing, "a.sheet:1:9: error: cannot include ")
end

support.run()
