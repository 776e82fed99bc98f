-- Builds Star Cruiser's meshes. Run it with build/colonnade-lua.
local files = require("host.files")
local noise = require("tools.textures.noise")
local shapes = require("tools.meshes.shapes")

local FOLDER = require("boot").root .. "/mods/starcruiser/meshes/"
local box, extrude, lathe = shapes.box, shapes.extrude, shapes.lathe

-- A profile of radius, distance forward.
local function barrel(profile, sides)
  return lathe(profile, sides):turn(0, -90, 0)
end

-- A plate that tapers to an edge above and below.
local function blade(outline, thickness)
  local x, z = 0, 0
  for i = 1, #outline, 2 do
    x, z = x + outline[i] * 2 / #outline, z + outline[i + 1] * 2 / #outline
  end
  local centred = {}
  for i = 1, #outline, 2 do
    centred[i], centred[i + 1] = outline[i] - x, outline[i + 1] - z
  end
  local half = extrude(centred, thickness / 2, 0.72):move(x, 0, z)
  return half:with(half:scale(1, -1, 1))
end

local function around(count, solid, turn)
  local copies = {}
  for i = 1, count do
    copies[i] = turn(solid, (i - 1) * 360 / count)
  end
  return table.unpack(copies)
end

local function rolled(solid, degrees)
  return solid:turn(0, 0, degrees)
end

local function yawed(solid, degrees)
  return solid:turn(degrees)
end

local function fighter(paint, light)
  local model = shapes.model()
  model:material("hull", { colour = 0xB4BAC8 })
  model:material("dark", { colour = 0x4A4F60 })
  model:material("paint", { colour = paint })
  model:material("light", { emission = light })
  return model
end

-- Gull wings swept forward, with a gun and a fin at each tip.
local function raider()
  local model = fighter(0xE0382C, 0xFFB040)
  local function inner(solid)
    return solid:turn(0, 0, -20):mirrored()
  end
  local function outer(solid)
    return solid:turn(0, 0, 32):move(30, 11, 0):mirrored()
  end
  local body = barrel({ 7, -30, 12, -20, 13, -4, 9, 18, 4, 38, 0, 48 }, 6):scale(1, 0.75, 1)
  model:add("hull", body, inner(blade({ 4, -14, 33, -6, 33, 20, 4, 26 }, 6)))
  model:add("paint", outer(blade({ 0, -8, 34, -34, 38, -14, 22, 10, 0, 21 }, 5)))
  model:add("paint", blade({ 0, 0, 24, 26, 24, 35, 0, 26 }, 3):turn(0, 0, -90):move(0, 5, 0))
  model:add(
    "hull",
    outer(blade({ -14, 8, 0, -22, 14, 8, 0, 0 }, 3):turn(0, 0, 90):move(36, 0, -20))
  )
  model:add("dark", outer(barrel({ 2.6, -8, 2.6, 18, 1.2, 20, 1.2, 34 }, 6):move(36, 0, -22)))
  model:add("light", outer(barrel({ 0, 0, 2.2, 2, 0, 7 }, 6):move(36, 0, -55)))
  model:add("dark", barrel({ 5, -28, 7.5, -20, 7.5, 8, 5.5, 16 }, 8):move(29, 10, 0):mirrored())
  model:add("light", barrel({ 0, -30, 4.2, -28, 4.2, 16, 0, 18 }, 8):move(29, 10, 0):mirrored())
  model:add("light", barrel({ 0, -33, 5, -30, 0, -29 }, 6))
  model:add("light", barrel({ 0, -8, 5, 0, 3.5, 12, 0, 22 }, 6):scale(1, 0.7, 1):move(0, 5.5, -10))
  model:add("dark", barrel({ 2, -6, 3.5, 0, 2, 30, 0, 36 }, 4):move(9, -6, -8):mirrored())
  return model
end

-- Three claws round one eye.
local function stinger()
  local model = fighter(0x9A48E8, 0x70FF90)
  local function three(solid)
    return around(3, solid:turn(0, 0, -90), rolled)
  end
  model:add("hull", barrel({ 6, -36, 11, -28, 16, -8, 16, 4, 11, 15 }, 12))
  model:add("dark", barrel({ 17.5, -7, 17.5, 1 }, 12), barrel({ 12, 13, 9.5, 20 }, 12))
  model:add("light", barrel({ 7.5, 19, 5, 24, 0, 26 }, 12), barrel({ 0, -41, 5.5, -36 }, 12))
  model:add("dark", three(blade({ 12, -4, 36, 4, 36, 18, 12, 18 }, 7)))
  model:add("paint", three(blade({ 30, -48, 46, -22, 52, 8, 58, 38, 34, 20, 36, -12 }, 7)))
  model:add(
    "hull",
    three(blade({ -19, 22, 0, -30, 19, 22, 0, 14 }, 4):turn(0, 0, 90):move(45, 0, 2))
  )
  model:add("light", three(barrel({ 0, -4, 2.6, 2, 0, 14 }, 6):move(30, 0, -46)))
  model:add("light", three(box(18, 7.6, 2):move(25, 0, 9)))
  return model
