---Turns a painted height field into a texture: lit from the upper left by a warm light, with
---cool cast shadows and dark crevices. Everything wraps, so the result tiles.
local maths = require("maths")
local texture = require("host.texture")

local relief = {}

---What is at one texel: colour, height in texels, gloss 0..1 and alpha 0..1. With no height the
---colour is shown as it is, unlit; with no colour the texel is clear.
---@alias Painter fun(x: integer, y: integer): Colour?, number?, number?, number?

local LIGHT_X, LIGHT_Y, LIGHT_Z = -0.3, -0.66, 0.69
local WARM, COOL = { 0.62, 0.58, 0.5 }, { 0.42, 0.45, 0.52 }
local AROUND = { 2, 0, -2, 0, 0, 2, 0, -2, 3, 3, -3, 3, 3, -3, -3, -3 }

---@param at fun(x: integer, y: integer): number the height field
---@return number direct
---@return number ambient
---@return number shine
local function light(at, x, y)
  local here = at(x, y)
  local nx, ny = (at(x - 1, y) - at(x + 1, y)) / 2, (at(x, y - 1) - at(x, y + 1)) / 2
  local length = math.sqrt(nx * nx + ny * ny + 1)
  local direct = math.max(0, nx * LIGHT_X + ny * LIGHT_Y + LIGHT_Z) / length / LIGHT_Z
  local shadow, buried = 0, 0
  for step = 1, 6 do
    shadow = math.max(shadow, (at(x - step // 2, y - step) - here - step * 0.9) / 1.5)
  end
  for i = 1, #AROUND, 2 do
    buried = buried + math.max(0, at(x + AROUND[i], y + AROUND[i + 1]) - here)
  end
  direct = direct * (1 - math.min(0.85, shadow))
  return direct, 1 / (1 + buried * 0.04), math.max(0, direct - 1.02) * 1.6
end

---Dropping the two lowest bits cannot be seen in a textured surface, and makes files far smaller.
local function byte(value, step)
  return maths.clamp(math.floor(value * 255 / step + 0.5) * step, 0, 255)
end

---@param width integer
---@param height integer
---@param paint Painter
---@param smooth? boolean keep all eight bits, for gradients
---@return Texture
function relief.render(width, height, paint, smooth)
  local colours, heights, glosses, alphas, texels = {}, {}, {}, {}, {}
  for i = 0, width * height - 1 do
    colours[i], heights[i], glosses[i], alphas[i] = paint(i % width, i // width)
  end
  local function at(x, y)
    return heights[y % height * width + x % width] or 0
  end
  for i = 0, width * height - 1 do
    local base, bytes = colours[i], { 0, 0, 0, 0 }
    if base then
      local direct, ambient, shine
      if heights[i] then
        direct, ambient, shine = light(at, i % width, i // width)
      end
      for c = 1, 3 do
        local value = base[c]
        if direct then
          value = value * (WARM[c] * direct + COOL[c]) * ambient
          value = value + WARM[c] * shine * (glosses[i] or 0)
        end
        bytes[c] = byte(value, smooth and 1 or 4)
      end
      bytes[4] = byte(alphas[i] or 1, 1)
    end
    texels[i + 1] = string.char(table.unpack(bytes))
  end
  return texture.new(width, height, table.concat(texels))
end

return relief
