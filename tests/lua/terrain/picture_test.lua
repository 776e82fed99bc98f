-- Pictures and casts of terrain and ramps against brute force. SEEDS=500 searches for longer.
-- Uses threads.
local hills = require("support.hills")
local lu = require("luaunit")
local queues = require("host.queue")
local sessions = require("session")
local solid = require("solid")
local support = require("support")
local texture = require("host.texture")
local world = require("game.world")

local SEEDS = tonumber(os.getenv("SEEDS")) or 16
local SOLID = require("host.collide").SOLID
local NUDGE = 1 / 16 -- of a pixel

local function open(files)
  return sessions.open({ target = support.folder(files) .. "/level.sheet", fatal = true })
end

local function shoot(session, camera, width, height, unlit)
  local queue, image = queues.new(), texture.new(width, height)
  session:draw(queue, width, height, { camera = camera, unlit = unlit })
  queue:draw(image)
  return image
end

-- Lists the pixels that are right for no ray within NUDGE of their own.
local function wrong_pixels(triangles, camera, image)
  local width, height = image:size()
  local f = width / 2 / math.tan(math.rad(camera.fov) / 2)
  local sin, cos = math.sin(math.rad(camera.yaw)), math.cos(math.rad(camera.yaw))
  local slices, wrong = {}, {}
  local function trace(i, j)
    local right = (i + 0.5 - width / 2) / f
    local dx, dz = sin + cos * right, sin * right - cos
    local dy = (height / 2 - j - 0.5) / f + math.tan(math.rad(camera.pitch))
    slices[i] = slices[i] or solid.slice(triangles, camera.x, camera.z, dx, dz)
    return select(2, solid.cast(slices[i], camera.x, camera.y, camera.z, dx, dy, dz)) or solid.SKY
  end
  for i = 0, width - 1 do
    for j = 0, height - 1 do
      local colour, try = image:pixel(i, j), 4
      while
        try < 13 and trace(i + (try % 3 - 1) * NUDGE, j + (try % 9 // 3 - 1) * NUDGE) ~= colour
      do
        try = try + 1
      end
      if try == 13 then
        wrong[#wrong + 1] = ("%d,%d is %06X, not %06X"):format(i, j, colour, trace(i, j))
      end
    end
  end
  return wrong
end

-- A place in the open, often low over the ground, and at times off the map.
local function open_place(scene, spread)
  while true do
    local x, z = scene.x + math.random(-spread, spread), scene.z + math.random(-spread, spread)
    local drop = solid.cast(scene.triangles, x, 500, z, 0, -1, 0) or 560
    local y = 500 - drop + 1 + math.random() ^ 3 * 400
    if not world.stage.solids:overlap(x, y, z, 1, 1) then
      return x, y, z
    end
  end
end

TestTerrain = {}

function TestTerrain.test_random_pictures()
  for seed = 1, SEEDS do
    local scene = solid.random(seed, { blocks = seed % 5, water = seed % 2 == 0 })
    local session = open(scene.files)
    for view = 1, 3 do
      local x, y, z = open_place(scene, view == 3 and 900 or 200)
      local yaw = view == 3 and math.deg(math.atan(scene.x - x, z - scene.z))
        or view == 2 and math.random(0, 7) * 45
        or math.random() * 360
      local camera =
        { x = x, y = y, z = z, yaw = yaw, pitch = math.random(-45, 15), fov = math.random(50, 140) }
      local wrong = wrong_pixels(scene.triangles, camera, shoot(session, camera, 45, 40, true))
      lu.assertEquals(wrong, {}, ("seed %d, view %d"):format(seed, view))
    end
  end
end

-- Far ground is skipped by its peaks; here single points stand up from a wide plain.
function TestTerrain.test_no_far_spike_is_skipped()
  math.randomseed(7)
  local SIDE, spikes, triangles = 301, {}, {}
  local function add(a, b, c)
    triangles[#triangles + 1] = { a, b, c, solid.GROUND }
  end
  add({ 0, 0, 0 }, { 3000, 0, 0 }, { 3000, 0, 3000 })
  add({ 0, 0, 0 }, { 0, 0, 3000 }, { 3000, 0, 3000 })
  local round = { { 1, 0 }, { 1, 1 }, { 0, 1 }, { -1, 0 }, { -1, -1 }, { 0, -1 }, { 1, 0 } }
  for n = 0, 195 do
    local i, j, y = n % 14 * 21 + math.random(2, 18), n // 14 * 21 + math.random(2, 18), n + 50
    spikes[j * SIDE + i] = y * 257
    for k = 1, 6 do
      local a, b = round[k], round[k + 1]
      local left, right =
        { (i + a[1]) * 10, 0, (j + a[2]) * 10 }, { (i + b[1]) * 10, 0, (j + b[2]) * 10 }
      add({ i * 10, y, j * 10 }, left, right)
    end
  end
  local session = open({
    ["level.sheet"] = ("sky 0x%06X\n%s\nground 0x%06X"):format(
      solid.SKY,
      "terrain\nbox 0 0 3000 3000\ny 0 255\nheightmap h",
      solid.GROUND
    ),
    ["h.png"] = hills.png(SIDE, SIDE, function(i, j)
      return spikes[j * SIDE + i] or 0
    end),
  })
  for yaw = 10, 360, 60 do
    local camera = { x = 1473, y = 30, z = 1471, yaw = yaw, pitch = 0, fov = 70 }
    lu.assertEquals(wrong_pixels(triangles, camera, shoot(session, camera, 200, 40, true)), {})
  end
  for _ = 1, 300 do
    local dx, dy, dz = math.random() - 0.5, math.random() * 0.02 - 0.004, math.random() - 0.5
    local expected = solid.cast(triangles, 1473, 30, 1471, dx, dy, dz)
    local distance = world.stage.solids:cast(1473, 30, 1471, dx, dy, dz, math.huge, SOLID)
    local length = math.sqrt(dx * dx + dy * dy + dz * dz)
    lu.assertAlmostEquals(distance or -1, expected and expected * length or -1, 1e-6)
  end
end

function TestTerrain.test_random_casts_and_floors()
  for seed = 1, SEEDS do
    local scene = solid.random(seed, { blocks = seed % 5 })
    open(scene.files)
    local solids = world.stage.solids
    for ray = 1, 60 do
      local x, y, z = open_place(scene, ray % 3 == 0 and 900 or 200)
      local yaw = ray % 4 == 0 and math.random(8) * math.pi / 4 or math.random() * 7
      local pitch = ray % 10 == 0 and -math.pi / 2 or math.random() * 1.2 - 0.9
      local dx, dy, dz =
        math.sin(yaw) * math.cos(pitch), math.sin(pitch), math.cos(yaw) * math.cos(pitch)
      local expected = solid.cast(scene.triangles, x, y, z, dx, dy, dz)
      local where = ("seed %d, ray %d"):format(seed, ray)
      lu.assertAlmostEquals(
        solids:cast(x, y, z, dx, dy, dz, 5000, SOLID) or -1,
        expected or -1,
        1e-4,
        where
      )
      local drop = solid.cast(scene.triangles, x, y, z, 0, -1, 0)
      if drop then
        lu.assertAlmostEquals(solids:floor(x, y, z, 0.001, 5000, SOLID), y - drop, 1e-4, where)
      end
    end
  end
end

local FLAT = hills.png(2, 2, function()
  return 0
end)
local DOWN = { x = 0, y = 400, z = 0, yaw = 0, pitch = -60, fov = 60 }

-- Where the ray of a pixel in a 100 by 100 picture from DOWN meets the height 0.
local function place_of(i, j)
  local f = 50 / math.tan(math.rad(30))
  local depth = 400 / (math.tan(math.rad(60)) - (49.5 - j) / f)
  return (i - 49.5) / f * depth, -depth
end

function TestTerrain.test_an_image_of_any_size_lies_as_on_a_top()
  local texels = {}
  for i = 0, 13 * 7 - 1 do
    texels[i + 1] = string.char(i % 13, i // 13, 99, 255)
  end
  local session = open({
    ["level.sheet"] = "terrain\nbox -999 -999 2000 2000\ny 0 1\nheightmap h\nground odd scale 8",
    ["h.png"] = FLAT,
    ["textures/odd.png"] = texture.new(13, 7, table.concat(texels)):png(),
  })
  local image = shoot(session, DOWN, 100, 100, true)
  for pixel = 0, 9999, 7 do
    local x, z = place_of(pixel % 100, pixel // 100)
    if math.abs(x % 8 - 4) < 3.9 and math.abs(z % 8 - 4) < 3.9 then
      local expected = math.floor(x / 8) % 13 << 16 | math.floor(z / 8) % 7 << 8 | 99
      lu.assertEquals((image:pixel(pixel % 100, pixel // 100)), expected)
    end
  end
end

function TestTerrain.test_grounds_lie_by_height_slope_and_paint()
  local paint = {}
  for i = 0, 41 * 41 - 1 do
    paint[i + 1] = i // 41 > 30 and "\240\20\10\255" or "\255\0\0\0"
  end
  local session = open({
    -- From the west: low ground, a 63-degree face from x = 400 to 600, then high ground.
    ["h.png"] = hills.png(41, 41, function(i)
      return math.max(0, math.min(i - 16, 8)) / 8 * 65535
    end),
    ["p.png"] = texture.new(41, 41, table.concat(paint)):png(),
    ["level.sheet"] = [[
terrain
  box 0 0 1000 1000
  y 0 400
  heightmap h.png
  paintmap P
  ground 0x00FF00
  ground 0xFFFFFF height 300 400
  ground 0x808080 slope 50 90
  ground 0x0000FF paint 0xFF0000 height 0 10]],
  })
  local function colour_at(x, z)
    local y = world.stage.sheet.terrain.field:at(x, z)
    local camera = { x = x - 50, y = y + 50, z = z, yaw = 90, pitch = -45, fov = 60 }
    return (shoot(session, camera, 1, 1, true):pixel(0, 0))
  end
  lu.assertEquals({
    colour_at(200, 200),
    colour_at(500, 200),
    colour_at(800, 200),
    colour_at(200, 900),
    colour_at(800, 900),
  }, { 0x00FF00, 0x808080, 0xFFFFFF, 0x0000FF, 0xFFFFFF })
  local between = colour_at(200, 762)
  lu.assertAlmostEquals((between >> 8) + (between & 255), 255, 2)
  lu.assertTrue(between & 255 > 40 and between >> 8 > 40)
end

function TestTerrain.test_level_ground_is_lit_and_fogged_as_a_top_is()
  local images, air = {}, "sun 0 0\nfog 0x80A0C0 100 500\nlantern 60\n"
  for i, entry in ipairs({ "terrain\ny 0 1\nheightmap h\nground", "block\ny -9 0\ntop" }) do
    local text = air .. entry .. " 0xC08040\nbox -999 -999 2000 2000\nlight 0.5\ntint 0xFFC0E0"
    images[i] = shoot(open({ ["level.sheet"] = text, ["h.png"] = FLAT }), DOWN, 100, 100):rgba()
  end
  for i = 1, #images[1], 37 do
    lu.assertAlmostEquals(images[1]:byte(i), images[2]:byte(i), 8)
  end
end

function TestTerrain.test_a_lamp_below_the_top_of_a_ramp_lights_its_slope()
  local text = "ambient 0\nblock\nbox -99 -400 200 400\ny 0 300\nramp north\nfaces 0xFFFFFF\n"
  local session = open({ ["level.sheet"] = text .. "lamp 0 130 -60 200" })
  local camera = { x = 0, y = 75, z = 50, yaw = 0, pitch = 0, fov = 60 }
  lu.assertTrue(shoot(session, camera, 9, 9):pixel(4, 4) > 0x404040)
  camera.y = 290
  lu.assertEquals((shoot(session, camera, 9, 9):pixel(4, 4)), 0)
end

function TestTerrain.test_a_hill_hides_a_billboard_behind_it_and_not_one_before_it()
  local session = open({
    ["h.png"] = hills.png(5, 2, function(i)
      return i == 2 and 65535 or 0
    end),
    ["textures/red.png"] = texture.new(40, 40, ("\255\0\0\255"):rep(1600)):png(),
    ["level.sheet"] = "terrain\nbox 0 -500 1000 1000\ny 0 200\nheightmap h\nground 0x00FF00\n"
      .. "spawn decoration 200 -50 0\nset sprite red",
  })
  for x, expected in pairs({ [50] = 0xFF0000, [950] = 0x00FF00 }) do
    local camera = { x = x, y = 20, z = 0, yaw = x == 50 and 90 or 270, pitch = 0, fov = 30 }
    lu.assertEquals((shoot(session, camera, 64, 64, true):pixel(32, 32)), expected)
  end
end

function TestTerrain.test_threads_and_kernels_give_the_same_pixels()
  local session = open({
    ["h.png"] = hills.png(65, 65, hills.country(5)),
    ["level.sheet"] = [[
fog 0xB8C8D8 500 9000
terrain
  box -4096 -4096 8192 8192
  y -800 3200
  heightmap h
  ground grass
  ground rock slope 15 90 scale 3
  water 0 water
block
  box 200 -600 300 300
  y -800 900
  ramp 20 300]],
  })
  for _, y in ipairs({ 1500, world.stage.sheet.terrain.field:at(0, 0) + 41 }) do
    local camera = { x = 0, y = y, z = 0, yaw = 25, pitch = -10, fov = 30 }
    queues.threads(1)
    local expected = shoot(session, camera, 403, 150):rgba()
    queues.threads(3)
    lu.assertTrue(shoot(session, camera, 403, 150):rgba() == expected)
    queues.portable(true)
    lu.assertTrue(shoot(session, camera, 403, 150):rgba() == expected)
    queues.portable(false)
  end
end

function TestTerrain.test_extreme_maps_and_views_leave_later_pictures_unharmed()
  local files = { ["h.png"] = hills.png(33, 9, hills.country(2)) }
  local function open_box(box, heights)
    local text = "terrain\nbox %s\ny %s\nheightmap h\nground grass scale 0.001\nwater 1 water"
    files["level.sheet"] = text:format(box, heights)
    return open(files)
  end
  local usual = { x = 3, y = 90, z = 3, yaw = 100, pitch = -20, fov = 90 }
  local expected = shoot(open_box("-500 -500 1000 1000", "-20 80"), usual, 50, 40):rgba()
  math.randomseed(1)
  local function any(...)
    return (select(math.random(select("#", ...)), ...))
  end
  for _ = 1, 12 do
    local box = any("0 0 0.01 0.01", "-1e6 -1e6 1e6 1e6", "0 -1e6 0.02 1e6")
    local session = open_box(box, any("0 0.001", "-1e6 1e6"))
    for _ = 1, 20 do
      local x, y, z = any(0, 0.005, -1e6, 1e6), any(0, 1, 2, -1e6, 1e6), any(0, -7, -1e6, 1e6)
      local yaw, pitch, fov = any(0, 45, 90, 133), any(-60, 0, 60), any(1, 90, 179)
      local camera = { x = x, y = y, z = z, yaw = yaw, pitch = pitch, fov = fov }
      shoot(session, camera, any(1, 21), any(1, 40))
      world.stage.solids:cast(x, y, z, any(0, 1, -1), any(0, -1e-9, -1), any(0, 1), math.huge)
    end
  end
  lu.assertTrue(shoot(open_box("-500 -500 1000 1000", "-20 80"), usual, 50, 40):rgba() == expected)
end

support.run()
