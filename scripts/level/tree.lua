-- Partitions the plan by the entries' edges into a BSP tree whose leaves are convex cells.
--
-- Each node cuts a convex region in two, along the line of an original edge. The cut gives both
-- halves a new rim. When a later cut crosses a rim, the second part is linked after the first, so
-- each side of a node ends up with its cells in order along it:
--
--        front cells   A    |   B  |   C        front_rim: C, B, A
--     start +---------------+--+---+-------+ end
--        back cells      D     |     E          back_rim: D, E

local cover = require("level.cover")
local effort = require("level.effort")

local tree = {}

local sqrt, huge = math.sqrt, math.huge

local NEAR = 1e-6 -- a point this near to a line is on it
local CANDIDATES, SAMPLES = 6, 32 -- a splitter is the best of so many, judged on so many segments
local SPLIT_COST = 4 -- against one segment of imbalance

---One straight side of an entry's footprint: segment `index` of `ring`.
---@class Side
---@field entry Entry
---@field ring Ring
---@field index integer
---@field twin? Side the next with the same two ends

---What is left of a side, and of its twins, within a region.
---@alias Segment [number, number, number, number, Side] x1, z1, x2, z2, side

---A piece of a region's outline, from (x, z) to the next piece's start.
---@class Rim
---@field x number
---@field z number
---@field after Rim|false the next piece of the same cut
---@field cell Cell|false

---@class Cell
---@field points number[] x1, z1, x2, z2...: convex, and clockwise on the map
---@field stack Stack

---Node n's front is where `a[n] * x + b[n] * z > c[n]`. A child above zero is a node, and child -i
---is `cells[i]`.
---@class Tree
---@field root integer
---@field a number[]
---@field b number[]
---@field c number[]
---@field front integer[]
---@field back integer[]
---@field cells Cell[]

---What a node's line passes, for finding the borders.
---@class Cut
---@field front_rim Rim
---@field back_rim Rim
---@field segments Segment[] that lie along it

---@param side {ring: Ring, index: integer}
---@return number x1
---@return number z1
---@return number x2
---@return number z2
function tree.ends(side)
  local xs, zs, index = side.ring.x, side.ring.z, side.index
  local following = index % #xs + 1
  return xs[index], zs[index], xs[following], zs[following]
end

---The line of a segment's whole side, so that cutting a segment never bends it.
---@param segment Segment
---@return number a
---@return number b
---@return number c
local function line_of(segment)
  local x1, z1, x2, z2 = tree.ends(segment[5])
  local a, b = z2 - z1, x1 - x2
  local length = sqrt(a * a + b * b)
  a, b = a / length, b / length
  return a, b, a * x1 + b * z1
end

---@param entries Entry[]
---@return Segment[]
local function segments_of(entries)
  local segments, count, by_sum = {}, 0, {}
  for _, entry in ipairs(entries) do
    for _, ring in ipairs(entry.rings) do
      local xs, zs = ring.x, ring.z
      for index = 1, #xs do
        local following = index % #xs + 1
        local x1, z1, x2, z2 =
          xs[index] + 0.0, zs[index] + 0.0, xs[following] + 0.0, zs[following] + 0.0
        local side = { entry = entry, ring = ring, index = index, twin = nil }
        -- Neighbours share their sides. Missing a twin, when two keys clash, only costs time.
        local key = (x1 + x2) * 4099.5 + (z1 + z2)
        local known = by_sum[key]
        if known and known[1] == x2 and known[2] == z2 and known[3] == x1 and known[4] == z1 then
          side.twin, known[5] = known[5], side
        elseif x1 ~= x2 or z1 ~= z2 then
          count = count + 1
          segments[count] = { x1, z1, x2, z2, side }
          by_sum[key] = segments[count]
        end
      end
    end
  end
  return segments
end

---How poor a splitter a line is, and the fewest sampled segments on either side of it.
---@param segments Segment[]
---@param stride integer
---@param a number
---@param b number
---@param c number
---@return integer cost
---@return integer fewest
local function judge(segments, stride, a, b, c)
  local front, back, splits, low, high = 0, 0, 0, c - NEAR, c + NEAR
  for i = 1, #segments, stride do
    local segment = segments[i]
    local p, q = a * segment[1] + b * segment[2], a * segment[3] + b * segment[4]
    if p > high or q > high then
      if p < low or q < low then
        splits = splits + 1
      else
        front = front + 1
      end
    elseif p < low or q < low then
      back = back + 1
    end
  end
  local fewest = front < back and front or back
  return splits * SPLIT_COST + front + back - 2 * fewest, fewest
