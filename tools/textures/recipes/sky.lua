---A late-afternoon panorama: `sky daylight 1 400`. North is its left edge.
local colour = require("colour")
local noise = require("noise")
local patterns = require("patterns")
local relief = require("relief")

local step = noise.step
local recipes = {}

local WIDTH, HEIGHT, HORIZON = 2048, 416, 400
local SUN_X, SUN_RISE = WIDTH * 240 / 360, 130
local HAZE = colour.hex(0xD9C8B4)
local AIR = colour.ramp(0xF2D6AE, 0xC9CBC4, 0x8FB0CC, 0x6494C4, 0x4C7EB8, 0x416FAE, 0x3E6AAA)
local CLOUD = colour.ramp(0x7C82A2, 0xA79FB0, 0xE6C8B2, 0xFFEBCC, 0xFFFAEA)
local SUNLIGHT = colour.hex(0xFFF0C8)

---Clouds lie on a dome over the viewer, so that they shrink and crowd toward the horizon.
---@return fun(air: Colour, x: integer, rise: number): Colour
local function clouds()
  local field = noise.fields(111, 16, 16)
  local banks, billows = field(9, 9, 2), field(24, 24, 5, 0.56)
  local function density(x, rise)
    local far, bearing = 620 / (rise + 95), x / WIDTH * 2 * math.pi
    local east, north = math.sin(bearing) * far, math.cos(bearing) * far
    return banks(east, north) * 0.8 + billows(east, north) * 0.5 - step(250, 420, rise) * 0.9 - 0.06
  end
  return function(air, x, rise)
    local here = density(x, rise)
    if here <= 0 then
      return air
    end
    local toward_sun = patterns.wrap(SUN_X - x, WIDTH) / WIDTH * 2 * math.pi
    local lit = here - density(x + math.sin(toward_sun) * 5, rise + 3 + rise * 0.025)
    local cloud = CLOUD(0.76 + lit * 1.15 - here * 0.62):mix(air, step(150, 0, rise) * 0.6)
    return air:mix(cloud, step(0, 0.26, here) * step(400, 330, rise))
  end
end

---A range of mountains, seen through `haze`, with snow above `snow_line`.
---@return fun(behind: Colour, x: integer, rise: number): Colour
local function range(seed, tall, haze, snow_line)
  local field = noise.fields(seed, WIDTH, 256)
  local massif, peaks, crags = field(5, 1, 1), field(15, 1, 1), field(44, 1, 5, 0.5)
  local spurs, rough = field(40, 3, 3), field(150, 18, 3)
  local rock, snow = colour.ramp(0x36466A, 0x5C6682, 0xA8948A), colour.ramp(0x8C9CC4, 0xFFEEDA)
  local skyline = {}
  for x = 0, WIDTH - 1 do
    local peak = 0.85 + massif(x, 0) * 0.35 - math.abs(peaks(x, 0)) * 0.62
    skyline[x] = tall * (peak + crags(x, 0) * 0.11)
  end
  return function(behind, x, rise)
    local below = skyline[x] - rise
    if below <= 0 then
      return behind
    end
    local along = x + spurs(x, rise) * math.min(below, 22)
    local slope = skyline[math.floor(along + 4) % WIDTH] - skyline[math.floor(along - 4) % WIDTH]
    local lit = step(-3, 4, slope + rough(x, rise) * 3.5)
    local white = step(0, 5, rise - snow_line + rough(x + 99, rise) * 16 + spurs(x, rise) * 14)
    local ground = rock(0.15 + lit * 0.65):mix(snow(lit), white)
    return behind:mix(ground:mix(HAZE, haze + step(tall * 0.75, -8, rise) * (1 - haze)), below)
  end
end

function recipes.daylight()
  local layers = { clouds(), range(121, 128, 0.25, 72), range(131, 62, 0.12, 200) }
  return relief.render(WIDTH, HEIGHT, function(x, y)
    local rise = HORIZON - y
    local from_sun = patterns.length(patterns.wrap(x - SUN_X, WIDTH), rise - SUN_RISE)
    local glare = math.exp(-from_sun / 110) * 0.9 * step(400, 280, rise) + step(14, 9, from_sun)
    local seen = AIR(rise / HORIZON):mix(SUNLIGHT, glare)
    for _, layer in ipairs(layers) do
      seen = layer(seen, x, rise)
    end
    return seen
  end, true)
end

return recipes
