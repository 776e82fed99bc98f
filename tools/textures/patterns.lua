---Ways to divide a tile into pieces, and distances to simple shapes (positive inside).
local hash = require("tools.textures.noise").hash

local patterns = {}

---Gives the distance to the piece's edge, a number naming it, and the place from its middle.
---@alias Pattern fun(x: number, y: number): edge: number, piece: integer, u: number, v: number

---@return number length
function patterns.length(x, y)
  return math.sqrt(x * x + y * y)
end

---Distance inside a box around the origin, with rounded corners.
---@return number
function patterns.box(x, y, half_width, half_height, corner)
  local dx, dy = math.abs(x) - half_width + corner, math.abs(y) - half_height + corner
  local outside = patterns.length(math.max(dx, 0), math.max(dy, 0))
  return corner - outside - math.min(math.max(dx, dy), 0)
end

---Distance inside a pointed arch that springs from y = 0 and stands on y = `sill`.
---@return number
function patterns.lancet(x, y, half_width, sill)
  local side = half_width * 2 - patterns.length(math.abs(x) + half_width, math.min(y, 0))
  return math.min(side, sill - y)
end

---Height of a round stud of `radius`, or nothing off it.
---@return number?
function patterns.stud(x, y, radius)
  local rest = radius * radius - x * x - y * y
  return rest > 0 and math.sqrt(rest) or nil
end

---Where `value` lies from the nearest multiple of `period`.
---@return number
function patterns.wrap(value, period)
  return (value + period / 2) % period - period / 2
end

---Rows of blocks, as a mason lays them.
---@param seed integer
---@param width integer
---@param rows integer[] the height of each row
---@param count integer blocks in a row
---@param uneven number 0 for equal blocks, up to 1
---@param corner number radius of the blocks' corners
---@return Pattern
function patterns.courses(seed, width, rows, count, uneven, corner)
  local tops = { 0 }
  for row, size in ipairs(rows) do
    tops[row + 1] = tops[row] + size
  end
  local function joint(row, i)
    return (i + (hash(seed, row, i % count) - 0.5) * uneven + row % 2 / 2) * width / count
  end
  return function(x, y)
    local row, i = 1, -2
    x, y = x % width, y % tops[#tops]
    while row < #rows and y >= tops[row + 1] do
      row = row + 1
    end
    while x >= joint(row, i + 1) do
      i = i + 1
    end
    local left, right = joint(row, i), joint(row, i + 1)
    local u, v = x - (left + right) / 2, y - tops[row] - rows[row] / 2
    return patterns.box(u, v, (right - left) / 2, rows[row] / 2, corner), row * 64 + i % count, u, v
  end
end

---Irregular stones fitted together, `across` by `down` of them in a square tile.
---@param seed integer
---@param size integer
---@param across integer
---@param down integer even
---@param round number how many texels the corners are worn by
---@return Pattern
function patterns.cells(seed, size, across, down, round)
  local cell_width, cell_height = size / across, size / down
  return function(x, y)
    local sites, nearest = {}, nil
    local column, row = math.floor(x / cell_width), math.floor(y / cell_height)
    for j = row - 2, row + 2 do
      for i = column - 2, column + 1 do
        local piece = j % down * across + i % across
        local u = x - (i + 0.15 + hash(seed, piece, 1) * 0.7 + j % 2 / 2) * cell_width
        local v = y - (j + 0.15 + hash(seed, piece, 2) * 0.7) * cell_height
        local site = { u = u, v = v, piece = piece, far = u * u + v * v }
        sites[#sites + 1] = site
        nearest = nearest and nearest.far <= site.far and nearest or site
      end
    end
    ---@cast nearest -nil
    local sum = 0
    for _, site in ipairs(sites) do
      if site ~= nearest then
        local apart = patterns.length(site.u - nearest.u, site.v - nearest.v)
        sum = sum + math.exp((nearest.far - site.far) / (2 * apart) / round)
      end
    end
    return -math.log(sum) * round, nearest.piece, nearest.u, nearest.v
  end
end

return patterns
