-- Who is near whom. Each step sorts the units into squares afresh, so none of this is state.
local grid = require("battle.grid")
local kinds = require("kinds")
local state = require("battle.state")

local crowd = {}

local SMALL, LARGE = 52, 256 -- squares: as wide as any two neighbours, and for finding enemies
local WIDEST = 110 -- no body has a larger radius
local ROW = 4096 -- what a square's number gains with each row
local AROUND = { 1, ROW - 1, ROW, ROW + 1 } -- half a square's neighbours; the rest come to it
local FIRMNESS = 0.25 -- the share of an overlap that each of two units gives way by, each step

-- A square holds the index of one unit, and `after` chains that to the others there.
local small, after_small = {}, {}
local large, after_large = { {}, {} }, {}
-- By index. Flat lists are quicker to read than the units' own fields.
local xs, zs, radii, squares, push_x, push_z = {}, {}, {}, {}, {}, {}
local count = 0

function crowd.sort()
  local units = state.units
  small, large[1], large[2], count = {}, {}, {}, #units
  for index = 1, count do
    local unit = units[index]
    local kind, x, z = kinds[unit.kind], unit.x, unit.z
    xs[index], zs[index], radii[index], push_x[index], push_z[index] = x, z, kind.radius, 0, 0
    local own, square = large[unit.owner], z // LARGE * ROW + x // LARGE
    after_large[index], own[square] = own[square] or false, index
    squares[index] = false -- buildings need no jostling: they stand in closed cells
    if kind.speed then
      -- Fliers meet only each other, in squares of their own.
      square = z // SMALL * ROW + x // SMALL + (kind.altitude and ROW * ROW or 0)
      after_small[index], small[square], squares[index] = small[square] or false, index, square
    end
  end
end

---Visits a side's units whose bodies come within `reach` of a point. A visit is told how far off
---the unit's middle is, and may return a shorter reach for the rest.
---@param side BattleSide
---@param x number
---@param z number
---@param reach number
---@param visit fun(unit: Unit, distance: number): number?
function crowd.each_near(side, x, z, reach, visit)
  local own, units, outer = large[side], state.units, reach + WIDEST
  for row = (z - outer) // LARGE, (z + outer) // LARGE do
    for column = (x - outer) // LARGE, (x + outer) // LARGE do
      local index = own[row * ROW + column]
      while index do
        local dx, dz, most = xs[index] - x, zs[index] - z, reach + radii[index]
        local squared = dx * dx + dz * dz
        if squared <= most * most then
          reach = visit(units[index], math.sqrt(squared)) or reach
        end
        index = after_large[index]
      end
    end
  end
end

---Notes how far a unit and each of a chain of others must part.
---@param index integer
---@param other integer|false
local function jostle(index, other)
  local x, z, radius = xs[index], zs[index], radii[index]
  while other do
    local dx, dz, touching = xs[other] - x, zs[other] - z, radius + radii[other]
    local squared = dx * dx + dz * dz
    if squared < touching * touching then
      if squared == 0 then
        dx, dz = 1, (index + other) % 5 - 2 -- any way will do, but not always the same
        squared = dx * dx + dz * dz
      end
      local share = (touching / math.sqrt(squared) - 1) * FIRMNESS
      push_x[index], push_z[index] = push_x[index] - dx * share, push_z[index] - dz * share
      push_x[other], push_z[other] = push_x[other] + dx * share, push_z[other] + dz * share
    end
    other = after_small[other]
  end
end

---Moves every unit by its own velocity, and away from those that it overlaps.
function crowd.move()
  for index = 1, count do
    local square = squares[index]
    if square then
      jostle(index, after_small[index])
      for way = 1, #AROUND do
        local other = small[square + AROUND[way]]
        if other then
          jostle(index, other)
        end
      end
    end
  end
  local units, ground = state.units, state.grid
  for index = 1, count do
    local unit = units[index]
    local dx, dz = unit.vx + push_x[index], unit.vz + push_z[index]
    if kinds[unit.kind].altitude then
      unit.x, unit.z = grid.confine(ground, unit.x + dx, unit.z + dz)
    elseif dx ~= 0 or dz ~= 0 then
      grid.slide(ground, unit, dx, dz)
    end
  end
end

return crowd
