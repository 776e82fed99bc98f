-- Pictures of the cockpit and the menus.
local colour = require("tools.textures.colour")
local noise = require("tools.textures.noise")
local picture = require("tools.textures.picture")

local recipes = {}

local hex, paint, step, unit = colour.hex, picture.paint, noise.step, picture.unit
local WHITE, CYAN, AMBER = hex(0xFFFFFF), hex(0x58D8FF), hex(0xFFB040)
local steel = colour.ramp(0x05070C, 0x141A26, 0x2A3448, 0x5A6A86, 0xB0C4E0)

-- Dark metal with a bright lip and a strip of light, `inside` texels in from its edge.
local function moulding(inside, level)
  local lip = step(3.5, 0.5, inside) * 0.5 + step(15, 12, inside) * 0.2
  local metal = steel(level + lip - step(14, 16, inside) * step(26, 18, inside) * 0.2)
  return metal
    + CYAN
      * (math.exp(-((inside - 18) / 1.3) ^ 2) * 0.75 + math.exp(-math.abs(inside - 18) / 9) * 0.1)
end

-- How far a point is below a line that runs from left to right.
local function below(edge, x, y)
  local i = 1
  while edge[i + 4] and edge[i + 2] < x do
    i = i + 2
  end
  local level = edge[i + 1] + (edge[i + 3] - edge[i + 1]) * (x - edge[i]) / (edge[i + 2] - edge[i])
  return picture.from_line(edge, x, y) * (y > level and 1 or -1)
end

-- A low dash between two pods, and wings that show on wide screens.
function recipes.console()
  local edge = { 0, 118, 318, 118, 424, 4, 776, 4, 836, 70, 900, 190, 1080, 250, 1440, 290 }
  return paint(2880, 340, function(x, y)
    x, y = math.abs(x), y + 170
    local inside = below(edge, x, y)
    if inside < -1 then
      return steel(0), 0
    end
    local level = 0.3 - y / 2600 + math.exp(-inside / 60) * 0.08
    local seam = math.min(math.abs(x - 392), math.abs(x - 812))
    level = level - (inside > 26 and step(2.5, 1, seam) * 0.22 or 0)
    local vent = x > 836 and x < 1030 and inside > 44 and y < 322
    level = level - (vent and step(4.5, 3, math.abs((x + y * 0.5) % 22 - 11)) * 0.2 or 0)
    local lamp = step(4, 2.5, math.sqrt((x - 364) ^ 2 + ((y - 150) % 30 - 15) ^ 2))
    return moulding(inside, level):mix(AMBER, y > 150 and y < 240 and lamp or 0), inside + 0.5
  end)
end

function recipes.brow()
  local edge = { 0, 0, 400, 0, 470, 62, 560, 84 }
  return paint(1120, 84, function(x, y)
    local inside = below(edge, math.abs(x), 42 - y)
    return moulding(inside + 4 * step(2, 10, inside), 0.24), inside + 0.5
  end)
end

local function chamfered(size, cut, x, y)
  x, y = math.abs(x), math.abs(y)
  return math.min(size / 2 - x, size / 2 - y, (size - cut - x - y) / math.sqrt(2))
end

-- Glass with a lit rim, to be nine-sliced.
local function glass(opacity)
  return paint(96, 96, function(x, y)
    local inside = chamfered(96, 14, x, y)
    local rim, corner = step(3, 1.8, inside), math.min(math.abs(x), math.abs(y)) > 18
    local ink = hex(0x030A14) + CYAN * (math.exp(-inside / 7) * 0.14)
    return ink:mix(CYAN * (corner and 0.9 or 0.36), rim), unit(inside + 0.5) * (opacity + rim)
  end)
end

function recipes.screen()
  return glass(1)
end

function recipes.panel()
  return glass(0.9)
end

function recipes.key()
  return paint(48, 48, function(x, y)
    local inside = chamfered(48, 8, x, y)
    return WHITE, unit(inside + 0.5) * (0.2 + step(2.8, 1.6, inside) * 0.7)
  end)
