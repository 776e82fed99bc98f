---Colours to compute with, and the palette that keeps the textures one family:
---warm stone and timber, cool slate, iron and shadow.
local maths = require("maths")

local colour = {}

---Red, green and blue from 0 to 1. Colours add, and multiply by a number.
---@class Colour
---@field [integer] number
---@operator add(Colour): Colour
---@operator mul(number): Colour
local Colour = {}
Colour.__index = Colour

function Colour.__add(a, b)
  return setmetatable({ a[1] + b[1], a[2] + b[2], a[3] + b[3] }, Colour)
end

function Colour.__mul(a, k)
  return setmetatable({ a[1] * k, a[2] * k, a[3] * k }, Colour)
end

---Moves toward another colour; `amount` is held to 0..1.
---@param other Colour
---@param amount number
---@return Colour
function Colour:mix(other, amount)
  if amount <= 0 or amount >= 1 then
    return amount <= 0 and self or other
  end
  return self * (1 - amount) + other * amount
end

---@param hex integer 0xRRGGBB
---@return Colour
function colour.hex(hex)
  return setmetatable({ (hex >> 16) / 255, (hex >> 8 & 255) / 255, (hex & 255) / 255 }, Colour)
end

---@alias ColourRamp fun(t: number): Colour

---A gradient through evenly spaced colours, from 0 to 1.
---@param ... integer
---@return ColourRamp
function colour.ramp(...)
  local stops = {}
  for i, hex in ipairs({ ... }) do
    stops[i] = colour.hex(hex)
  end
  return function(t)
    local at = t * (#stops - 1) + 1
    local i = maths.clamp(math.floor(at), 1, #stops - 1)
    return stops[i]:mix(stops[i + 1], at - i)
  end
end

colour.sandstone = colour.ramp(0x7A6A5C, 0xA38C70, 0xBFA480, 0xD1B98F, 0xE0CFA8)
colour.limestone = colour.ramp(0x8F8577, 0xC4B79E, 0xDDD1B6, 0xEFE6D0)
colour.granite = colour.ramp(0x484C56, 0x666970, 0x83807A, 0x9E9482)
colour.paving = colour.ramp(0x6A6866, 0x8D857A, 0xA89A85, 0xC0AE92)
colour.clay = colour.ramp(0x52302C, 0x84432F, 0xA3573A, 0xBC7A4E)
colour.slate = colour.ramp(0x25343F, 0x35545F, 0x4A737A, 0x75998F)
colour.oak = colour.ramp(0x2C1C14, 0x553722, 0x7C5532, 0xA37A4A)
colour.iron = colour.ramp(0x1F2229, 0x3B414C, 0x5D6571, 0x8C939B)
colour.gold = colour.ramp(0x5A3A14, 0xA8772A, 0xE0B250, 0xFFE9A0)
colour.leaf = colour.ramp(0x16281C, 0x2F4A24, 0x55722D, 0x8A9B42, 0xBDBD66)
colour.fire = colour.ramp(0x5A1404, 0xD8480C, 0xFF9A26, 0xFFDA78, 0xFFFBE0)
colour.magic = colour.ramp(0x061A24, 0x0B5468, 0x1FB2C0, 0x8CF2E6, 0xF4FFFC)

return colour
