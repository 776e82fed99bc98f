-- An unchanged HUD of 200 frames at 1920x1080, one whose stats or stamps change on every frame,
-- and layouts of 2,000 and 20,000 frames from XML to rectangles. Each figure is a median.
local Hud = require("ui.hud")
local Layer = require("view.layers.layer")
local clock = require("host.system").clock
local expand = require("ui.layout.expand")
local flatten = require("ui.layout.flatten")
local problems = require("text.problems")
local queue = require("host.queue")
local reader = require("ui.layout.reader")
local support = require("support")
local target = require("module.target")
local texture = require("host.texture")

local SLOT = [[
<Frame type="Image" name="Slot"><Width val="92"/><Height val="64"/>
  <Texture val="panel.png"/><TextureType val="NineSlice"/>
  <Frame type="Image" name="Icon"><Anchor side="Left" pos="Min" offset="8"/>
    <Anchor side="Top" pos="Min" offset="8"/><Width val="32"/><Height val="32"/>
    <Texture val="cross.png"/></Frame>
  <Frame type="Label" name="Count"><Anchor side="Left" relative="$parent/Icon" pos="Max"/>
    <Anchor side="Top" relative="$parent/Icon" pos="Min"/>
    <FontSize val="22"/><Text val="42"/></Frame>
  <Frame type="Bar" name="Bar"><Anchor relative="$parent" offset="10"/>
    <Anchor side="Top" relative="$parent/Icon" pos="Max" offset="6"/><Stat val="charge"/></Frame>
</Frame>]]

-- Rows of slots, each slot four frames and hung on the one before it.
local function mount(frames)
  local lines = { "<Desc>", SLOT, '<Frame name="Hud"><Anchor relative="$parent"/>' }
  local format = '<Frame name="S%d" template="Slot"><Anchor side="Left" relative="%s" pos="%s"/>'
    .. '<Anchor side="Top" pos="Min" offset="%d"/></Frame>'
  for slot = 0, frames // 4 - 1 do
    local first = slot % 20 == 0
    local after = first and "$parent" or "$parent/S" .. slot - 1
    lines[#lines + 1] = format:format(slot, after, first and "Min" or "Max", slot // 20 * 64)
  end
  local art = support.root .. "/mods/hud/ui/"
  local folder = support.folder({
    ["mod.lua"] = 'return { name = "slots" }',
    ["ui/Slots.SC2Layout"] = table.concat(lines, "\n") .. "</Frame></Desc>",
    ["ui/panel.png"] = support.read(art .. "panel.png"),
    ["ui/cross.png"] = support.read(art .. "cross.png"),
  })
  target.open(folder, {})
end

local function measure(title, rounds, work)
  local times = {}
  for round = 1, rounds do
    times[round] = 0
  end
  collectgarbage()
  work(0)
  collectgarbage("stop")
  local before = collectgarbage("count")
  for round = 1, rounds do
    local start = clock()
    work(round)
    times[round] = clock() - start
  end
  local bytes = (collectgarbage("count") - before) * 1024 / rounds
  collectgarbage("restart")
  table.sort(times)
  print(("%-52s %8.3f ms %10.0f Lua bytes"):format(title, times[rounds // 2 + 1] * 1000, bytes))
end

mount(200)
local hud, sprites, screen = Hud.new(), queue.new(), texture.new(1920, 1080)
local function draw()
  sprites:clear()
  hud:draw(sprites, 1920, 1080)
end
hud:show("Hud")
hud:stat("charge", 60)
for slot = 0, 49 do
  hud:text("Hud/S" .. slot .. "/Count", slot)
end
queue.threads(1)
measure("200 frames, unchanged: scripts", 1000, draw)
measure("200 frames, unchanged: pixels, one thread", 200, function()
  sprites:draw(screen)
end)
measure("200 frames, 50 bars moving: scripts", 200, function(round)
  hud:stat("charge", round % 100)
  draw()
end)
measure("200 frames, stamped and sent again: scripts", 50, function(round)
  hud:text("Hud/S0/Count", round)
  draw()
end)
assert(hud.problems:text() == "", hud.problems:text())

for _, count in ipairs({ 2000, 20000 }) do
  local frames
  mount(count)
  measure(count .. " frames: read, expand and link", 3, function()
    local library = reader.load({ problems = problems.new() })
    frames = flatten(library, expand.top(library, (library:find({ "Hud" })))).frames
  end)
  measure(count .. " frames: solve", 9, function()
    Layer.solve(frames, 1920, 1080, { stats = {} })
  end)
end
