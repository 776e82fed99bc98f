-- Seeded landscapes for tests and benchmarks.
local heightfield = require("host.heightfield")
local support = require("support")

local noise = dofile(support.root .. "/tools/textures/noise.lua")

local hills = {}

-- A 16-bit PNG whose samples are `sample(i, j)`, counted from 0 at the north-west corner.
function hills.png(columns, rows, sample)
  local lines, format = {}, "<" .. ("I2"):rep(columns)
  for j = 0, rows - 1 do
    local line = {}
    for i = 0, columns - 1 do
      line[i + 1] = math.floor(math.max(0, math.min(65535, sample(i, j) + 0.5)))
    end
    lines[j + 1] = format:pack(table.unpack(line))
  end
  return heightfield.png(columns, rows, table.concat(lines))
end

-- Gives the samples of rolling country with a few mountains, which repeats every 256 points.
function hills.country(seed)
  local field, known = noise.fields(seed, 256, 256), {}
  local land, ridges = field(3, 3, 2), field(7, 7, 4, 0.48)
  return function(i, j)
    local at = j % 256 * 256 + i % 256
    if not known[at] then
      local high, ridge = land(i, j), ridges(i, j)
      local mountain = noise.step(-0.1, 1, high) * (1.1 - math.abs(ridge))
      known[at] = 14000 + high * 6000 + ridge * 4500 + mountain * 34000
    end
    return known[at]
  end
end

return hills
