--- What draw hooks and replacement views draw on. Units are pixels from the top left.
local font = require("host.font")
local materials = require("view.materials")
local plain = require("game.plain")

---@class Canvas
---@field width integer
---@field height integer
---@field queue Queue
---@field camera Camera
---@field fraction number how far this frame is from the tick before to the latest, 0 to 1
---@field level Level
---@field view View the engine's own
local Canvas = {}
Canvas.__index = Canvas

local canvas = {}

local NO_STYLE = {}
local item = {} -- reused, so that drawing makes no garbage

local function styled(self, x, y, style)
  if getmetatable(self) ~= Canvas then
    error("call a canvas's functions with a colon, as in canvas:text(...)", 3)
  end
  plain.refill(item, style or NO_STYLE)
  item.x, item.y = x, y
  return item
end

---@param text string|number
---@param x number
---@param y number the top of the first line
---@param style? Text|table size, colour, alpha, face, align, and the rest of a text's fields
---@return number width
function Canvas:text(text, x, y, style)
  styled(self, x, y, style).text = tostring(text)
  return font.draw(self.queue, item)
end

---@param material string|integer an image, an animation or a colour
---@param x number
---@param y number
---@param style? Sprite|table width, height, tint, alpha, blend, and the rest of a sprite's fields
function Canvas:image(material, x, y, style)
  styled(self, x, y, style).texture = materials.named(material).texture
  self.queue:sprite(item)
end

---@param x number
---@param y number
---@param width number
---@param height number
---@param colour integer 0xRRGGBB
---@param alpha? number 0 to 1
function Canvas:box(x, y, width, height, colour, alpha)
  styled(self, x, y)
  item.width, item.height, item.tint, item.alpha = width, height, colour, alpha
  self.queue:sprite(item)
end

---Where a point of the world shows; nothing if it is behind the eye.
---@param x number
---@param y number
---@param z number
---@return number? x
---@return number? y
---@return number? scale pixels to a unit at that distance
function Canvas:project(x, y, z)
  return self.view:project(x, y, z)
end

---@return Canvas
function canvas.new()
  return setmetatable({}, Canvas)
end

return canvas
