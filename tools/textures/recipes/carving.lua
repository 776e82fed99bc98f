---Dressed limestone: slabs, mouldings, columns and arches.
local colour = require("tools.textures.colour")
local noise = require("tools.textures.noise")
local patterns = require("tools.textures.patterns")
local relief = require("tools.textures.relief")

local step, wrap = noise.step, patterns.wrap
local recipes = {}

---Cuts a shape from weathered limestone. `shape` gives a height, and may darken the stone.
---@param shape fun(x: number, y: number): height: number?, darken: number?
---@return Texture
local function carve(seed, width, height, shape)
  local field = noise.fields(seed, width, height)
  local cloud = field(width // 32, math.max(1, height // 64), 5, 0.7)
  local pits = field(width // 4, height // 4, 2)
  return relief.render(width, height, function(x, y)
    local rise, darken = shape(x + 0.5, y + 0.5)
    if not rise then
      return nil
    end
    local stone = colour.limestone(0.56 + cloud(x, y) * 0.15 + pits(x, y) * 0.04 - (darken or 0))
    return stone, rise + cloud(x, y) * 0.35 - step(0.5, 0.9, pits(x, y)) * 0.5, 0.1
  end)
end

function recipes.limestone()
  local slabs = patterns.courses(51, 128, { 64, 64 }, 1, 0.3, 2)
  return carve(51, 128, 128, function(x, y)
    local edge = slabs(x, y)
    return math.min(edge, 2) * 0.7, step(1.2, 0, edge) * 0.3
  end)
end

---A cornice 32 texels deep: a fillet, a row of dentils, and a rounded bead.
function recipes.trim()
  return carve(53, 128, 32, function(x, y)
    if y < 8 then
      return 5 + math.min(y, 2)
    elseif y < 22 then
      local tooth = y < 20 and math.min(5 - math.abs(wrap(x, 16)), 1.5) or -1
      return tooth > 0 and 3 + tooth or 0.5, tooth > 0 and 0 or 0.3
    end
    return (patterns.stud(0, y - 26.5, 4.5) or 0) + 0.5
  end)
end

function recipes.column()
  return carve(55, 64, 128, function(x, y)
    local flute, joint = patterns.stud(wrap(x, 16), 0, 6.5) or 0, step(1.2, 0, math.abs(y - 64))
    return 4 - flute * 0.55 - joint, flute * 0.02 + joint * 0.2 - 0.1
  end)
end

---A ring of wedge stones for a pane. It hides the steps of a carved opening of radius 96 to 124.
function recipes.arch()
  return carve(57, 256, 128, function(x, y)
    local radius, turn = patterns.length(x - 128, 128 - y), math.atan(128 - y, x - 128) / math.pi
    local wedge = math.floor(turn * 13)
    local across = (0.5 - math.abs(turn * 13 - wedge - 0.5)) * radius * math.pi / 13
    local edge = math.min(radius - (wedge == 6 and 92 or 96), 128 - radius)
    if edge < 0 then
      return nil
    end
    edge = math.min(edge, across)
    local groove = wedge == 6 and 0 or step(2.5, 0.5, math.abs(radius - 104))
    local darken = noise.hash(57, wedge) * 0.25 - 0.08 + step(1.6, 0.3, edge) * 0.6 + groove * 0.2
    return math.min(edge, 3) - groove * 1.5, darken
  end)
end

---Sunken panels with a rosette, for ceilings.
function recipes.coffer()
  return carve(59, 128, 128, function(x, y)
    local u, v = x - 64, y - 64
    local inside, radius = patterns.box(u, v, 52, 52, 0), patterns.length(u, v)
    local petal = 19 + 4 * math.abs(math.cos(math.atan(v, u) * 4)) - radius
    local sunk = step(0, 3, inside) + step(9, 12, inside)
    local rosette = step(0, 4, petal) * 3 + (patterns.stud(u, v, 7) or 0) * 0.6
    return 6 - sunk * 3 + rosette, petal > 0 and 0 or sunk * 0.17
  end)
end

return recipes