end

---A north or east line through the middle corner, on the axis where the segments spread widest.
---@param segments Segment[]
---@param stride integer
---@return number a
---@return number b
---@return number c
local function median_line(segments, stride)
  local xs, zs = {}, {}
  for i = 1, #segments, stride do
    xs[#xs + 1], zs[#zs + 1] = segments[i][1], segments[i][2]
  end
  table.sort(xs)
  table.sort(zs)
  if xs[#xs] - xs[1] > zs[#zs] - zs[1] then
    return 1.0, 0.0, xs[#xs // 2 + 1]
  end
  return 0.0, 1.0, zs[#zs // 2 + 1]
end

---@param segments Segment[]
---@return number a
---@return number b
---@return number c
---@return Segment? chosen the segment whose line it is
local function choose(segments)
  local count = #segments
  local stride, best, best_cost, balance = count // SAMPLES + 1, segments[1], huge, 0
  for i = 1, count > 1 and count or 0, (count - 1) // CANDIDATES + 1 do
    local cost, fewest = judge(segments, stride, line_of(segments[i]))
    if cost < best_cost then
      best, best_cost, balance = segments[i], cost, fewest
    end
  end
  -- No edge of a round room parts the others, and a chain of them would be slow to build and walk.
  if count > 12 and balance * stride * 4 < count then
    local a, b, c = median_line(segments, stride)
    local _, fewest = judge(segments, stride, a, b, c)
    if fewest > balance then
      return a, b, c, nil
    end
  end
  local a, b, c = line_of(best)
  return a, b, c, best
end

---@param segments Segment[]
---@param a number
---@param b number
---@param c number
---@param chosen? Segment
---@return Segment[] front
---@return Segment[] back
---@return Segment[] along
local function split_segments(segments, a, b, c, chosen)
  local front, back, along, fronts, backs = {}, {}, {}, 0, 0
  for i = 1, #segments do
    local segment = segments[i]
    local x1, z1, x2, z2 = segment[1], segment[2], segment[3], segment[4]
    local p, q = a * x1 + b * z1 - c, a * x2 + b * z2 - c
    local ahead, behind = p > NEAR or q > NEAR, p < -NEAR or q < -NEAR
    if segment == chosen or not (ahead or behind) then
      along[#along + 1] = segment
    elseif not behind then
      fronts = fronts + 1
      front[fronts] = segment
    elseif not ahead then
      backs = backs + 1
      back[backs] = segment
    else
      local t = p / (p - q)
      local x, z = x1 + (x2 - x1) * t, z1 + (z2 - z1) * t
      local rest = { x, z, x2, z2, segment[5] }
      segment[3], segment[4] = x, z
      fronts, backs = fronts + 1, backs + 1
      front[fronts], back[backs] = p > 0 and segment or rest, p > 0 and rest or segment
    end
  end
  return front, back, along
end

local distances = {} ---@type number[]

---Follows a region's outline from its farthest corner on one side of a line to where it crosses,
---and splits the rim there unless a corner lies on the line.
---@param region Rim[]
---@param from integer
---@param sign number 1 for the front, -1 for the back
---@return integer index of the first of the region's own rims that starts on or past the line
---@return Rim beyond the rim that starts at the crossing
local function find_crossing(region, from, sign)
  local count = #region
  local index, following = from, from % count + 1
  while distances[following] * sign > NEAR do
    index, following = following, following % count + 1
  end
  local p, q = distances[index], distances[following]
  if q * sign >= -NEAR then
    return following, region[following]
  end
  local rim, to, t = region[index], region[following], p / (p - q)
  rim.after = {
    x = rim.x + (to.x - rim.x) * t,
    z = rim.z + (to.z - rim.z) * t,
    after = rim.after,
    cell = false,
  }
  return following, rim.after --[[@as Rim]]
end

---The half of a region that runs from rim `entering` to where rim `leaving` starts.
---@param region Rim[]
---@param first integer
---@param entering Rim
---@param stop integer
---@param leaving Rim
---@return Rim[] half whose first rim is the new one
local function half_of(region, first, entering, stop, leaving)
  local half, count =
    { { x = leaving.x, z = leaving.z, after = false, cell = false }, entering, nil, nil }, 2
  local index = entering == region[first] and first % #region + 1 or first
  while index ~= stop do
    count = count + 1
    half[count], index = region[index], index % #region + 1
  end
  return half
end

---Gives nil for a side that the line leaves nothing on.
---@param region Rim[]
---@param a number
---@param b number
---@param c number
---@return Rim[]? front
---@return Rim[]? back
local function split_region(region, a, b, c)
  local most, least, foremost, hindmost = NEAR, -NEAR, nil, nil
  for i = 1, #region do
    local distance = a * region[i].x + b * region[i].z - c
    distances[i] = distance
    if distance > most then
      most, foremost = distance, i
    elseif distance < least then
      least, hindmost = distance, i
    end
  end
  if not hindmost then
    return region, nil
  elseif not foremost then
    return nil, region
  end
  local into_back, back_start = find_crossing(region, foremost, 1.0)
  local into_front, front_start = find_crossing(region, hindmost, -1.0)
  return half_of(region, into_front, front_start, into_back, back_start),
    half_of(region, into_back, back_start, into_front, front_start)
end

---A rectangle with room to spare round all the entries.
---@param entries Entry[]
---@return Rim[]
local function region_round(entries)
  local first = entries[1] or { west = 0, north = 0 }
  local west, north, east, south = first.west, first.north, first.west, first.north
  for _, entry in ipairs(entries) do
    west, north = math.min(west, entry.west), math.min(north, entry.north)
    east, south = math.max(east, entry.east), math.max(south, entry.south)
  end
  west, north, east, south = west - 64.0, north - 64.0, east + 64.0, south + 64.0
  return {
    { x = west, z = north },
    { x = east, z = north },
    { x = east, z = south },
    { x = west, z = south },
  }
end

---Builds the tree. Its cells have no stacks yet.
---@param entries Entry[]
---@return Tree
---@return Cut[] cuts by node
function tree.build(entries)
  local as, bs, cs, fronts, backs, cells, cuts = {}, {}, {}, {}, {}, {}, {}

  ---@param segments Segment[]
  ---@param region Rim[]
  ---@return integer child
  local function divide(segments, region)
    if not segments[1] then
      local points = { 0.0, 0.0, 0.0, 0.0, 0.0, 0.0 }
      local cell = { points = points, stack = false }
      for i = 1, #region do
        local rim = region[i]
        points[2 * i - 1], points[2 * i], rim.cell = rim.x, rim.z, cell
      end
      cells[#cells + 1] = cell
      return -#cells
    end
    effort.spend(100 + 2 * (#segments + #region))
    local a, b, c, chosen = choose(segments)
    local front, back, along = split_segments(segments, a, b, c, chosen)
    local front_region, back_region = split_region(region, a, b, c)
    if not (front_region and back_region) then
      return divide(front_region and front or back, region)
    end
    local node = #as + 1
    as[node], bs[node], cs[node], fronts[node], backs[node] = a, b, c, 0, 0
    cuts[node] = { front_rim = front_region[1], back_rim = back_region[1], segments = along }
    fronts[node] = divide(front, front_region)
    backs[node] = divide(back, back_region)
    return node
  end

  effort.begin()
  local root = divide(segments_of(entries), region_round(entries))
  return { root = root, a = as, b = bs, c = cs, front = fronts, back = backs, cells = cells }, cuts
end

---@param built Tree
---@param x number
---@param z number
---@return Cell
function tree.cell_at(built, x, z)
  local a, b, c, front, back, node = built.a, built.b, built.c, built.front, built.back, built.root
  while node > 0 do
    node = a[node] * x + b[node] * z > c[node] and front[node] or back[node]
  end
  return built.cells[-node]
end

---Cuts one entry's footprint into convex polygons, each clockwise on the map.
---@param entry Entry
---@return number[][] pieces each x1, z1, x2, z2...
function tree.convex_pieces(entry)
  local pieces = {}
  cover.each(tree.build({ entry }).cells, { entry }, function(cell)
    pieces[#pieces + 1] = cell.points
  end)
  return pieces
end

return tree
