---Fills triangles into a depth buffer, keeping which one is nearest at each sample.
local raster = {}

---@class Raster
---@field width integer
---@field height integer
---@field depth number[] by `y * width + x + 1`; greater is nearer
---@field nearest (integer|false)[] where that sample's triangle starts in the list

raster.FAR = -1e9

---@param width integer
---@param height integer
---@param xs number[] each vertex's place, in samples
---@param ys number[]
---@param zs number[]
---@param triangles integer[] as in a solid
---@param facing 1|-1 fill those that face the viewer, or those that face away
---@return Raster
function raster.fill(width, height, xs, ys, zs, triangles, facing)
  local depth, nearest, ceil, far = {}, {}, math.ceil, raster.FAR
  for i = 1, width * height do
    depth[i], nearest[i] = far, false
  end
  for t = 1, #triangles, 4 do
    local a, b, c = triangles[t], triangles[t + 1], triangles[t + 2]
    local x1, y1, x2, y2, x3, y3 = xs[a], ys[a], xs[b], ys[b], xs[c], ys[c]
    local area = (x2 - x1) * (y3 - y1) - (x3 - x1) * (y2 - y1)
    if area * facing < -1e-9 then
      local z = zs[a]
      local across = ((zs[b] - z) * (y3 - y1) - (zs[c] - z) * (y2 - y1)) / area
      local down = ((zs[c] - z) * (x2 - x1) - (zs[b] - z) * (x3 - x1)) / area
      z = z - x1 * across - y1 * down
      if y2 < y1 then
        x1, y1, x2, y2 = x2, y2, x1, y1
      end
      if y3 < y2 then
        x2, y2, x3, y3 = x3, y3, x2, y2
      end
      if y2 < y1 then
        x1, y1, x2, y2 = x2, y2, x1, y1
      end
      for y = y1 > 0 and ceil(y1) or 0, y3 < height and ceil(y3) - 1 or height - 1 do
        local left = x1 + (x3 - x1) * (y - y1) / (y3 - y1)
        local right = y < y2 and x1 + (x2 - x1) * (y - y1) / (y2 - y1)
          or x2 + (x3 - x2) * (y - y2) / (y3 - y2)
        if right < left then
          left, right = right, left
        end
        local first, row = left > 0 and ceil(left) or 0, y * width + 1
        local here = z + first * across + y * down
        for i = row + first, row + (right < width and right - 1e-7 or width - 1) do
          if here > depth[i] then
            depth[i], nearest[i] = here, t
          end
          here = here + across
        end
      end
    end
  end
  return { width = width, height = height, depth = depth, nearest = nearest }
end

return raster
