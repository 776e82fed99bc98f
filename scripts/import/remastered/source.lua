-- A Remastered art file as it is read: every offset and size is checked against its length.

local failure = require("module.failure")
local texture = require("host.texture")

---@class RemasteredSource
---@field file string
---@field bytes string
---@field private texels integer how many have been decoded or written so far
local Source = {}
Source.__index = Source

local LONGEST_SIDE = 16384
local MOST_TEXELS = 1000000000
local DDS_HEADER = 128

local MASK_TEXELS = {}
for value = 0, 255 do
  MASK_TEXELS[string.char(value)] = string.char(value, value, value, 255)
end

---@param file string
---@param bytes string
---@return RemasteredSource
function Source.new(file, bytes)
  return setmetatable({ file = file, bytes = bytes, texels = 0 }, Source)
end

---Stops the import, unless a condition holds.
---@param condition any
---@param message string a format for the rest
---@param ... any
function Source:require(condition, message, ...)
  if not condition then
    failure.raise(("%s: error: %s"):format(self.file, message:format(...)))
  end
end

---@param offset integer from 0
---@param size integer
---@param what string names these bytes in an error
---@return string
function Source:slice(offset, size, what)
  local message = "%s lies outside the file: it takes %d bytes from offset %d, and the file has %d"
  self:require(offset + size <= #self.bytes, message, what, size, offset, #self.bytes)
  return self.bytes:sub(offset + 1, offset + size)
end

---@param format string as for `string.unpack`
---@param offset integer
---@param what string
---@return any ...
function Source:unpack(format, offset, what)
  return format:unpack(self:slice(offset, format:packsize(), what))
end

---Counts a picture that is about to be made. A small file can ask for the same texels many times.
---@param width integer
---@param height integer
---@param what string
function Source:reserve(width, height, what)
  local fits = math.min(width, height) >= 1 and math.max(width, height) <= LONGEST_SIDE
  self:require(fits, "%s is %d x %d; each side must be 1 to 16,384", what, width, height)
  self.texels = self.texels + width * height
  self:require(self.texels <= MOST_TEXELS, "its pictures come to over 1,000,000,000 pixels")
end

---A picture of one byte a texel.
---@param offset integer
---@param width integer
---@param height integer
---@param palette table<string, string> the R, G, B and A bytes for each byte
---@param what string
---@return Texture
function Source:indexed(offset, width, height, palette, what)
  self:reserve(width, height, what)
  return texture.new(width, height, (self:slice(offset, width * height, what):gsub(".", palette)))
end

---A whole DDS file, or the tag `BMP ` and a mask.
---@param offset integer
---@param size integer
---@param width integer what its record says; a DDS file has its own
---@param height integer
---@param what string
---@return Texture
function Source:picture(offset, size, width, height, what)
  local bytes = self:slice(offset, size, what)
  if bytes:sub(1, 4) == "BMP " then
    self:require(size >= 4 + width * height, "%s is too short for %d x %d", what, width, height)
    return self:indexed(offset + 4, width, height, MASK_TEXELS, what)
  end
  self:require(bytes:sub(1, 4) == "DDS ", "%s is neither a DDS file nor a mask", what)
  self:require(size >= DDS_HEADER, "%s ends inside its DDS header", what)
  height, width = ("<I4I4"):unpack(bytes, 13)
  local format = bytes:sub(85, 88)
  self:require(format == "DXT1" or format == "DXT5", "%s is neither DXT1 nor DXT5", what)
  self:reserve(width, height, what)
  local picture, why = texture.from_blocks(width, height, format, bytes:sub(DDS_HEADER + 1))
  self:require(picture, "%s is %d x %d, but %s", what, width, height, why)
  return picture --[[@as Texture]]
end

return Source
