--- Small sums that Lua's `math` lacks: `local maths = require("maths")`.
---@class maths
local maths = {}

---Holds a value within limits. If they cross, `least` wins.
---@param value number
---@param least number
---@param most number
---@return any held whichever of the three applies, so integers give an integer
function maths.clamp(value, least, most)
  if value > most then
    value = most
  end
  return value > least and value or least
end

---The shorter turn from one bearing to another.
---@param from number degrees
---@param to number
---@return number degrees from -180 up to 180; positive is to the right
function maths.turn(from, to)
  return (to - from + 180) % 360 - 180
end

---The square of the distance from a point to a line segment, on a plane.
---@param x number the point
---@param z number
---@param x1 number the segment's ends
---@param z1 number
---@param x2 number
---@param z2 number
---@return number
function maths.squared_to_segment(x, z, x1, z1, x2, z2)
  local px, pz, dx, dz = x - x1, z - z1, x2 - x1, z2 - z1
  local along = maths.clamp((px * dx + pz * dz) / (dx * dx + dz * dz), 0, 1)
  return (px - dx * along) ^ 2 + (pz - dz * along) ^ 2
end

return maths
