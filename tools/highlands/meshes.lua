---Writes the meshes of Highlands. From the project's root:
---
---    build/colonnade-lua tools/highlands/meshes.lua
local shapes = require("tools.meshes.shapes")

local box, lathe = shapes.box, shapes.lathe

local LOOKS = {
  red = { colour = 0xD8402C },
  cream = { colour = 0xF6ECD4 },
  brass = { colour = 0xE8B450 },
  iron = { colour = 0x565E6C },
  rubber = { colour = 0x2C2E36 },
  teal = { colour = 0x3E8C88 },
  wood = { texture = "wood", span = 48 },
  crag = { texture = "crag", span = 160 },
  slate = { texture = "roof", span = 96 },
  light = { emission = 0xFFE8A0 },
  eye = { emission = 0xE070FF },
  glass = { colour = 0xB0E4F0, alpha = 0.3 },
  shade = { colour = 0x081018, alpha = 0.3 },
}

local function rod(radius, length)
  return lathe({ radius, 0, radius, length }, 8):smooth()
end

---A flat ring that faces north.
local function hoop(inner, outer, depth)
  local profile = { outer, 0, outer, depth, inner, depth, inner, 0, outer, 0 }
  return lathe(inner > 0 and profile or { outer, 0, outer, depth }, 24):turn(0, 90)
end

---A profile turned about y, then drawn out into a boat's plan.
local function hull(profile)
  return lathe(profile, 28):map(function(x, y, z)
    local squared = z > 0 and 1 + 0.22 * (z / 34) ^ 2 or 1
    return x * squared, y, z * (z < 0 and 1.75 or 1.45)
  end)
end

local recipes = {}

function recipes.hovercraft(add)
  add("shade", hull({ 38, 1, 38, 1.2 }))
  add("rubber", hull({ 28, 3, 33, 5, 35, 9, 33, 13, 28, 15 }):smooth())
  add("brass", hull({ 32, 13, 32.5, 15, 30, 16 }):smooth())
  add("red", hull({ 31, 15, 29, 20, 24, 24, 18, 26 }):smooth())
  add("cream", hull({ 19, 25, 18, 29, 15, 30, 14, 26, 19, 25 }):scale(1, 1, 0.75):smooth())
  add("wood", hull({ 15, 26, 15, 26.5 }):scale(1, 1, 0.75))
  add("cream", box(9, 1, 21):turn(0, -17):move(0, 24.6, -41))
  add("glass", box(22, 10, 0.5):turn(0, 35):move(0, 33, -21))
  add("brass", rod(0.6, 11):turn(0, 35):move(11, 28.5, -24):mirrored())
  add("brass", hoop(3, 4, 9):move(15, 24, -43):mirrored())
  add("light", hoop(0, 3, 1):move(15, 24, -42.5):mirrored())
  local function add_pair(look, solid)
    add(look, solid:move(19, 36, 30):mirrored())
  end
  add_pair("cream", hoop(11.5, 13.5, 12))
  add_pair("red", hoop(11.4, 14, 3):move(0, 0, 9.5))
  add_pair("brass", lathe({ 0, -10, 4, -5, 4, 7, 0, 13 }, 10):turn(0, 90):smooth())
  add_pair("iron", box(5, 12, 12):move(0, -15, 4))
  add_pair("red", box(1, 22, 8):move(0, 0, 18))
  for blade = 1, 5 do
    add_pair("rubber", box(4.5, 11, 0.5):turn(25):move(0, 6, 6):turn(0, 0, blade * 72))
  end
end

local function add_easel(add)
  add("wood", box(5, 100, 5):turn(0, 0, -14):move(19, 36, 7):mirrored())
  add("wood", box(5, 100, 5):turn(0, -24):move(0, 32, 26))
end

function recipes.bullseye(add)
  add_easel(add)
  for ring, look in ipairs({ "brass", "red", "cream", "red", "cream" }) do
    add(look, hoop(ring * 7 - 7, ring * 7, 6):move(0, 60, -2))
  end
end

function recipes.balloon(add)
  local profile = { 8, 34, 24, 52, 40, 74, 46, 96, 41, 116, 26, 132, 0, 139 }
  local envelope, gores = lathe(profile, 16), { red = {}, cream = {} }
  for i, face in ipairs(envelope.faces) do
    table.insert(gores[(i - 1) // 2 % 2 == 0 and "red" or "cream"], face)
  end
  add("red", shapes.solid(envelope.positions, gores.red, true))
  add("cream", shapes.solid(envelope.positions, gores.cream, true))
  add("wood", lathe({ 8, 0, 10, 13 }, 8))
  for rope = 1, 4 do
    add("rubber", rod(0.6, 24):move(8, 12, 0):turn(rope * 90))
  end
end

local function add_plinth(add)
  add("iron", lathe({ 36, -24, 34, 8, 26, 16, 24, 28 }, 8))
  add("brass", lathe({ 29, 26, 29, 31 }, 16):smooth())
end

function recipes.sentry(add)
  add_plinth(add)
  add("teal", lathe({ 27, 31, 27, 44, 22, 58, 12, 66, 0, 68 }, 16):smooth())
  add("brass", hoop(6, 9, 30):move(0, 48, -44), lathe({ 4, 66, 0, 88 }, 6))
  add("eye", hoop(0, 6, 2):move(0, 48, -43))
end

recipes.wreck = add_plinth

function recipes.boulder(add)
  add("crag", shapes.blob(40, 1, 0.2, 3):scale(1, 0.8, 0.9):move(0, 10, 0))
end

function recipes.menhir(add)
  add("crag", shapes.blob(30, 1, 0.13, 8):scale(1, 4, 0.7):move(0, 50, 0))
end

---For the `turret` of kit/masonry, at which a scale of 1 has a radius of 84.
function recipes.spire(add)
  add("slate", lathe({ 100, -4, 68, 44, 34, 116, 3, 200 }, 16):smooth())
  add("brass", lathe({ 3, 196, 7, 204, 2, 212, 0, 244 }, 6):smooth())
end

function recipes.beacon(add)
  add("iron", lathe({ 26, 0, 10, 10, 8, 30, 30, 44, 36, 58 }, 12))
  add("brass", hoop(34, 39, 5):turn(0, -90):move(0, 56, 0))
  for log = 1, 6 do
    add("wood", rod(4, 44):turn(0, 30):move(0, 52, -24):turn(log * 60))
  end
end

for name, recipe in pairs(recipes) do
  local model, used = shapes.model(), {}
  recipe(function(look, ...)
    if not used[look] then
      model:material(look, LOOKS[look])
      used[look] = true
    end
    model:add(look, ...)
  end)
  model:write("mods/highlands/meshes/" .. name)
end
