-- What a frame type paints with: a queue, the frame's place in pixels, and its clip and opacity.
local font = require("host.font")
local maths = require("maths")

---What a layer may read as it is drawn.
---@class LayerScene
---@field stats table<string, any>
---@field kept table<string, table> what frames keep between paintings, by lower-case path
---@field lens? Lens
---@field seconds? number of the game
---@field level? Level
---@field camera? { x: number, z: number, yaw: number }

---@class Brush
---@field queue Queue
---@field scene LayerScene
---@field scale number pixels to the unit
---@field x integer
---@field y integer
---@field width integer
---@field height integer
---@field clip integer[] left, top, right, bottom
---@field alpha number
---@field highlighted boolean whether the frame is the highlighted button, or lies inside it
local Brush = {}
Brush.__index = Brush

local sprite, line = {}, {}

-- The top byte of a frame's colour is its transparency, so that plain 0xRRGGBB is opaque.
local function prepare(self, item, colour, x, y)
  local clip = self.clip
  item.x, item.y = x, y
  item.clip_x, item.clip_y = clip[1], clip[2]
  item.clip_width, item.clip_height = clip[3] - clip[1], clip[4] - clip[2]
  item.alpha = self.alpha * (1 - (colour >> 24) / 255)
  return colour & 0xFFFFFF
end

---Chooses the texels that following calls of `rectangle` show; no arguments choose plain colour.
---@param texture? Texture
---@param x? number
---@param y? number
---@param width? number
---@param height? number
function Brush.source(_, texture, x, y, width, height)
  sprite.texture, sprite.source_x, sprite.source_y = texture, x, y
  sprite.source_width, sprite.source_height = width, height
end

---@param colour integer
---@param x number
---@param y number
---@param width number
---@param height number
function Brush:rectangle(colour, x, y, width, height)
  if width > 0 and height > 0 then
    sprite.tint = prepare(self, sprite, colour, x, y)
    sprite.width, sprite.height = width, height
    self.queue:sprite(sprite)
  end
end

---Covers the whole frame in one colour.
---@param colour integer
function Brush:fill(colour)
  self:source()
  self:rectangle(colour, self.x, self.y, self.width, self.height)
end

---@param text string
---@param colour integer
---@param x number
---@param y number
---@param size number in pixels
---@param face? Typeface
---@param align? "left"|"centre"|"right"
function Brush:text(text, colour, x, y, size, face, align)
  line.colour = prepare(self, line, colour, x, y)
  line.text, line.size, line.face, line.align = text, size, face, align
  font.draw(self.queue, line)
end

local within = {}

---Narrows the clip to a rectangle, until `clip` is next assigned.
---@param x number
---@param y number
---@param width number
---@param height number
function Brush:narrow(x, y, width, height)
  local clip = self.clip
  local left, top = math.max(clip[1], x), math.max(clip[2], y)
  within[3] = maths.clamp(clip[3], left, x + width)
  within[4] = maths.clamp(clip[4], top, y + height)
  within[1], within[2], self.clip = left, top, within
end

return Brush
