-- Writes the `edge` lines and panes that put Doom's wall textures where Doom does.
--
-- Doom counts texels from a side's left end, and down from a height that its pegging chooses.
-- Sheets count them from the world's origin, so each line carries the difference as an offset.

local SKY = require("import.doom.art").SKY_FLAT
local number = require("import.output").number

local walls = {}

local BLOCKS, UPPER_UNPEGGED, LOWER_UNPEGGED = 1, 8, 16

---@param side Sidedef
---@param picture WallTexture
---@param peg number the height of the texture's first row
---@return string offset the words of an offset, or none
local function offset(side, picture, peg)
  local from, to = side.from, side.to
  local dx, dz = to.x - from.x, to.z - from.z
  local along = (from.x * dx + from.z * dz) / math.sqrt(dx * dx + dz * dz)
  local u = ((side.u - along) * 100 + 0.5) // 1 / 100 % picture.width
  local v = (peg + side.v) % picture.height
  return (u ~= 0 or v ~= 0) and " offset " .. number(u) .. " " .. v or ""
end

---@param art Art
---@param side Sidedef
---@return string words a material and its offset
local function middle(art, side)
  local own, material, picture = side.sector, art:wall(side.middle)
  if not material then
    return art:flat(own.floor_flat)
  end
  local peg = side.flags & LOWER_UNPEGGED ~= 0 and own.floor + picture.height or own.ceiling
  return material .. offset(side, picture, peg)
end

---Where a step has no texture, Doom lets the floor or ceiling run on; its flat stands in for that.
---@param art Art
---@param side Sidedef
---@return string words
local function lower(art, side)
  local own, other, material, picture = side.sector, side.other.sector, art:wall(side.lower)
  if not material then
    return art:flat(other.floor_flat)
  end
  local outdoors = own.ceiling_flat == SKY and other.ceiling_flat == SKY
  local unpegged = outdoors and other.ceiling or own.ceiling
  local peg = side.flags & LOWER_UNPEGGED ~= 0 and unpegged or other.floor
  return material .. offset(side, picture, peg)
end

---@param art Art
---@param side Sidedef
---@return string words
local function upper(art, side)
  local own, other = side.sector, side.other.sector
  if own.ceiling_flat == SKY and other.ceiling_flat == SKY then
    return "sky"
  end
  local material, picture = art:wall(side.upper)
  if not material then
    return art:flat(own.ceiling_flat)
  end
  local peg = side.flags & UPPER_UNPEGGED ~= 0 and own.ceiling or other.ceiling + picture.height
  return material .. offset(side, picture, peg)
end

---Adds the lines for one edge of a sector's carve, from the floor up.
---@param lines string[]
---@param art Art
---@param edge integer
---@param side Sidedef
function walls.of_room(lines, art, edge, side)
  local own, other, last = side.sector, side.other and side.other.sector, nil
  local function band(words, bottom)
    if words ~= last then
      local span = last and bottom > own.bottom and " y " .. bottom .. " " .. own.top or ""
      lines[#lines + 1], last = "  edge " .. edge .. " " .. words .. span, words
    end
  end
  if not other then
    band(middle(art, side), own.bottom)
  else
    if other.bottom > own.bottom then
      band(lower(art, side), own.bottom)
    end
    if other.top < own.top then
      band(upper(art, side), other.top)
    end
  end
  if last and own.ceiling_flat == SKY and own.top > own.ceiling then
    band("sky", own.ceiling)
  end
end

---Adds the line for one edge of a door's or lift's block, which is seen from the sector beside it.
---@param lines string[]
---@param art Art
---@param edge integer
---@param side Sidedef
function walls.of_mover(lines, art, edge, side)
  local face = side.sector.mover.kind == "door" and upper or lower
  if side.other then
    lines[#lines + 1] = "  edge " .. edge .. " " .. face(art, side.other)
  end
end

---@param sector Sector
---@return string line
function walls.light(sector)
  return "  light " .. number(sector.light / 128 - 0.875)
end

---Adds the panes of a two-sided line: its see-through textures, and its bar to walkers.
---@param lines string[]
---@param art Art
---@param line Linedef
function walls.panes(lines, art, line)
  local front, back = line.front, line.back
  if not back or front.from == front.to then
    return
  end
  local floor = math.max(front.sector.floor, back.sector.floor)
  local ceiling = math.min(front.sector.ceiling, back.sector.ceiling)
  local low = math.max(front.sector.bottom, back.sector.bottom)
  local high = math.min(front.sector.top, back.sector.top)
  local bars = front.flags & BLOCKS ~= 0 and high > low
  local function pane(side, bottom, top)
    local points = table.concat({ side.to.x, side.to.z, side.from.x, side.from.z }, " ")
    lines[#lines + 1] = ("\npane\n  points %s\n  y %d %d"):format(points, bottom, top)
  end
  for _, side in ipairs({ front, back }) do
    local material, picture = art:wall(side.middle)
    if material then
      local peg = side.flags & LOWER_UNPEGGED ~= 0 and floor + picture.height or ceiling
      local bottom, top =
        math.max(peg + side.v - picture.height, floor), math.min(peg + side.v, ceiling)
      if top > bottom then
        pane(side, bottom, top)
        local slide = offset(side, picture, peg):gsub("^ ", "\n  ")
        lines[#lines + 1] = "  front " .. material .. slide .. "\n" .. walls.light(side.sector)
        if bars and bottom == low and top == high then
          lines[#lines + 1], bars = "  solid", false
        end
      end
    end
  end
  if bars then
    pane(front, low, high)
    lines[#lines + 1] = "  solid\n  clear 0"
  end
end

return walls
