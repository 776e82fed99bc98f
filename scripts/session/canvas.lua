--- What draw hooks and replacement views draw on. Units are pixels from the top left.
local dots = require("host.dots")
local font = require("host.font")
local materials = require("view.materials")
local plain = require("game.plain")
local stereo = require("view.stereo")

---@class Canvas
---@field width integer
---@field height integer
---@field queue Queue
---@field camera Camera
---@field fraction number how far this frame is from the tick before to the latest, 0 to 1
---@field bare? boolean billboards and meshes are to be left out, as `bench --bare` asks
---@field level Level
---@field view View the engine's own
---@field depth? number set it, and what this hook draws next seems that far from the eye
---@field lens? Lens
---@field package locate fun(path: string): Spot?
---@field package draw_inset fun(path: string, camera: Camera, scene?: fun(view: View)): boolean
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
  local depth = item.depth or self.depth
  if depth and not (math.type(depth) and depth > 0) then
    error("a depth must be a number above zero, not " .. tostring(depth), 3)
  end
  item.x, item.y = x, y
  if depth then
    local shift, layer = stereo.place(self.lens, depth)
    item.x, item.layer = x + shift, item.layer or layer
    item.clip_x = item.clip_x and item.clip_x + shift
  end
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

---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param colour integer 0xRRGGBB
---@param width? number
---@param alpha? number 0 to 1
function Canvas:line(x1, y1, x2, y2, colour, width, alpha)
  styled(self, x1, y1)
  item.to_x, item.to_y = x2 + item.x - x1, y2
  item.colour, item.width, item.alpha = colour, width, alpha
  dots.stroke(self.queue, item)
end

---Where a layout's frame is, to draw inside it; `x` is nil if it is not on show.
---@param path string
---@return integer? x
---@return integer y
---@return integer width
---@return integer height
---@return number? depth its Depth, for `canvas.depth`
function Canvas:frame(path)
  local spot = self.locate(path)
  if not spot then
    return nil, 0, 0, 0
  end
  local box = spot.box
  return box[1], box[2], box[3] - box[1], box[4] - box[2], spot.depth
end

---Draws a second view into a layout's View frame. Call it from a "draw" hook.
---@param path string the frame's
---@param camera Camera
---@param scene? fun(view: View) draws what it shows; without one, it shows the game's world
---@return boolean drawn false if no such frame is on show
function Canvas:inset(path, camera, scene)
  return self.draw_inset(path, camera, scene)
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

---@param locate function
---@param draw_inset function
---@return Canvas
function canvas.new(locate, draw_inset)
  return setmetatable({ locate = locate, draw_inset = draw_inset }, Canvas)
end

return canvas
