local figures = require("view.figures")
local film = require("level.film")
local lu = require("luaunit")
local materials = require("view.materials")
local problem_lists = require("text.problems")
local support = require("support")
local target = require("module.target")
local texture = require("host.texture")

-- Four by eight texels of one colour, above `gap` clear rows.
local function png(colour, gap)
  gap = gap or 0
  local rows = (">I3B"):pack(colour, 255):rep(4 * (8 - gap)) .. ("\0"):rep(16 * gap)
  return texture.new(4, 8, rows):png()
end

local problems

local function mount(contents, mods)
  contents["mod.lua"] = 'return { name = "pool" }'
  local folder = support.folder(contents)
  target.open(folder, mods)
  materials.reset()
  problems = problem_lists.new()
  materials.report_to(problems)
  return folder
end

local function get(name, entry)
  return materials.get({ name = name, file = "a.sheet", line = 3, column = 9 }, entry)
end

local function shown(material, ticks, states, flags)
  materials.animate(ticks or 0, states, flags)
  return (material.texture:pixel(0, 0))
end

-- The frames shown at each tenth of a second, for frames that are the colours 1, 2, 3...
local function timeline(lines)
  mount({ ["textures/a.film"] = "anim a\n" .. lines:gsub("<(%d)>", "\nframe 0x00000%1\n") })
  local material, seen = get("A"), {}
  for step = 0, 9 do
    seen[#seen + 1] = shown(material, step * 6)
    lu.assertEquals(shown(material, step * 6 + 5), seen[#seen])
  end
  lu.assertEquals(problems:text(), "")
  return table.concat(seen)
end

TestTiming = {}

function TestTiming.test_loops_and_delays()
  lu.assertEquals(timeline("<1><2><3>"), "1233333333")
  lu.assertEquals(timeline("loop 0 <1><2>"), "1222222222")
  lu.assertEquals(timeline("loop 1 <1> delay 20 <2><3>"), "1223312233")
  lu.assertEquals(timeline("<1><2><3><4> LOOP 1 1"), "1234234234")
  lu.assertEquals(timeline("loop 1 1 3 <1><2><3><4>"), "1232323232")
  lu.assertEquals(timeline("loop 1 <1> delay infinite <2><3>"), "1222222222")
  lu.assertEquals(timeline("loop 1\ndelay 0 <1><2>"), "2222222222")
end

function TestTiming.test_states_follow_each_other()
  lu.assertEquals(timeline("<1><2> next b\nstate b\nloop 1 <3><4>"), "1234343434")
  lu.assertEquals(timeline("<1> next b\nstate b <2> next c\nstate c <3><4> next b"), "1234234234")
  lu.assertEquals(shown(get("a"), 6 * (3 * 10 ^ 9 + 1)), 2)
end

function TestTiming.test_scripts_and_conditions_choose_states()
  local text =
    "anim lamp\nstate off\nframe 0x000001\nstate on when power\nframe 0x000002\nframe 0x000003"
  mount({ ["textures/a.film"] = text })
  local any, hall = get("lamp"), get("lamp", { name = "Hall" })
  local states = { hall = { state = "on", since = 100 } }
  lu.assertEquals({ shown(any, 100, states), shown(hall, 100, states) }, { 1, 2 })
  lu.assertEquals(shown(hall, 106, states), 3)
  lu.assertEquals(
    { shown(any, 55, {}, { power = 50 }), shown(hall, 56, {}, { power = 50 }) },
    { 2, 3 }
  )
  lu.assertEquals(shown(hall, 56, { lamp = { state = "off", since = 0 } }, { power = 50 }), 1)
end

TestBillboards = {}

local function turntable(directions, count)
  local contents = { ["textures/imp/a.film"] = "anim imp\n" .. directions .. "\nframe v*.png" }
  for view = 0, count - 1 do
    contents["textures/imp/v" .. view .. ".png"] =
      png(view, view == 0 and 6 or view == 1 and 0 or 2)
  end
  mount(contents)
  return function(heading, bearing)
    local picture, _, _, flipped = figures.sprite("imp", nil, 0, heading, bearing)
    lu.assertEquals(problems:text(), "")
    return picture:pixel(0, 0) .. (flipped and " flipped" or "")
  end
end

function TestBillboards.test_the_view_follows_heading_and_bearing()
  local view = turntable("directions 8", 8)
  lu.assertEquals({ view(180, 0), view(270, 0), view(0, 0), view(90, 0) }, { "0", "2", "4", "6" })
  lu.assertEquals(
    { view(202, 0), view(203, 0), view(-720, 180), view(0, 90) },
    { "0", "1", "0", "2" }
  )
  view = turntable("directions 32", 17)
  lu.assertEquals({ view(270, 0), view(0, 0), view(90, 0) }, { "8", "16", "8 flipped" })
  lu.assertEquals(view(170, 0), "1 flipped")
end

function TestBillboards.test_the_anchor_is_the_median_bottom_row_or_the_offset()
  turntable("directions 8 mirrored", 5)
  lu.assertEquals({ select(2, figures.sprite("imp", nil, 0, 180, 0)) }, { 2, 6, false, 0, 1 })
  turntable("directions 8 mirrored\noffset 1 7\nglow\nscale 2", 5)
  lu.assertEquals({ select(2, figures.sprite("imp", nil, 0, 90, 0)) }, { 3, 7, true, 1, 2 })
end

TestPool = {}

function TestPool.test_what_is_missing_is_a_chequerboard_reported_once()
  mount({ ["textures/quartz.png"] = png(1), ["textures/100%s.png"] = "not an image" })
  lu.assertEquals({ shown(get("qaurtz")), shown(get("qaurtz")) }, { 0xFF00FF, 0xFF00FF })
  lu.assertEquals(
    problems:text(),
    "a.sheet:3:9: error: unknown material 'qaurtz'; did you mean 'quartz'?"
  )
  get("100%s")
  lu.assertStrMatches(problems.list[2].message, "cannot read the image .*/100%%s.png: .+")
end

function TestPool.test_an_animation_hides_an_image_unless_that_comes_from_a_later_module()
  local contents =
    { ["textures/a.film"] = "anim ooze\nframe 0x000001", ["textures/ooze.png"] = png(2) }
  mount(contents)
  lu.assertEquals(shown(get("ooze")), 1)
  mount(
    contents,
    { support.folder({ ["mod.lua"] = 'return { name = "b" }', ["textures/OOZE.PNG"] = png(3) }) }
  )
  lu.assertEquals(shown(get("ooze")), 3)
end

function TestPool.test_a_reload_is_all_or_nothing()
  local folder = mount({
    ["textures/a.film"] = "anim a\nframe one.png\nanim b\nframe 0x000009",
    ["textures/one.png"] = png(1),
  })
  local a, b = get("a"), get("b")
  local function save(name, bytes)
    local found = problem_lists.new()
    support.write(folder, { ["textures/" .. name] = bytes })
    return { materials.reload("textures/" .. name, found), found.errors, shown(a), shown(b) }
  end
  lu.assertEquals(save("one.png", png(2)), { true, 0, 2, 9 })
  lu.assertEquals(save("one.png", "half a file"), { false, 1, 2, 9 })
  lu.assertEquals(save("one.png", png(3)), { true, 0, 3, 9 })
  lu.assertEquals(
    save("a.film", "anim a\nframe two.png\nanim b\nframe 0x000008"),
    { false, 1, 3, 9 }
  )
  lu.assertEquals(save("one.png", png(4)), { true, 1, 4, 9 })
  lu.assertEquals(save("two.png", png(5)), { true, 0, 5, 8 })
end

TestFilm = {}

function TestFilm.test_faults_are_named()
  for text, expected in pairs({
    ["anim a"] = "1:1: error: this has no frames",
    ["frame x"] = "1:1: error: `frame` belongs under",
    ["anim a\nfrmae x"] = "2:1: error: unknown keyword 'frmae'; did you mean 'frame'?",
    ["anim a\ndelay -1"] = "2:7: error: CENTISECONDS must be a number from 0",
    ["anim a\nloop 1 0 2\nframe x"] = "2:1: error: a loop needs START below END",
    ["anim a\nframe x\nnext opne\nstate open\nframe y"] = "3:6: error: there is no state 'opne'",
    ["anim a\ndirections 8\nframe x"] = "3:7: error: a `*` for the view's number",
    ["anim a\nstate b if c"] = "2:9: error: a state's name may be followed by `when FLAG`",
    ["anim a\nframe x\nanim A\nframe y"] = "3:6: error: there is already an animation",
  }) do
    local found = problem_lists.new()
    film.read(text, "a.film", found)
    lu.assertStrContains(found:text(), expected)
    lu.assertEquals(found.errors, 1)
  end
end

function TestFilm.test_the_manuals_examples_have_no_problems()
  local found, count = problem_lists.new(), 0
  for example in support.read(support.root .. "/docs/filmation.md"):gmatch("```film\n(.-)```") do
    count = count + #film.read(example, "example", found)
  end
  lu.assertEquals({ found:text(), count }, { "", 4 })
end

support.run()
