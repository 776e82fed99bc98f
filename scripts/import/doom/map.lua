-- Reads a Doom map into linked tables, in this engine's axes: Doom's y becomes -z.

local maths = require("maths")
local wad = require("import.doom.wad")

---@class Vertex
---@field x number
---@field z number

---@class Sector
---@field number integer as Doom's editors count, from 0
---@field floor integer
---@field ceiling integer
---@field floor_flat string
---@field ceiling_flat string
---@field light integer
---@field special integer
---@field tag integer
---@field sides Sidedef[] those that part it from something else
---@field bottom integer of the room that is carved for it
---@field top integer
---@field mover? DoomMover

---One side of a line. Its sector is on the right, going from `from` to `to`.
---@class Sidedef
---@field from Vertex
---@field to Vertex
---@field sector Sector
---@field other? Sidedef
---@field flags integer
---@field u integer
---@field v integer
---@field upper string
---@field lower string
---@field middle string

---@class Linedef
---@field special integer
---@field tag integer
---@field front Sidedef
---@field back? Sidedef

---@class Thing
---@field x integer
---@field z integer
---@field yaw number
---@field type integer
---@field flags integer

---@class DoomMap
---@field name string
---@field sectors Sector[]
---@field lines Linedef[]
---@field things Thing[]

local map = {}

local NO_SIDE = 0xFFFF
local PARTS = " THINGS LINEDEFS SIDEDEFS VERTEXES SEGS SSECTORS NODES SECTORS REJECT BLOCKMAP "

---@param lump? Lump
---@return boolean
local function is_part(lump)
  return lump ~= nil and PARTS:find(" " .. lump.name .. " ", 1, true) ~= nil
end

---The lumps that begin the maps of one file.
---@param archive Wad
---@param file string
---@return Lump[]
function map.markers(archive, file)
  local markers, place = {}, {}
  for index, lump in ipairs(archive.lumps) do
    local following = archive.lumps[index + 1]
    local begins = is_part(following) or following and following.name == "TEXTMAP"
    if begins and lump.file == file and lump.name ~= "" and not is_part(lump) then
      place[lump.name] = place[lump.name] or #markers + 1
      markers[place[lump.name]] = lump
    end
  end
  return markers
end

---@param archive Wad
---@param marker Lump
---@return table<string, Lump>
local function parts_of(archive, marker)
  local parts, index = {}, marker.index + 1
  while is_part(archive.lumps[index]) do
    local lump = archive.lumps[index]
    parts[lump.name] = setmetatable(
      { name = lump.name .. " of " .. marker.name },
      { __index = lump }
    )
    index = index + 1
  end
  local after = archive.lumps[index] and archive.lumps[index].name
  if after == "TEXTMAP" or after == "BEHAVIOR" then
    marker:fail("is a map in Hexen's or the UDMF format; only Doom's binary maps can be imported")
  end
  for _, name in ipairs({ "THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SECTORS" }) do
    if not parts[name] then
      marker:fail("is a map with no " .. name .. " lump")
    end
  end
  return parts
end

---@generic T
---@param list T[]
---@param number integer from 0
---@param what string
---@param asker Lump
---@return T
local function pick(list, number, what, asker)
  local item = list[number + 1]
  if not item then
    asker:fail(("is damaged: it names %s %d, but there are only %d"):format(what, number, #list))
  end
  return item
end

---@param lump Lump
---@return Vertex[] vertices where those at one place are one table
local function read_vertices(lump)
  local at = {}
  return lump:records("<i2i2", function(x, y)
    local key = x * 65536 + y
    at[key] = at[key] or { x = x, z = -y }
    return at[key]
  end)
end

---@param lump Lump
---@param names table<string, string>
---@return Sector[]
local function read_sectors(lump, names)
  local count = 0
  return lump:records("<i2i2c8c8i2I2I2", function(floor, ceiling, below, above, light, special, tag)
    count = count + 1
    return {
      number = count - 1,
      floor = floor,
      ceiling = ceiling,
      bottom = floor,
      top = ceiling,
      floor_flat = names[below],
      ceiling_flat = names[above],
      light = maths.clamp(light, 0, 255),
      special = special,
      tag = tag,
      sides = {},
    }
  end)
end

---@param parts table<string, Lump>
---@param sectors Sector[]
---@param names table<string, string>
---@return Linedef[]
local function read_lines(parts, sectors, names)
  local vertices = read_vertices(parts.VERTEXES)
  local sidedefs = parts.SIDEDEFS:records("<i2i2c8c8c8I2", table.pack)

  local function side(number, from, to, flags)
    local u, v, upper, lower, middle, sector =
      table.unpack(pick(sidedefs, number, "side", parts.LINEDEFS))
    return {
      from = from,
      to = to,
      sector = pick(sectors, sector, "sector", parts.SIDEDEFS),
      flags = flags,
      u = u,
      v = v,
      upper = names[upper],
      lower = names[lower],
      middle = names[middle],
    }
  end

  return parts.LINEDEFS:records("<I2I2I2I2I2I2I2", function(v1, v2, flags, special, tag, a, b)
    local from = pick(vertices, v1, "vertex", parts.LINEDEFS)
    local to = pick(vertices, v2, "vertex", parts.LINEDEFS)
    local front, back = side(a, from, to, flags), b ~= NO_SIDE and side(b, to, from, flags) or nil
    if back then
      front.other, back.other = back, front
    end
    if from ~= to and not (back and back.sector == front.sector) then
      for _, bound in ipairs({ front, back }) do
        table.insert(bound.sector.sides, bound)
      end
    end
    return { special = special, tag = tag, front = front, back = back }
  end)
end

---Makes the side that looks into a sliver look through it, at what its far side does.
---@param near Sidedef the sliver's own
---@param far Sidedef
local function look_through(near, far)
  local outer = near.other
  if outer then
    outer.other = far.other
    for _, part in ipairs({ "upper", "lower", "middle" }) do
      outer[part] = outer[part] == "-" and far[part] or outer[part]
    end
  end
end

---Where two lines lie on each other, the sector between them has no width, and nothing is carved.
---@param sector Sector
local function bridge_slivers(sector)
  local leaving = {}
  for _, side in ipairs(sector.sides) do
    local opposite = leaving[side.to] and leaving[side.to][side.from]
    if opposite then
      look_through(side, opposite)
      look_through(opposite, side)
    end
    leaving[side.from] = leaving[side.from] or {}
    leaving[side.from][side.to] = side
  end
end

---@param archive Wad
---@param marker Lump
---@return DoomMap
function map.read(archive, marker)
  local parts = parts_of(archive, marker)
  local names = setmetatable({}, {
    __index = function(known, raw)
      known[raw] = wad.name(raw)
      return known[raw]
    end,
  })
  local sectors = read_sectors(parts.SECTORS, names)
  local lines = read_lines(parts, sectors, names)
  if #lines == 0 then
    parts.LINEDEFS:fail("is empty")
  end
  for _, sector in ipairs(sectors) do
    bridge_slivers(sector)
  end
  local things = parts.THINGS:records("<i2i2i2I2I2", function(x, y, angle, type, flags)
    return { x = x, z = -y, yaw = (90 - angle) % 360, type = type, flags = flags }
  end)
  return { name = marker.name, sectors = sectors, lines = lines, things = things }
end

return map
