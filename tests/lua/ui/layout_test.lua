-- The layout dialect: anchors, templates, constants, and what is said about mistakes.
local fixture = require("fixture")
local lu = require("luaunit")

local function anchor(side, relative, pos, offset)
  local format = '<Anchor side="%s" relative="%s" pos="%s" offset="%s"/>'
  return format:format(side, relative, pos, offset or 0)
end

local function size(width, height)
  return ('<Width val="%s"/><Height val="%s"/>'):format(width, height)
end

local function frame(name, ...)
  local attributes = name:find("=") and name or ('name="%s"'):format(name)
  return ("<Frame %s>%s</Frame>"):format(attributes, table.concat({ ... }))
end

local FILL = '<Anchor relative="$parent"/>'

local function box(rectangle)
  return { rectangle.x, rectangle.y, rectangle.width, rectangle.height }
end

local function solve_clean(layouts, ...)
  local solved, problems = fixture.solve(layouts, "Hud", ...)
  lu.assertEquals(problems, "")
  return solved
end

local function inside(...)
  return { Main = frame("Hud", FILL, ...) }
end

function test_the_screen_keeps_1200_units_of_height_and_at_least_1600_of_width()
  local corner = anchor("Right", "$parent", "Max", -100) .. anchor("Bottom", "$parent", "Max")
  local layouts = inside(frame("A", corner, size(200, 100)))
  lu.assertEquals(box(solve_clean(layouts, 800, 600)["Hud/A"]), { 650, 550, 100, 50 })
  lu.assertEquals(box(solve_clean(layouts, 1920, 1080)["Hud/A"]), { 1650, 990, 180, 90 })
  lu.assertEquals(box(solve_clean(layouts, 2560, 1080)["Hud/A"]), { 2290, 990, 180, 90 })
  lu.assertEquals(box(solve_clean(layouts, 800, 1000)["Hud/A"]), { 650, 950, 100, 50 })
end

function test_anchor_forms()
  local solved = solve_clean(
    inside(
      frame("Inset", '<Anchor relative="$parent" offset="10"/>'),
      frame("Grown", '<Anchor relative="$parent/Inset" offset="-4"/>'),
      frame(
        "Mid",
        anchor("Left", "$parent", "Mid"),
        anchor("Right", "$parent", "Mid"),
        size(100, 5)
      ),
      frame("Share", anchor("Left", "$Parent", "75%"), anchor("Top", "$parent", ".25")),
      frame("Holder", '<Handle val="Spot"/>', anchor("Left", "$parent", "Min", 40), size(10, 10)),
      frame(
        'name="Outer" type="Panel"',
        anchor("Top", "$parent", "Min", 7),
        anchor("Bottom", "$this/Inner", "Max", 3),
        frame("Inner", size(1, 20), frame("Deep", anchor("Top", "$ancestor[@type=Panel]", "Max"))),
        frame("Held", anchor("Left", "$Spot", "Max"), anchor("Top", "$ancestor[@name=Hud]", "Max"))
      )
    )
  )
  lu.assertEquals(box(solved["Hud/Inset"]), { 10, 10, 1580, 1180 })
  lu.assertEquals(box(solved["Hud/Grown"]), { 6, 6, 1588, 1188 })
  lu.assertEquals(box(solved["Hud/Mid"]), { 750, 0, 100, 5 })
  lu.assertEquals(box(solved["Hud/Share"]), { 1200, 300, 0, 0 })
  lu.assertEquals(box(solved["Hud/Outer"]), { 0, 7, 0, 23 })
  lu.assertEquals(solved["Hud/Outer/Inner/Deep"].y, 30)
  lu.assertEquals(box(solved["Hud/Outer/Held"]), { 50, 1200, 0, 0 })
end

function test_a_sized_frame_that_also_hangs_on_its_contents_keeps_its_other_anchor()
  local anchors = anchor("Top", "$parent", "Min", 5) .. anchor("Bottom", "$this/End", "Max")
  local solved = solve_clean(inside(frame("List", anchors, size(9, 225), frame("End", size(1, 7)))))
  lu.assertEquals(box(solved["Hud/List"]), { 0, 5, 9, 225 })
  lu.assertEquals(box(solved["Hud/List/End"]), { 0, 5, 1, 7 })
end

