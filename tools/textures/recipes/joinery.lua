---Things of oak and iron.
local colour = require("tools.textures.colour")
local noise = require("tools.textures.noise")
local patterns = require("tools.textures.patterns")
local relief = require("tools.textures.relief")

local hash, step, wrap, stud = noise.hash, noise.step, patterns.wrap, patterns.stud
local recipes = {}

---Upright boards `board` texels wide.
---@return fun(x: number, y: number): Colour, number
local function boards(seed, width, height, board)
  local field = noise.fields(seed, width, height)
  local rings, fibres = field(width // 16, height // 128, 2), field(width // 2, height // 32, 2)
  return function(x, y)
    local piece, edge = math.floor(x / board), board / 2 - math.abs(x % board + 0.5 - board / 2)
    y = y + hash(seed, piece) * height
    local ring = (rings(x, y) * 4 + x * 0.12) % 1
    local shade = 0.42 + hash(seed, piece, 1) * 0.24 + ring * 0.14 + fibres(x, y) * 0.13
    local rise = math.min(edge, 2.2) + ring * 0.25 + fibres(x, y) * 0.25
    return colour.oak(edge < 1 and shade - 0.35 or shade), rise
  end
end

---Hammered iron, rusting in patches and wherever `wear` is added.
---@return fun(x: number, y: number, height: number, wear?: number): Colour, number, number
local function iron(seed, width, height)
  local field = noise.fields(seed, width, height)
  local dents, rust = field(width // 8, height // 8, 2), field(width // 32, height // 64, 5, 0.75)
  return function(x, y, rise, wear)
    local rusty = step(0.3, 1.1, rust(x, y) + (wear or 0)) * 0.75
    local metal = colour.iron(0.52 + dents(x, y) * 0.06 - rust(x, y) * 0.12)
    return metal:mix(colour.clay(0.3), rusty), rise + dents(x, y) * 0.25, 0.7 - rusty * 0.7
  end
end

function recipes.wood()
  local oak, nail = boards(61, 128, 256, 32), iron(62, 128, 256)
  return relief.render(128, 256, function(x, y)
    local along = wrap(y - math.floor(hash(61, x // 32, 2) * 8) * 32, 256)
    local head = stud(math.abs(x % 32 - 15.5) - 8, math.abs(along) - 7, 2.1)
    if head then
      return nail(x, y, 2.2 + head * 0.5)
    end
    local wood, rise = oak(x, y)
    return wood * (along == 0 and 0.45 or 1), math.min(rise, math.abs(along) * 1.5)
  end)
end

function recipes.metal()
  local plate, plates = iron(63, 128, 128), patterns.courses(63, 128, { 64, 64 }, 1, 0, 3)
  return relief.render(128, 128, function(x, y)
    local edge, _, u, v = plates(x + 0.5, y + 0.5)
    local rivet = stud(wrap(u + 8, 16), math.abs(v) - 24, 3) or 0
    return plate(x, y, math.min(edge, 2.5) + rivet * 0.9, step(8, 0, edge) * 0.45)
  end)
end

---A pair of strapped leaves with ring handles.
function recipes.door()
  local oak, strap = boards(65, 128, 256, 16), iron(66, 128, 256)
  return relief.render(128, 256, function(x, y)
    local u = math.abs(x - 63.5)
    local ring = stud(patterns.length(u - 16, y - 180) - 8, 0, 2.2) or stud(u - 16, y - 171, 4)
    if ring then
      return colour.gold(0.45), 4 + ring, 0.9
    end
    local band = math.max(7 - math.abs(wrap(y - 16, 64)), u - 58, 4.5 - u)
    if band > 0 then
      local rivet = stud(wrap(u, 16), wrap(y - 16, 64), 3) or 0
      return strap(x, y, u < 1 and 0 or 3 + math.min(band, 1.5) + rivet, 0.1)
    end
    return oak(x, y)
  end)
end

function recipes.crate()
  local oak, nail = boards(67, 128, 128, 16), iron(68, 64, 64)
  return relief.render(64, 64, function(x, y)
    local u, v = math.abs(x - 31.5), math.abs(y - 31.5)
    local head = stud(u - 27.5, v - 27.5, 2)
    if head then
      return nail(x, y, 5 + head)
    elseif math.max(u, v) > 24 then
      local wood = u > v and oak(u - 20, y) or oak(v - 20, x)
      return wood * 1.35, 4 + math.min(1, 32 - math.max(u, v))
    elseif math.abs(x + y - 63) < 7 then
      return oak((x + y - 63) * 0.7 + 40, x - y) * 1.3, 4
    end
    return oak(x, y)
  end)
end

---Crossed bars with nothing between.
function recipes.grate()
  local bar = iron(69, 64, 64)
  return relief.render(64, 64, function(x, y)
    local u, v = wrap(x + 8.5, 16), wrap(y + 16.5, 32)
    local rise = math.abs(v) < 3 and 3 + (stud(u, v, 2.4) or 0) or stud(u, 0, 2.4)
    if rise then
      return bar(x, y, rise, 0.15)
    end
    return nil
  end)
end

return recipes
