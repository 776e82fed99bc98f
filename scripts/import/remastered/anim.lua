-- Reads the sprites of a `.anim` file: atlases in layers, and the frames that are cut from them.

---@class AnimFrame
---@field atlas_x integer
---@field atlas_y integer
---@field x integer its top left corner in the sprite's box
---@field y integer
---@field width integer
---@field height integer

---@class AnimSprite
---@field frames AnimFrame[]
---@field layers table<string, Texture> those of `anim.LAYERS` that it has
---@field skipped string[] the names of its other layers
---@field middle number the x, in its box, of the unit's own position

---@class Anim
---@field scale integer texels to a game pixel
---@field many boolean whether it holds a whole game's sprites, and not one
---@field count integer
---@field private source RemasteredSource
---@field private names string[] of the layers
local Anim = {}
Anim.__index = Anim

local anim = {}

anim.LAYERS = { diffuse = true, teamcolor = true, emissive = true }

local HEADER, NAME_SIZE, NAME_SLOTS = 0x14C, 32, 10
local RECORD, FRAME_RECORD = 12, 16
local SCALES = { [1] = true, [2] = true, [4] = true }

---@param source RemasteredSource
---@return Anim
function anim.open(source)
  local tag, scale, kind, layers, count = source:unpack("<c4BBxxI2I2", 0, "the header")
  source:require(tag == "ANIM", "this is not a .anim file: it does not begin with ANIM")
  source:require(SCALES[scale], "its scale is %d, not 1, 2 or 4", scale)
  source:require(kind == 1 or kind == 2, "its kind is %d, not 1 or 2", kind)
  source:require(layers <= NAME_SLOTS, "it has %d layers; there is room for 10", layers)
  local names = {}
  for index = 1, layers do
    local name = source:slice(12 + (index - 1) * NAME_SIZE, NAME_SIZE, "the header")
    names[index] = name:match("^[%w_]*"):lower()
  end
  local fields = { source = source, scale = scale, names = names, many = kind == 1 }
  fields.count = kind == 1 and count or 1
  return setmetatable(fields, Anim)
end

---@private
---@param id integer
---@return integer offset
function Anim:record(id)
  return self.many and self.source:unpack("<I4", HEADER + 4 * id, "the table of sprites") or HEADER
end

---The sprite whose art another uses: usually itself.
---@param id integer from 0
---@return integer? owner nothing for an empty slot
function Anim:owner(id)
  if self:record(id) == 0 then
    return nil
  end
  local frames, other = self.source:unpack("<I2I2", self:record(id), "sprite " .. id)
  if frames > 0 or other == 0xFFFF then
    return frames > 0 and id or nil
  end
  local message = "sprite %d borrows the art of sprite %d, which is not in this file"
  self.source:require(self.many and other < self.count, message, id, other)
  return other
end

---@private
---@param offset integer
---@param what string
---@param sprite AnimSprite
---@return AnimFrame
function Anim:frame(offset, what, sprite)
  local values = { self.source:unpack("<I2I2i2i2I2I2xxxx", offset, what) }
  for index = 1, self.scale == 2 and 6 or 0 do
    values[index] = values[index] // 2 -- half-size art keeps the full size's numbers
  end
  local atlas_x, atlas_y, x, y, width, height = table.unpack(values)
  local across, down = sprite.layers.diffuse:size()
  local inside = atlas_x + width <= across and atlas_y + height <= down
  self.source:require(inside, "%s lies outside its atlas of %d x %d", what, across, down)
  return { atlas_x = atlas_x, atlas_y = atlas_y, x = x, y = y, width = width, height = height }
end

---@param id integer one that owns its art
---@return AnimSprite
function Anim:sprite(id)
  local source, record, name = self.source, self:record(id), "sprite " .. id
  local count, box_width, frames_at = source:unpack("<I2xxI2xxI4", record, name)
  source:require(count > 0, "%s is borrowed from, but has no frames of its own", name)
  local sprite = { frames = {}, layers = {}, skipped = {}, middle = 0 }
  for index, layer in ipairs(self.names) do
    local what = ("the %s layer of %s"):format(layer, name)
    local offset, size, width, height = source:unpack("<I4I4I2I2", record + RECORD * index, what)
    if offset > 0 and anim.LAYERS[layer] then
      sprite.layers[layer] = source:picture(offset, size, width, height, what)
    elseif offset > 0 then
      source:slice(offset, size, what)
      table.insert(sprite.skipped, layer)
    end
  end
  source:require(sprite.layers.diffuse, "%s has no diffuse layer", name)
  local left, right = math.huge, -math.huge
  for index = 1, count do
    local what = ("frame %d of %s"):format(index - 1, name)
    local frame = self:frame(frames_at + (index - 1) * FRAME_RECORD, what, sprite)
    sprite.frames[index] = frame
    left, right = math.min(left, frame.x), math.max(right, frame.x + frame.width)
  end
  -- The smallest art does not say how wide its box is.
  sprite.middle = box_width > 0 and box_width / (self.scale == 2 and 4 or 2) or (left + right) / 2
  return sprite
end

return anim
