-- Reads Warcraft 3's war3map.w3e, versions 11 and 12.

local failure = require("module.failure")
local tokens = require("text.tokens")

local map = {}

map.MAGIC = "W3E!"
map.CELL = 128

local MOST_POINTS = 481
local MOST_TILES = 64
local FARTHEST = 900000
local ZERO, LAYER, GROUND_LAYER = 8192, 512, 2 -- heights are in quarters of a unit
local WATER_DROP = 89.6

local VERSIONS = {
  [11] = { record = "<i2I2BxB", size = 7, tile = 0x0F, ramp = 0x10, blight = 0x20, water = 0x40 },
  [12] = { record = "<i2I2I2xB", size = 8, tile = 0x3F, ramp = 0x40, blight = 0x80, water = 0x100 },
}

---Its lists have an item for each point, in rows from the north.
---@class WarMap
---@field tiles string[] the ids of its ground tiles, such as "Ldrt"
---@field columns integer
---@field rows integer
---@field west number
---@field north number in our terms: minus Warcraft's y
---@field quarters integer[] the ground's height, in quarters of a unit
---@field tile integer[] places in `tiles`, which a damaged file may lack
---@field water (number|false)[] the water's height
---@field ramps integer how many points have that flag
---@field blighted integer

---@param file string
---@param bytes string
---@return WarMap
function map.read(file, bytes)
  local at = 1 -- the next byte

  ---@param offset integer counted from 0
  ---@param why string
  local function refuse(offset, why, ...)
    failure.raise(("%s: error: at byte %d: %s"):format(file, offset, why:format(...)))
  end

  ---@param format string of one value
  ---@param what string
  ---@param least? number
  ---@param most? number
  ---@return any
  local function take(format, what, least, most)
    local start = at
    if at + format:packsize() - 1 > #bytes then
      refuse(#bytes, "the file ends before %s", what)
    end
    local value
    value, at = format:unpack(bytes, at)
    if least and not (value >= least and value <= most) then
      refuse(start - 1, "%s is %s, but must be from %d to %d", what, value, least, most)
    end
    return value
  end

  if take("c4", "its signature") ~= map.MAGIC then
    refuse(0, "this is no Warcraft 3 terrain, which begins with %s", tokens.show(map.MAGIC))
  end
  local version = VERSIONS[take("<I4", "the version", 11, 12)]
  take("c5", "the tileset")
  local tiles = {}
  for i = 1, take("<I4", "the number of ground tiles", 0, MOST_TILES) do
    tiles[i] = take("c4", "the end of the ground tiles")
  end
  for _ = 1, take("<I4", "the number of cliff tiles", 0, MOST_TILES) do
    take("c4", "the end of the cliff tiles")
  end
  local columns = take("<I4", "the number of points in a row", 2, MOST_POINTS)
  local rows = take("<I4", "the number of rows", 2, MOST_POINTS)
  local west = take("<f", "the western edge", -FARTHEST, FARTHEST)
  local south = take("<f", "the southern edge", -FARTHEST, FARTHEST)
  local whole = (#bytes - at + 1) // version.size
  if whole < columns * rows then
    local message = "the file ends in point %d, %d of its %d by %d"
    refuse(#bytes, message, whole % columns, whole // columns, columns, rows)
  end
  local size = at - 1 + columns * rows * version.size
  if #bytes > size then
    refuse(size, "the file goes on after the last of its %d by %d points", columns, rows)
  end

  local quarters, tile, water, ramps, blighted = {}, {}, {}, 0, 0
  for index = 0, columns * rows - 1 do
    local record = (rows - 1 - index // columns) * columns + index % columns
    local ground, level, flags, cliff = version.record:unpack(bytes, at + record * version.size)
    quarters[index + 1] = ground - ZERO + ((cliff & 15) - GROUND_LAYER) * LAYER
    tile[index + 1] = (flags & version.tile) + 1
    water[index + 1] = flags & version.water ~= 0 and ((level & 0x3FFF) - ZERO) / 4 - WATER_DROP
    ramps = ramps + (flags & version.ramp ~= 0 and 1 or 0)
    blighted = blighted + (flags & version.blight ~= 0 and 1 or 0)
  end
  return {
    tiles = tiles,
    columns = columns,
    rows = rows,
    west = west,
    north = -south - (rows - 1) * map.CELL,
    quarters = quarters,
    tile = tile,
    water = water,
    ramps = ramps,
    blighted = blighted,
  }
end

return map
