---Writes the heightmap and the painted map of Highlands. From the project's root:
---
---    build/colonnade-lua tools/highlands/land.lua
local files = require("host.files")
local heightfield = require("host.heightfield")
local maths = require("maths")
local noise = require("tools.textures.noise")
local texture = require("host.texture")

local POINTS, SPACING, LOWEST, HIGHEST = 513, 64, -400, 5600 -- as in levels/glen.sheet
local HEATHER, ROAD, UNPAINTED = "\255\0\255\255", "\255\0\0\255", "\0\0\0\255"

-- Chains of discs: x, z and radius.
local LOCH = {
  { 100, 3500, 1300 },
  { -500, 1100, 2000 },
  { 700, -1700, 2500 },
  { -1300, -5600, 1100 },
  { -900, -9000, 500 },
}
local ROADS = {
  { { 520, 6500, 50 }, { 260, 6000, 60 }, { 380, 5600, 60 }, { 200, 5150, 110 } },
  { { 700, -1000, 90 }, { 720, -600, 70 }, { 560, -100, 90 } },
}

-- Level ground to build on: x, z, height, its radius, and the radius at which it has died away.
local TERRACES = {
  { 700, -1500, 200, 680, 2100 }, -- the fort's island
  { 200, 5200, 36, 260, 700 }, -- the landing
  { 3500, 1700, 330, 330, 1300 }, -- the standing stones
}

local step = noise.step
local field = noise.fields(7, 32768, 32768)
local bays, knolls, ridges, massifs =
  field(14, 14, 3), field(18, 18, 4, 0.42), field(7, 7, 6, 0.5), field(4, 4, 1)
local patches = field(22, 22, 4, 0.65)

---How far a point is outside a chain of discs.
local function outside(chain, x, z)
  local least = math.huge
  for i = 2, #chain do
    local from, to = chain[i - 1], chain[i]
    local dx, dz, px, pz = to[1] - from[1], to[2] - from[2], x - from[1], z - from[2]
    local along = maths.clamp((px * dx + pz * dz) / (dx * dx + dz * dz), 0, 1)
    local away = math.sqrt((px - dx * along) ^ 2 + (pz - dz * along) ^ 2)
    least = math.min(least, away - from[3] - (to[3] - from[3]) * along)
  end
  return least
end

local function height_at(x, z)
  local inland = outside(LOCH, x, z) + bays(x, z) * 300
  local height = inland < 0 and -260 * (1 - math.exp(inland / 900))
    or 900 * (1 - math.exp(-inland / 4200))
  local crest = (1 - math.min(1, math.abs(ridges(x, z)) * 0.8)) ^ 1.6
  height = height + step(0, 1500, inland) * knolls(x, z) * 170
  height = height + step(1400, 8000, inland) * (500 + crest * (2700 + massifs(x, z) * 1200))
  for _, terrace in ipairs(TERRACES) do
    local away = math.sqrt((x - terrace[1]) ^ 2 + (z - terrace[2]) ^ 2)
    local ragged = away + step(terrace[4], terrace[4] + 400, away) * patches(x, z) * 130
    height = height + (terrace[3] - height) * step(terrace[5], terrace[4], ragged)
  end
  return height
end

local function paint_at(x, z, height)
  for _, road in ipairs(ROADS) do
    if outside(road, x, z) < 0 then
      return ROAD
    end
  end
  return patches(x, z) > 0.75 - step(60, 900, height) * 0.7 and HEATHER or UNPAINTED
end

local heights, paints = {}, {}
for row = 0, POINTS - 1 do
  for column = 0, POINTS - 1 do
    local x, z = (column - POINTS // 2) * SPACING, (row - POINTS // 2) * SPACING
    local height = height_at(x, z)
    local sample = math.floor((height - LOWEST) / (HIGHEST - LOWEST) * 65535 + 0.5)
    heights[#heights + 1], paints[#paints + 1] = ("<I2"):pack(sample), paint_at(x, z, height)
  end
end

local FOLDER = "mods/highlands/levels/"
assert(files.write(FOLDER .. "heights.png", heightfield.png(POINTS, POINTS, table.concat(heights))))
assert(files.write(FOLDER .. "paint.png", texture.new(POINTS, POINTS, table.concat(paints)):png()))
