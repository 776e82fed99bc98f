-- Finds the borders: the stretches of each node's line where something changes from one side to
-- the other. They come from the cells that really meet there, so they always close the solid.

local maths = require("maths")
local effort = require("level.effort")
local stacks = require("level.stacks")
local tree = require("level.tree")

local borders = {}

local NEAR = 1e-6 -- a stretch shorter than this is no stretch
local GRID = 2 ^ 24 -- ends are rounded to this part of a unit, so that those that meet are equal

---`border[i]` is the side that `faces[i]` lies on.
---@class Border
---@field x1 number
---@field z1 number
---@field x2 number
---@field z2 number
---@field front Stack on the side of the normal (dz, -dx)
---@field back Stack
---@field faces Face[]
---@field moving Side[]|false the sides of doors and lifts that rest along it
---@field [integer] Side

---The entry's side nearest to a point, for a sliver too thin to have kept its own.
---@param entry Entry
---@param x number
---@param z number
---@return Side
function borders.nearest_side(entry, x, z)
  local best, least = nil, math.huge
  for _, ring in ipairs(entry.rings) do
    for index = 1, #ring.x do
      local side = { entry = entry, ring = ring, index = index }
      local distance = maths.squared_to_segment(x, z, tree.ends(side))
      if not best or distance < least then
        best, least = side, distance
      end
    end
  end
  return best --[[@as Side]]
end

---@param a Segment
---@param b Segment
---@return boolean
local function starts_sooner(a, b)
  return a[1] < b[1]
end

---Rewrites segments as the range that each covers along a direction, and sorts them.
---@param segments Segment[]
---@param dx number
---@param dz number
local function measure_along(segments, dx, dz)
  for i = 1, #segments do
    local segment = segments[i]
    local p, q = segment[1] * dx + segment[2] * dz, segment[3] * dx + segment[4] * dz
    segment[1], segment[2] = p < q and p or q, p < q and q or p
  end
  if segments[2] then
    table.sort(segments, starts_sooner)
  end
end

---@param present Segment[]
---@param entry Entry
---@return Side?
local function side_among(present, entry)
  for i = 1, #present do
    local side = present[i][5] ---@type Side?
    while side and side.entry ~= entry do
      side = side.twin
    end
    if side then
      return side
    end
  end
  return nil
end

---@param present Segment[]
---@return Side[]|false
local function moving_among(present)
  local moving = false ---@type Side[]|false
  for i = 1, #present do
    local side = present[i][5] ---@type Side?
    while side do
      if side.entry.moves then
        moving = moving or {}
        moving[#moving + 1] = side
      end
      side = side.twin
    end
  end
  return moving
end

---Whether a border can simply be made longer to take in the next.
---@param last Border
---@param border Border
---@return boolean
local function continues(last, border)
  if last.faces ~= border.faces or last.x2 ~= border.x1 or last.z2 ~= border.z1 then
    return false
  end
  for i = 1, #border do
    if last[i] ~= border[i] then
      return false
    end
  end
  return not (last.moving or border.moving)
end

---@param built Tree
---@param cuts Cut[] used up
---@return Border[] all
---@return integer[] first node n has the borders from `first[n]` to `first[n + 1] - 1`
function borders.find(built, cuts)
  local all, first, count = {}, {}, 0
  local faces_between = {} ---@type table<Stack, table<Stack, Face[]>>
  local front_rims, present = {}, {} -- `present` holds the segments along the current stretch

  ---@param node integer
  ---@param front Stack
  ---@param back Stack
  ---@param from number
  ---@param to number
  local function add(node, front, back, from, to)
    local moving = moving_among(present)
    if front.spans == back.spans and not moving then
      return
    end
    local known = faces_between[front] or {}
    local faces = known[back] or stacks.faces(front, back)
    effort.spend(#front.tops + #back.tops + 20 * (#faces + (moving and #moving or 0)))
    faces_between[front], known[back] = known, faces
    local a, b, c = built.a[node], built.b[node], built.c[node]
    local border = {
      x1 = ((a * c - b * from) * GRID + 0.5) // 1 / GRID,
      z1 = ((b * c + a * from) * GRID + 0.5) // 1 / GRID,
      x2 = ((a * c - b * to) * GRID + 0.5) // 1 / GRID,
      z2 = ((b * c + a * to) * GRID + 0.5) // 1 / GRID,
      front = front,
      back = back,
      faces = faces,
      moving = moving,
    }
    for i = 1, #faces do
      local entry = faces[i].entry
      border[i] = side_among(present, entry)
        or borders.nearest_side(entry, (border.x1 + border.x2) / 2, (border.z1 + border.z2) / 2)
    end
    local last = all[count]
    if count >= first[node] and continues(last, border) then
      last.x2, last.z2 = border.x2, border.z2
    else
      count = count + 1
      all[count] = border
    end
  end

  for node, cut in ipairs(cuts) do
    first[node] = count + 1
    local dx, dz, segments = -built.b[node], built.a[node], cut.segments
    measure_along(segments, dx, dz)
    -- The front's rims run against the line, so they are taken from the last.
    local rim, remaining = cut.front_rim, 0 ---@type Rim|false, integer
    while rim do
      remaining = remaining + 1
      front_rims[remaining], rim = rim, rim.after
    end

    local back, upcoming = cut.back_rim, 1
    local from, finish = back.x * dx + back.z * dz, cut.front_rim.x * dx + cut.front_rim.z * dz
    while from < finish - NEAR do
      local past = from + NEAR
      while back.after and back.after.x * dx + back.after.z * dz <= past do
        back = back.after --[[@as Rim]]
      end
      while remaining > 1 and front_rims[remaining].x * dx + front_rims[remaining].z * dz <= past do
        remaining = remaining - 1
      end
      while segments[upcoming] and segments[upcoming][1] <= past do
        present[#present + 1], upcoming = segments[upcoming], upcoming + 1
      end
      -- The stretch runs to wherever a cell or a segment next begins or ends.
      local front = front_rims[remaining]
      local to = math.min(
        front.x * dx + front.z * dz,
        back.after and back.after.x * dx + back.after.z * dz or finish,
        segments[upcoming] and segments[upcoming][1] or finish
      )
      if present[8] then
        effort.spend(2 * #present)
      end
      for i = #present, 1, -1 do
        local stop = present[i][2]
        if stop <= past then
          table.remove(present, i)
        elseif stop < to then
          to = stop
        end
      end
      add(node, front.cell.stack, back.cell.stack, from, to)
      from = to > past and to or past
    end
    for i = #present, 1, -1 do
      present[i] = nil
    end
  end
  first[#cuts + 1] = count + 1
  return all, first
end

return borders
