-- What is sent to the view and when, and the pixels that come of it.
local Hud = require("ui.hud")
local fixture = require("fixture")
local json = require("dkjson")
local lu = require("luaunit")
local queue = require("host.queue")
local support = require("support")
local texture = require("host.texture")

local RED, GREEN, BLUE, WHITE, BLACK = 0xFF0000, 0x00FF00, 0x0000FF, 0xFFFFFF, 0

local function at(kind, name, x, y, width, height, body)
  local format = '<Frame type="%s" name="%s"><Anchor side="Left" pos="Min" offset="%d"/>'
    .. '<Anchor side="Top" pos="Min" offset="%d"/><Width val="%d"/><Height val="%d"/>%s</Frame>'
  return format:format(kind, name, x, y, width, height, body or "")
end

local function screen(...)
  return { Main = at("Frame", "Hud", 0, 0, 1600, 1200, table.concat({ ... })) }
end

local function png(width, height, colours)
  local texels = {}
  for index, colour in ipairs(colours) do
    texels[index] = (">I3B"):pack(colour, 255)
  end
  return texture.new(width, height, table.concat(texels)):png()
end

-- A Hud showing "Hud", the list of what it sends, and its module's folder.
local function open(layouts, others, options, mods)
  local folder = fixture.mount(layouts, others, mods)
  local hud, sends = Hud.new(options), {}
  local receive = hud.layers.receive
  hud.layers.receive = function(layers, name, frames)
    sends[#sends + 1] = frames
    receive(layers, name, frames)
  end
  hud:show("Hud")
  return hud, sends, folder
end

local function draw(hud, level, camera)
  local sprites, picture = queue.new(), texture.new(1600, 1200)
  sprites:sprite({ x = 0, y = 0, width = 1600, height = 1200, tint = BLACK })
  hud:draw(sprites, 1600, 1200, level, camera)
  sprites:draw(picture)
  return picture
end

local function row(picture, y, ...)
  local colours = {}
  for index, x in ipairs({ ... }) do
    colours[index] = picture:pixel(x, y)
  end
  return colours
end

local BAR = at("Bar", "Bar", 0, 0, 200, 10, '<Color val="255,0,0"/><BackColor val="0000ff"/>')
local LABEL = at("Label", "Name", 0, 50, 400, 100, '<Text val="nobody"/>')

function test_a_layer_is_sent_once_and_again_only_when_it_changes()
  local hud, sends = open(screen(BAR, LABEL))
  hud:bind("Hud/Bar", "health", "most")
  for tick = 1, 3 do
    hud:stat("health", tick)
    hud:text("Hud/Name", "Ada")
    hud:update()
  end
  lu.assertEquals(#sends, 1)
  lu.assertEquals(json.decode(json.encode(sends[1]), 1, nil, nil), sends[1])
  hud:reload("ui/Main.SC2Layout")
  hud:update()
  lu.assertEquals(#sends, 1)
  hud:text("hud/NAME", nil)
  hud:update()
  lu.assertEquals({ sends[1][3].text, sends[2][3].text }, { "Ada", "nobody" })
end

function test_a_bar_follows_its_stats_without_a_send()
  local hud, sends = open(screen(BAR))
  hud:bind("Hud/Bar", "health", "most")
  hud:stat("health", 25)
  lu.assertEquals(row(draw(hud), 5, 49, 50, 199, 200), { RED, BLUE, BLUE, BLACK })
  hud:stat("most", 50)
  lu.assertEquals(row(draw(hud), 5, 99, 100), { RED, BLUE })
  hud:stat("health", math.huge)
  lu.assertEquals(row(draw(hud), 5, 199, 200), { RED, BLACK })
  lu.assertEquals(#sends, 1)
end

function test_what_hangs_on_a_bound_label_moves_as_its_text_grows()
  local hud = open(screen([[<Frame type="Label" name="Score"><Stat val="score"/></Frame>
    <Frame type="Button" name="After"><Anchor side="Left" relative="$parent/Score" pos="Max"/>
    <Width val="9"/><Height val="9"/></Frame>]]))
  hud:stat("score", 1)
  draw(hud)
  local short = hud:buttons()[1].x
  hud:stat("score", 111)
  lu.assertAlmostEquals(hud:buttons()[1].x, 3 * short, 3)
end

function test_stamps_survive_a_reload_a_broken_save_and_a_restored_state()
  local state = {}
  local hud, sends, folder = open(screen(LABEL), nil, {
    state = function()
      return state
    end,
  })
  hud:text("Hud/Name", "Ada")
  local saved = json.encode(state)
  hud:text("Hud/Name", "Bo")
  support.write(folder, fixture.files(screen(BAR, LABEL)))
  hud:reload("ui/Main.SC2Layout")
  hud:update()
  lu.assertEquals(sends[#sends][3].text, "Bo")
  support.write(folder, { ["ui/Main.SC2Layout"] = "<Desc>\n<Frame" })
  hud:reload("ui/Main.SC2Layout")
  lu.assertStrContains(hud.problems:text(), "Main.SC2Layout:2:1: error: bad XML")
  state = json.decode(saved)
  hud:update()
  lu.assertEquals(sends[#sends][3].text, "Ada")
end

function test_a_scripts_text_stays_text()
  local hud, sends = open(screen(LABEL))
  for _, text in ipairs({ "#Name", "@UI/Key", "a<n/>b", "{$parent/@Text}", "100%s", "\xFF\0" }) do
    hud:text("Hud/Name", text)
    draw(hud)
    lu.assertEquals(sends[#sends][2].text, text)
  end
  lu.assertEquals(hud.problems:text(), "")
end

function test_a_scripts_mistakes_name_the_cause()
  local hud = open(screen(LABEL))
  hud:text("Hud/Nmae", "x")
  lu.assertStrMatches(hud.problems:text(), ".*hud_test.lua:%d+:1: error: .*'Hud/Name'%?")
  lu.assertErrorMsgContains("did you mean 'Color'", hud.set, hud, "Hud/Name", "Colour", 1)
  lu.assertErrorMsgContains("Alpha must be", hud.set, hud, "Hud/Name", "Alpha", 0 / 0)
  lu.assertErrorMsgContains("Stat must be", hud.bind, hud, "Hud/Name", 5)
  lu.assertErrorMsgContains("a frame's path", hud.show, hud, nil)
end

function test_images_stretch_tile_and_keep_their_borders()
  local image = '<Texture val="ui\\Dots.png"/>'
  local picture = draw(
    (
      open(
        screen(
          at("Image", "Stretched", 0, 0, 30, 30, image),
          at("Image", "Tiled", 0, 30, 30, 30, image .. '<Tiled val="true"/>'),
          at("Image", "Sliced", 0, 60, 30, 30, image .. '<TextureType val="NineSlice"/>')
        ),
        { ["ui/dots.png"] = png(3, 3, { RED, GREEN, BLUE, GREEN, WHITE, RED, BLUE, RED, GREEN }) }
      )
    )
  )
  lu.assertEquals(row(picture, 9, 0, 9, 10, 29, 30), { RED, RED, GREEN, BLUE, BLACK })
  lu.assertEquals(row(picture, 33, 0, 1, 2, 3, 29), { RED, GREEN, BLUE, RED, BLUE })
  lu.assertEquals(row(picture, 60, 0, 1, 28, 29), { RED, GREEN, GREEN, BLUE })
  lu.assertEquals(row(picture, 88, 0, 1, 28, 29), { GREEN, WHITE, WHITE, RED })
end

function test_a_saved_image_shows_after_a_reload()
  local layouts = screen(at("Image", "A", 0, 0, 9, 9, '<Texture val="dot.png"/>'))
  local hud, _, folder = open(layouts, { ["ui/dot.png"] = png(1, 1, { RED }) })
  lu.assertEquals(row(draw(hud), 5, 5), { RED })
  support.write(folder, { ["ui/dot.png"] = png(1, 1, { BLUE }) })
  hud:reload("ui/dot.png")
  lu.assertEquals(row(draw(hud), 5, 5), { BLUE })
end

function test_priority_clipping_and_alpha()
  local red, green = '<Color val="FF0000"/>', '<Color val="00FF00"/>'
  local picture = draw(
    (
      open(
        screen(
          at("Image", "Over", 0, 0, 10, 10, red .. '<RenderPriority val="513"/>'),
          at("Image", "Under", 0, 0, 20, 10, green),
          at("Frame", "Box", 0, 10, 10, 10, at("Image", "Cut", 0, 0, 20, 10, red)),
          at(
            "Frame",
            "Open",
            0,
            20,
            10,
            10,
            at("Image", "I", 0, 0, 20, 10, red .. '<Unclipped val="1"/>')
          ),
          at(
            "Frame",
            "Faint",
            0,
            30,
            10,
            10,
            '<Alpha val="51"/>' .. at("Image", "I", 0, 0, 9, 9, red)
          )
        )
      )
    )
  )
  lu.assertEquals(row(picture, 5, 9, 10), { RED, GREEN })
  lu.assertEquals(row(picture, 15, 9, 10), { RED, BLACK })
  lu.assertEquals(row(picture, 25, 19, 20), { RED, BLACK })
  lu.assertAlmostEquals(picture:pixel(5, 35) >> 16, 51, 1)
end

function test_a_later_module_replaces_only_the_keys_it_lists()
  local skin = support.folder({
    ["mod.lua"] = 'return { name = "skin" }',
    ["GameData/Assets.txt"] = "\u{FEFF}// mine\r\n ui\\b = ui/blue.png \r\n",
    ["ui/blue.png"] = png(1, 1, { BLUE }),
  })
  local hud = open(
    screen(
      at("Image", "A", 0, 0, 9, 9, '<Texture val="@UI/A"/>'),
      at("Image", "B", 10, 0, 9, 9, '<Texture val="@@UI/B"/>'),
      at("Image", "C", 20, 0, 9, 9, '\n<Texture val="@UI/AA"/>')
    ),
    { ["ui/Assets.txt"] = "UI/A=red.dds\nUI/B=red.dds", ["ui/red.png"] = png(1, 1, { RED }) },
    nil,
    { skin }
  )
  lu.assertEquals(row(draw(hud), 5, 5, 15), { RED, BLUE })
  lu.assertStrMatches(hud.problems:text(), "[^\n]*:2:1: error: unknown key 'UI/AA'.*'UI/A'%?")
end

function test_buttons_are_hit_nearest_first_and_highlighted()
  local looks = '<Color val="FF0000"/><HoverColor val="00FF00"/><Command val="quit"/>'
  local hud = open(
    screen(
      at("Button", "A", 0, 0, 20, 20, looks),
      at(
        "Button",
        "B",
        10,
        0,
        20,
        20,
        at("Image", "HoverImage", 0, 0, 20, 20, '<Color val="0000FF"/>')
      ),
      at("Button", "Off", 40, 0, 20, 20, '<Enabled val="false"/>')
    )
  )
  lu.assertEquals(row(draw(hud), 5, 5, 25), { RED, BLACK })
  lu.assertEquals(#hud:buttons(), 2)
  lu.assertEquals({ hud:button_at(9, 0).command, hud:button_at(10, 0).path }, { "quit", "Hud/B" })
  lu.assertNil(hud:button_at(30, 0))
  hud:highlight("Hud/A")
  lu.assertEquals(row(draw(hud), 5, 5, 25), { GREEN, BLACK })
  hud:highlight("Hud/B")
  lu.assertEquals(row(draw(hud), 5, 5, 25), { RED, BLUE })
  hud:hide("Hud")
  lu.assertEquals(hud:buttons(), {})
end

function test_wrapping_keeps_every_character_within_the_width()
  local font, label = require("host.font"), require("view.layers.label")
  local text = "Größenwahnsinnige Bäume über dem Fluß\n\nи длинное слово"
  for width = 1, 400, 7 do
    local wrapped = label.wrap(text, width, 20)
    lu.assertEquals(wrapped:gsub("%s", ""), (text:gsub("%s", "")))
    for line in wrapped:gmatch("[^\n]+") do
      lu.assertTrue(utf8.len(line) == 1 or font.measure(line, 20) <= width, line)
    end
  end
  lu.assertEquals(label.wrap("one two three", font.measure("one two th", 20), 20), "one two\nthree")
end

function test_a_minimap_shows_the_level_north_up_with_marks()
  local text = "block\nbox 0 0 1000 500\ny -8 0\nblock\nbox 0 0 200 200\ny 0 99"
  local sheet = require("level.sheet").read(text, "map.sheet", require("text.problems").new())
  local hud = open(screen(at("Minimap", "Map", 0, 0, 204, 204, '<Stat val="marks"/>')))
  hud:stat("marks", { { x = 750, z = 400, colour = GREEN } })
  local picture = draw(hud, require("level.build")(sheet), { x = 500, z = 250, yaw = 90 })
  lu.assertEquals(row(picture, 70, 20, 42, 100), { BLACK, 0xF0F4FA, 0x464646 })
  lu.assertEquals(row(picture, 102, 90, 102, 114), { 0x464646, 0xFFD880, 0xFFD880 })
  lu.assertEquals({ picture:pixel(152, 132), (picture:pixel(100, 20)) }, { GREEN, BLACK })
end

function test_an_unchanged_hud_makes_no_garbage()
  local hud, sprites = open(screen(BAR, LABEL)), queue.new()
  local function frame(tick)
    hud:text("Hud/Name", "Ada")
    hud:stat("health", tick)
    sprites:clear()
    hud:draw(sprites, 1920, 1080)
  end
  hud:bind("Hud/Bar", "health")
  collectgarbage("stop")
  frame(1)
  frame(2)
  local before = collectgarbage("count")
  for tick = 3, 50 do
    frame(tick)
  end
  local after = collectgarbage("count")
  collectgarbage("restart")
  lu.assertEquals(after, before)
end

support.run()
