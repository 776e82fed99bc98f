-- Random sheets from random places. SEEDS=500 in the environment makes a longer search.
local brute_force = require("support.brute_force")
local compare = require("compare")
local lu = require("luaunit")
local random_sheet = require("support.random_sheet")

local SEEDS = tonumber(os.getenv("SEEDS")) or 8

local function in_open_air(world, camera)
  for corner = 0, 26 do
    local dx, dy, dz = corner % 3 - 1, corner // 3 % 3 - 1, corner // 9 - 1
    if world:solid(camera.x + dx * 0.5, camera.y + dy * 0.5, camera.z + dz * 0.5) then
      return false
    end
  end
  return true
end

local function anywhere(sheet)
  local random, origin = sheet.random, sheet.entries[1].box[1]
  local x, z = random(-280, 280), random(-280, 280)
  return {
    x = origin + random_sheet.SIZE / 2 + x,
    y = random(-20, 130),
    z = origin + random_sheet.SIZE / 2 + z,
    yaw = math.deg(math.atan(-x, z)) + random(-50, 50),
    pitch = random(0, 1) < 0.7 and random(-25, 15) or random(-60, 60),
    fov = random(35, 140),
    width = math.floor(random(50, 110)),
    height = math.floor(random(35, 70)),
  }
end

-- At a corner of an entry or on the line of its edge, often level with its top and square to the
-- grid, with a middle row and column whose rays run exactly along surfaces.
local function on_a_partition(sheet)
  local camera, random = anywhere(sheet), sheet.random
  local entry = sheet.entries[math.floor(random(2, #sheet.entries + 1))]
  local box, along = entry.box, math.floor(random(-1, 4)) / 2
  local a = box or entry.points[1]
  local b = box and { box[1] + box[3], box[2] } or entry.points[2]
  camera.x, camera.z = a[1] + (b[1] - a[1]) * along, a[2] + (b[2] - a[2]) * along
  camera.y = random(0, 1) < 0.4 and entry.top or camera.y
  camera.yaw, camera.pitch, camera.fov = camera.yaw // 45 * 45, 0, 90
  camera.width, camera.height = camera.width | 1, camera.height | 1
  return camera
end

-- Close to the ground, where texels are larger than pixels.
local function close_up(sheet)
  local camera = anywhere(sheet)
  camera.y, camera.fov = sheet.random(2, 30), sheet.random(15, 60)
  return camera
end

local function search(name, first_seed, options, place)
  for seed = first_seed, first_seed + SEEDS - 1 do
    local sheet = random_sheet.new(seed, options)
    local world, camera = brute_force.new(sheet.entries), place(sheet)
    while not in_open_air(world, camera) do
      camera = place(sheet)
    end
    compare.check(name .. seed, sheet.entries, camera)
  end
end

TestRandomSheets = {}

function TestRandomSheets.test_straight_edges()
  search("straight", 1000, { curves = false, count = 16 }, anywhere)
end

function TestRandomSheets.test_curves()
  search("curved", 2000, {}, anywhere)
end

function TestRandomSheets.test_crowded()
  search("crowded", 3000, { count = 40 }, anywhere)
end

function TestRandomSheets.test_eye_on_a_partition()
  search("partition", 4000, { curves = false, count = 16 }, on_a_partition)
end

function TestRandomSheets.test_far_from_the_origin()
  search("far", 5000, { origin = 990000, images = compare.IMAGES }, anywhere)
end

function TestRandomSheets.test_texels_either_side_of_zero()
  search("texels", 6000, { origin = -256, count = 24, images = compare.IMAGES }, close_up)
end

function TestRandomSheets.test_the_comparison_notices_a_small_mistake()
  local ground = { kind = "block", box = { -99, -99, 200, 200 }, bottom = -8, top = 0 }
  ground.materials = { faces = "odd" }
  local camera = { x = 0.3, y = 8, z = 0.2, yaw = 20, pitch = -40, width = 64, height = 48 }
  local image = compare.shoot({ ground }, camera)
  lu.assertEquals(compare.wrong_pixels({ ground }, camera, image), {})
  camera.x = camera.x + 0.05
  lu.assertTrue(#compare.wrong_pixels({ ground }, camera, image) > 20)
end

require("support").run()
