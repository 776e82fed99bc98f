-- Stacks: what is solid, and whose it is, at every height over one cell.
--
-- A stack's layers name the last entry that holds each height, block or carve. A surface lies
-- where solid meets air, and belongs to the later of the two entries that meet there.

local cover = require("level.cover")
local effort = require("level.effort")

local stacks = {}

local huge = math.huge

---A solid range of heights. Each end has the entry that owns its surface, and the one across it.
---@class Span
---@field bottom number
---@field top number
---@field bottom_entry Entry
---@field bottom_other Entry|false
---@field top_entry Entry
---@field top_other Entry|false

---@class Stack
---@field spans Span[] from the lowest up; stacks with the same surfaces share one list
---@field tops number[] of the layers, from the lowest up; the last is infinite
---@field holders (Entry|false)[] of the layers

---An exposed part of a border.
---@class Face
---@field bottom number
---@field top number
---@field entry Entry its owner
---@field other Entry|false the entry on its other side
---@field front boolean it is seen from the border's front

---@param holder Entry|false
---@return boolean
local function is_solid(holder)
  return holder and holder.kind == "block"
end

---@param solid Entry
---@param air Entry|false
---@return Entry owner
---@return Entry|false other
local function later(solid, air)
  if air and air.index > solid.index then
    return air, solid
  end
  return solid, air
end

---@param stack Stack
---@param entry Entry
---@return Stack
local function apply(stack, entry)
  local tops, holders, count, from = {}, {}, 0, -huge
  for i, top in ipairs(stack.tops) do
    if from < entry.bottom then
      count = count + 1
      tops[count], holders[count] = math.min(top, entry.bottom), stack.holders[i]
    end
    if top > entry.top then
      if from <= entry.top then
        count = count + 1
        tops[count], holders[count] = entry.top, entry
      end
      count = count + 1
      tops[count], holders[count] = top, stack.holders[i]
    end
    from = top
  end
  effort.spend(20 + 2 * count)
  return { tops = tops, holders = holders, spans = nil }
end

---@param stack Stack
---@param known table<string, Span[]>
local function find_spans(stack, known)
  local spans, key, holders = {}, {}, stack.holders
  for i = 1, #holders - 1 do
    local below, above, height = holders[i], holders[i + 1], stack.tops[i]
    if is_solid(below) ~= is_solid(above) then
      local owner, other
      if is_solid(above) then
        owner, other = later(above --[[@as Entry]], below)
        spans[#spans + 1] = {
          bottom = height,
          bottom_entry = owner,
          bottom_other = other,
          top = nil,
          top_entry = nil,
          top_other = nil,
        }
      else
        local span = spans[#spans]
        owner, other = later(below --[[@as Entry]], above)
        span.top, span.top_entry, span.top_other = height, owner, other
      end
      key[#key + 1] = string.pack("di4i4", height, owner.index, other and other.index or 0)
    end
  end
  effort.spend(20 * #key)
  local name = table.concat(key)
  known[name] = known[name] or spans
  stack.spans = known[name]
end

---Gives every cell its stack. Cells that the same entries cover share one.
---@param cells Cell[]
---@param entries Entry[] blocks and carves, in order
function stacks.assign(cells, entries)
  local empty = { tops = { huge }, holders = { false } }
  local applying, results = nil, {}
  cover.each(cells, entries, function(cell, entry)
    if entry ~= applying then
      applying, results = entry, {}
    end
    local before = cell.stack or empty
    local after = results[before] or apply(before, entry)
    results[before], cell.stack = after, after
  end)
  local known = {}
  for _, cell in ipairs(cells) do
    cell.stack = cell.stack or empty
    if not cell.stack.spans then
      find_spans(cell.stack, known)
    end
  end
end

---The carve whose air lies between two heights or, failing that, next above them.
---@param stack Stack
---@param bottom number
---@param top number
---@return Entry|false carve false in the open
function stacks.air_at(stack, bottom, top)
  local found = false ---@type Entry|false
  for i, holder in ipairs(stack.holders) do
    if stack.tops[i] > bottom and not is_solid(holder) then
      found = found or holder
      if found or stack.tops[i] >= top then
        break
      end
    end
  end
  return found
end

---The faces between two stacks, from the lowest up.
---@param front Stack
---@param back Stack
---@return Face[]
function stacks.faces(front, back)
  local faces, last, i, j, bottom = {}, nil, 1, 1, -huge
  while bottom < huge do
    local ahead, behind = front.holders[i], back.holders[j]
    local front_top, back_top = front.tops[i], back.tops[j]
    local top, seen_from_front = front_top < back_top and front_top or back_top, is_solid(behind)
    if is_solid(ahead) ~= seen_from_front then
      if not seen_from_front then
        ahead, behind = behind, ahead
      end
      local entry, other = later(behind --[[@as Entry]], ahead)
      if
        last
        and last.top == bottom
        and last.entry == entry
        and last.other == other
        and last.front == seen_from_front
      then
        last.top = top
      else
        last = { bottom = bottom, top = top, entry = entry, other = other, front = seen_from_front }
        faces[#faces + 1] = last
      end
    end
    i, j, bottom = front_top == top and i + 1 or i, back_top == top and j + 1 or j, top
  end
  return faces
end

return stacks
