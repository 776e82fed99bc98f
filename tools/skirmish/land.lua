---The valley: the same for both sides, turned half round. A river parts it, with three fords.
local files = require("host.files")
local heightfield = require("host.heightfield")
local noise = require("tools.textures.noise")
local picture = require("tools.textures.picture")
local reel = require("tools.figures.reel")
local texture = require("host.texture")

local SPAN, POINTS, LOWEST, HIGHEST = 6144, 193, -100, 1100 -- as in levels/parts/land.sheet
local PAINT_SIDE = 384
local step = noise.step

-- Blue's half: x, z and radius.
local PADS = { { -1480, 620, 420 }, { -1130, -720, 130 }, { -640, 1330, 130 } }
local MESAS = { { -820, -250, 190 }, { -700, 760, 150 }, { -1560, -380, 220 } }
local ROADS = {
  { -1480, 620, -900, 260, -400, 70, 0, 0 },
  { -1480, 620, -1150, 1120, -640, 1330, 240, 1120 },
  { -1300, 400, -1200, -200, -1130, -720, -700, -1050, -240, -1120 },
}

local field = noise.fields(7, SPAN, SPAN)
local swell, ridges, ragged = field(7, 7, 3), field(9, 9, 4, 0.5), field(30, 30, 2)

local function even(layer, x, z)
  return (layer(x, z) + layer(-x, -z)) * 0.7
end

---How far a point is outside the nearest of some circles, on either side.
local function outside(circles, x, z)
  local least = math.huge
  for _, circle in ipairs(circles) do
    for side = -1, 1, 2 do
      least = math.min(
        least,
        math.sqrt((x * side - circle[1]) ^ 2 + (z * side - circle[2]) ^ 2) - circle[3]
      )
    end
  end
  return least
end

local function height_at(x, z)
  local rough = even(ragged, x, z)
  local height = 46 + even(swell, x, z) * 34
  height = height + (60 - height) * step(220, 0, outside(PADS, x, z))
  height = height + step(60, -30, outside(MESAS, x, z) + rough * 45) * (130 + rough * 10)
  local ford = math.max(step(430, 290, math.abs(z)), step(260, 130, math.abs(math.abs(z) - 1120)))
  local channel = step(250, 50, math.abs(x - 250 * math.sin(z / 640)) + rough * 30)
  height = height + (-70 + 82 * ford - height) * channel
  local rim = step(1800, 3000, ((x * 0.93) ^ 4 + (z * 1.1) ^ 4) ^ 0.25 + rough * 40)
  return height + rim * (640 + swell(z, x) * 200 - math.abs(ridges(x, z)) * 260)
end

local function road_distance(x, z)
  local least = math.huge
  for _, road in ipairs(ROADS) do
    least = math.min(least, picture.from_line(road, x, z))
  end
  return least
end

local function paint_at(x, z)
  local rough = ragged(x, z) * 36
  if
    outside(PADS, x, z) + rough < -20
    or math.min(road_distance(x, z), road_distance(-x, -z)) + rough < 52
  then
    return 0xFF0000
  end
  return swell(z, x) + rough / 150 > 0.22 and 0x00FF00 or 0
end

---@param side integer
---@param sample fun(x: number, z: number): string
---@return string
local function sampled(side, sample)
  local samples = {}
  for index = 0, side * side - 1 do
    samples[index + 1] =
      sample((index % side / (side - 1) - 0.5) * SPAN, (index // side / (side - 1) - 0.5) * SPAN)
  end
  return table.concat(samples)
end

return {
  land = function(module)
    local heights = sampled(POINTS, function(x, z)
      return ("<I2"):pack((height_at(x, z) - LOWEST) / (HIGHEST - LOWEST) * 65535 // 1)
    end)
    assert(
      files.write(
        module .. "/textures/valley_heights.png",
        heightfield.png(POINTS, POINTS, heights)
      )
    )
    local paint = sampled(PAINT_SIDE, function(x, z)
      return (">I3B"):pack(paint_at(x, z), 255)
    end)
    reel.save({
      [module .. "/textures/valley_paint.png"] = texture.new(PAINT_SIDE, PAINT_SIDE, paint),
    })
  end,
}
