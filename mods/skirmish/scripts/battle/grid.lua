-- Where walkers can go: square cells, numbered from 1 in rows from the north-west.
local maths = require("maths")

local grid = {}

local SIZE = 64
grid.SIZE = SIZE

---@class Grid
---@field west number
---@field north number
---@field columns integer
---@field rows integer
---@field open table<integer, boolean> by cell; the outermost are never open

---@param ground Grid
---@param x number
---@param z number
---@return number cell
local function cell_at(ground, x, z)
  return (z - ground.north) // SIZE * ground.columns + (x - ground.west) // SIZE + 1
end
grid.cell_at = cell_at

---@param ground Grid
---@param cell number
---@return number x of its middle
---@return number z
function grid.centre(ground, cell)
  local column, row = (cell - 1) % ground.columns, (cell - 1) // ground.columns
  return ground.west + (column + 0.5) * SIZE, ground.north + (row + 0.5) * SIZE
end

---@param west number
---@param north number
---@param width number
---@param depth number
---@param is_walkable fun(x: number, z: number): boolean
---@return Grid
function grid.new(west, north, width, depth, is_walkable)
  local columns, rows = math.ceil(width / SIZE), math.ceil(depth / SIZE)
  local ground = { west = west, north = north, columns = columns, rows = rows, open = {} }
  local out = SIZE * 0.4
  for cell = 1, columns * rows do
    local x, z = grid.centre(ground, cell)
    ground.open[cell] = cell % columns > 1
      and cell > columns
      and cell < columns * (rows - 1)
      and is_walkable(x - out, z - out)
      and is_walkable(x + out, z - out)
      and is_walkable(x - out, z + out)
      and is_walkable(x + out, z + out)
  end
  return ground
end

---The nearest point that is within the grid's outermost cells.
---@param ground Grid
---@param x number
---@param z number
---@return number x
---@return number z
function grid.confine(ground, x, z)
  local east, south = ground.west + ground.columns * SIZE, ground.north + ground.rows * SIZE
  return maths.clamp(x, ground.west + SIZE, east - SIZE - 1),
    maths.clamp(z, ground.north + SIZE, south - SIZE - 1)
end

---Calls `visit` with each cell whose middle is within `radius` of a point.
---@param ground Grid
---@param x number
---@param z number
---@param radius number
---@param visit fun(cell: number, squared_distance: number)
function grid.each_near(ground, x, z, radius, visit)
  local reach = radius // SIZE + 1
  for row = -reach, reach do
    for column = -reach, reach do
      local cell = cell_at(ground, x + column * SIZE, z + row * SIZE)
      local middle_x, middle_z = grid.centre(ground, cell)
      local squared = (middle_x - x) ^ 2 + (middle_z - z) ^ 2
      if squared <= radius * radius then
        visit(cell, squared)
      end
    end
  end
end

---A point itself if it is open, or else the middle of the nearest open cell, if one is near.
---@param ground Grid
---@param x number
---@param z number
---@return number x
---@return number z
function grid.nearest_open(ground, x, z)
  local least = math.huge
  if not ground.open[cell_at(ground, x, z)] then
    grid.each_near(ground, x, z, 5 * SIZE, function(cell, squared)
      if ground.open[cell] and squared < least then
        least, x, z = squared, grid.centre(ground, cell)
      end
    end)
  end
  return x, z
end

---Whether a walker can go straight from a point, by (dx, dz).
---@param ground Grid
---@param x number
---@param z number
---@param dx number
---@param dz number
---@return boolean
function grid.is_clear(ground, x, z, dx, dz)
  local open, columns = ground.open, ground.columns
  local samples = math.sqrt(dx * dx + dz * dz) // (SIZE / 2) + 1
  x, z, dx, dz = x - ground.west, z - ground.north, dx / samples, dz / samples
  for sample = 1, samples do
    if not open[(z + dz * sample) // SIZE * columns + (x + dx * sample) // SIZE + 1] then
      return false
    end
  end
  return true
end

---Moves a walker, sliding it along whatever is in the way.
---@param ground Grid
---@param body {x: number, z: number}
---@param dx number
---@param dz number
function grid.slide(ground, body, dx, dz)
  local open, x, z = ground.open, body.x, body.z
  if open[cell_at(ground, x + dx, z + dz)] then
    body.x, body.z = x + dx, z + dz
  elseif open[cell_at(ground, x + dx, z)] then
    body.x = x + dx
  elseif open[cell_at(ground, x, z + dz)] then
    body.z = z + dz
  end
end

return grid
