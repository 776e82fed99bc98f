-- Stereo pictures. Each eye's frame is drawn in turn, by a camera moved sideways and kept parallel,
-- whose projection centre is shifted so that one depth, the convergence, lies on the screen.

local resized = require("view.resized")

local stereo = {}

---Each mode's title, and its neighbours when they are stepped through.
stereo.MODES = {
  off = { title = "Off", [-1] = "side-by-side", [1] = "anaglyph" },
  anaglyph = { title = "Red and cyan", [-1] = "off", [1] = "side-by-side" },
  ["side-by-side"] = { title = "Side by side", [-1] = "anaglyph", [1] = "off" },
}

local CONVERGENCE = 192
local CONVERGENCES_APART = 1 / 30
local SPARE_COLUMN = { y = 0, width = 1, tint = 0 } -- of a window that does not halve evenly

---Which eye a frame is for. What is left out comes from the game's camera, or else is the usual.
---@class Eye
---@field side integer -1 left, 1 right, 0 for a flat picture
---@field depth number the slider, which multiplies the separation
---@field separation? number
---@field convergence? number
---@field fresh? boolean nothing has been drawn for it yet

---An eye in numbers.
---@class Lens
---@field offset number how far right of the camera it is, in units
---@field convergence number
---@field focal number pixels
---@field crop_left? integer in the world's pass, the part of the wider canvas that is kept
---@field crop_width? integer

---@class Stereo: Eye
---@field mode string one of stereo.MODES
---@field private left? Texture
---@field private portion Portion
local Stereo = {}
Stereo.__index = Stereo

---@param mode? string
---@param separation? number
---@param convergence? number
---@return Stereo
function stereo.new(mode, separation, convergence)
  local self = { mode = mode or "off", side = 0, depth = 1, portion = {} }
  self.separation, self.convergence = separation, convergence
  return setmetatable(self, Stereo)
end

---@param width integer of one eye's picture
---@return integer width of the whole
function Stereo:whole_width(width)
  return self.mode == "side-by-side" and width * 2 or width
end

---Draws a frame, calling `fill` with an empty queue for each eye in turn.
---@param queue Queue
---@param target Texture
---@param fill fun(queue: Queue, width: integer, height: integer, eye: Eye)
function Stereo:draw(queue, target, fill)
  local width, height = target:size()
  local beside, portion = self.mode == "side-by-side" and width > 1, self.portion
  local mixed = self.mode == "anaglyph" and self.depth > 0 and self.separation ~= 0
  self.left = mixed and resized(self.left, width, height) or nil
  for side = (beside or mixed) and -1 or 0, (beside or mixed) and 1 or 0, 2 do
    portion.width = beside and width // 2 or width
    portion.left = beside and side > 0 and portion.width or 0
    portion.left_eye, self.side = side > 0 and self.left or nil, side
    self.fresh = true
    queue:clear()
    fill(queue, portion.width, height, self)
    queue:draw(side < 0 and self.left or target, portion)
  end
  if beside and width % 2 == 1 then
    SPARE_COLUMN.x, SPARE_COLUMN.height = width - 1, height
    queue:clear()
    queue:sprite(SPARE_COLUMN)
    queue:draw(target)
  end
end

---@param lens Lens filled in
---@param eye? Eye
---@param camera Camera
---@param width integer
function stereo.focus(lens, eye, camera, width)
  local convergence = eye and eye.convergence or camera.convergence or CONVERGENCE
  local separation = eye and eye.separation or camera.separation or convergence * CONVERGENCES_APART
  lens.offset = eye and eye.side * eye.depth * separation / 2 or 0
  lens.convergence, lens.focal = convergence, width / 2 / math.tan(math.rad(camera.fov) / 2)
end

---How a flat thing is drawn so that it seems to lie at a depth.
---@param lens? Lens
---@param depth? number without one, it lies on the screen
---@return number shift whole pixels rightward
---@return number layer between -1, for the far distance, and 1
function stereo.place(lens, depth)
  if not depth then
    return 0, 0
  end
  local convergence = lens and lens.convergence or CONVERGENCE
  local shift = lens and lens.focal * lens.offset * (1 / convergence - 1 / depth) or 0
  return shift < 0 and -((0.5 - shift) // 1) or (shift + 0.5) // 1,
    2 * convergence / (convergence + depth) - 1
end

return stereo
