-- Seeded random layouts, written as XML, against rectangles found another way: the generator
-- chooses every rectangle first, then writes anchors whose offsets must lead back to it.
local fixture = require("fixture")
local lu = require("luaunit")

local POSITIONS = { { "Min", 0 }, { "Mid", 0.5 }, { "Max", 1 }, { "25%", 0.25 }, { "1.5", 1.5 } }
local AXES = { { "Left", "Right", "Width" }, { "Top", "Bottom", "Height" } }

local function pick(list)
  return list[math.random(#list)]
end

local function shuffled(list)
  local result = {}
  for _, item in ipairs(list) do
    table.insert(result, math.random(#result + 1), item)
  end
  return result
end

local function path_between(from, to)
  local up, steps = {}, {}
  while from do
    up[from], from = #steps, from.parent
    steps[#steps + 1] = "$parent"
  end
  local down = {}
  while not up[to] do
    table.insert(down, 1, to.name)
    to = to.parent
  end
  table.move(down, 1, #down, up[to] + 1, steps)
  return table.concat(steps, pick({ "/", "\\" }), 1, up[to] + #down)
end

-- Each axis has its own order, in which a frame hangs only on those before it: so parents hang on
-- children, and two frames hang on each other, without a cycle among the edges.
local function describe_axis(screen, frames, axis)
  local low, high, size = table.unpack(AXES[axis])
  local earlier = { screen }
  for _, frame in ipairs(shuffled(frames)) do
    local from, to = table.unpack(frame.span[axis])
    local function write(format, ...)
      table.insert(frame.lines, format:format(...))
    end
    local function anchor(side, at)
      local other, pos = pick(earlier), pick(POSITIONS)
      local span = other.span[axis]
      local offset = at - (span[1] + pos[2] * (span[2] - span[1]))
      local format = '<Anchor side="%s" relative="%s" pos="%s" offset="%.17g"/>'
      write(format, side, path_between(frame, other), pos[1], offset)
    end
    local form = math.random(4)
    local slack = form == 4 and math.random(-50, 50) or 0
    if form ~= 2 then
      anchor(low, from - slack)
    end
    if form ~= 1 then
      anchor(high, to + slack)
    end
    if form ~= 3 then
      write('<%s val="%d"/>', size, to - from)
    end
    earlier[#earlier + 1] = frame
  end
end

-- Some of a frame's lines go to a template, under which lies a wrong size that must lose.
local function write_frame(frame, templates)
  local own, inherited = {}, {}
  for _, line in ipairs(frame.lines) do
    table.insert(math.random(3) == 1 and inherited or own, line)
    if own[#own] == line then
      table.insert(inherited, 1, (line:gsub('(%a)="[-%d.e+]+"/>', '%1="777"/>')))
    end
  end
  local format = '<Frame name="%sBase">%s</Frame>'
  templates[#templates + 1] = format:format(frame.name, table.concat(inherited))
  for _, child in ipairs(frame.children) do
    own[#own + 1] = write_frame(child, templates)
  end
  format = '<Frame type="Frame" name="%s" template="Parts/%sBase">%s</Frame>\n'
  return format:format(frame.name, frame.name, table.concat(shuffled(own), "\n"))
end

local function random_layout(count, width, height)
  local screen = { span = { { 0, width * 1200 / height }, { 0, 1200 } }, children = {} }
  local frames = {}
  for index = 1, count do
    local parent = index == 1 and screen or pick(frames)
    local frame = { name = "F" .. index, parent = parent, children = {}, lines = {}, span = {} }
    frame.path = parent.path and parent.path .. "/" .. frame.name or frame.name
    for axis = 1, 2 do
      local from = math.random(-200, 1400)
      frame.span[axis] = { from, from + math.random(0, 600) }
    end
    frames[index] = frame
    table.insert(parent.children, frame)
  end
  describe_axis(screen, frames, 1)
  describe_axis(screen, frames, 2)
  local templates = {}
  local main = write_frame(frames[1], templates)
  return frames, { Main = main, Parts = table.concat(templates, "\n") }
end

function test_random_layouts_give_the_rectangles_they_were_made_from()
  for seed = 1, 40 do
    math.randomseed(seed)
    local width, height = table.unpack(pick({ { 800, 600 }, { 1920, 1080 }, { 3440, 1440 } }))
    local frames, layouts = random_layout(math.random(60), width, height)
    local solved, problems = fixture.solve(layouts, "F1", width, height)
    lu.assertEquals(problems, "", "seed " .. seed)
    local scale = height / 1200
    for _, frame in ipairs(frames) do
      local across, down, got = frame.span[1], frame.span[2], solved[frame.path]
      lu.assertAlmostEquals(
        { got.x, got.y, got.x + got.width, got.y + got.height },
        { across[1] * scale, down[1] * scale, across[2] * scale, down[2] * scale },
        0.01,
        ("seed %d, %s"):format(seed, frame.path)
      )
    end
  end
end

function test_a_chain_of_ten_thousand_anchors_solves_from_its_far_end()
  local lines = { '<Frame name="Row"><Anchor relative="$parent"/>' }
  for index = 1, 10000 do
    local anchor = ('<Anchor side="Left" relative="$parent/C%d" pos="Max"/>'):format(index + 1)
    local format = '<Frame name="C%d">%s<Width val="2"/></Frame>'
    lines[#lines + 1] = format:format(index, index < 10000 and anchor or "")
  end
  local solved = fixture.solve({ Main = table.concat(lines) .. "</Frame>" }, "Row")
  lu.assertEquals(solved["Row/C1"].x, 19998)
end

require("support").run()
