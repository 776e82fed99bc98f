-- Seeded obstacle courses, and where a walker can get to in them, worked out the slow way: a flood
-- over a fine grid with exact distances to the blocks, sharing nothing with the engine.
local courses = { SIZE = 640 }

local GRID, HEIGHT, STEP, DROP = 4, 56, 24, 64

-- A block is a rectangle about (x, z), turned so that its length lies along (cos, sin).
local function block(x, z, angle, length, width, bottom, top)
  local cos, sin = math.cos(angle), math.sin(angle)
  return {
    x = x,
    z = z,
    cos = cos,
    sin = sin,
    length = length,
    width = width,
    bottom = bottom,
    top = top,
  }
end

local function text_of(blocks)
  local lines = {}
  for _, b in ipairs(blocks) do
    lines[#lines + 1] = ("block\ny %d %d"):format(b.bottom, b.top)
    for _, corner in ipairs({ { -1, -1 }, { 1, -1 }, { 1, 1 }, { -1, 1 } }) do
      local u, v = corner[1] * b.length / 2, corner[2] * b.width / 2
      lines[#lines + 1] = ("points %.6f %.6f"):format(
        b.x + u * b.cos - v * b.sin,
        b.z + u * b.sin + v * b.cos
      )
    end
  end
  return table.concat(lines, "\n")
end

-- Walls, crates, roofs, and flights of stairs that lead onto bridges, on a slab with open edges.
function courses.new(seed)
  math.randomseed(seed)
  local random, size = math.random, courses.SIZE
  local blocks = { block(size / 2, size / 2, 0, size, size, -16, 0) }
  for _ = 1, 18 do
    local x, z, kind = random(size), random(size), random(9)
    local angle = random(2) == 1 and random(0, 3) * math.pi / 2 or random() * 2 * math.pi
    if kind <= 5 then
      blocks[#blocks + 1] = block(x, z, angle, random(100, 420), random(1, 30), 0, 240)
    elseif kind == 6 then
      blocks[#blocks + 1] = block(x, z, angle, random(40, 120), random(40, 120), 0, random(8, 60))
    elseif kind == 7 then
      blocks[#blocks + 1] = block(x, z, angle, random(80, 200), random(40, 99), random(40, 70), 80)
    else
      local tread, rise, width = random(12, 32), random(14, 24), random(40, 70)
      local cos, sin = math.cos(angle), math.sin(angle)
      for step = 1, 5 do
        blocks[#blocks + 1] = block(x, z, angle, tread + 1, width, 0, step * rise)
        x, z = x + cos * tread, z + sin * tread
      end
      blocks[#blocks + 1] =
        block(x + cos * 90, z + sin * 90, angle, 220, width, 5 * rise - 8, 5 * rise)
    end
  end
  return { blocks = blocks, text = text_of(blocks) }
end

-- The blocks that a disc overlaps.
local function under(course, x, z, radius)
  local found = {}
  for _, b in ipairs(course.blocks) do
    local dx, dz = x - b.x, z - b.z
    local u = math.abs(dx * b.cos + dz * b.sin) - b.length / 2
    local v = u < radius and math.abs(dz * b.cos - dx * b.sin) - b.width / 2
    if v and v < radius and math.max(u, 0) ^ 2 + math.max(v, 0) ^ 2 < radius ^ 2 then
      found[#found + 1] = b
    end
  end
  return found
end

local function fits(near, y)
  for _, b in ipairs(near) do
    if b.bottom < y + HEIGHT and b.top > y then
      return false
    end
  end
  return true
end

-- A random place to stand with room to spare, on the grid.
function courses.spot(course)
  while true do
    local x, z = GRID * math.random(courses.SIZE // GRID), GRID * math.random(courses.SIZE // GRID)
    local floors = under(course, x, z, 0.001)
    local floor = floors[math.random(#floors + 1)]
    if floor and floor.top < 200 and fits(under(course, x, z, 21), floor.top) then
      return { x = x, y = floor.top, z = z }
    end
  end
end

local function key(x, y, z)
  return ((x + 1024) << 24) + ((z + 1024) << 12) + y
end

-- Returns a function that says whether a spot can be reached from `from`. A timid walker never has
-- its middle over the void.
function courses.flood(course, from, radius, timid)
  local columns, seen, open = {}, { [key(from.x, from.y, from.z)] = true }, { from }
  local function column(x, z)
    local at = key(x, 0, z)
    columns[at] = columns[at] or under(course, x, z, radius)
    return columns[at]
  end
  local function try(here, x, z)
    if timid and (math.min(x, z) < 0 or math.max(x, z) > courses.SIZE) then
      return
    end
    local near, y = column(x, z), -math.huge
    for _, b in ipairs(near) do
      y = b.top <= here.y + STEP and b.top > y and b.top or y
    end
    if y >= here.y - DROP and not seen[key(x, y, z)] and fits(near, y) then
      local high = math.max(y, here.y)
      if fits(near, high) and fits(column(here.x, here.z), high) then
        seen[key(x, y, z)], open[#open + 1] = true, { x = x, y = y, z = z }
      end
    end
  end
  while open[1] do
    local here = table.remove(open)
    try(here, here.x + GRID, here.z)
    try(here, here.x - GRID, here.z)
    try(here, here.x, here.z + GRID)
    try(here, here.x, here.z - GRID)
  end
  return function(to)
    return seen[key(to.x, to.y, to.z)] == true
  end
end

return courses
