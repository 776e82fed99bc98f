-- The draw array as scripts use it, things tested against depth, and both builds of the kernels.
local lu = require("luaunit")
local queues = require("host.queue")
local scene = require("scene")
local support = require("support")
local texture = require("host.texture")

local ROOM = [[
start 40 0 300 30
block
  box -32 -32 464 464
  y -16 144
  faces stone
carve
  box 0 0 400 400
  y 0 128
  bottom flagstone
  north brick
block
  circle 260 140 40
  y 0 128
  faces limestone
]]
local CAMERA = { x = 60.3, y = 41, z = 330.7, yaw = 33, pitch = -4, width = 333, height = 200 }
local PLAIN = { x = 0, y = 40, z = 0, yaw = 0, width = 200, height = 120, unlit = true }

TestSlots = {}

function TestSlots.test_opaque_slots_cover_each_pixel_once()
  local bridge = "block\n box 0 200 400 30\n y 50 60\n"
  local seen, total = {}, 0
  scene.picture(scene.view(ROOM .. bridge), CAMERA, function(view)
    for index = 1, view.array:count() do
      local slot = view.array:get(index)
      for row = slot.top, slot.bottom - 1 do
        lu.assertNil(seen[row * CAMERA.width + slot.column])
        seen[row * CAMERA.width + slot.column], total = true, total + 1
      end
    end
  end)
  lu.assertEquals(total, CAMERA.width * CAMERA.height)
end

