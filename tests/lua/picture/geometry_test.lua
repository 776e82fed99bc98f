-- Layouts that are known to crack renderers, each seen from all round.
local compare = require("compare")

local function entry(kind, shape, bottom, top, material)
  shape.kind, shape.bottom, shape.top, shape.materials = kind, bottom, top, { faces = material }
  return shape
end

local function block(shape, bottom, top, material)
  return entry("block", shape, bottom, top, material)
end

local function polygon(...)
  local numbers, points = { ... }, {}
  for i = 1, #numbers, 2 do
    points[#points + 1] = { numbers[i], numbers[i + 1] }
  end
  return { points = points }
end

local function look_round(name, entries, x, y, z, pitch)
  for _, yaw in ipairs({ 0, 90, 135, 200.7, 270 }) do
    local camera = { x = x, y = y, z = z, yaw = yaw, pitch = pitch, width = 97, height = 55 }
    compare.check(name .. yaw, entries, camera)
  end
end

TestGeometry = {}

function TestGeometry.test_a_fan_of_thin_wedges_leaves_no_crack()
  local entries = {}
  for i = 0, 39 do
    local a, b = i * math.pi / 20, (i + 1) % 40 * math.pi / 20
    local wedge =
      polygon(0.1, 0.3, 300 * math.cos(a), 300 * math.sin(a), 300 * math.cos(b), 300 * math.sin(b))
    entries[i + 1] = block(wedge, -8, 0, 0x800000 + i * 5)
  end
  look_round("fan", entries, 0.1, 41, 0.3, -30)
end

function TestGeometry.test_near_parallel_walls()
  look_round("parallel", {
    block(polygon(-900, -40, 900, -40.01, 900, -60, -900, -60), 0, 90, 0xFF0000),
    block(polygon(-900, -40.01, 900, -40, 900, -70, -900, -70), 20, 70, 0x00FF00),
    block(polygon(-900, 33.3, 900, 33.4, 900, 33.45), 0, 90, 0x0000FF),
  }, 3, 41, 0)
end

function TestGeometry.test_blocks_that_only_touch_and_duplicates()
  look_round("touching", {
    block({ box = { 0, -64, 64, 64 } }, 0, 32, 0xFF0000),
    block({ box = { 64, 0, 64, 64 } }, 0, 32, 0x00FF00),
    block({ box = { 0, -64, 64, 64 } }, 32, 64, 0x0000FF),
    block({ box = { 64, 0, 64, 64 } }, 0, 32, 0xFFFF00),
    block(polygon(-64, 0, -32, 0, 0, 0, 0, 0, 0, 64, -64, 64, -64, 0), 0, 32, 0x00FFFF),
    entry("carve", { box = { 0, 0, 64, 64 } }, 0, 32, 0xFF00FF),
  }, 32, 41, 32)
end

function TestGeometry.test_a_wall_30000_units_long()
  local entries = {
    block(polygon(-15000, -20, 15000, -27, 15000, -40, -15000, -40), 0, 128, "odd"),
    block({ box = { -15000, -40, 30000, 200 } }, -8, 0, "odd"),
  }
  look_round("long", entries, 14000.3, 12, -9.4)
end

function TestGeometry.test_many_openings_in_one_column()
  local entries = { block({ circle = { 0, 0, 300 } }, -200, 300, 0x808080) }
  entries[2] = entry("carve", { circle = { 0, 0, 120 } }, -200, 300, 0x404040)
  for i = 1, 24 do
    local slot = { box = { -400, -400, 800, 800 } }
    entries[#entries + 1] = entry("carve", slot, i * 12 - 110, i * 12 - 104, 0x00FF00 + i)
  end
  look_round("slots", entries, 10, 41, 5)
end

function TestGeometry.test_an_odd_image_at_negative_coordinates()
  local room = entry("carve", polygon(-160, -290, -120, -300, -100, -250, -150, -240), -150, -120)
  local entries = { block({ box = { -200, -400, 200, 200 } }, -160, -100, "odd"), room }
  look_round("odd", entries, -130.3, -134.4, -265.1, 10)
end

require("support").run()
