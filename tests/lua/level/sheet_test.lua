local keywords = require("level.keywords")
local lu = require("luaunit")
local problem_lists = require("text.problems")
local sheets = require("level.sheet")
local support = require("support")
local tokens = require("text.tokens")

local function read(text)
  local problems = problem_lists.new()
  return sheets.read(text, "a.sheet", problems), problems
end

local function clean(text)
  local sheet, problems = read(text)
  lu.assertEquals(problems:text(), "")
  return sheet
end

-- A copy without places, and with names in lower case.
local function meaning(value)
  if type(value) ~= "table" then
    return type(value) == "string" and value:lower() or value
  end
  local copy = {}
  for key, item in pairs(value) do
    if key ~= "line" and key ~= "column" then
      copy[key] = meaning(item)
    end
  end
  return copy
end

local YARD = [[
name  The Yard
sky   0x2030a0
start 5 0.5 1000 90
block ground
  box    0 0 512 512
  y      -16 0
  faces  stone
carve "the gate"
  points 300 100  400 100  400 200
  arc    2 90
  y      0 72
  edge   1 moss y 0 8 offset 1 2
spawn imp 1 2 3 named first
  set hungry true
]]

TestSpelling = {}

function TestSpelling.test_files_as_people_save_them_give_the_same_level()
  local expected = meaning(clean(YARD))
  for name, text in pairs({
    crlf = YARD:gsub("\n", "\r\n"),
    cr = YARD:gsub("\n", "\r"),
    mark = "\u{FEFF}" .. YARD,
    tabs = YARD:gsub("  +", "\t"),
    upper = YARD:upper(),
    unfinished = YARD:sub(1, -2),
    numbers = YARD:gsub("5 0.5 1000", "+5 .5 1e3"):gsub("box    0", "box -0.0"),
    comments = YARD:gsub("\n", '# a "remark\n\n'),
    pasted = YARD:gsub('"the gate"', "“the gate”"):gsub("%-16 ", "−16\u{A0}"),
  }) do
    lu.assertEquals(meaning(clean(text)), expected, name)
  end
end

function TestSpelling.test_accented_names_are_kept_and_columns_count_characters()
  lu.assertEquals(clean("name Tür à côté").name, "Tür à côté")
  local _, problems = read("view côté 0 0 x")
  lu.assertEquals(problems.list[1].column, 15)
end

function TestSpelling.test_quoted_text_stays_text()
  for _, text in ipairs({ 'a "b" # c', "x", '"', "”q”", "block", "12" }) do
    lu.assertEquals(clean("name " .. tokens.quote(text)).name, (text:gsub("”", '"')))
  end
  lu.assertEquals(clean("name " .. tokens.quote("a\nblock b")).name, "a block b")
end

TestFaults = {}