function test_hidden_frames_hide_their_children_and_collapse_only_if_asked()
  local function row(name, after, ...)
    return frame(name, anchor("Top", "$parent/" .. after, "Max", 5), size(10, 30), ...)
  end
  local hidden = '<Visible val="False"/>'
  local solved = solve_clean(
    inside(
      frame("A", size(10, 30)),
      row("B", "A", hidden, frame("Child")),
      row("C", "B", hidden, '<CollapseLayout val="true"/>'),
      row("D", "C")
    )
  )
  lu.assertEquals({ solved["Hud/C"].y, solved["Hud/D"].y }, { 70, 75 })
  lu.assertEquals({ solved["Hud/B/Child"].visible, solved["Hud/D"].visible }, { false, true })
end

function test_templates_then_body_then_amendments_merge_children_by_name()
  local solved = solve_clean({
    Amend = frame('name="Hud/A/Icon" file="Main"', '<Height val="9"/>'),
    Main = frame(
      "Hud",
      FILL,
      frame(
        'name="A" template="Parts/Derived"',
        anchor("Right", "$this", "Max"),
        frame("Icon", size(3, 4)),
        frame("Icon/Dot", size(1, 2))
      ),
      frame('name="B" template="Parts/Base/Icon"'),
      frame('name="C" template="Base"')
    ),
    Parts = frame('name="Derived" template="Base"', anchor("Left", "$parent", "Min", 20))
      .. frame("Base", FILL, size(50, 1200), frame("Icon", size(7, 7), frame("Dot"))),
  })
  lu.assertEquals(box(solved["Hud/A"]), { 20, 0, 50, 1200 })
  lu.assertEquals(box(solved["Hud/A/Icon"]), { 20, 0, 3, 9 })
  lu.assertEquals(solved["Hud/A/Icon/Dot"].height, 2)
  lu.assertEquals({ solved["Hud/B"].width, solved["Hud/B/Dot"].width }, { 7, 0 })
  lu.assertEquals(solved["Hud/C/Icon"].height, 7)
end

function test_constants_chain_across_files_in_any_case_and_order()
  local layouts = inside(frame("A", size("#gap size?", "##Other")))
  layouts.Later = '<Constant name="Gap Size?" val="#other"/>'
    .. frame("Unused", '<Constant name="OTHER" val="12"/>')
  lu.assertEquals(box(solve_clean(layouts)["Hud/A"]), { 0, 0, 12, 12 })
end

function test_a_property_may_copy_another_frames()
  local solved = solve_clean(
    inside(
      frame("A", size("{$parent/@Width}", 1), '<Visible val="{$parent/B/@Visible}"/>'),
      frame("B", '<Visible val="{$parent/C/@Visible}"/>'),
      frame("C", '<Visible val="false"/>')
    )
  )
  lu.assertEquals({ solved["Hud/A"].width, solved["Hud/A"].visible }, { 1600, false })
end

function test_a_label_takes_its_texts_size_and_grows_down_as_it_wraps()
  local function label(name, text, ...)
    return frame(('name="%s" type="Label"'):format(name), '<Text val="', text, '"/>', ...)
  end
  local solved = solve_clean(
    inside(
      label("One", "très"),
      label("Two", "très&lt;n/&gt;très"),
      label("Wrapped", "très très très", '<Width val="70"/>'),
      label("Kept", "très très très", '<Width val="70"/><Options val="NoWrapping | Other"/>')
    )
  )
  local one = solved["Hud/One"]
  lu.assertTrue(one.width > 40 and one.width < 70 and one.height > 28)
  lu.assertEquals(box(solved["Hud/Two"]), { 0, 0, one.width, 2 * one.height })
  lu.assertEquals(solved["Hud/Wrapped"].height, 3 * one.height)
  lu.assertEquals(solved["Hud/Kept"].height, one.height)
end