end

local function friendly()
  local model = shapes.model()
  model:material("hull", { texture = "plating", span = 110 })
  model:material("dark", { colour = 0x3C465A })
  model:material("trim", { colour = 0xF0A030 })
  model:material("light", { emission = 0x90E8FF })
  return model
end

-- A wheel round a spindle, with a dock above and solar wings below.
local function starbase()
  local model = friendly()
  model:material("window", { emission = 0xFFE6A8 })
  model:material("solar", { colour = 0x2A50B8 })
  local function hoop(inner, outer, bottom, top)
    return lathe({ inner, bottom, outer, bottom, outer, top, inner, top, inner, bottom }, 36)
  end
  local rim = { 186, -10, 198, -20, 222, -20, 234, -9, 234, 9, 222, 20, 198, 20, 186, 10, 186, -10 }
  model:add("hull", lathe(rim, 36))
  model:add("dark", hoop(184.5, 235.5, -5, 5), hoop(205, 215, -21.5, 21.5))
  model:add("light", hoop(209, 211, -22, 22))
  model:add("window", around(72, box(9, 4, 2):move(0, 0, -235):turn(2.5), yawed))
  model:add("window", around(36, box(12, 4, 2):move(0, 0, -183.5), yawed))
  model:add("hull", around(6, box(44, 54, 66):move(0, 0, -210), yawed))
  model:add("trim", around(6, box(12, 56, 68):move(0, 0, -210), yawed))
  model:add("hull", around(6, barrel({ 12, 50, 7, 80, 7, 160, 12, 180 }, 6), yawed))
  model:add("dark", around(6, box(3, 3, 178):turn(0, -27):move(0, 58, -112), yawed))
  model:add("hull", lathe({ 20, -70, 48, -44, 66, -16, 66, 16, 46, 40, 26, 54, 22, 96 }, 12))
  model:add("hull", lathe({ 22, 92, 58, 106, 62, 116, 44, 130, 14, 138 }, 12))
  model:add("light", lathe({ 67, -3, 67, 3 }, 12), lathe({ 25.5, 66, 24.5, 80 }, 12))
  model:add("window", around(12, box(20, 4, 2):move(0, 111, -58.5), yawed))
  model:add("trim", lathe({ 58, -33, 62, -26 }, 12), lathe({ 0, -206, 9, -190, 9, -176 }, 8))
  model:add("dark", lathe({ 6, -180, 14, -150, 14, -66 }, 8), lathe({ 7, 136, 2, 160, 1, 225 }, 6))
  model:add("light", shapes.blob(4, 1):move(0, 226, 0))
  model:add("dark", around(3, box(3, 3, 150):move(0, -125, -80), yawed))
  for i = 0, 3 do
    model:add(
      "solar",
      around(3, box(56, 1.5, 26):move(0, 0, -50 - i * 29):turn(0, 0, 35):move(0, -125, 0), yawed)
    )
  end
  return model
end

local function shuttle()
  local model = friendly()
  model:add("hull", barrel({ 4, -12, 6, -8, 6, 5, 3, 13 }, 6):scale(1.1, 0.8, 1))
  model:add("trim", blade({ 4, -4, 15, 6, 15, 11, 4, 9 }, 2):turn(0, 0, 14):mirrored())
  model:add("dark", barrel({ 2, -13, 2.8, -4, 1.5, 2 }, 6):move(8, 1, 0):mirrored())
  model:add("light", barrel({ 3.4, 4, 3, 8, 0, 12 }, 6):scale(1, 0.6, 1):move(0, 2.8, 0))
  return model
end

