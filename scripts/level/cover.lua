-- Finds which cells each entry covers. No edge crosses a cell, so its centre decides. The centres
-- are sorted into east-west bands and then from west to east, so an entry looks only at those in
-- its bounds, and each of those only at the entry's sides that cross its band.

local effort = require("level.effort")

local cover = {}

---Centres from west to east, in parallel lists.
---@class CentreBand
---@field x number[]
---@field z number[]
---@field cells Cell[]

---@param cells Cell[]
---@return CentreBand[] bands from 0
---@return number north
---@return number scale bands to a unit
local function bands_of(cells)
  local xs, zs, north, south, west, east = {}, {}, math.huge, -math.huge, math.huge, -math.huge
  for i = 1, #cells do
    local points, x, z = cells[i].points, 0.0, 0.0
    for j = 1, #points, 2 do
      x, z = x + points[j], z + points[j + 1]
    end
    x, z = x * 2 / #points, z * 2 / #points
    xs[i], zs[i] = x, z
    north, south = z < north and z or north, z > south and z or south
    west, east = x < west and x or west, x > east and x or east
  end
  local count = math.ceil(math.sqrt(#cells) * 2)
  local scale, bands = count / (south - north + 1), {}
  for i = 0, count do
    bands[i] = { x = {}, z = {}, cells = {} }
  end
  -- Plain integers sort several times faster than through a comparison function.
  local keys, steps = {}, 2 ^ 36 / (east - west + 1)
  for i = 1, #cells do
    keys[i] = (xs[i] - west) * steps // 1 << 26 | i
  end
  table.sort(keys)
  for _, key in ipairs(keys) do
    local i = key & (1 << 26) - 1
    local band = bands[(zs[i] - north) * scale // 1]
    local place = #band.x + 1
    band.x[place], band.z[place], band.cells[place] = xs[i], zs[i], cells[i]
  end
  return bands, north, scale
end

---The first place in a rising list whose value is at least `least`.
---@param values number[]
---@param least number
---@return integer
local function first_from(values, least)
  local low, high = 1, #values + 1
  while low < high do
    local middle = (low + high) >> 1
    if values[middle] < least then
      low = middle + 1
    else
      high = middle
    end
  end
  return low
end

local SLACK = 1e-3 -- more than the sort keys round off

---Calls `found` for each entry in order, with each cell that it covers.
---@param cells Cell[]
---@param entries Entry[]
---@param found fun(cell: Cell, entry: Entry)
function cover.each(cells, entries, found)
  local bands, north, scale = bands_of(cells)
  local crossing, counts = {}, {} -- for each band: north z, south z, x at north, and x per z
  for i = 0, #bands do
    crossing[i], counts[i] = {}, 0
  end

  for _, entry in ipairs(entries) do
    local first = math.max((entry.north - north) * scale // 1, 0)
    local last = math.min((entry.south - north) * scale // 1, #bands)
    for _, ring in ipairs(entry.rings) do
      local xs, zs = ring.x, ring.z
      local from_x, from_z = xs[#xs], zs[#zs]
      for i = 1, #xs do
        local x1, z1, x2, z2 = from_x, from_z, xs[i], zs[i]
        from_x, from_z = x2, z2
        if z1 > z2 then
          x1, z1, x2, z2 = x2, z2, x1, z1
        end
        if z1 < z2 then
          local slope, low, high =
            (x2 - x1) / (z2 - z1), (z1 - north) * scale // 1, (z2 - north) * scale // 1
          if high - low > 8 then
            effort.spend(8 * (high - low))
          end
          for band = low < first and first or low, high > last and last or high do
            local list, n = crossing[band], counts[band]
            list[n + 1], list[n + 2], list[n + 3], list[n + 4], counts[band] =
              z1, z2, x1, slope, n + 4
          end
        end
      end
    end

    local east = entry.east + SLACK
    for index = first, last do
      local band, list, count = bands[index], crossing[index], counts[index]
      local xs, zs = band.x, band.z
      counts[index] = 0
      local from, to = first_from(xs, entry.west - SLACK), #xs
      for i = from, to do
        local x, z, inside = xs[i], zs[i], false
        if x > east then
          to = i
          break
        end
        for j = 1, count, 4 do
          local z1 = list[j]
          if z >= z1 and z < list[j + 1] and x < list[j + 2] + (z - z1) * list[j + 3] then
            inside = not inside
          end
        end
        if inside then
          found(band.cells[i], entry)
        end
      end
      if to > from then
        effort.spend((to - from) * (3 + count / 8))
      end
    end
  end
end

return cover
