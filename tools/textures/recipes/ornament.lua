---Cloth and glass, clear around the edges, for panes.
local colour = require("tools.textures.colour")
local noise = require("tools.textures.noise")
local patterns = require("tools.textures.patterns")
local relief = require("tools.textures.relief")

local hash, step, wrap, length = noise.hash, noise.step, patterns.wrap, patterns.length
local recipes = {}

---The arms of the place: a column under a sun.
local function emblem(u, v)
  local shaft = u < 7 and v > 84 and v < 150 and (u < 1.5 or u > 3)
  local ends = math.abs(v - 117)
  local plinth = ends > 34 and ends < 44 and u < (ends < 39 and 11 or 15)
  local radius = length(u, v - 50)
  local rays = radius > 10 and radius < 13 + 5 * math.cos(math.atan(v - 50, u) * 12)
  return shaft or plinth or radius < 8 or rays
end

---@param cloth ColourRamp
---@return Texture
local function banner(seed, cloth)
  local drape = noise.fields(seed, 64, 256)(4, 1, 2)
  return relief.render(64, 256, function(x, y)
    local u = math.abs(x - 31.5)
    local fold = drape(x, y) * (0.4 + y / 256)
    local edge = math.min(28 - u, (222 + u * 1.1 - y) * 0.67)
    if y < 7 and not (y > 0 and edge > 0 and wrap(u, 12) > 0) then
      return colour.gold(0.4), patterns.stud(0, y - 3, 3.6), 0.8
    elseif edge < 0 then
      return nil
    end
    local weave = (x + y) % 2 * 0.04 + hash(seed, x, y) * 0.04 + fold * 0.25
    if (edge > 2 and edge < 5) or emblem(u, y - 10) then
      return colour.gold(0.62 + weave), fold * 4 + 0.6, 0.3
    end
    return cloth(0.5 + weave), fold * 4
  end)
end

function recipes.banner_red()
  return banner(81, colour.ramp(0x480E18, 0x981E22, 0xCC4632))
end

function recipes.banner_blue()
  return banner(83, colour.ramp(0x101C44, 0x22468C, 0x4480BE))
end

---Distance to the nearest lead of a diamond lattice, and a random number for the diamond.
local function leaded(x, y)
  local a, b = x * 1.5 + y, x * 1.5 - y
  local lead = math.min(math.abs(wrap(a, 16)), math.abs(wrap(b, 16)))
  return lead, hash(85, math.floor(a / 16) % 6, math.floor(b / 16) % 6)
end

---A pointed window in a stone frame.
---@param glaze fun(u: number, y: number, inside: number, chance: number): Colour
---@return Texture
local function window(glaze)
  local weather = noise.fields(87, 64, 128)(4, 8, 4)
  return relief.render(64, 128, function(x, y)
    local u = x - 31.5
    local inside = patterns.lancet(u, y - 52, 29, 74)
    local sill = y > 116 and math.min(y - 116, 127.5 - y, 32 - math.abs(u))
    local stone = colour.limestone(0.5 + weather(x, y) * 0.2)
    if sill then
      return stone * (y > 124 and 0.6 or 1), 4 + math.min(sill, 2)
    elseif inside < 0 then
      return nil
    elseif inside < 10 then
      local joint = (y % 18 == 0 or inside < 1) and 0.6 or 1
      return stone * joint * (1 - step(5, 10, inside) * 0.45), math.min(inside, 3, 10 - inside) + 2
    end
    local lead, chance = leaded(u, y)
    if lead < 1.2 or math.abs(u) < 1.5 or math.abs(y - 58) < 1.5 then
      return colour.iron(0.1)
    end
    return glaze(u, y, inside, chance) * (0.55 + step(10, 17, inside) * 0.45)
  end)
end

function recipes.window()
  return window(function(u, y, _, chance)
    return colour.slate(0.2 + chance * 0.3 + step(70, 10, y + u) * 0.5)
  end)
end

function recipes.window_lit()
  return window(function(u, y, _, chance)
    return colour.fire(0.78 + chance * 0.14 - length(u, y - 92) * 0.004)
  end)
end

---Leaded glass that can be seen through.
function recipes.glass()
  local tints = colour.ramp(0x3A78C0, 0x7FC4CC, 0xB8DCD8, 0x7FC4CC, 0xF0C060, 0xC84438)
  return relief.render(64, 96, function(x, y)
    local lead, chance = leaded(x + 0.5, y)
    if lead < 1.2 then
      return colour.iron(0.2)
    end
    return tints(chance), nil, nil, 0.4 + step(4, 1, lead) * 0.2
  end)
end

return recipes
