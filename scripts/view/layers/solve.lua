-- Turns a flat list of anchored frames into rectangles, one edge at a time, so that a parent's
-- bottom may hang on a child whose top hangs on that parent.
--
-- Edge 4 * i + side belongs to frame i; frame 0 is the screen. An edge that cannot be found, and
-- every edge that depends on it, is NaN.
local solve = {}

---A frame with an edge farther from the screen than this, in units, is not placed.
solve.FARTHEST = 100000000

---Field names by side.
solve.SIDES = { [0] = "left", "right", "top", "bottom" }

local SIDES = solve.SIDES
local SIZES = { [0] = "width", [2] = "height" }
local COPIED_SIZES = { [0] = "width_of", [2] = "height_of" }
local UNKNOWN = 0 / 0

---@class Anchor
---@field frame integer index of the frame it hangs on
---@field pos number 0 at that frame's left or top, 1 at its right or bottom
---@field offset number

---The screen is at least 1600 x 1200 units, and gains units on whichever axis has room.
---@param width number in pixels
---@param height number
---@return number pixels to the unit
function solve.scale(width, height)
  return math.min(width / 1600, height / 1200)
end

---@param edges number[]
---@param index integer
---@return boolean placed whether all four of the frame's edges were found
function solve.placed(edges, index)
  for id = 4 * index, 4 * index + 3 do
    local near = edges[id] >= -solve.FARTHEST and edges[id] <= solve.FARTHEST
    if not near then
      return false
    end
  end
  return true
end

local function lies_inside(frames, inner, outer)
  repeat
    inner = inner > outer and frames[inner].parent
  until not inner or inner == outer
  return inner
end

-- A frame with a size cannot be centred between an anchor and its own moving contents, so the
-- anchor on its contents lets go. Returns that frame's place in a cycle, if the cycle has one.
local function loosen(frames, cycle, loosened)
  for place, id in ipairs(cycle) do
    local index, axis = id // 4, id & 2
    local frame = frames[index]
    local low, high = frame[SIDES[axis]], frame[SIDES[axis + 1]]
    if low and high and frame[SIZES[axis]] and not loosened[id & ~1] then
      loosened[id & ~1] = lies_inside(frames, high.frame, index) and high
        or lies_inside(frames, low.frame, index) and low
      if loosened[id & ~1] then
        return place
      end
    end
  end
end

---@param frames FlatFrame[]
---@param width number of the screen, in units
---@param height number
---@param measure fun(frame: FlatFrame, width: number?): number, number the size of its content
---@return number[] edges in units
---@return integer[][] cycles the edges of each loop of anchors
function solve.edges(frames, width, height, measure)
  local edges = { [0] = 0.0, width, 0.0, height }
  local wanted ---@type integer?
  local loosened = {} ---@type table<integer, Anchor> by a frame's left or top edge

  -- An edge not yet known is noted as wanted; whatever was computed from it is then thrown away.
  local function edge(id)
    local value = edges[id]
    if not value then
      wanted = id
    end
    return value or 0
  end

  local function span(index, axis)
    return edge(4 * index + axis + 1) - edge(4 * index + axis)
  end

  local function anchored(anchor, axis)
    local low, pos = 4 * anchor.frame + axis, anchor.pos
    if pos == 0 or pos == 1 then
      return edge(pos == 0 and low or low + 1) + anchor.offset
    end
    return edge(low) + pos * span(anchor.frame, axis) + anchor.offset
  end

  local function content(frame, index, axis)
    if axis == 0 then
      return (measure(frame))
    end
    local wraps = frame.text or frame.stat
    local held = frame.width or frame.width_of or (frame.left and frame.right)
    local room = wraps and held and span(index, 0) or nil
    if wanted or room ~= room then
      return UNKNOWN
    end
    return (select(2, measure(frame, room)))
  end

  local function compute(id)
    local index, axis, far = id // 4, id & 2, id & 1
    local frame = frames[index]
    if frame.broken then
      return UNKNOWN
    end
    local low, high = frame[SIDES[axis]], frame[SIDES[axis + 1]]
    if loosened[id - far] then
      low, high = loosened[id - far] == high and low, loosened[id - far] == low and high
    end
    local size, copied = frame[SIZES[axis]], frame[COPIED_SIZES[axis]]
    local collapsed = frame.collapse and frame.visible == false
    if low and high then
      if not (size or copied) then
        return anchored((far == 1 and not collapsed) and high or low, axis)
      end
      size = collapsed and 0 or size or span(copied, axis)
      return (anchored(low, axis) + anchored(high, axis)) / 2 + (far - 0.5) * size
    end
    if far == (high and 1 or 0) then
      return (low or high) and anchored(low or high, axis) or edge(4 * frame.parent + axis)
    end
    size = collapsed and 0 or size or copied and span(copied, axis) or content(frame, index, axis)
    return high and edge(id + 1) - size or edge(id - 1) + size
  end

  -- Depth first on a stack of our own: a chain of anchors may be as long as the list.
  local cycles, stack, places = {}, {}, {}
  for first = 4, 4 * #frames + 3 do
    local depth = edges[first] and 0 or 1
    stack[1], places[first] = first, 1
    while depth > 0 do
      local id = stack[depth]
      wanted = nil
      local value = edges[id] or compute(id)
      if not wanted then
        edges[id], depth = value, depth - 1
      elseif places[wanted] then
        local cycle = table.move(stack, places[wanted], depth, 1, {})
        local freed = loosen(frames, cycle, loosened)
        cycles[#cycles + 1] = not freed and cycle or nil
        for place = #cycle, (freed or 0) + 1, -1 do
          edges[cycle[place]], places[cycle[place]] = not freed and UNKNOWN or nil, nil
          depth = depth - 1
        end
      else
        depth = depth + 1
        stack[depth], places[wanted] = wanted, depth
      end
    end
  end
  return edges, cycles
end

return solve