-- A cratered rock of radius 1, whose faces are darker the lower they lie.
local function asteroid(seed, detail)
  local craters = {}
  for i = 1, 34 do
    local y, angle = noise.hash(seed, i, 1) * 2 - 1, noise.hash(seed, i, 2) * 2 * math.pi
    local across, size = math.sqrt(1 - y * y), 0.13 + 0.34 * noise.hash(seed, i, 3) ^ 3
    craters[i] = { math.cos(angle) * across, y, math.sin(angle) * across, size }
  end
  local lows = {}
  local rock = shapes.blob(1, detail, 0.1, seed):map(function(x, y, z)
    local length, lift = math.sqrt(x * x + y * y + z * z), 0
    for _, crater in ipairs(craters) do
      local dx, dy, dz = x / length - crater[1], y / length - crater[2], z / length - crater[3]
      local out = math.sqrt(dx * dx + dy * dy + dz * dz) / crater[4]
      local lip, bowl = math.exp(-((out - 1) * 4) ^ 2), noise.step(1, 0.35, out)
      lift = lift + crater[4] * (0.1 * lip - 0.3 * bowl)
    end
    lows[#lows + 1] = lift
    local size = 1 + lift + (noise.hash(seed, #lows) - 0.5) * 0.014
    return x * size, y * size, z * size
  end)
  local model, shades = shapes.model(), { 0x6E6462, 0x857970, 0x988A7C, 0xA89A88 }
  for index, colour in ipairs(shades) do
    model:material("rock" .. index, { colour = colour })
  end
  local faces = { {}, {}, {}, {} }
  for _, face in ipairs(rock.faces) do
    local lift = (lows[face[1]] + lows[face[2]] + lows[face[3]]) / 3
    table.insert(faces[lift < -0.06 and 1 or lift < -0.02 and 2 or lift < 0.01 and 3 or 4], face)
  end
  for index, list in ipairs(faces) do
    local positions, numbers = {}, {}
    for _, face in ipairs(list) do
      for i, corner in ipairs(face) do
        if not numbers[corner] then
          table.move(rock.positions, corner * 3 - 2, corner * 3, #positions + 1, positions)
          numbers[corner] = #positions // 3
        end
        face[i] = numbers[corner]
      end
    end
    model:add("rock" .. index, shapes.solid(positions, list))
  end
  return model
end

local function shard()
  local model = shapes.model()
  model:material("scrap", { colour = 0xB0A8A0 })
  model:add("scrap", shapes.blob(1, 0, 0.4, 5):scale(1, 0.35, 0.7))
  return model
end

-- A black disc just behind a planet's picture, which is see-through, to hide the stars there.
local function eclipse()
  local model = shapes.model()
  model:material("night", { colour = 0 })
  model:add("night", barrel({ 1, 0.02, 0, 0.03 }, 32))
  return model
end

-- Writes a self-lit picture, stretched over `place(u, v)` and seen from where u runs rightward.
-- `reach(x)` trims it to so much above and below its middle: clear texels take time to draw.
local function backdrop(name, alpha, place, reach)
  local lines, columns = { ("mtllib %s.mtl\nusemtl %s"):format(name, name) }, 32
  for column = 0, columns do
    local u = column / columns
    for side = -1, 1, 2 do
      local v = 0.5 + side * 0.498 * math.min(1, reach(u * 2 - 1))
      lines[#lines + 1] = ("v %.4f %.4f %.4f"):format(place(u, v))
      lines[#lines + 1] = ("vt %.5f %.5f"):format(u, v)
    end
    lines[#lines + 1] = column > 0 and "f -4/-4 -2/-2 -1/-1 -3/-3" or nil
  end
  local look = "newmtl %s\nKd 1 1 1\nKe 1 1 1\nd %g\nmap_Kd %s.png\n"
  assert(files.write(FOLDER .. name .. ".obj", table.concat(lines, "\n") .. "\n"))
  assert(files.write(FOLDER .. name .. ".mtl", look:format(name, alpha, name)))
end

local function flat(u, v)
  return u * 2 - 1, v * 2 - 1, 0
end

local function round(u, v)
  return math.sin(u * 2 * math.pi), (v - 0.5) * 1.3, -math.cos(u * 2 * math.pi)
end

local function circle(x, radius)
  return math.sqrt(math.max(0.002, radius * radius - x * x))
end

raider():write(FOLDER .. "raider")
stinger():write(FOLDER .. "stinger")
starbase():write(FOLDER .. "starbase")
shuttle():write(FOLDER .. "shuttle")
eclipse():write(FOLDER .. "eclipse")
shard():write(FOLDER .. "shard")
for seed = 1, 2 do
  asteroid(seed, 4):write(FOLDER .. "asteroid" .. seed)
  asteroid(seed, 3):write(FOLDER .. "asteroid" .. seed .. "_far")
end
backdrop("nebula", 1, round, function()
  return 1
end)
backdrop("giant", 0.99, flat, function(x)
  return math.max(circle(x, 0.52), circle(x, 1.02) * 0.28)
end)
for _, name in ipairs({ "ocean", "shock" }) do
  backdrop(name, 0.99, flat, function(x)
    return circle(x, 0.98)
  end)
end
