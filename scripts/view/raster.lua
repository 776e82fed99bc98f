-- Polygons and lines in a grid of texels: for plans, which are drawn once and kept.
local texture = require("host.texture")

local abs, ceil, max, min = math.abs, math.ceil, math.max, math.min

---@class PlanRaster
---@field width integer
---@field height integer
---@field private texels integer[] 0xRRGGBBAA, row by row
local Raster = {}
Raster.__index = Raster

---@param width integer
---@param height integer
---@param background? integer transparent if left out
---@return PlanRaster
function Raster.new(width, height, background)
  local texels, texel = {}, background and background << 8 | 255 or 0
  for index = 1, width * height do
    texels[index] = texel
  end
  return setmetatable({ width = width, height = height, texels = texels }, Raster)
end

---@param under integer 0xRRGGBB
---@param over integer
---@param share number of `over`, 0 to 1
---@return integer
function Raster.mix(under, over, share)
  local part = share * 256 // 1 | 0
  local ends = (under & 0xFF00FF) * (256 - part) + (over & 0xFF00FF) * part
  local middle = (under & 0xFF00) * (256 - part) + (over & 0xFF00) * part
  return (ends & 0xFF00FF00 | middle & 0xFF0000) >> 8
end

local mix = Raster.mix

---The first and last of `count` rows or columns whose centres lie between two numbers.
---@param a number
---@param b number
---@param count integer
---@return integer first
---@return integer last
local function covered(a, b, count)
  return max(ceil(min(a, b) - 0.5), 0), min(ceil(max(a, b) - 0.5), count) - 1
end

---@param points number[] x1, y1, x2, y2... of a convex polygon
---@param colour integer
function Raster:fill(points, colour)
  local texels, texel, from, to = self.texels, colour << 8 | 255, {}, {}
  for i = 1, #points, 2 do
    local j = (i + 1) % #points + 1
    local x1, y1, x2, y2 = points[i], points[i + 1], points[j], points[j + 1]
    local top, bottom = covered(y1, y2, self.height)
    for row = top, bottom do
      local x = x1 + (x2 - x1) * (row + 0.5 - y1) / (y2 - y1)
      from[row], to[row] = min(from[row] or x, x), max(to[row] or x, x)
    end
  end
  for row, x in next, from do
    local left, right = covered(x, to[row], self.width)
    for index = row * self.width + left + 1, row * self.width + right + 1 do
      texels[index] = texel
    end
  end
end

---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param colour integer
---@param thickness? number with soft edges; left out, the line is one hard texel
---@param alpha? number
function Raster:line(x1, y1, x2, y2, colour, thickness, alpha)
  local texels, along, across, length, breadth = self.texels, 1, self.width, self.width, self.height
  if abs(y2 - y1) > abs(x2 - x1) then
    x1, y1, x2, y2, along, across, length, breadth = y1, x1, y2, x2, across, 1, breadth, length
  end
  local slope = (y2 - y1) / (x2 - x1)
  local half = (thickness or 1) / 2 * (thickness and math.sqrt(1 + slope * slope) or 1)
  local first, last = covered(x1, x2, length)
  for x = first, last do
    local y = y1 + slope * (x + 0.5 - x1)
    y = thickness and y or y // 1 + 0.5
    for row = max(math.floor(y - half), 0), min(ceil(y + half), breadth) - 1 do
      local index = x * along + row * across + 1
      local share = (min(row + 1, y + half) - max(row, y - half)) * (alpha or 1)
      local texel = texels[index]
      texels[index] = texel == 0 and colour << 8 | ceil(share * 255)
        or mix(texel >> 8, colour, share) << 8 | max(texel & 255, ceil(share * 255))
    end
  end
end

---Colours each texel for which a function gives a colour.
---@param colour_at fun(x: number, y: number): integer?
function Raster:shade(colour_at)
  local texels, width = self.texels, self.width
  for row = 0, self.height - 1 do
    for column = 1, width do
      local colour = colour_at(column - 0.5, row + 0.5)
      if colour then
        texels[row * width + column] = colour << 8 | 255
      end
    end
  end
end

---@return Texture
function Raster:texture()
  local rows, width = {}, self.width
  local format = ">" .. ("I4"):rep(width)
  for row = 1, self.height do
    rows[row] = format:pack(table.unpack(self.texels, (row - 1) * width + 1, row * width))
  end
  return texture.new(width, self.height, table.concat(rows))
end

return Raster
