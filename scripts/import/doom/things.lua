-- Writes a Doom map's start, and its things as billboards.

local kinds = require("import.doom.kinds")
local number = require("import.output").number
local outlines = require("import.doom.outlines")

local things = {}

local CRAMPED = 8 -- a sector no taller than this hides what is in it

local PLAYER = 1
local ON_HARD_SKILL, ONLY_MULTIPLAYER = 4, 16
local MARKERS = { [1] = true, [2] = true, [3] = true, [4] = true, [11] = true, [14] = true }

---@param pieces Piece[]
---@param thing Thing
---@return Sector?
local function sector_of(pieces, thing)
  local piece = outlines.piece_at(pieces, thing.x, thing.z)
  return piece and piece.sector
end

---@param map DoomMap
---@param pieces Piece[]
---@param output Output
---@return string line
function things.start(map, pieces, output)
  for index = #map.things, 1, -1 do
    local thing = map.things[index]
    local sector = thing.type == PLAYER and sector_of(pieces, thing)
    if sector then
      return ("start %d %d %d %d"):format(thing.x, sector.floor, thing.z, thing.yaw)
    end
  end
  output:omit("starts, in maps that have none in a sector (the first sector's middle is used)")
  local piece = pieces[1]
  local x, z = (piece.west + piece.east) / 2, (piece.north + piece.south) / 2
  return ("start %s %d %s"):format(number(x), piece.sector.floor, number(z))
end

---Adds what a lone player meets on the hard skill.
---@param lines string[]
---@param map DoomMap
---@param pieces Piece[]
---@param sprites Sprites
---@param output Output
function things.spawn(lines, map, pieces, sprites, output)
  lines[#lines + 1] = ""
  for _, thing in ipairs(map.things) do
    local wanted = thing.flags & (ON_HARD_SKILL | ONLY_MULTIPLAYER) == ON_HARD_SKILL
    if wanted and not MARKERS[thing.type] then
      local kind, sector = kinds[thing.type], sector_of(pieces, thing)
      local material = kind and sector and sprites:material(kind)
      if sector and sector.top - sector.floor <= CRAMPED then
        output:omit("things shut inside solid")
      elseif sector and material then
        local y = kind.hangs and sector.ceiling - kind.hangs or sector.floor
        y = math.max(y, sector.bottom) -- one that hangs in a low room would be under its floor
        local entry = "spawn decoration %d %d %d %d\n  set sprite %s"
        lines[#lines + 1] = entry:format(thing.x, y, thing.z, thing.yaw, material)
        output:omit("things' behaviours (monsters, items and obstacles are only billboards)")
      else
        output:omit(sector and "things with no known picture" or "things outside the map")
      end
    end
  end
end

return things
