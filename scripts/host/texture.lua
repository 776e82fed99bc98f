---@meta host.texture

---Images in true colour with straight alpha. A texture is also what a queue draws into.
local texture = {}

---@class Texture
local Texture = {}

---Decodes a PNG, JPEG, BMP or TGA file's bytes.
---@param bytes string
---@return Texture? texture
---@return string? why
function texture.decode(bytes) end

---@class TextureBatch
local TextureBatch = {}

---Starts decoding files on other threads, and returns at once.
---@param files string[] the bytes of each
---@return TextureBatch
function texture.decode_all(files) end

---Waits for the batch and takes one texture out. `decode` says why a file gave none.
---@param index integer
---@return Texture?
function TextureBatch:take(index) end

---Makes a texture from rows of R, G, B, A bytes, or a transparent one. A side is 1 to 16,384.
---@param width integer
---@param height integer
---@param rgba? string
---@return Texture
function texture.new(width, height, rgba) end

---Makes a texture from compressed blocks of 4 x 4 texels, as a DDS file holds them.
---@param width integer
---@param height integer
---@param format "DXT1"|"DXT5"
---@param blocks string
---@return Texture? texture
---@return string? why
function texture.from_blocks(width, height, format, blocks) end

---Makes a texture of one opaque texel.
---@param colour integer 0xRRGGBB
---@return Texture
function texture.colour(colour) end

---Makes a texture that stands for another, so that one call changes every place it is used.
---@param shown Texture
---@return Texture
function texture.alias(shown) end

---Points an alias at another texture.
---@param shown Texture
function Texture:show(shown) end

---@return integer width
---@return integer height
function Texture:size() end

---Reads one texel, counted from 0 at the top left.
---@param x integer
---@param y integer
---@return integer colour 0xRRGGBB
---@return integer alpha 0 to 255
function Texture:pixel(x, y) end

---@return string rgba rows of R, G, B, A bytes
function Texture:rgba() end

---@return string png the bytes of a PNG file
function Texture:png() end

---The first and last columns and rows that hold anything visible; nothing if none does.
---@return integer? left
---@return integer? top
---@return integer? right
---@return integer? bottom
function Texture:bounds() end

---A copy of a rectangle. Where that reaches past this texture, the copy is transparent.
---@param left integer
---@param top integer
---@param width integer
---@param height integer
---@return Texture
function Texture:crop(left, top, width, height) end

---A copy multiplied by a colour, as far as a grey mask of the same size is bright and opaque.
---@param mask Texture
---@param colour integer 0xRRGGBB
---@return Texture
function Texture:dye(mask, colour) end

return texture
