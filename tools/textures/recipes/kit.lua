---The pictures of ui/Kit.SC2Layout.
local colour = require("tools.textures.colour")
local noise = require("tools.textures.noise")
local patterns = require("tools.textures.patterns")
local relief = require("tools.textures.relief")

local step, length = noise.step, patterns.length
local recipes = {}

---Dark enamel in a brass rim, to be cut in nine.
function recipes.plate()
  return relief.render(60, 60, function(x, y)
    local u, v = math.abs(x - 29.5), math.abs(y - 29.5)
    local inside = math.min(30 - u, 30 - v, length(30 - u, 30 - v) - 11)
    local rim = math.max(step(3.6, 2.6, inside), step(0.9, 0.3, math.abs(inside - 6.5)) * 0.45)
    local paint = colour.hex(0x0C1420):mix(colour.gold(0.72 - y / 200), rim)
    return paint, nil, nil, step(-0.5, 0.5, inside) * (0.84 + 0.16 * rim)
  end, true)
end

function recipes.sight()
  return relief.render(40, 40, function(x, y)
    local u, v = math.abs(x - 19.5), math.abs(y - 19.5)
    local along, across = math.max(u, v), math.min(u, v)
    local away = math.min(length(u, v) - 0.5, length(across, math.max(0, math.abs(along - 12) - 3)))
    return colour.hex(0xFFF4D8) * step(2.4, 1.4, away), nil, nil, step(4, 2.4, away)
  end, true)
end

return recipes
