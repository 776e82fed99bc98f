-- The frame rate, in a corner of the window.
local paint = require("ui.paint")

local PERIOD = 0.5 -- seconds over which frames are counted

---@class Meter
---@field shown boolean
---@field text string
---@field frames integer
---@field seconds number
local Meter = {}
Meter.__index = Meter

---@return Meter
function Meter.new()
  return setmetatable({ shown = false, text = "", frames = 0, seconds = 0 }, Meter)
end

---@param queue Queue
---@param width integer
---@param height integer
---@param seconds number since the last frame
function Meter:draw(queue, width, height, seconds)
  if not self.shown then
    return
  end
  self.frames, self.seconds = self.frames + 1, self.seconds + seconds
  if self.seconds >= PERIOD then
    local each = self.seconds / self.frames
    self.text = ("%.0f fps  %.2f ms"):format(1 / each, each * 1000)
    self.frames, self.seconds = 0, 0
  end
  local size = paint.text_size(width, height)
  paint.box(queue, width - 13 * size, 0, 13 * size, 2 * size, paint.INK, 0.8)
  paint.text(queue, self.text, width - size, size * 0.4, size, "mono", paint.GOLD, "right")
end

return Meter
