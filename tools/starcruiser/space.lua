-- Pictures of what is outside the cockpit.
local colour = require("tools.textures.colour")
local noise = require("tools.textures.noise")
local picture = require("tools.textures.picture")

local recipes = {}

local hex, paint, step, unit = colour.hex, picture.paint, noise.step, picture.unit
local WHITE, BLACK = hex(0xFFFFFF), hex(0)

function recipes.nebula()
  local width, height = 2048, 420
  local field = noise.fields(7, width, height)
  local swirl, gas, dust, hue =
    field(12, 3, 3), field(10, 2, 6, 0.58), field(16, 5, 5, 0.62), field(5, 1, 2)
  local cool = colour.ramp(0, 0x0A1230, 0x16346A, 0x2A78A8, 0x9AD8E8)
  local warm = colour.ramp(0, 0x1C0C30, 0x54205E, 0xB04A70, 0xFFC098)
  return paint(width, height, function(x, y)
    local bend = swirl(x, y) * 26
    local off = (y + bend) / (height / 2)
    local body = math.exp(-off * off * 4.5) * (0.56 + 0.42 * gas(x + bend, y - bend))
    local lane = step(-0.15, 0.75, dust(x - bend, y + bend)) * math.exp(-off * off * 9)
    local level = body * (1 - 0.8 * lane) * step(height / 2, height / 3.4, math.abs(y))
    return cool(level):mix(warm(level), step(-0.35, 0.35, hue(x, y) + off * 0.5))
  end)
end

-- A globe lit from the upper left, in a haze. `ring(x, y)` gives what lies round it, if anything.
local function planet(radius, haze, surface, ring)
  return paint(768, 768, function(x, y)
    x, y = x / radius, y / radius
    local out = math.sqrt(x * x + y * y)
    local z = math.sqrt(math.max(0, 1 - out * out))
    local sun = (-0.8 * x - 0.45 * y) / math.max(out, 1) + 0.3 * z
    local ink, alpha = haze, math.exp((1 - out) * 42) * step(-0.35, 0.6, sun) * 0.8
    if out < 1 then
      local ground = surface(math.asin(x / math.sqrt(1 - y * y)), math.asin(y))
      ink = ground:mix(haze, (1 - z) ^ 2.5) * (step(-0.25, 0.85, sun) + 0.035)
      alpha = math.max(unit((1 - out) * radius), unit(alpha))
    end
    if ring then
      local dust, cover = ring(x, y, out)
      local both = cover + alpha * (1 - cover)
      ink, alpha = ink:mix(dust, cover / math.max(both, 1e-6)), both
    end
    return alpha < 0.004 and BLACK or ink, alpha
  end)
end

function recipes.giant()
  local field = noise.fields(3, 8, 4)
  local bands, storms, grooves = field(1, 14, 4), field(14, 16, 4), field(1, 22, 4, 0.8)
  local cloud = colour.ramp(0x7A3E2C, 0xC0784A, 0xE8BC84, 0xFAEAD0)
  return planet(172, hex(0xFFD0A0), function(longitude, latitude)
    return cloud(
      0.55
        + 0.6
          * bands(0, latitude - 0.2 * math.cos(longitude) + storms(longitude, latitude) * 0.05)
    )
  end, function(x, y, out)
    local across = math.sqrt(x * x + (y / 0.27) ^ 2)
    local cover = step(1.3, 1.4, across)
      * step(2.2, 2.12, across)
      * unit(0.6 + grooves(0, across) * 0.5)
    local shadow = step(0, 0.3, x) * step(1.05, 0.9, math.abs(y / 0.27 * 0.9 + x * 0.4))
    cover = cover * step(0.02, 0.05, math.abs(across - 1.86))
    return cloud(0.72) * (1 - 0.88 * shadow), y < 0 and cover * unit((out - 1) * 172) or cover
  end)
end

function recipes.ocean()
  local field = noise.fields(11, 8, 4)
  local land, cloud, wind = field(10, 5, 6), field(12, 12, 5, 0.65), field(12, 6, 2)
  local sea, soil =
    colour.ramp(0x0A2460, 0x124C94, 0x2A94B4), colour.ramp(0x3E7A48, 0x8A8A50, 0xC8AC80)
  return planet(330, hex(0x70B8FF), function(longitude, latitude)
    local height = land(longitude, latitude)
    local ground = sea(height + 0.8):mix(soil(height * 1.6 - 0.3), step(0.16, 0.19, height))
    return ground:mix(
      WHITE,
      step(0, 0.8, cloud(longitude + wind(longitude, latitude) * 0.2, latitude))
    )
  end)
end

-- White, to be tinted and added. `level(x, y, out)` has the picture's edge at 1.
local function light(size, level)
  return paint(size, size, function(x, y)
    x, y = x * 2 / size, y * 2 / size
    local out = math.sqrt(x * x + y * y)
    return WHITE, level(x, y, out) * step(1, 0.7, out)
  end)
end

function recipes.glow()
  return light(128, function(_, _, out)
    return math.exp(-out * out * 30) * 0.7 + math.exp(-out * 4) * 0.7
  end)
end

function recipes.flare()
  return light(256, function(x, y, out)
    local cross = math.exp(-math.abs(y) * 70) + math.exp(-math.abs(x) * 70)
    local slant = math.exp(-math.abs(x + y) * 60) + math.exp(-math.abs(x - y) * 60)
    return math.exp(-out * out * 160) * 1.4
      + math.exp(-out * 7) * 0.6
      + cross * (1 - out) ^ 2
      + slant * math.exp(-out * 7)
  end)
end

function recipes.shock()
  local ripple = noise.fields(2, 2, 2)(8, 8, 3)
  return light(256, function(x, y, out)
    return (out < 0.74 and math.exp((out - 0.74) * 13) or step(0.77, 0.74, out))
      * (0.8 + 0.3 * ripple(x, y))
  end)
end

function recipes.fireball()
  local billow = noise.fields(5, 192, 192)(5, 5, 4, 0.6)
  return paint(192, 192, function(x, y)
    local out = math.sqrt(x * x + y * y) / 96
    local heat = (1 - out * 1.2 + billow(x, y) * 0.3) * step(1, 0.7, out)
    return colour.fire(heat * 0.95), step(0, 0.55, heat)
  end)
end

function recipes.plating()
  return paint(128, 128, function(x, y)
    local shade = 1
    for size = 1, 4 do -- panels of several sizes, laid over each other
      local wide, high = 2 << size, 2 << (size % 4 + 1)
      shade = shade
        - (noise.hash(size, math.floor(x / wide), math.floor(y / high)) < 0.3 and 0.06 or 0)
    end
    return hex(0xD8E4F8) * shade
  end)
end

return recipes
