-- Writes a Doom map as a block sheet: one solid block, with a room carved for each sector.

local heights = require("import.doom.heights")
local number = require("import.output").number
local outlines = require("import.doom.outlines")
local things = require("import.doom.things")
local tokens = require("text.tokens")
local walls = require("import.doom.walls")

local level = {}

local POINTS_A_LINE = 8
local MARGIN = 64 -- of solid round the map

---@param lines string[]
---@param piece Piece
---@param bottom integer
---@param top integer
local function add_footprint(lines, piece, bottom, top)
  for index, loop in ipairs(piece) do
    for first = 1, #loop.x, POINTS_A_LINE do
      local words = { index > 1 and first == 1 and "  hole" or "  points" }
      for i = first, math.min(first + POINTS_A_LINE - 1, #loop.x) do
        words[#words + 1] = number(loop.x[i]) .. " " .. number(loop.z[i])
      end
      lines[#lines + 1] = table.concat(words, "  ")
    end
  end
  lines[#lines + 1] = ("  y %d %d"):format(bottom, top)
end

---@param lines string[]
---@param art Art
---@param piece Piece
---@param add fun(lines: string[], art: Art, edge: integer, side: Sidedef)
local function add_edges(lines, art, piece, add)
  local edge = 0
  for _, loop in ipairs(piece) do
    for _, stretch in ipairs(loop.stretches) do
      edge = edge + 1
      if stretch.side then
        add(lines, art, edge, stretch.side)
      end
    end
  end
end

---@param lines string[]
---@param art Art
---@param piece Piece
local function add_room(lines, art, piece)
  local sector = piece.sector
  lines[#lines + 1] = "\ncarve sector" .. sector.number
  add_footprint(lines, piece, sector.bottom, sector.top)
  lines[#lines + 1] = "  bottom " .. art:flat(sector.floor_flat)
  lines[#lines + 1] = "  top " .. art:flat(sector.ceiling_flat)
  lines[#lines + 1] = walls.light(sector)
  add_edges(lines, art, piece, walls.of_room)
end

---@param lines string[]
---@param art Art
---@param piece Piece
---@param linked boolean whether its sector has other pieces
local function add_mover(lines, art, piece, linked)
  local sector, lit_by = piece.sector, nil
  local mover = sector.mover ---@cast mover -?
  local is_door, name = mover.kind == "door", mover.kind .. sector.number
  for _, side in ipairs(is_door and sector.sides or {}) do
    local beside = side.other and side.other.sector
    lit_by = beside and (not lit_by or beside.light > lit_by.light) and beside or lit_by
  end
  lines[#lines + 1] = "\nblock " .. name
  add_footprint(lines, piece, mover.bottom, mover.top)
  lines[#lines + 1] = "  faces " .. art:flat(is_door and sector.ceiling_flat or sector.floor_flat)
  lines[#lines + 1] = walls.light(lit_by or sector)
  add_edges(lines, art, piece, walls.of_mover)
  local motion = "  move 0 %d 0\n  speed %d\n  wait %s"
  lines[#lines + 1] = motion:format(mover.travel, mover.speed, mover.wait)
  lines[#lines + 1] = not is_door and "  opens use touch" or nil
  lines[#lines + 1] = linked and "  link " .. name or nil
end

---@param pieces Piece[]
---@return string entry the block that every room is carved from
local function bedrock(pieces)
  local west, north, bottom, east, south, top = 1e9, 1e9, 1e9, -1e9, -1e9, -1e9
  for _, piece in ipairs(pieces) do
    west, east = math.min(west, piece.west // 1), math.max(east, piece.east // 1)
    north, south = math.min(north, piece.north // 1), math.max(south, piece.south // 1)
    bottom, top = math.min(bottom, piece.sector.bottom), math.max(top, piece.sector.top)
  end
  return ("\nblock bedrock\n  box %d %d %d %d\n  y %d %d\n  faces 0x303030"):format(
    west - MARGIN,
    north - MARGIN,
    east - west + 2 * MARGIN,
    south - north + 2 * MARGIN,
    bottom - MARGIN,
    top + MARGIN
  )
end

---@param map DoomMap
---@param art Art
---@param sprites Sprites
---@return string[]? lines nil if no sector encloses anything
function level.write(map, art, sprites)
  local output, pieces, linked = art.output, {}, {}
  heights.plan(map, output)
  for _, sector in ipairs(map.sectors) do
    local own = outlines.of(sector, function(what)
      output:omit(what)
    end)
    table.move(own, 1, #own, #pieces + 1, pieces)
    linked[sector] = #own > 1
    if sector.special ~= 0 then
      output:omit("sector effects (blinking lights, damage, secrets)")
    end
  end
  if #pieces == 0 then
    return nil
  end

  local lines = {
    "name " .. tokens.quote(map.name),
    "sky " .. art:sky(map.name) .. "\nsun 0 0\nlantern 40 0.73",
    things.start(map, pieces, output),
    bedrock(pieces),
  }
  for _, piece in ipairs(pieces) do
    if piece.sector.top > piece.sector.bottom then
      add_room(lines, art, piece)
    end
  end
  for _, piece in ipairs(pieces) do
    if piece.sector.mover then
      add_mover(lines, art, piece, linked[piece.sector])
    end
  end
  for _, line in ipairs(map.lines) do
    walls.panes(lines, art, line)
  end
  things.spawn(lines, map, pieces, sprites, output)
  return lines
end

return level
