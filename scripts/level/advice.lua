-- What is allowed in a level but is probably a slip: things placed inside solid or over nothing,
-- and entries that change nothing.
local collide = require("host.collide")
local cover = require("level.cover")

local advice = {}

local DEEPEST = 4000000
local SUNK = 8 -- how far a spawn may be set into the ground on purpose
local SLACK = 0.01

---@param problems Problems
---@param place {file: string, line: integer, column?: integer, via?: string}
---@param message string
local function warn(problems, place, message)
  problems:warning(place.file, place.line, place.column or 1, message, place.via)
end

---@param entry? Entry
---@return string
local function described(entry)
  return entry and ("the %s at %s:%d"):format(entry.kind, entry.file, entry.line) or "the level"
end

---The block that holds a point, if it is solid there.
---@param level Level
---@param x number
---@param y number
---@param z number
---@return Entry?
local function block_at(level, x, y, z)
  local holder = level:holder_at(x, y, z)
  return holder and holder.kind == "block" and holder or nil
end

---The block that a point is well inside: one on a face is not.
---@param level Level
---@param point Point
---@param y number
---@return Entry?
local function buried(level, point, y)
  for corner = 0, 3 do
    local dx, dz = corner & 1 == 0 and SLACK or -SLACK, corner & 2 == 0 and 2 * SLACK or -2 * SLACK
    if
      not block_at(level, point.x + dx, y + (corner & 1 == 0 and SLACK or -SLACK), point.z + dz)
    then
      return nil
    end
  end
  return block_at(level, point.x, y, point.z)
end

---@param level Level
---@param world World
---@param player {radius: number, height: number, gravity: number}
---@param problems Problems
local function check_places(level, world, player, problems)
  local sheet = level.sheet
  local falls = player.gravity > 0 and (sheet.entries[1] or sheet.terrain)
  local function check(place, what, inside, radius)
    if inside then
      warn(
        problems,
        place,
        ("%s is inside solid (%s); move it into the open"):format(what, described(inside))
      )
    elseif
      falls and not world:floor(place.x, place.y + SUNK, place.z, radius, DEEPEST, collide.SCENERY)
    then
      warn(problems, place, what .. " is over nothing; move it, or put a block under it")
    end
  end
  local start = sheet.start
  if start then
    local tag =
      world:overlap(start.x, start.y, start.z, player.radius, player.height, collide.SCENERY)
    local inside = block_at(level, start.x, start.y + SLACK, start.z) or tag and sheet.entries[-tag]
    check(start, "the start", inside, player.radius)
  end
  for _, spawn in ipairs(sheet.spawns) do
    check(spawn, "this spawn", buried(level, spawn, spawn.y + SUNK), 1)
  end
  for _, lamp in ipairs(sheet.lamps) do
    local inside = buried(level, lamp, lamp.y)
    if inside then
      warn(
        problems,
        lamp,
        ("this lamp is inside solid (%s), and gives no light"):format(described(inside))
      )
    end
  end
end

---Whether the solid between two heights would differ without an entry.
---@param entry Entry
---@param covering Entry[] all that cover some cell, in order
---@param bottom number
---@param top number
---@param last integer only entries up to this place in `covering` count
---@return boolean
local function alters(entry, covering, bottom, top, last)
  for index = last, 1, -1 do
    local under = covering[index]
    if under.index < entry.index and under.bottom < top and under.top > bottom then
      return under.kind ~= entry.kind
        or under.bottom > bottom and alters(entry, covering, bottom, under.bottom, index - 1)
        or under.top < top and alters(entry, covering, under.top, top, index - 1)
    end
  end
  return entry.kind == "block"
end

---@param level Level
---@return table<Entry|false, boolean> matter the entries that are loose, or lie at some surface
local function with_surfaces(level)
  local matter = {}
  for _, entry in ipairs(level.loose) do
    matter[entry] = true
  end
  for _, border in ipairs(level.borders) do
    for _, face in ipairs(border.faces) do
      matter[face.entry], matter[face.other] = true, true
    end
  end
  for _, cell in ipairs(level.cells) do
    for _, span in ipairs(cell.stack.spans) do
      matter[span.top_entry], matter[span.top_other] = true, true
      matter[span.bottom_entry], matter[span.bottom_other] = true, true
    end
  end
  return matter
end

---@param level Level
---@return Entry[] idle the blocks and carves that the level would be the same without
---@return table<Entry|false, boolean> holds those that no later entry covers entirely
function advice.idle(level)
  local matter, loose, fixed, suspects = with_surfaces(level), {}, {}, {}
  for _, entry in ipairs(level.loose) do
    loose[entry] = true
  end
  if level.sheet.terrain then
    loose[level.sheet.terrain], matter[level.sheet.terrain] = true, true
  end
  for _, entry in ipairs(level.sheet.entries) do
    fixed[#fixed + 1] = not loose[entry] and entry or nil
    suspects[#suspects + 1] = not matter[entry] and not next(entry.properties) and entry or nil
  end
  local over, holds, idle = {}, {}, {} -- cells with one stack have the same entries over them
  cover.each(level.cells, suspects[1] and fixed or {}, function(cell, entry)
    local covering = over[cell.stack] or {}
    over[cell.stack], covering[#covering + 1] =
      covering, covering[#covering] ~= entry and entry or nil
  end)
  for stack, covering in next, over do
    for layer, holder in ipairs(stack.holders) do
      holds[holder] = true
      if holder and not matter[holder] then
        matter[holder] = holder.kind == "carve"
            and (holder.light or holder.tint)
            and level.loose[1] ~= nil
          or alters(holder, covering, stack.tops[layer - 1], stack.tops[layer], #covering)
      end
    end
  end
  for _, entry in ipairs(suspects) do
    idle[#idle + 1] = not matter[entry] and entry or nil
  end
  return idle, holds
end

---@param level Level
---@param world World its collision
---@param player {radius: number, height: number, gravity: number}
---@param problems Problems gets warnings
function advice.check(level, world, player, problems)
  check_places(level, world, player, problems)
  local idle, holds = advice.idle(level)
  for _, entry in ipairs(idle) do
    local why = not holds[entry] and "the entries below it cover all of it"
      or entry.kind == "carve" and "it touches no solid from the entries above it"
      or "it lies wholly inside other solid"
    warn(problems, entry, ("this %s changes nothing: %s"):format(entry.kind, why))
  end
end

return advice
