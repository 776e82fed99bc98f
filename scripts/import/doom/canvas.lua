-- Paints Doom's paletted pictures into PNG files.

local failure = require("module.failure")
local texture = require("host.texture")

---A picture stored as columns of runs, with gaps that are transparent.
---@class Patch
---@field lump Lump
---@field width integer
---@field height integer
---@field left integer its anchor
---@field top integer

---@class Placement
---@field patch Patch
---@field x integer
---@field y integer
---@field flipped? boolean
---@field name? string of its file, if it has one to itself

---@class Palette
---@field [integer] string four bytes for each index, from 0
---@field file string
---@field left integer how many more texels this import may paint

local canvas = {}

local byte = string.byte

local CLEAR = "\0\0\0\0"
local END_OF_COLUMN = 255
canvas.LARGEST_SIDE = 4096
local MOST_PAINTED = 200000000

---@param lump Lump PLAYPAL
---@return Palette
function canvas.palette(lump)
  local palette = { file = lump.file, left = MOST_PAINTED }
  for index = 0, 255 do
    palette[index] = lump:unpack("c3", index * 3) .. "\255"
  end
  return palette
end

---@param lump Lump
---@return Patch
function canvas.patch(lump)
  local width, height, left, top = lump:unpack("<I2I2i2i2", 0)
  if math.min(width, height) < 1 or math.max(width, height) > canvas.LARGEST_SIDE then
    lump:fail("is not a picture in Doom's own format")
  end
  return { lump = lump, width = width, height = height, left = left, top = top }
end

---@param texels string[]
---@param width integer
---@param height integer
---@param placement Placement
---@param palette Palette
local function paint(texels, width, height, placement, palette)
  local patch = placement.patch
  local bytes = patch.lump:bytes()
  for column = math.max(0, -placement.x), math.min(patch.width, width - placement.x) - 1 do
    local source = placement.flipped and patch.width - 1 - column or column
    local at, row = patch.lump:unpack("<I4", 8 + source * 4) + 1, -1
    local start, length = byte(bytes, at, at + 1)
    local stop = math.min(#bytes, at + 5 * patch.height + 512) -- runs of one texel take five bytes
    while start ~= END_OF_COLUMN do
      if not length or at + 3 + length > stop then
        patch.lump:fail(("is cut short or damaged in column %d"):format(source))
      end
      -- In pictures taller than 254, a run that seems to start higher counts on from the last.
      row = start <= row and row + start or start
      local top, run = placement.y + row, { byte(bytes, at + 3, at + 2 + length) }
      local base = (top - 1) * width + placement.x + column + 1
      for i = math.max(1, 1 - top), math.min(length, height - top) do
        texels[base + i * width] = palette[run[i]]
      end
      at = at + length + 4
      start, length = byte(bytes, at, at + 1)
    end
  end
end

---@param width integer
---@param height integer
---@param placements Placement[]
---@param palette Palette
---@return string png
function canvas.compose(width, height, placements, palette)
  palette.left = palette.left - width * height
  for _, placement in ipairs(placements) do
    palette.left = palette.left - placement.patch.width * placement.patch.height
  end
  if palette.left < 0 then
    failure.at(palette.file, "its pictures and their patches come to over 200,000,000 texels")
  end
  local texels = {}
  for index = 1, width * height do
    texels[index] = CLEAR
  end
  for _, placement in ipairs(placements) do
    paint(texels, width, height, placement, palette)
  end
  return texture.new(width, height, table.concat(texels)):png()
end

---@param lump Lump 64 rows of 64 indices
---@param palette Palette
---@return string png
function canvas.flat(lump, palette)
  local texels = {}
  for at, index in ipairs({ byte(lump:unpack("c4096", 0), 1, -1) }) do
    texels[at] = palette[index]
  end
  return texture.new(64, 64, table.concat(texels)):png()
end

return canvas
