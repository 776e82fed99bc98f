-- Lamplight, against the formula in docs/sheets.md and shadows found by plain geometry.
local lu = require("luaunit")
local scene = require("scene")

local LAMP = { x = 100, y = 60, z = 200, reach = 500 }
local HALL = [[
ambient 0.1
sun 0 0
lamp 100 60 200 500 0xFF8000 0.5
block
  box -32 -32 864 464
  y -16 144
  faces 0xFFFFFF
carve
  box 0 0 800 400
  y 0 128
block screen
  box 300 0 32 200
  y 0 128
  faces 0xFFFFFF
]]

local function expected(x, y, z, nx, ny, nz)
  local dx, dy, dz = LAMP.x - x, LAMP.y - y, LAMP.z - z
  local distance = math.sqrt(dx * dx + dy * dy + dz * dz)
  local nearness = math.max(1 - distance / LAMP.reach, 0)
  local facing = (dx * nx + dy * ny + dz * nz) / distance
  local shadowed = x > 300 and z < 200 or facing <= 0
  return 0.1 + (shadowed and 0 or 0.5 * nearness * (1 + nearness) * (0.4 + 0.6 * facing))
end

local function near_a_shadows_edge(x, z)
  return x > 270 and (math.abs(z - 200) < 40 or z < 200 and x < 360)
end

TestLamps = {}

function TestLamps.test_floor_ceiling_and_wall_follow_the_formula()
  local view, checked = scene.view(HALL), 0
  local camera = { x = 340, y = 50, z = 210, yaw = 180, width = 640, height = 400 }
  for _, yaw in ipairs({ 180, 130, 250 }) do
    camera.yaw = yaw
    local picture, sin, cos =
      scene.picture(view, camera), math.sin(math.rad(yaw)), math.cos(math.rad(yaw))
    for i = 3, 639, 13 do
      for j = 2, 399, 11 do
        local right, dy = (i + 0.5 - 320) / 320, (200 - j - 0.5) / 320
        local dx, dz = sin + cos * right, sin * right - cos
        local to_flat, to_wall = ((dy > 0 and 128 or 0) - 50) / dy, dz > 0 and 190 / dz or math.huge
        local t = math.min(to_flat, to_wall)
        local x, y, z = 340 + dx * t, 50 + dy * t, 210 + dz * t
        if
          x > 5
          and x < 795
          and z > 205
          and not near_a_shadows_edge(x, z)
          and math.abs(to_flat - to_wall) > 5
        then
          local light = t == to_wall and expected(x, y, z, 0, 0, -1)
            or expected(x, y, z, 0, dy > 0 and -1 or 1, 0)
          lu.assertAlmostEquals(picture:pixel(i, j) >> 16, light * 255, 6)
          lu.assertAlmostEquals(picture:pixel(i, j) & 255, 0.1 * 255, 1)
          checked = checked + 1
        end
      end
    end
  end
  lu.assertTrue(checked > 2000)
end

function TestLamps.test_things_take_the_light_where_they_stand()
  local view = scene.view(HALL)
  for _, place in ipairs({ { 100, 200 }, { 250, 60 }, { 420, 330 }, { 420, 60 }, { 790, 390 } }) do
    lu.assertAlmostEquals(
      view:light_at(place[1], 0, place[2]),
      expected(place[1], 0, place[2], 0, 1, 0),
      0.02
    )
  end
  local _, tint = view:light_at(100, 0, 200)
  lu.assertTrue(tint >> 16 == 255 and tint & 255 < 40)
end

function TestLamps.test_a_hurried_view_ends_up_the_same_and_unlit_ignores_lamps()
  local many = HALL .. ("lamp 500 100 300 900 0x0000FF 0.01\n"):rep(20)
  local camera = { x = 700, y = 50, z = 350, yaw = 280, width = 160, height = 100 }
  local whole, hurried = scene.picture(scene.view(many), camera), scene.view(many, true)
  lu.assertTrue(scene.differences(scene.picture(hurried, camera), whole) > 0)
  for _ = 1, 20 do
    scene.picture(hurried, camera)
  end
  lu.assertEquals(scene.differences(scene.picture(hurried, camera), whole), 0)
  camera.unlit = true
  lu.assertEquals(scene.picture(hurried, camera):rgba(), ("\255"):rep(160 * 100 * 4))
end

require("support").run()
