-- Finds where a footprint crosses itself. Touching is allowed.
--
-- A line sweeps from west to east, holding the segments it cuts in order from north to south. In a
-- sound footprint they take turns to enter and leave it, and no two neighbours cross:
--
--     ---->----   enters: runs east
--     /////////
--     ----<----   leaves: runs west
--
-- That one rule also finds a hole outside its outline, or over another hole.

local crossing = {}

local TOUCH = 1e-7 -- a point this near a segment lies on it

---A segment from its western end (its northern one if it runs due south).
---@class SweptSegment
---@field x number
---@field z number
---@field to_x number
---@field to_z number
---@field dx number of length 1 with dz
---@field dz number
---@field enters boolean
---@field edge integer

---How far a point is to the south of a segment's line.
---@param segment SweptSegment
---@param x number
---@param z number
---@return number
local function side(segment, x, z)
  return segment.dx * (z - segment.z) - segment.dz * (x - segment.x)
end

---@param a SweptSegment
---@param b SweptSegment
---@return number? fraction how far along `b` it passes through the line of `a`
local function passes(a, b)
  local from, to = side(a, b.x, b.z), side(a, b.to_x, b.to_z)
  if from > TOUCH and to < -TOUCH or from < -TOUCH and to > TOUCH then
    return from / (from - to)
  end
end

---@param ring Ring
---@return boolean
local function is_convex(ring)
  local xs, zs = ring.x, ring.z
  local count, reversals = #xs, 0
  local x, z = xs[count], zs[count]
  local dx, dz = x - xs[count - 1], z - zs[count - 1]
  for i = 1, count do
    local next_dx, next_dz = xs[i] - x, zs[i] - z
    local turn = dx * next_dz - dz * next_dx
    if turn < 0 or turn == 0 and dx * next_dx + dz * next_dz < 0 then
      return false
    elseif (dx > 0) ~= (next_dx > 0) then
      reversals = reversals + 1
    end
    x, z, dx, dz = xs[i], zs[i], next_dx, next_dz
  end
  return reversals == 2
end

---Every ring's corners in sweep order, each as x, z and the segments that start there.
---@param rings Ring[]
---@return table[]
local function corners_of(rings)
  local corners = {}
  for _, ring in ipairs(rings) do
    local xs, zs, base = ring.x, ring.z, #corners
    local count = #xs
    for i = 1, count do
      corners[base + i] = { xs[i], zs[i], nil, nil }
    end
    for i = 1, count do
      local a, b = corners[base + i], corners[base + i % count + 1]
      local enters = a[1] < b[1] or a[1] == b[1] and a[2] < b[2]
      if not enters then
        a, b = b, a
      end
      local dx, dz = b[1] - a[1], b[2] - a[2]
      local length = (dx * dx + dz * dz) ^ 0.5
      a[a[3] and 4 or 3] = {
        x = a[1],
        z = a[2],
        to_x = b[1],
        to_z = b[2],
        dx = dx / length,
        dz = dz / length,
        enters = enters,
        edge = ring.edge[i],
      }
    end
  end
  table.sort(corners, function(a, b)
    return a[1] < b[1] or a[1] == b[1] and a[2] < b[2]
  end)
  return corners
end

---Orders the segments that leave one point from north to south. Where some lie on each other, it
---picks the order in which they take turns.
---@param fan SweptSegment[]
---@param count integer
---@param enters boolean what the first must do
---@return SweptSegment? culprit one that is out of turn
local function arrange(fan, count, enters)
  for i = 1, count do
    for j = i + 1, count do
      local a, b = fan[i], fan[j]
      local turn = a.dx * b.dz - a.dz * b.dx
      local together = turn > -1e-9 and turn < 1e-9 and a.dx * b.dx + a.dz * b.dz > 0
      if together and b.enters == enters or not together and turn < 0 then
        fan[i], fan[j] = b, a
      end
    end
    if fan[i].enters ~= enters then
      return fan[i]
    end
    enters = not enters
  end
end

---@param rings Ring[] closed, and wound as a footprint's are
---@return number? x nil if the footprint is sound
---@return number? z
---@return integer? edge one that is at fault
---@return integer? other the edge it crosses, if it is one
function crossing.find(rings)
  if #rings == 1 and is_convex(rings[1]) then
    return nil
  end
  local corners, cut, size, fan = corners_of(rings), {}, 0, {}
  local index, corner = 1, corners[1]
  while corner do
    local x, z, count = corner[1], corner[2], 0
    while corner and corner[1] == x and corner[2] == z do
      for slot = 3, corner[4] and 4 or corner[3] and 3 or 2 do
        count = count + 1
        fan[count] = corner[slot]
      end
      index = index + 1
      corner = corners[index]
    end

    -- The segments from `first` to before `after` end at this point or pass through it.
    local first, high = 1, size + 1
    while first < high do
      local middle = (first + high) // 2
      if side(cut[middle], x, z) > TOUCH then
        first = middle + 1
      else
        high = middle
      end
    end
    local after = first
    while after <= size and side(cut[after], x, z) >= -TOUCH do
      local segment = cut[after]
      if segment.to_x > x or segment.to_x == x and segment.to_z > z then
        count = count + 1
        fan[count] = segment
      end
      after = after + 1
    end

    local culprit = arrange(fan, count, first % 2 == 1)
    if culprit then
      return x, z, culprit.edge
    end
    if first + count ~= after then
      table.move(cut, after, size, first + count)
      size = size + first + count - after
    end
    for i = 1, count do
      cut[first + i - 1] = fan[i]
    end
    for south = first, first + count, count > 0 and count or 1 do
      local a, b = cut[south - 1], cut[south]
      local t = a and south <= size and passes(a, b)
      if t and passes(b, a) then
        return b.x + (b.to_x - b.x) * t, b.z + (b.to_z - b.z) * t, a.edge, b.edge
      end
    end
  end
end

return crossing
