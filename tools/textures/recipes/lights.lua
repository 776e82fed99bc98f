---Animations that shine. Give them `glow` in a sheet.
local colour = require("tools.textures.colour")
local maths = require("maths")
local noise = require("tools.textures.noise")
local patterns = require("tools.textures.patterns")
local relief = require("tools.textures.relief")

local hash, step, length = noise.hash, noise.step, patterns.length
local recipes = {}

---@param paint fun(x: integer, y: integer, phase: number): Colour?, number?, number?, number?
local function animate(width, height, count, delay, paint)
  local frames = { delay = delay }
  for frame = 1, count do
    frames[frame] = relief.render(width, height, function(x, y)
      return paint(x, y, (frame - 1) / count)
    end)
  end
  return frames
end

---Distance to the strokes of a made-up letter: a stem, with branches chosen by `letter`.
local function rune(letter, u, v)
  local nearest = length(u, math.max(0, math.abs(v) - 9))
  for branch = 1, 3 do
    local side, slope = hash(91, letter, branch) < 0.5 and -1 or 1, (letter + branch) % 2 * 2 - 1
    local x, y = u * side, (v - (branch - 2) * 5) * slope
    local along = maths.clamp((x + y * 0.8) / 1.64, 0, 6)
    nearest = math.min(nearest, length(x - along, y - along * 0.8))
  end
  return nearest
end

---A framed slab whose letters light up one after another.
function recipes.runes()
  local cloud = noise.fields(91, 64, 128)(4, 8, 4)
  return animate(64, 128, 6, 15, function(x, y, phase)
    local u, v = x - 31.5, y - 63.5
    local inside = patterns.box(u, v, 32, 64, 0)
    if inside < 7 then
      local rivet = patterns.stud(math.abs(u) - 28, patterns.wrap(v, 20), 2.2) or 0
      local rise = 2 + math.min(inside, 2, 7 - inside) + rivet
      return colour.gold(0.25 + cloud(x, y) * 0.12), rise, 0.7
    end
    local letter = maths.clamp((y - 12) // 26, 0, 3)
    local stroke = math.min(rune(letter, u, y - 25 - letter * 26), math.abs(inside - 11) + 0.8)
    local power = 0.72 + 0.28 * math.cos((phase + y / 128) * 2 * math.pi)
    local shine = (step(1.9, 0.6, stroke) * 0.55 + math.exp(-stroke / 4) * 0.55) * power
    return colour.magic(shine + 0.04 + cloud(x, y) * 0.04)
  end)
end

---Rings of light flowing out from the middle of a square.
function recipes.portal()
  local wisps = noise.fields(93, 128, 128)(5, 5, 3)
  return animate(128, 128, 6, 10, function(x, y, phase)
    local radius, angle = length(x - 63.5, y - 63.5), math.atan(y - 63.5, x - 63.5)
    local arm = math.sin(angle * 3 + radius * 0.2 + wisps(x, y) * 2 - phase * 2 * math.pi)
    return colour.magic(
      step(85, -10, radius) * (0.72 + arm * 0.2) + math.exp(-radius / 9) * 0.4 + 0.1
    )
  end)
end

---A flame with a clear surround, for a billboard.
function recipes.flame()
  local licks = noise.fields(95, 64, 64)(6, 3, 3)
  return animate(64, 64, 8, 8, function(x, y, phase)
    local up, lick = 1 - y / 64, licks(x, y + phase * 64)
    local u = (x - 31.5 + lick * up * 12) / (25 - up * 14)
    local heat = 1.05 - u * u - up * 0.95 + lick * (0.15 + up * 0.45)
    if heat < 0.14 or y < 2 then
      return nil
    end
    return colour.fire(heat + 0.08)
  end)
end

return recipes