function TestSlots.test_writing_back_what_was_read_keeps_the_picture()
  local view = scene.view(ROOM .. "ambient 0.4\nlamp 100 60 200 300 0xFFC080\n")
  local camera =
    { x = 30.3, y = 20, z = 60.7, yaw = 340, pitch = -10, fov = 40, width = 320, height = 200 }
  local rewritten = scene.picture(view, camera, function()
    for index = 1, view.array:count() do
      view.array:set(index, view.array:get(index))
    end
  end)
  lu.assertTrue(scene.differences(scene.picture(view, camera), rewritten, 8) < 320 * 200 // 100)
end

function TestSlots.test_overlapping_slots_are_settled_by_depth_and_holes_show_the_background()
  local view = scene.view("")
  local red = view.stage.scenery:surface({ texture = texture.colour(0xFF0000) })
  local blue = view.stage.scenery:surface({ texture = texture.colour(0x0000FF) })
  local queue, target = queues.new(), texture.new(16, 16)
  view:begin(PLAIN, 16, 16)
  view.array:background(0x111111, 0x222222)
  for column, near_first in ipairs({ true, false }) do
    view.array:add(column, 2, 10, red, near_first and 0.1 or 0.01, 0, 0, 0, 0, 0)
    view.array:add(column, 6, 14, blue, 0.05, 0, 0, 0, 0, 0)
  end
  view.array:add(-5, 0, 99, red, 1, 0, 0, 0, 0, 0)
  view:push(queue)
  queue:draw(target)
  local function column(x)
    return {
      (target:pixel(x, 0)),
      (target:pixel(x, 3)),
      (target:pixel(x, 8)),
      (target:pixel(x, 12)),
      (target:pixel(x, 15)),
    }
  end
  lu.assertEquals(column(0), { 0x111111, 0x111111, 0x222222, 0x222222, 0x222222 })
  lu.assertEquals(column(1), { 0x111111, 0xFF0000, 0xFF0000, 0x0000FF, 0x222222 })
  lu.assertEquals(column(2), { 0x111111, 0xFF0000, 0x0000FF, 0x0000FF, 0x222222 })
end

TestDepth = {}

-- A door or lift, wherever it has moved, looks like a fixed block written there.
function TestDepth.test_a_moving_block_looks_like_a_fixed_one()
  math.randomseed(3)
  local function block(x, y, z, more)
    local text = "block\n points %f %f %f %f %f %f %f %f %f %f\n y %f %f\n"
      .. "sides 0xFF0000\n top 0x00FF00\n bottom 0x0000FF\n%s"
    return ROOM
      .. text:format(
        x,
        z,
        x + 90,
        z + 10,
        x + 40,
        z + 40,
        x + 80,
        z + 90,
        x - 5,
        z + 70,
        y,
        y + 30,
        more
      )
  end
  local moving = scene.view(block(150, 0, 150, " move 0 50 0\n"))
  for round = 1, 24 do
    local sideways = round % 2 * 60
    local dx, dy, dz =
      (math.random() - 0.5) * sideways, math.random() * 130 - 20, math.random() * sideways
    local camera = {
      x = math.random(20, 120) + 0.3,
      y = math.random(5, 120) + 0.3,
      z = math.random(200, 380) + 0.3,
    }
    camera.yaw, camera.width, camera.height, camera.unlit = math.random(20, 80), 160, 100, true
    moving:move(moving.level.loose[1], dx, dy, dz)
    local fixed, picture =
      scene.picture(scene.view(block(150 + dx, dy, 150 + dz, "")), camera),
      scene.picture(moving, camera)
    local wrong = 0
    for i = 0, 160 * 100 - 1 do
      local p, q = picture:pixel(i % 160, i // 160), fixed:pixel(i % 160, i // 160)
      local pure = { [0xFF0000] = true, [0x00FF00] = true, [0x0000FF] = true }
      wrong = wrong + (p ~= q and (pure[p] or pure[q]) and 1 or 0)
    end
    lu.assertTrue(wrong <= 4, ("%d pixels differ in round %d"):format(wrong, round))
  end
end

function TestDepth.test_a_shut_door_hides_what_is_behind_it_from_the_walk()
  local wall = "block\n box -500 -110 1000 10\n y -500 500\n move 0 2000 0\n"
  local view = scene.view(wall .. "block\n circle 0 -400 50\n y 0 90\n")
  local function sees_behind()
    scene.picture(view, PLAIN)
    return view.array:may_see(0, -200, 10)
  end
  lu.assertFalse(sees_behind())
  view:move(view.level.loose[1], 0, 2000, 0)
  lu.assertTrue(sees_behind())
end

function TestDepth.test_billboards_and_glass_sort_with_walls()
  local view = scene.view([[
sky 0x000000
block
  box -100 -110 100 10
  y 0 100
  faces 0x00FF00
pane
  points -100 -50 100 -50
  y 50 100
  faces 0x0000FF
  clear 0.5
]])
  local picture = scene.picture(view, PLAIN, function()
    view:billboard({ texture = texture.colour(0xFF0000), x = 0, y = -60, z = -200, scale = 200 })
  end)
  lu.assertEquals(picture:pixel(90, 65), 0x00FF00) -- the wall is nearer
  lu.assertEquals(picture:pixel(110, 65), 0xFF0000)
  lu.assertEquals(picture:pixel(149, 65), 0xFF0000)
  lu.assertEquals(picture:pixel(150, 65), 0x000000)
  lu.assertEquals(picture:pixel(110, 30), 0x80007F) -- through the glass
end

TestKernels = {}

function TestKernels.test_the_portable_build_draws_the_same_pixels()
  local view =
    scene.view(support.read(support.root .. "/levels/showcase.sheet") .. "\nlamp 0 60 0 900\n")
  local flame = require("view.materials").named("flame").texture
  for _, place in ipairs(view.level.sheet.views) do
    place.width, place.height = 301, 170
    local pictures = {}
    for index, portable in ipairs({ false, true }) do
      queues.portable(portable)
      pictures[index] = scene
        .picture(view, place, function()
          local x, z =
            place.x + 70 * math.sin(math.rad(place.yaw)),
            place.z - 70 * math.cos(math.rad(place.yaw))
          view:billboard({ texture = flame, x = x, y = place.y - 20, z = z, blend = "screen" })
        end)
        :rgba()
    end
    queues.portable(false)
    lu.assertTrue(pictures[1] == pictures[2], place.name)
  end
end

TestLessons = {}

local function shot(sheet, ...)
  local path = support.folder() .. "/shot.png"
  local result =
    support.colonnade({ "shot", sheet, "-o", path, "--size", "480x272", "--unlit", ... })
  lu.assertEquals(result.status, 0, result.err)
  return assert(texture.decode(support.read(path)))
end

function TestLessons.test_columns_draws_the_stock_views_walls()
  local flats = ROOM:gsub("bottom flagstone", "bottom 0x5C5448\n top 0x383C48")
  local sheet = support.folder({ ["room.sheet"] = flats }) .. "/room.sheet"
  for _, look in ipairs({ "--yaw=33", "--yaw=251", "--pitch=20" }) do
    -- So narrow a view magnifies every texel, which leaves no choice of mipmap.
    local stock = shot(sheet, look, "--fov=35", "--at=140.3,41,260.7")
    local own = shot(sheet, look, "--fov=35", "--at=140.3,41,260.7", "--mod=columns")
    lu.assertTrue(scene.differences(stock, own) < 480 * 272 // 100, look)
  end
end

function TestLessons.test_ripple_moves_with_time()
  local sheet = support.folder({ ["room.sheet"] = ROOM }) .. "/room.sheet"
  lu.assertTrue(
    scene.differences(shot(sheet, "--mod=ripple"), shot(sheet, "--mod=ripple", "--tick=20")) > 10000
  )
end

require("support").run()
