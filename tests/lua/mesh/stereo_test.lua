-- Stereo, through `colonnade shot`. With a focal length of 320, eyes 6 apart and a convergence of
-- 192, the parallax is -10 pixels at a depth of 96, 0 at 192, 5 at 384 and 10 at infinity.
local lu = require("luaunit")
local support = require("support")
local textures = require("host.texture")

local WIDTH, HEIGHT = 640, 48
local PARALLAX = { [96] = -10, [192] = 0, [384] = 5 }
local EYES = "--separation 6 --convergence 192 --stereo "

local function module(sheet, script, more)
  local files = more or {}
  files["mod.lua"], files["levels/a.sheet"] = 'return { name = "eyes", level = "a" }', sheet
  files["scripts/main.lua"] = 'local game = require("game")\n' .. (script or "")
  return support.folder(files)
end

local function shoot(target, options)
  local words = { "shot", target, "-o", target .. "/a.png", "--size", WIDTH .. "x" .. HEIGHT }
  for word in ("--at 0,0,0 --yaw 0 --hud --unlit " .. options):gmatch("%S+") do
    words[#words + 1] = word
  end
  local result = support.colonnade(words)
  lu.assertEquals({ result.status, result.err }, { 0, "" })
  return assert(textures.decode(support.read(target .. "/a.png")))
end

-- The first place of a colour in one half of a picture, reading by columns.
local function find(image, half, colour)
  for x = 0, WIDTH - 1 do
    for y = 0, HEIGHT - 1 do
      if image:pixel(half * WIDTH + x, y) == colour then
        return x, y
      end
    end
  end
  error(("nothing is %06X"):format(colour))
end

local function parallax(image, colour)
  local left_x, left_y = find(image, 0, colour)
  local right_x, right_y = find(image, 1, colour)
  lu.assertEquals(right_y, left_y)
  return right_x - left_x
end

-- Things at each depth have the depth as their colour.
local function assert_parallax(target, tolerance)
  local image = shoot(target, EYES .. "side-by-side")
  lu.assertEquals({ image:size() }, { 2 * WIDTH, HEIGHT })
  for depth, expected in pairs(PARALLAX) do
    lu.assertAlmostEquals(parallax(image, depth), expected, tolerance or 0)
  end
  return image
end

local POSTS = [[
sky stripe 1
block
  box 0.1 -96.01 8 0.01
  y -50 50
  faces 0x000060
block
  box 40.1 -192.01 8 0.01
  y -50 50
  faces 0x0000C0
block
  box 150.3 -384.01 8 0.01
  y -50 50
  faces 0x000180
]]

local function posts(script)
  local sky = ("\9\9\9\255"):rep(31) .. "\255\0\0\255"
  return module(POSTS, script, { ["textures/stripe.png"] = textures.new(32, 1, sky):png() })
end

function TestBlocksAndSky()
  lu.assertEquals(parallax(assert_parallax(posts()), 0xFF0000), 10)
end

function TestMeshesPointsAndLinesUnderARolledCamera()
  for _, call in ipairs({
    "view:mesh({ mesh = square(depth), x = 0, y = -across, z = -depth })",
    "view:points({ positions = { 0, -across, -depth }, colour = depth, size = 2 })",
    "view:line(-5, -across, -depth, 5, -across, -depth, depth)",
  }) do
    assert_parallax(module("", [[
      local function square(colour)
        local positions = { -2, -2, 0, 2, -2, 0, 2, 2, 0, -2, 2, 0 }
        local triangles = { 1, 2, 3, 1, 3, 4 }
        local mesh = require("host.mesh")
        return mesh.new({ positions = positions, triangles = triangles, colour = colour })
      end
      game.on("camera", function(camera) camera.free, camera.roll = true, 90 end)
      game.view(function(_, canvas)
        local view = canvas.view
        for _, depth in ipairs({ 96, 192, 384 }) do
          local across = depth * depth / 1000 + 0.1
          ]] .. call .. " end end)"))
  end
end

function TestAReplacedViewThatKnowsNothingOfStereo()
  local target = module(
    "sky 0x123456",
    [[
    game.view(function(array, canvas)
      array:background(0)
      local focal = canvas.width / 2 / math.tan(math.rad(canvas.camera.fov / 2))
      for column = 0, canvas.width - 1 do
        array:add(column, 0, 10, canvas.view.stage.paint.sky, 1, 0, 0, 0, 0, 0)
      end
      for _, depth in ipairs({ 96, 192, 384 }) do
        local x = canvas.width / 2 + (depth * depth / 1000 - canvas.camera.x) * focal / depth
        canvas:box(x, 20, 3, 3, depth)
      end
    end)]]
  )
  local image = assert_parallax(target)
  for x = 0, 2 * WIDTH - 1 do
    lu.assertEquals(image:pixel(x, 0), image:pixel(WIDTH // 2, 0))
  end
  lu.assertNotEquals(image:pixel(0, 0), image:pixel(0, 15))
end

function TestTheCanvasAtADepth()
  local script = [[game.on("draw", function(canvas)
    for _, depth in ipairs({ 96, 192, 384 }) do
      canvas.depth = depth
      %s
    end
  end)]]
  assert_parallax(module("", script:format("canvas:box(depth, 5, 9, 9, depth)")), 1)
  assert_parallax(module("", script:format("canvas:line(depth, 5, depth + 9, 30, depth)")), 1)
  local projected =
    "canvas.depth = nil canvas:box(canvas:project(depth^2/1000, 0, -depth), 5, 3, 3, depth)"
  assert_parallax(module("", script:format(projected)))
end

local function frame(kind, name, left, inside)
  local text = '<Frame type="%s" name="%s"><Anchor side="Left" pos="Min" offset="%d"/>'
    .. '<Anchor side="Top"/><Anchor side="Bottom"/><Width val="1000"/>%s</Frame>'
  return text:format(kind, name, left, inside)
end

local function layout(frames)
  local text =
    '<Desc><Frame type="Frame" name="GameUI"><Anchor relative="$parent"/>%s</Frame></Desc>'
  return { ["ui/A.SC2Layout"] = text:format(frames) }
end

function TestNearerFramesCoverFartherOnes()
  local near = frame("Image", "Inner", 0, '<Color val="000060"/>')
  local target = module(
    "",
    "",
    layout(
      frame("Frame", "Near", 3000, '<Depth val="96"/>' .. near)
        .. frame("Image", "Screen", 2500, '<Color val="0000C0"/>')
        .. frame("Image", "Far", 2000, '<Color val="000180"/><Depth val="384"/>')
    )
  )
  assert_parallax(target, 1)
  local flat = shoot(target, "")
  lu.assertEquals({ find(flat, 0, 384), find(flat, 0, 192), (find(flat, 0, 96)) }, { 80, 100, 120 })
end

function TestAnInsetShowsAnotherCamera()
  local target = module(
    "sky 0x000001\nblock\nbox -500 100 1000 9\ny -500 500\nfaces 0x00FF00",
    [[game.on("draw", function(canvas)
      assert(canvas:inset("GameUI/Mirror", { x = 0, y = 0, z = 0, yaw = 180 }))
      assert(not canvas:inset("GameUI/Off", { x = 0, y = 0, z = 0, yaw = 180 }))
      assert(table.concat({ canvas:frame("GameUI/Mirror") }, " "):match("^80 0 40 48 96"))
    end)]],
    layout(
      frame("View", "Mirror", 2000, '<Depth val="96"/>')
        .. frame("View", "Off", 0, '<Visible val="false"/>')
    )
  )
  lu.assertEquals(find(shoot(target, ""), 0, 0x00FF00), 80)
  lu.assertEquals(parallax(shoot(target, EYES .. "side-by-side"), 0x00FF00), -10)
end

function TestNoSeparationIsTheFlatPicture()
  local target = posts([[
    game.on("camera", function(camera) camera.fov = 80 + math.random() * 20 end)
    game.on("draw", function(canvas) canvas:box(math.random(600), 5, 9, 9, 0xFFFFFF) end)]])
  local flat = shoot(target, ""):rgba()
  lu.assertTrue(shoot(target, "--stereo anaglyph --separation 0"):rgba() == flat)
  local rows = {}
  for y = 1, HEIGHT do
    rows[y] = flat:sub((y - 1) * WIDTH * 4 + 1, y * WIDTH * 4):rep(2)
  end
  lu.assertTrue(shoot(target, "--stereo side-by-side --separation 0"):rgba() == table.concat(rows))
end

function TestAnaglyphIsTheDuboisMixOfTheTwoEyes()
  local matrix = {
    { 0.437, 0.449, 0.164, -0.011, -0.032, -0.007 },
    { -0.062, -0.062, -0.024, 0.377, 0.761, 0.009 },
    { -0.048, -0.050, -0.017, -0.026, -0.093, 1.234 },
  }
  local target = module("block\nbox -99 -60 198 9\ny -50 50\nfaces noise", "", {
    ["textures/noise.png"] = textures
      .new(64, 8, (("."):rep(512):gsub(".", function()
        return (">I3B"):pack(math.random(0, 0xFFFFFF), 255)
      end)))
      :png(),
  })
  local pair, mixed = shoot(target, EYES .. "side-by-side"), shoot(target, EYES .. "anaglyph")
  for x = 0, WIDTH - 1 do
    local y = x % HEIGHT
    local both = pair:pixel(x, y) << 24 | pair:pixel(WIDTH + x, y)
    for channel, row in ipairs(matrix) do
      local sum = 0
      for i, weight in ipairs(row) do
        sum = sum + weight * (both >> 48 - 8 * i & 255)
      end
      local shown = mixed:pixel(x, y) >> 24 - 8 * channel & 255
      lu.assertAlmostEquals(shown, math.max(0, math.min(sum, 255)), 0.6)
    end
  end
end

support.run()
