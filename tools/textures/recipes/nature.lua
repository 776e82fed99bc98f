---Grass, leaves and water.
local colour = require("tools.textures.colour")
local noise = require("tools.textures.noise")
local patterns = require("tools.textures.patterns")
local relief = require("tools.textures.relief")

local hash, step = noise.hash, noise.step
local recipes = {}

---Heaps up leaves. `place` turns two random numbers into a leaf's x, y, height and shade.
---@param leaf { count: integer, length: number, width: number }
---@param place fun(a: number, b: number): number?, number, number, number
---@param under? Colour what shows between the leaves
---@return Texture
local function foliage(seed, width, height, leaf, place, under)
  local heights, shades, reach = {}, {}, math.ceil(leaf.length)
  for n = 1, leaf.count do
    local x, y, base, shade = place(hash(seed, n, 1), hash(seed, n, 2))
    local angle, lift = (hash(seed, n, 3) - 0.5) * 2.2, hash(seed, n, 4)
    local cos, sin = math.cos(angle), math.sin(angle)
    for j = -reach, x and reach or -reach - 1 do
      for i = -reach, reach do
        local across, along = (i * cos - j * sin) / leaf.width, (i * sin + j * cos) / leaf.length
        local at = math.floor(y + j) % height * width + math.floor(x + i) % width
        local rise = base + lift * 2 + along * 0.7
        if math.abs(across) < 1 - along * along and rise > (heights[at] or -math.huge) then
          heights[at], shades[at] = rise, shade + lift * 0.22 + along * 0.06
        end
      end
    end
  end
  return relief.render(width, height, function(x, y)
    local at = y * width + x
    return shades[at] and colour.leaf(shades[at]) or under, heights[at] or 0, 0.05
  end)
end

function recipes.grass()
  local patches = noise.fields(71, 128, 128)(4, 4, 3, 0.7)
  return foliage(71, 128, 128, { count = 4000, length = 4, width = 0.9 }, function(a, b)
    return a * 128, b * 128, 0, 0.47 + patches(a * 128, b * 128) * 0.1
  end, colour.leaf(0.4))
end

function recipes.hedge()
  local clumps = noise.fields(73, 128, 128)(5, 5, 2)
  return foliage(73, 128, 128, { count = 3000, length = 3.6, width = 2.2 }, function(a, b)
    local clump = clumps(a * 128, b * 128)
    return a * 128, b * 128, 3 + clump * 4, 0.38 + clump * 0.16
  end, colour.leaf(0.05))
end

---Hangs from the top of a pane.
function recipes.ivy()
  local strands = noise.fields(75, 128, 256)(7, 1, 2)
  return foliage(75, 128, 256, { count = 2600, length = 4, width = 2.8 }, function(a, b)
    local reach = (0.62 + strands(a * 128, 0) * 0.6) * math.sin(a * math.pi) ^ 0.7
    local hangs = b < reach and (b * 997) % 1 > (b / reach) ^ 2 * 0.8
    return hangs and 5 + a * 118 or nil, 5 + b * 244, 1, 0.3 + (a * 991) % 1 * 0.25
  end)
end

---A cypress, for a billboard.
function recipes.tree()
  local clumps = noise.fields(77, 96, 320)(6, 10, 2)
  return foliage(77, 96, 320, { count = 7000, length = 4, width = 1.6 }, function(a, b)
    local side, y = a * 2 - 1, 5 + b * 310
    local girth = math.sin(b ^ 1.35 * 2.95) ^ 0.75
      * 36
      * (1 + clumps(side > 0 and 9 or 60, y) * 0.2)
    local x = 48 + side * girth
    local clump = clumps(x, y)
    return x, y, 4 + clump * 4, 0.27 + clump * 0.17 - side * 0.15 - b * 0.08
  end)
end

---Two sets of ripples that circle against each other, so that the last frame meets the first.
function recipes.water()
  local field = noise.fields(79, 128, 128)
  local swell, chop, depth = field(3, 6, 2), field(6, 10, 2), field(2, 2, 2)
  local ramp = colour.ramp(0x173C4C, 0x22596A, 0x367C88, 0x6FA9AC, 0xDDE6D2)
  local frames = { delay = 12 }
  for frame = 1, 8 do
    local cos, sin = math.cos(frame * math.pi / 4), math.sin(frame * math.pi / 4)
    frames[frame] = relief.render(128, 128, function(x, y)
      local wave = swell(x + cos * 3, y + sin * 3) + chop(x - sin * 3, y - cos * 2) * 0.6
      local crest = step(0.16, 0, math.abs(wave - 0.15)) * step(-0.5, 0.7, chop(y + cos * 4, x))
      local glint = step(0.7, 1.1, patterns.length(math.max(wave, 0), crest * 0.7))
      return ramp(0.4 + wave * 0.15 + depth(x, y) * 0.06 + crest * 0.2 + glint * 0.2)
    end)
  end
  return frames
end

return recipes
