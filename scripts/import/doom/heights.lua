-- Decides how much room to carve for each sector, where that differs from its floor and ceiling:
-- for doors, for lifts, and under the sky.

local SKY = require("import.doom.art").SKY_FLAT

---@class DoomMover
---@field kind "door"|"lift"
---@field speed integer
---@field wait string
---@field bottom integer of its block
---@field top integer
---@field travel integer

local heights = {}

local LINTEL = 4 -- an open door hangs this far below the lowest ceiling beside it

---@type table<integer, {kind: string, speed: integer, wait: string, tagged: boolean}>
local ACTIONS = {}
for _, row in ipairs({
  { "door", 70, "4.3", own = { 1, 26, 27, 28 }, tagged = { 4, 29, 63, 90 } },
  { "door", 70, "forever", own = { 31, 32, 33, 34 }, tagged = { 2, 46, 61, 86, 103 } },
  { "door", 280, "4.3", own = { 117 }, tagged = { 105, 108, 111, 114 } },
  { "door", 280, "forever", own = { 118 }, tagged = { 99, 106, 109, 112, 115 } },
  { "door", 280, "forever", own = {}, tagged = { 133, 134, 135, 136, 137 } },
  { "lift", 140, "3", own = {}, tagged = { 10, 21, 62, 88 } },
  { "lift", 280, "3", own = {}, tagged = { 120, 121, 122, 123 } },
}) do
  for _, how in ipairs({ "own", "tagged" }) do
    for _, special in ipairs(row[how]) do
      ACTIONS[special] = { kind = row[1], speed = row[2], wait = row[3], tagged = how == "tagged" }
    end
  end
end

local KEYED = { [26] = true, [27] = true, [28] = true, [32] = true, [33] = true, [34] = true }

---@param sector Sector
---@param field string
---@return number least of the sectors beside it
---@return number most
local function range_beside(sector, field)
  local least, most = math.huge, -math.huge
  for _, side in ipairs(sector.sides) do
    local value = side.other and side.other.sector[field]
    least, most = math.min(least, value or least), math.max(most, value or most)
  end
  return least, most
end

---A door's block is as tall as the walls beside it, since in Doom all that wall rises. A lift's pit
---is one unit deeper than it sinks, so that their two floors never lie in one plane.
---@param sector Sector
---@param action table
local function add_mover(sector, action)
  local mover = { kind = action.kind, speed = action.speed, wait = action.wait }
  if action.kind == "door" then
    local lowest, highest = range_beside(sector, "ceiling")
    mover.bottom, mover.top, mover.travel =
      sector.ceiling, highest, lowest - LINTEL - sector.ceiling
    if mover.travel > 0 and lowest < math.huge then
      sector.mover, sector.top = mover, highest
    end
  else
    local lowest = range_beside(sector, "floor")
    mover.bottom, mover.top, mover.travel = lowest - 1, sector.floor, lowest - sector.floor
    if mover.travel < 0 then
      sector.mover, sector.bottom = mover, mover.bottom
    end
  end
end

---@param map DoomMap
---@param output Output
local function add_movers(map, output)
  local by_tag = {}
  for _, sector in ipairs(map.sectors) do
    by_tag[sector.tag] = by_tag[sector.tag] or {}
    table.insert(by_tag[sector.tag], sector)
  end
  for _, line in ipairs(map.lines) do
    local action = ACTIONS[line.special]
    if action then
      local own = { not action.tagged and line.back and line.back.sector or nil }
      for _, sector in ipairs(action.tagged and line.tag ~= 0 and by_tag[line.tag] or own) do
        if not sector.mover then
          add_mover(sector, action)
        end
      end
      if action.tagged or KEYED[line.special] then
        output:omit("keys, switches and tripwires of doors and lifts (use the door or lift itself)")
      end
    elseif line.special ~= 0 then
      output:omit("lines with other actions (exits, teleports, stairs, crushers...)")
    end
  end
end

---@param sector Sector
---@return boolean
local function is_outdoors(sector)
  return sector.ceiling_flat == SKY and sector.top > sector.bottom
end

---Doom's sky is no lid: a tall wall shows over a lower sky in front of it. So sectors that share a
---sky are carved to one height.
---@param map DoomMap
local function level_skies(map)
  local seen = {}
  for _, first in ipairs(map.sectors) do
    if is_outdoors(first) and not seen[first] then
      local group, top = { first }, first.top
      seen[first] = true
      for _, sector in ipairs(group) do
        top = math.max(top, sector.top)
        for _, side in ipairs(sector.sides) do
          local beside = side.other and side.other.sector
          if beside and is_outdoors(beside) and not seen[beside] then
            group[#group + 1], seen[beside] = beside, true
          end
        end
      end
      for _, sector in ipairs(group) do
        sector.top = top
      end
    end
  end
end

---Sets each sector's `bottom`, `top` and `mover`.
---@param map DoomMap
---@param output Output
function heights.plan(map, output)
  add_movers(map, output)
  level_skies(map)
end

return heights
