---Open ground. These cover whole hillsides, so nothing in them stands out enough to show a repeat.
local colour = require("tools.textures.colour")
local noise = require("tools.textures.noise")
local patterns = require("tools.textures.patterns")
local relief = require("tools.textures.relief")

local hash, step = noise.hash, noise.step
local recipes = {}

local SIZE = 256

---Short strokes that lean a little, as the blades of grass do.
---@return fun(x: integer, y: integer): number shade about -1 to 1
local function blades(seed)
  local shades = {}
  for n = 1, 30000 do
    local x, y = hash(seed, n, 1) * SIZE, hash(seed, n, 2) * SIZE
    local angle, shade = hash(seed, n, 3) * 2 * math.pi, hash(seed, n, 4) * 1.4 - 0.9
    for along = 0, 3 do
      local i, j = x + math.cos(angle) * along, y + math.sin(angle) * along
      shades[math.floor(j) % SIZE * SIZE + math.floor(i) % SIZE] = shade + along * 0.17
    end
  end
  return function(x, y)
    return shades[y * SIZE + x] or -0.7
  end
end

local function turf(seed, ramp)
  local field, blade = noise.fields(seed, SIZE, SIZE), blades(seed)
  local patches, tufts = field(5, 5, 2, 0.8), field(24, 24, 2)
  return relief.render(SIZE, SIZE, function(x, y)
    return ramp(0.5 + patches(x, y) * 0.07 + tufts(x, y) * 0.1 + blade(x, y) * 0.2)
  end)
end

function recipes.meadow()
  return turf(201, colour.ramp(0x34501F, 0x4F6E2B, 0x688637, 0x86A048, 0xB0B866))
end

function recipes.moss()
  return turf(203, colour.ramp(0x21381F, 0x34502A, 0x4A6233, 0x66743E, 0x8C8850))
end

function recipes.dirt()
  local field = noise.fields(205, SIZE, SIZE)
  local patches, lumps = field(6, 6, 2), field(28, 28, 2, 0.7)
  local pebbles = patterns.cells(205, SIZE, 30, 30, 3)
  local ramp = colour.ramp(0x4E3A28, 0x6E5438, 0x886C48, 0xA08660, 0xB4A690)
  return relief.render(SIZE, SIZE, function(x, y)
    local edge, piece = pebbles(x, y)
    local pebble = step(0, 1.5, edge - 1 - hash(206, piece) * 9)
    local shade = 0.45 + patches(x, y) * 0.07 + (hash(207, x, y) - 0.5) * 0.14 + pebble * 0.3
    return ramp(shade), lumps(x, y) * 0.8 + pebble * 1.2
  end)
end

function recipes.sand()
  local field = noise.fields(209, SIZE, SIZE)
  local bend, patches = field(5, 5, 2), field(7, 7, 2)
  local ramp = colour.ramp(0xA08A60, 0xC0AA7C, 0xD8C698)
  return relief.render(SIZE, SIZE, function(x, y)
    local ripple = math.sin((y * 16 + x * 5) / SIZE * 2 * math.pi + bend(x, y) * 5)
    return ramp(0.5 + patches(x, y) * 0.08 + (hash(210, x, y) - 0.5) * 0.3), ripple * 0.3
  end)
end

function recipes.crag()
  local field = noise.fields(211, SIZE, SIZE)
  local ridges, grain, stain = field(6, 6, 3, 0.6), field(40, 40, 2), field(7, 7, 2)
  local ramp = colour.ramp(0x55524E, 0x747068, 0x8E887C, 0xA8A090)
  return relief.render(SIZE, SIZE, function(x, y)
    local ridge, fine = math.abs(ridges(x, y)), grain(x, y)
    return ramp(0.45 + ridge * 0.25 + stain(x, y) * 0.1 + fine * 0.1), ridge * 5 + fine * 0.6
  end)
end

function recipes.snow()
  local drifts = noise.fields(213, SIZE, SIZE)(7, 10, 3, 0.5)
  local ramp = colour.ramp(0xB4C2D6, 0xD2DAE4, 0xE6EAEC)
  return relief.render(SIZE, SIZE, function(x, y)
    return ramp(0.6 + drifts(x, y) * 0.25 + (hash(214, x, y) - 0.5) * 0.16)
  end)
end

---Open water: calmer than `water`, and made to be seen at a glance from far off.
function recipes.lake()
  local field = noise.fields(215, 128, 128)
  local swell, chop = field(7, 9, 2), field(14, 18, 1)
  local ramp = colour.ramp(0x1E4A60, 0x2A627A, 0x3A7A90, 0x80B0BC)
  local frames = { delay = 14 }
  for frame = 1, 8 do
    local cos, sin = math.cos(frame * math.pi / 4), math.sin(frame * math.pi / 4)
    frames[frame] = relief.render(128, 128, function(x, y)
      local wave = swell(x + cos * 2, y + sin * 2) + chop(x - sin * 2, y - cos * 2) * 0.6
      return ramp(0.42 + wave * 0.13 + step(0.7, 1.3, wave) * 0.2)
    end)
  end
  return frames
end

return recipes
