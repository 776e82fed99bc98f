---Paints pictures that are neither lit nor tiled: panels, icons, things in space.
local maths = require("maths")
local texture = require("host.texture")

local picture = {}

---@param value number
---@return number held within 0 to 1
function picture.unit(value)
  return maths.clamp(value, 0, 1)
end

---`shade` is given a texel's centre, measured from the picture's, and returns its colour and alpha.
---@param width integer
---@param height integer
---@param shade fun(x: number, y: number): Colour|number[], number?
---@return Texture
function picture.paint(width, height, shade)
  local rows = {}
  local function byte(level)
    return math.floor(picture.unit(level) * 255 + 0.5)
  end
  for row = 1, height do
    local texels = {}
    for column = 1, width do
      local ink, alpha = shade(column - 0.5 - width / 2, row - 0.5 - height / 2)
      texels[column] = string.char(byte(ink[1]), byte(ink[2]), byte(ink[3]), byte(alpha or 1))
    end
    rows[row] = table.concat(texels)
  end
  return texture.new(width, height, table.concat(rows))
end

---@param points number[] x, y of each
---@param x number
---@param y number
---@return number distance to the nearest part of the line through them
function picture.from_line(points, x, y)
  local least = math.huge
  for i = 1, #points - 2, 2 do
    least = math.min(least, maths.squared_to_segment(x, y, table.unpack(points, i, i + 3)))
  end
  return math.sqrt(least)
end

return picture
