-- Meshes against a brute-force ray caster. Uses threads.
local host = require("host.mesh")
local lu = require("luaunit")
local queues = require("host.queue")
local textures = require("host.texture")
local views = require("view")

local shapes = require("tools.meshes.shapes")

local NEAR, NUDGE = 1 / 16, 0.02

local function draw(camera, width, height, scene, view)
  local queue, frame = queues.new(), textures.new(width, height)
  view = view or views.new()
  view:draw(queue, camera, width, height, scene)
  queue:draw(frame)
  return frame
end

local function between(low, high)
  return low + math.random() * (high - low)
end

local function describe(solid)
  local triangles = {}
  for _, face in ipairs(solid.faces) do
    for i = 3, #face do
      table.move({ face[1], face[i - 1], face[i] }, 1, 3, #triangles + 1, triangles)
    end
  end
  local normals = solid.rounded and solid.positions or nil
  return { positions = solid.positions, triangles = triangles, normals = normals }
end

local function chequer(width, height)
  local texels = {}
  for i = 1, width * height do
    texels[i] = (">I3B"):pack(math.random(0xFFFFFF), 255)
  end
  return textures.new(width, height, table.concat(texels))
end

local function volume(a, b, c)
  return a[1] * (b[2] * c[3] - b[3] * c[2])
    + a[2] * (b[3] * c[1] - b[1] * c[3])
    + a[3] * (b[1] * c[2] - b[2] * c[1])
end

-- The colour along a ray from the origin. Triangles are in the camera's space, where ahead is -z.
local function cast(triangles, ray)
  local nearest, colour = math.huge, 0
  for _, t in ipairs(triangles) do
    local a, b, c = volume(ray, t[2], t[3]), volume(ray, t[3], t[1]), volume(ray, t[1], t[2])
    local sum = a + b + c
    local depth = a <= 0 and b <= 0 and c <= 0 and volume(t[1], t[2], t[3]) / sum
    if depth and depth >= NEAR and depth < nearest then
      nearest, colour = depth, t.colour
      if t.texture then
        local u, v, width, height = (b + 2 * c) / sum - 0.5, c / sum, t.texture:size()
        colour = t.texture:pixel(u % 1 * width // 1 % width, -v % 1 * height // 1 % height)
      end
    end
  end
  return colour
end

local function random_scene(camera)
  local solid, parts, uvs = shapes.solid({}, {}), {}, {}
  for i = 1, 14 do
    local x, y, z = between(-60, 60), between(-60, 60), between(-60, 60)
    for _ = 1, 3 do
      local corner = { x + between(-90, 90), y + between(-90, 90), z + between(-90, 90) }
      table.move(corner, 1, 3, #solid.positions + 1, solid.positions)
    end
    table.move({ -0.5, 0, 0.5, 0, 1.5, 1 }, 1, 6, #uvs + 1, uvs)
    parts[i] = { triangles = { 3 * i - 2, 3 * i - 1, 3 * i }, colour = math.random(0xFFFFFF) }
    parts[i].texture = i % 3 == 0 and chequer(3, 2) or nil
  end
  local at = { x = between(-20, 20), y = between(-20, 20), z = between(-20, 20) }
  at.mesh = host.new({ positions = solid.positions, uvs = uvs, parts = parts })
  at.yaw, at.pitch, at.roll = between(0, 360), between(0, 360), between(0, 360)
  at.scale_x, at.scale_y, at.scale_z = between(0.5, 2), between(0.5, 2), between(0.5, 2)
  local seen = solid
    :scale(at.scale_x, at.scale_y, at.scale_z)
    :turn(at.yaw, at.pitch, at.roll)
    :move(at.x - camera.x, at.y - camera.y, at.z - camera.z)
    :turn(-camera.yaw)
    :turn(0, camera.free and -camera.pitch or 0)
    :turn(0, 0, camera.free and -camera.roll or 0)
  for i, part in ipairs(parts) do
    for corner = 1, 3 do
      part[corner] =
        table.move(seen.positions, 9 * i + 3 * corner - 11, 9 * i + 3 * corner - 9, 1, {})
    end
  end
  return at, parts
end

function TestRandomScenesMatchRays()
  local width, height, covered, averaged = 70, 41, 0, 0
  for seed = 1, tonumber(os.getenv("SEEDS")) or 10 do
    math.randomseed(seed)
    local camera = { x = between(-9, 9), y = between(-9, 9), z = between(-9, 9), unlit = true }
    camera.yaw, camera.pitch, camera.roll = between(0, 360), between(-50, 50), between(0, 360)
    camera.free = seed % 2 == 0
    local placing, triangles = random_scene(camera)
    local frame = draw(camera, width, height, function(view)
      view:mesh(placing)
    end)
    local known = { [0] = true }
    for _, part in ipairs(triangles) do
      for i = 0, 5 do
        known[part.texture and part.texture:pixel(i % 3, i // 3) or part.colour] = true
      end
    end
    local shear = camera.free and 0 or math.tan(math.rad(camera.pitch))
    local function expected(x, y)
      return cast(triangles, { x / (width / 2) - 1, (height / 2 - y) / (width / 2) + shear, -1 })
    end
    for i = 0, width * height - 1 do
      local x, y, shown = i % width + 0.5, i // width + 0.5, frame:pixel(i % width, i // width)
      local right = shown == expected(x, y)
      covered = covered + (shown ~= 0 and 1 or 0)
      for corner = 0, right and -1 or 3 do
        right = right
          or shown == expected(x + (corner % 2 - 0.5) * NUDGE, y + (corner // 2 - 0.5) * NUDGE)
      end
      lu.assertTrue(right or not known[shown], ("seed %d, pixel %g, %g"):format(seed, x, y))
      averaged = averaged + (right and 0 or 1)
    end
  end
  lu.assertTrue(covered > 5000)
  -- What is seen almost edge on shows a smaller mipmap, which the ray caster does not have.
  lu.assertTrue(averaged <= covered / 100)
end

local function colours_in(frame)
  local counts, bytes = {}, frame:rgba()
  for i = 1, #bytes, 4 do
    local colour = (">I3"):unpack(bytes, i)
    counts[colour] = (counts[colour] or 0) + 1
  end
  return counts
end

-- From inside a closed mesh that adds its colour, a gap is black and a double hit too bright.
function TestEveryPixelIsDrawnExactlyOnce()
  for seed, solid in ipairs({
    shapes.blob(100, 4, 0.05),
    shapes.blob(0.3, 2),
    shapes.box(60000, 3, 60000),
    shapes.box(2, 2, 2),
  }) do
    math.randomseed(seed)
    local description = describe(solid)
    description.colour = 0x404040
    for i = 1, #description.triangles, 3 do
      local list = description.triangles
      list[i], list[i + 1] = list[i + 1], list[i]
    end
    local placing = { mesh = host.new(description), x = 0, y = 0, z = 0, blend = "add" }
    for turn = 0, 3 do
      local camera = { x = 0, y = 0, z = 0, free = true, unlit = true, fov = 110 }
      camera.yaw, camera.pitch, camera.roll =
        turn * between(0, 360), turn * between(0, 9), turn * 45
      local frame = draw(camera, 203, 131, function(view)
        view:mesh(placing)
      end)
      lu.assertEquals(colours_in(frame), { [0x404040] = 203 * 131 })
    end
  end
end

local function level_view(text)
  local problems = require("text.problems").new()
  local sheet = require("level.sheet").read(text, "test", problems)
  lu.assertEquals(problems:text(), "")
  return views.new(require("level.build")(sheet))
end

function TestABoxIsLitFoggedAndHiddenAsABlockIs()
  local air = "fog 0x406080 20 400\nsun 200 0.5\nambient 0.6\nlantern 20 0.3\n"
    .. "block\nbox -10 -60 8 8\ny -90 90\nfaces 0x20C040\n"
  local camera = { x = 0, y = 45, z = 0, yaw = 5, pitch = -10 }
  local block = "block\nbox -90 -300 70 230\ny -20 20\nfaces 0xC08040\n"
  local expected = draw(camera, 200, 120, nil, level_view(air .. block)):rgba()
  local description = describe(shapes.box(1, 1, 1))
  description.colour = 0xC08040
  local placing = { mesh = host.new(description), x = -55, y = 0, z = -185 }
  placing.scale_x, placing.scale_y, placing.scale_z = -70, 40, 230
  local shown = draw(camera, 200, 120, function(view)
    view:mesh(placing)
  end, level_view(air)):rgba()
  local off = 0
  for i = 1, #shown do
    off = off + (math.abs(shown:byte(i) - expected:byte(i)) > 3 and 1 or 0)
  end
  lu.assertTrue(off < 30, off .. " channels differ")
  lu.assertNotEquals(shown, draw(camera, 200, 120, nil, level_view(air)):rgba())
end

-- Large meshes in empty space are drawn in bands, before the background.
function TestTheBackgroundFillsWhatALargeMeshLeaves()
  local description = { positions = { -9, -9, 0, 9, -9, 0, 9, 9, 0, -9, 9, 0 } }
  description.triangles, description.uvs = { 1, 2, 3, 1, 3, 4 }, { 0, 0, 1, 0, 1, 1, 0, 1 }
  description.texture = textures.new(2, 1, "\0\0\0\0\200\200\200\255")
  local queue, frame = queues.new(), textures.new(203, 600, ("\255"):rep(203 * 600 * 4))
  views.new():draw(queue, { x = 0, y = 0, z = 1, yaw = 0, unlit = true }, 200, 600, function(view)
    view:mesh({ mesh = host.new(description), x = 0, y = 0, z = 0 })
  end)
  queue:draw(frame)
  lu.assertEquals(colours_in(frame), { [0] = 60000, [0xC8C8C8] = 60000, [0xFFFFFF] = 1800 })
end

function TestDistantTexturesAreAveraged()
  local description = { positions = { -9, -9, 0, 27, -9, 0, -9, 27, 0 }, triangles = { 1, 2, 3 } }
  description.uvs = { 0, 0, 900, 0, 0, 900 }
  description.texture = textures.new(2, 1, "\0\0\0\255\200\200\200\255")
  local frame = draw({ x = 0, y = 0, z = 5, yaw = 0, unlit = true }, 32, 32, function(view)
    view:mesh({ mesh = host.new(description), x = 0, y = 0, z = 0 })
  end)
  lu.assertEquals(colours_in(frame), { [0x646464] = 32 * 32 })
end

local function busy_scene()
  math.randomseed(5)
  local placings, stars = {}, { positions = {}, wrap = 300, size = 3 }
  for i = 1, 12 do
    local solid = shapes.blob(45, 2, 0.2, i)
    local description = describe(i % 2 == 0 and solid:smooth() or solid)
    description.uvs = table.move(solid.positions, 1, #solid.positions // 3 * 2, 1, {})
    description.alpha = i % 5 == 0 and 0.5 or 1
    description.texture = i % 3 == 0 and chequer(5, 7) or nil
    placings[i] = { mesh = host.new(description), x = between(-90, 90), y = between(-90, 90) }
    placings[i].z, placings[i].tint = between(-200, -50), math.random(0xFFFFFF)
  end
  for i = 1, 900 do
    stars.positions[i] = between(0, 300)
  end
  return function(view)
    view.atmosphere.fog_near, view.atmosphere.fog_far = 100, 300
    for _, placing in ipairs(placings) do
      view:mesh(placing)
    end
    view:points(stars)
    view:line(-50, -20, 30, 80, 40, -300, 0xFF0000, 2, 0.5)
  end
end

function TestThreadsAndKernelsAgreeAndSteadyFramesAllocateNothing()
  local scene, camera, view =
    busy_scene(), { x = 0, y = 0, z = 0, yaw = 0, free = true }, views.new()
  local queue, frame, system = queues.new(), textures.new(301, 700), require("host.system")
  local function picture(threads, portable)
    queues.threads(threads)
    queues.portable(portable)
    queue:clear()
    view:draw(queue, camera, 301, 700, scene)
    queue:draw(frame)
    return frame
  end
  picture(1, false)
  local expected = picture(1, false):rgba()
  lu.assertTrue(picture(3, true):rgba() == expected)
  lu.assertTrue(picture(3, false):rgba() == expected)
  picture(3, false)
  collectgarbage("stop")
  local allocations, held = system.memory_allocations(), collectgarbage("count")
  picture(3, false)
  lu.assertEquals(collectgarbage("count"), held)
  lu.assertEquals(system.memory_allocations(), allocations)
  collectgarbage("restart")
end

function TestPointsAndLinesAreHiddenByWhatIsNearer()
  local wall = { mesh = host.new(describe(shapes.box(20, 20, 2))), x = 0, y = 0, z = -51 }
  local frame = draw(
    { x = 0, y = 0, z = 0, yaw = 0, free = true, unlit = true },
    100,
    100,
    function(view)
      view:points({
        positions = { 0, 4, -25, 0, -8, -90, 0, 0, 30 },
        colours = { 1, 2, 3 },
        size = 2,
      })
      view:points({ positions = { 1040, 40, 900 }, wrap = 1000, colour = 4, size = 3 })
      view:line(-900, -1, -100, 900, -1, -100, 5)
      view:line(0.01, -20, -40, 0.01, -20, 500, 6)
      view:mesh(wall)
    end
  )
  local counts = colours_in(frame)
  counts[0] = nil
  lu.assertEquals(counts, { 4, nil, nil, 9, 80, 25, [0xFFFFFF] = 396 })
  lu.assertEquals({ (frame:pixel(50, 42)), (frame:pixel(70, 30)) }, { 1, 4 })
end

function TestBadListsAreRefusedAndWildNumbersAreHarmless()
  local positions = { 0, 0, 0, 1, 0, 0, 0, 1, 0 }
  local function refused(text, description)
    lu.assertErrorMsgContains(text, host.new, description)
  end
  refused("triangles[3] is 4, but there are 3", { positions = positions, triangles = { 1, 2, 4 } })
  refused("no multiple of 3", { positions = positions, triangles = { 1, 2 } })
  refused("positions[2] must be a finite", { positions = { 0, 0 / 0, 0 }, triangles = { 1, 1, 1 } })
  math.randomseed(1)
  local function wild()
    return ({ 0, 1, -1, 1e-30, 1e15, -1e15, 3, 1e6 })[math.random(8)]
  end
  for _ = 1, 300 do
    local description = { positions = {}, triangles = { 1, 2, 3, 3, 2, 1 }, uvs = {} }
    for i = 1, 12 do
      description.positions[i], description.uvs[i] = wild(), wild()
    end
    description.texture = chequer(3, 3)
    local placing = { mesh = host.new(description), x = wild(), y = wild(), z = -wild() }
    placing.scale, placing.scale_y, placing.light, placing.alpha = wild(), wild(), wild(), wild()
    draw({ x = 0, y = 0, z = 0, yaw = wild() }, 20, 9, function(view)
      view:mesh(placing)
      view:line(wild(), wild(), wild(), wild(), wild(), wild(), 1, wild(), wild())
      view:points({ positions = description.positions, wrap = wild(), size = wild() })
    end)
  end
end

require("support").run()
