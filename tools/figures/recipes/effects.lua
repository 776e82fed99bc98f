---Fire, smoke and magic, painted texel by texel. Each is anchored at its centre.
local colour = require("tools.textures.colour")
local files = require("host.files")
local noise = require("tools.textures.noise")
local patterns = require("tools.textures.patterns")
local reel = require("tools.figures.reel")
local relief = require("tools.textures.relief")

local hash, step, length = noise.hash, noise.step, patterns.length

---@param effect { size: integer, units: number, frames: integer, delay: integer, loop?: boolean }
---@param paint fun(u: number, v: number, age: number): Colour, number for u, v from -1 to 1
local function painted(effect, paint)
  return function(folder, name)
    local half, images = effect.size // 2, {}
    local lines = { "anim " .. name, "  glow", ("  scale %g"):format(effect.units / effect.size) }
    lines[#lines + 1] = ("  offset %d %d\n  delay %d"):format(half, half, effect.delay)
    lines[#lines + 1] = effect.loop and "  loop 1" or nil
    for frame = 0, effect.frames - 1 do
      local file = ("%s/%d.png"):format(name, frame)
      lines[#lines + 1] = "  frame " .. file
      images[folder .. "/" .. file] = relief.render(effect.size, effect.size, function(x, y)
        local shown, alpha =
          paint((x + 0.5) / half - 1, (y + 0.5) / half - 1, (frame + 0.5) / effect.frames)
        return alpha > 0.03 and shown or nil, nil, nil, alpha
      end)
    end
    reel.save(images)
    assert(files.write(("%s/%s.film"):format(folder, name), table.concat(lines, "\n") .. "\n"))
  end
end

local billows = noise.fields(7, 2, 2)(5, 5, 3)
local BLAST = colour.ramp(0x26222A, 0x4A3834, 0xB8380C, 0xFF8A1E, 0xFFD868, 0xFFFCE8)
local ARCANE = colour.ramp(0x40148C, 0x9A3CF0, 0xE09CFF, 0xFFFFFF)

---How brightly streaks flying out from the middle cover a point.
local function streaks(u, v, age, count, width)
  v = v - age * age * 0.2
  local turns = (math.atan(v, u) / (2 * math.pi) + 0.5) * count
  local ray, out = math.floor(turns), length(u, v)
  local head = (0.4 + hash(3, ray) * 0.4) * age ^ 0.5
  local aside = math.abs(turns - ray - 0.25 - hash(4, ray) * 0.5) * out * 2 * math.pi / count
  return step(width, width / 4, aside)
    * step(head - 0.4 + age * 0.25, head, out)
    * step(head + 0.04, head, out)
end

return {
  explosion = painted({ size = 192, units = 150, frames = 10, delay = 6 }, function(u, v, age)
    local radius = 0.2 + 0.58 * (1 - (1 - age) ^ 3)
    local x, y = u / radius, (v + age * age * 0.12) / radius
    local lump = math.abs(billows(x * 0.55 + age * 0.1, y * 0.55 + age * 0.3))
    local inside = 0.86 + lump * 0.42 - length(x, y)
    local heat = inside * 0.55 + lump * 0.5 + 0.72 - age * 1.08
    local spark = streaks(u * 0.85, v * 0.85, age, 22, 0.016) * (1 - age * age)
    local smoke = step(0, 0.08 + age * 0.3, inside) * step(1.15, 0.6, age - lump * 0.35)
    return BLAST(math.max(heat, lump * 0.3, spark * 0.9)), math.max(smoke, spark)
  end),
  puff = painted({ size = 48, units = 22, frames = 5, delay = 6 }, function(u, v, age)
    local lump = billows(u * 0.6, v * 0.6 + age * 0.3)
    local inside = 0.3 + age * 0.5 + lump * 0.2 - length(u, v + age * 0.12)
    local dust = colour.limestone(0.55 + lump * 0.5 - v * 0.4)
    local flash = step(0.45, 0, length(u, v)) * step(0.4, 0, age) * 2
    return dust:mix(colour.fire(0.9), flash), step(0, 0.25, inside) * (1.05 - age * 0.8)
  end),
  sparks = painted({ size = 72, units = 32, frames = 5, delay = 5 }, function(u, v, age)
    local heat = streaks(u, v, age, 13, 0.05) + step(0.4, 0, length(u, v)) * step(0.6, 0, age) * 1.5
    return colour.fire(0.45 + heat * 0.5 - age * 0.2), math.min(1, heat * 1.5)
  end),
  bolt = painted({ size = 64, units = 28, frames = 4, delay = 6, loop = true }, function(u, v, age)
    local out = length(u, v)
    local arm = math.sin(math.atan(v, u) * 3 + out * 9 - age * 2 * math.pi)
    local power = step(1, 0.05, out) * (0.85 + arm * out * 0.9) + step(0.35, 0.1, out) * 0.4
    return ARCANE(power), math.min(1, power * 1.8)
  end),
}
