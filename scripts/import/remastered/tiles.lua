-- Makes an image of each terrain tile in a `.dds.vr4` file, and a level paved with them.

local writing = require("import.output")

local tiles = {}

local PALETTED, PALETTE_AT, INDICES_AT = 0x10, 12, 0x40C
local TILE = 32 -- game pixels, and so units, along a side
local BLOCK = "\nblock tile%d\n  box %d %d %d %d\n  y -16 0\n  faces %s\n  scale %s"
local ROW, MOST_SHOWN = 32, 1024

---@param source RemasteredSource
---@return fun(number: integer): Texture next_tile to be called for each in turn
local function compressed(source)
  local offset = 8
  return function(number)
    local what = "tile " .. number
    local width, height, size = source:unpack("<xxxxI2I2I4", offset, what)
    offset = offset + 12 + size
    return source:picture(offset - size, size, width, height, what)
  end
end

---@param source RemasteredSource
---@return fun(number: integer): Texture next_tile
local function paletted(source)
  local width, height = source:unpack("<I2I2", 8, "the header")
  local palette = {}
  for index = 0, 255 do
    palette[string.char(index)] = source:slice(PALETTE_AT + index * 4, 3, "the palette") .. "\255"
  end
  return function(number)
    local offset = INDICES_AT + number * width * height
    return source:indexed(offset, width, height, palette, "tile " .. number)
  end
end

---@param source RemasteredSource
---@param output Output
function tiles.import(source, output)
  local size, count, flags = source:unpack("<I4I2Bx", 0, "the header")
  source:slice(0, size, "what its header describes")
  source:require(count > 0, "there are no tiles to import")
  local name = writing.name_from((source.file:gsub("%.[dD][dD][sS](%.%w+)$", "%1")))
  local next_tile = (flags & PALETTED ~= 0 and paletted or compressed)(source)
  local lines = { "sky 0x405070", ("start %d 0 %d 135"):format(TILE // 2, TILE // 2) }
  for number = 0, count - 1 do
    local tile, material = next_tile(number), ("%s/%d"):format(name, number)
    output:add(("textures/%s.png"):format(material), tile:png())
    if number < MOST_SHOWN then
      lines[#lines + 1] = BLOCK:format(
        number,
        number % ROW * TILE,
        number // ROW * TILE,
        TILE,
        TILE,
        material,
        writing.number(TILE / tile:size())
      )
    end
  end
  output:add_level("tiles", lines)
end

return tiles