function TestFaults.test_each_fault_is_reported_once_with_its_place_and_cause()
  for _, case in ipairs({
    { "box 0 0 1,5 8", "3:9: error: WIDTH must be a number, not '1,5'; write decimals" },
    { "box 0 0 8", "3:10: error: DEPTH is missing; write `box X Z WIDTH DEPTH`" },
    { "box 0 0 8 8 9", "3:13: error: '9' is one word too many" },
    { "box nan 0 8 8", "3:5: error: X must be a number, not 'nan'" },
    { "box 0 1e300 8 8", "3:7: error: Z must lie within ±1,000,000" },
    { "box 0 0 -8 8", "3:9: error: WIDTH must be more than 0" },
    { "box 999999 0 8 8", "3:1: error: this shape reaches beyond ±1,000,000" },
    { "bxo 0 0 8 8", "3:1: error: unknown keyword 'bxo'; did you mean 'box'?" },
    {
      "points 0 0 8 8 8 0 0 8",
      "3:1: error: the footprint crosses itself: edges 1 and 3 cross at 4 4",
    },
    { "points 0 0 4 4 8 8 8 0 4 4 0 8", "3:1: error: the footprint crosses itself at" },
    { "points 0 0 8 0 8", "3:17: error: the last point has no Z" },
    { "points 0 0 4 4 8 8", "3:1: error: this shape has no area" },
    { "points 0 0 8 8 0 0", "3:1: error: a footprint needs at least three different points" },
    { "wall 0 0 9 0 1 5 4", "3:10: error: UL is right of UR" },
    { "faces x", "1:1: error: this block has no footprint" },
    { "box 0 0 8 8\nbox 0 0 9 9", "4:1: error: this block already has its shape from line 3" },
    { "box 0 0 8 8\narc 5 30", "4:5: error: there is no edge 5; this block has 4" },
    { "box 0 0 8 8\narc nroth 30", "4:5: error: EDGE must be a number from 1 or a compass name" },
    { "box 0 0 8 8\narc 1 180", "4:7: error: DEGREES must lie between -180 and 180" },
    { "box 0 0 8 8\narc 1 179.9999999", "3:1: error: an arc of this shape reaches beyond" },
    { "box 0 0 80 8\narc 1 -45", "3:1: error: the footprint crosses itself" },
    { "circle 0 0 8\narc 1 30", "4:5: error: a circle has no straight edge to bend" },
    { "points 0 0 8 0 0 8\nedge east x", "4:6: error: only a box or wall has edges with compass" },
    { "box 0 0 8 8\nhole 20 0 30 0 30 9", "4:1: error: at 20 0 this hole is outside the outline" },
    { "box 0 0 8 8\nhole", "4:1: error: this hole has no shape" },
    { "box 0 0 8 8\ntop 0xFFF", "4:5: error: MATERIAL must be a colour of six hex digits" },
    {
      "box 0 0 8 8\nedge 1 x ofset 1 2",
      "4:10: error: 'ofset' is one word too many; did you mean",
    },
    { "box 0 0 8 8\ny 5 5", "4:5: error: the top (5) must be above the bottom (5)" },
  }) do
    local sheet, problems = read("block\ny 0 1\n" .. case[1] .. "\ncarve\nbox 0 0 1 1\ny 0 1")
    lu.assertStrContains(problems:text(), "a.sheet:" .. case[2])
    lu.assertEquals({ problems.errors, #sheet.entries, sheet.entries[1].kind }, { 1, 1, "carve" })
  end
end

function TestFaults.test_faults_outside_entries()
  for text, expected in pairs({
    ["box 0 0 1 1"] = "1:1: error: `box` belongs under a `block`",
    ["blok\nbox 0 0 1 1\ny 0 1"] = "1:1: error: unknown keyword 'blok'; did you mean 'block'?",
    ['name "open'] = "1:6: error: this quote is never closed",
    ["\255\254n\0a\0"] = "1:1: error: this is not UTF-8 text",
    ["start 0 0 0\nstart 1 1 1"] = "2:1: warning: `start` was already given on line 1",
  }) do
    local _, problems = read(text)
    lu.assertStrContains(problems:text(), expected)
    lu.assertEquals(#problems.list, 1)
  end
end

function TestFaults.test_a_file_of_nonsense_is_given_up_on()
  local _, problems = read(("nonsense\n"):rep(50000))
  lu.assertEquals(problems.errors, 1001)
end

TestEntries = {}

function TestEntries.test_walls_are_openbor_trapezoids()
  local entry = clean("block\nwall 100 50 10 0 30 40 20 64").entries[1]
  lu.assertEquals(entry.rings[1].x, { 110, 130, 140, 100 })
  lu.assertEquals(entry.rings[1].z, { 30, 30, 50, 50 })
  lu.assertEquals({ entry.bottom, entry.top }, { 0, 64 })
end

function TestEntries.test_edges_keep_their_numbers_when_a_ring_is_turned_round()
  local rings = clean([[
    block
    points 0 0  0 9  0 9
    points 9 9  9 0  0 0
    hole 1 1  2 1  2 2
    y 0 1]]).entries[1].rings
  lu.assertEquals({ rings[1].x, rings[1].z }, { { 0, 9, 9, 0 }, { 0, 0, 9, 9 } })
  lu.assertEquals(rings[1].edge, { 5, 4, 3, 1 })
  lu.assertEquals({ rings[2].x, rings[2].edge }, { { 1, 2, 2 }, { 9, 8, 7 } })
end

function TestEntries.test_a_pane_is_a_line()
  local entry = clean("pane\npoints 9 0 0 0 0 5\ny 0 1").entries[1]
  lu.assertEquals(
    entry.rings[1],
    { x = { 9, 0, 0 }, z = { 0, 0, 5 }, edge = { 1, 2 }, curve = {}, open = true }
  )
  lu.assertFalse(entry.solid)
end

function TestEntries.test_properties_have_types()
  local text = 'spawn Imp 1 2 3\nset A 5\nset b "5"\nset c FALSE\nset d\nset e 1.5 x'
  local spawn = clean(text).spawns[1]
  lu.assertEquals(spawn.type, "imp")
  lu.assertEquals(spawn.properties, { a = 5, b = "5", c = false, d = true, e = { 1.5, "x" } })
end

function TestEntries.test_scripts_add_keywords_and_kinds_of_entry()
  local undo_kind = keywords.define_entry({ name = "pond", help = "Water" })
  local undo = keywords.define({
    name = "flow",
    on = { "pond" },
    arguments = "SPEED:size [towards BEARING]",
    read = function(entry, _, speed, bearing)
      entry.properties.flow = { speed, bearing }
    end,
  })
  local text = "pond\ncircle 0 0 9\ny 0 1\nFLOW 3 Towards 90"
  lu.assertEquals(clean(text).others.pond[1].properties.flow, { 3, 90 })
  undo()
  lu.assertStrContains(select(2, read(text)):text(), "unknown keyword 'FLOW'")
  undo_kind()
  lu.assertErrorMsgContains("engine's own", keywords.define, { name = "Box", read = print })
end

TestManual = {}

function TestManual.test_its_examples_have_no_problems()
  local count = 0
  for example in support.read(support.root .. "/docs/sheets.md"):gmatch("```sheet\n(.-)```") do
    clean(example)
    count = count + 1
  end
  lu.assertTrue(count > 0)
end

function TestManual.test_its_keyword_tables_are_current()
  local tool = support.root .. "/tools/keyword_reference.lua"
  local result = support.execute({ support.executable .. "-lua", tool, "--check" })
  lu.assertEquals({ result.status, result.err }, { 0, "" })
end

support.run()