function test_a_frame_that_cannot_be_placed_is_reported_and_left_out_with_what_hangs_on_it()
  local cases = {
    { frame("A", "\n", anchor("Left", "$parent/B", "Max")), "anchor cycle: A.left -> B.right" },
    { frame("A", "\n", anchor("Left", "$parent/Fine2", "Max")), "did you mean 'Fine'?" },
    { frame("A", "\n", anchor("Left", "$Nobody", "Max")), "no handle or ancestor" },
    { frame("A", "\n", anchor("Left", "$parent", "Middle")), "pos is 'Middle'" },
    { frame("A", "\n", anchor("Lft", "$parent", "Min")), "side is 'Lft'" },
    { frame("A", "\n", anchor("Left", "$parent", "Min", "1,5")), "offset is '1,5'" },
    { frame("A", "\n", '<Anchor relative="$parent" ofset="1"/>'), "not ofset" },
    { frame("A", "\n", '<Width val="1e300"/>'), "Width is '1e300'" },
    { frame("A", "\n", '<Width val="#Wide"/>'), "the constant 'Wide'" },
    { frame("A", "\n", '<Width val="#X"/><Constant name="X" val="#x"/>'), "in a cycle" },
    { "\n" .. frame('name="A" template="Gone/Thing"'), "there is no Gone.SC2Layout" },
    { "\n" .. frame('name="A" template="Main/Hud"'), "template cycle" },
  }
  for _, case in ipairs(cases) do
    local layouts = inside(case[1], frame("B", anchor("Left", "$parent/A", "Max")), frame("Fine"))
    local solved, problems = fixture.solve(layouts, "Hud")
    lu.assertStrMatches(problems, "[^\n]*Main.SC2Layout:2:1: error: [^\n]*")
    lu.assertStrContains(problems, case[2])
    lu.assertEquals({ solved["Hud/A"], solved["Hud/B"], solved["Hud/Fine"].x }, { nil, nil, 0 })
  end
end

function test_an_amendment_may_come_before_the_one_that_adds_its_frame()
  local solved, problems = fixture.solve({
    A = frame('name="GameUI/Box/Panel" file="GameUI"', '<Width val="7"/>'),
    B = frame('name="GameUI/Box" file="GameUI"', frame("Panel", size(1, 2))),
  }, "GameUI")
  lu.assertEquals(box(solved["GameUI/Box"]), { 0, 0, 1600, 1200 })
  lu.assertEquals(box(solved["GameUI/Box/Panel"]), { 0, 0, 7, 2 })
  lu.assertStrMatches(
    problems,
    "[^\n]*B.SC2Layout:1:7: warning: no loaded file defines 'GameUI/Box'[^\n]*"
  )
end

function test_nothing_stands_in_for_a_misspelt_frame_of_a_file_that_is_here()
  local layouts = inside(frame("Icon"))
  layouts.A = frame('name="Hud/Icno" file="Main"') .. frame('name="Hdu" file="Main"')
  local solved, problems = fixture.solve(layouts, "Hud")
  lu.assertNil(solved["Hud/Icno"])
  lu.assertStrMatches(problems, ".*error: cannot reopen.*'Icon'%?.*error: cannot amend.*'Hud'%?")
end

function test_near_misses_warn_and_other_unknown_names_pass()
  local layouts = inside('<Widht val="1"/><Animation/>', frame('name="A" type="Lable"'))
  local _, problems = fixture.solve(layouts, "Hud")
  lu.assertStrMatches(problems, "[^\n]*warning[^\n]*'Width'%?\n[^\n]*warning[^\n]*'Label'%?")
end

function test_runaway_templates_are_refused()
  local doubling, deep = { frame("T0") }, { frame("T0") }
  for level = 1, 300 do
    local name, use = "T" .. level, ('name="%%s" template="T%d"'):format(level - 1)
    doubling[level + 1] = level <= 60
        and frame(name, frame(use:format("A")), frame(use:format("B")))
      or nil
    deep[level + 1] = frame(use:format(name))
  end
  local solved, problems = fixture.solve({ Main = table.concat(doubling) }, "T60")
  lu.assertEquals(solved, {})
  lu.assertStrContains(problems, "past the limit of 50000 frames")
  lu.assertStrContains(select(2, fixture.solve({ Main = table.concat(deep) }, "T300")), "200 deep")
end

function test_xml_is_refused_with_its_place()
  local parse = require("host.xml").parse
  lu.assertEquals({ parse("<a>\r\n  <b></a>") }, { nil, "mismatched tag", 2, 8 })
  lu.assertStrContains(select(2, parse('<!DOCTYPE a [<!ENTITY b "c">]><a/>')), "DOCTYPE")
  lu.assertStrContains(select(2, parse(("<a>"):rep(100000))), "128 deep")
  lu.assertStrContains(select(2, parse((" "):rep(17 << 20))), "16 MB")
  lu.assertNotNil(parse(("<a>"):rep(128) .. ("</a>"):rep(128)))
  local child = parse('\u{FEFF}<a>\n <b Val="é&amp;"/></a>')[1]
  lu.assertEquals(child, { tag = "b", line = 2, column = 2, attributes = { val = "é&" } })
end

require("support").run()