end

function recipes.cell()
  return paint(12, 20, function(x, y)
    return WHITE * (0.9 - y / 70), 4.5 - math.abs(x)
  end)
end

-- Red or blue at the edges of the screen, once it is tinted.
function recipes.vignette()
  return paint(512, 288, function(x, y)
    return WHITE, step(0.45, 1.45, math.sqrt((x / 256) ^ 2 + (y / 144) ^ 2))
  end)
end

local function emblem(strokes, ring)
  return paint(64, 64, function(x, y)
    local least = math.abs(math.sqrt(x * x + y * y) - ring)
    for _, stroke in ipairs(strokes) do
      least = math.min(least, picture.from_line(stroke, math.abs(x), y))
    end
    return WHITE, math.max(3.2 - least, math.exp(-least / 3) * 0.35)
  end)
end

function recipes.base_mark()
  return emblem(
    { { 0, -26, 0, -17 }, { 0, 17, 0, 26 }, { 17, 0, 26, 0 }, { 0, -2, 2, 0, 0, 2 } },
    16
  )
end

function recipes.enemy_mark()
  return emblem({ { 0, 0, 13, -10, 27, 14 }, { 0, -14, 0, 14 }, { 4, -2, 0, 12 } }, 3)
end

function recipes.ship_mark()
  return emblem({ { 0, -24, 19, 22, 0, 11 } }, -99)
end

-- Strokes on a grid 4 wide and 4 high.
local LETTERS = {
  S = { { 4, 0, 0.6, 0, 0, 0.6, 0, 1.4, 0.6, 2, 3.4, 2, 4, 2.6, 4, 3.4, 3.4, 4, 0, 4 } },
  T = { { 0, 0, 4, 0 }, { 2, 0, 2, 4 } },
  A = { { 0, 4, 0, 1, 1, 0, 3, 0, 4, 1, 4, 4 }, { 0, 2.5, 4, 2.5 } },
  R = { { 0, 4, 0, 0, 3.4, 0, 4, 0.6, 4, 1.6, 3.4, 2.2, 0, 2.2 }, { 2.2, 2.2, 4, 4 } },
  C = { { 4, 0, 0.8, 0, 0, 0.8, 0, 3.2, 0.8, 4, 4, 4 } },
  U = { { 0, 0, 0, 3.2, 0.8, 4, 3.2, 4, 4, 3.2, 4, 0 } },
  I = { { 0, 0, 0, 4 } },
  E = { { 4, 0, 0, 0, 0, 4, 4, 4 }, { 0, 2, 3, 2 } },
}

function recipes.logo()
  local strokes = {}
  for line, word in ipairs({ "STAR", "CRUISER" }) do
    local pen = 0
    for letter in word:gmatch(".") do
      for _, points in ipairs(LETTERS[letter]) do
        strokes[#strokes + 1] = { points = points, x = pen, y = (line - 1) * 5.8 }
      end
      pen = pen + (letter == "I" and 1.6 or 5.6)
    end
  end
  local chrome = colour.ramp(0xFFFFFF, 0xC8ECFF, 0x4898E8, 0xFFE8B0, 0xFF9A38)
  return paint(1000, 340, function(x, y)
    y = y / 25 + 4.9
    x = (x + 500) / 25 - 3.6 + y * 0.2
    local least = 2
    for _, stroke in ipairs(strokes) do
      if math.abs(x - stroke.x - 2) < 4 and math.abs(y - stroke.y - 2) < 4 then
        least = math.min(least, picture.from_line(stroke.points, x - stroke.x, y - stroke.y))
      end
    end
    local face, down = unit((0.46 - least) * 25), (y + 0.5) % 5.8 / 5
    local halo = step(1.6, 0.2, least) ^ 2 * 0.5
    return hex(0x1858D0):mix(chrome(down):mix(WHITE, step(0.34, 0.44, least) * 0.6), face),
      face + halo
  end)
end

return recipes
