---Writes Citadel's sky and animated panels. From the project's root:
---
---    build/colonnade-lua tools/citadel/scenery.lua [NAME...]

local colour = require("tools.textures.colour")
local maths = require("maths")
local noise = require("tools.textures.noise")
local patterns = require("tools.textures.patterns")
local relief = require("tools.textures.relief")
local sky = require("tools.textures.panorama")

local step, length = noise.step, patterns.length
local recipes = {}

function recipes.nightfall()
  return sky({
    haze = colour.hex(0x6A5078),
    distance = colour.hex(0x4A4070),
    forest = colour.ramp(0x0C1024, 0x282440),
    rock = colour.ramp(0x141834, 0x6A4058),
    snow = colour.ramp(0x343C74, 0x8A6C9C, 0xFFA888),
    air = colour.ramp(0xFFB060, 0xF08858, 0xA05878, 0x544078, 0x2C2C60, 0x181C48, 0x0E1234),
    cloud = colour.ramp(0x1C1C40, 0x40305C, 0x84466C, 0xD87068, 0xFFB880),
    stars = true,
  })
end

-- Each wheel: its centre, radius, teeth, and which way it turns.
local WHEELS = {
  { -22, 14, 48, 16, 1 },
  { 42, -26, 27, 9, -1 },
  { -14, -56, 21, 7, -1 },
  { 44, 44, 21, 7, -1 },
}

---A wheel's height at a point, as it turns by one tooth. Its face is plain, or it would jump.
local function wheel_height(wheel, u, v, phase)
  local x, y, size, teeth, way = table.unpack(wheel)
  local radius, angle = length(u - x, v - y), math.atan(v - y, u - x)
  local wave = math.cos(angle * teeth - way * phase * 2 * math.pi)
  local inside = size + 5 * maths.clamp(wave * 2, -1, 1) - radius
  local pierced = math.min(length(radius / size - 0.58, 0) * size - size * 0.13, 9) + 2 + wave * 5
  if inside > 0 and (pierced > 0 or size < 25) then
    return math.min(inside, 2) + step(size * 0.3, size * 0.2, radius) * 3 - step(4, 2, radius) * 2
  end
end

---A round window onto turning clockwork.
function recipes.gears()
  local stain, frames = noise.fields(201, 192, 192)(6, 6, 3), { delay = 9 }
  for frame = 1, 6 do
    frames[frame] = relief.render(192, 192, function(x, y)
      local u, v = x - 95.5, y - 95.5
      local radius = length(u, v)
      if radius > 95 then
        return nil
      elseif radius > 82 then
        local stud = patterns.stud(patterns.wrap(math.atan(v, u) * 88.5, 46.34), radius - 88.5, 3)
        local rise = 9 + math.min(2, radius - 82, 95 - radius) + (stud or 0)
        return (stud and colour.gold or colour.iron)(0.5 + stain(x, y) * 0.2), rise, 0.6
      end
      for i, wheel in ipairs(WHEELS) do
        local rise = wheel_height(wheel, u, v, frame / 6)
        if rise then
          return colour.gold(0.62 - i * 0.06 + stain(x, y) * 0.15), 3 + rise, 0.7
        end
      end
      return colour.magic(0.55 - radius / 170 + stain(x, y) * 0.1)
    end)
  end
  return frames
end

---Burning coals.
function recipes.embers()
  local field, frames = noise.fields(203, 128, 128), { delay = 12 }
  local cracks, draught = field(9, 9, 3), field(3, 3, 1)
  for frame = 1, 5 do
    frames[frame] = relief.render(128, 128, function(x, y)
      local breath = math.sin((frame / 5 + draught(x, y)) * 2 * math.pi)
      return colour.fire(0.72 - math.abs(cracks(x, y)) * 1.7 + breath * 0.1)
    end)
  end
  return frames
end

---The flare in which an enemy arrives, for a billboard that is added to the picture.
function recipes.rift()
  local streaks, frames = noise.fields(205, 64, 96)(12, 2, 2), { delay = 9 }
  for frame = 1, 6 do
    frames[frame] = relief.render(64, 96, function(x, y)
      local near = step(1, 0, length((x - 31.5) / 32, (y - 56) / (y < 56 and 56 or 40)))
      local shine = near * (1.3 + streaks(x, y + frame * 8)) * (1.15 - frame / 6)
      return colour.magic(shine) * step(0, 0.2, shine)
    end)
  end
  return frames
end

require("tools.textures.output").write("mods/citadel/textures", recipes, arg)
