-- A message that shows at the top of the window for a few seconds.
local font = require("host.font")
local paint = require("ui.paint")

local SECONDS = 6
local MOST_ROWS = 4

---@class Notice
---@field text string
---@field left number seconds
---@field rows? string[]
---@field width? integer of the window that the rows fit
local Notice = {}
Notice.__index = Notice

---@return Notice
function Notice.new()
  return setmetatable({ text = "", left = 0 }, Notice)
end

---@param text string
---@param seconds? number
function Notice:show(text, seconds)
  self.text, self.left, self.width = text:sub(1, 1000), seconds or SECONDS, nil
end

---@param queue Queue
---@param width integer
---@param height integer
---@param seconds number since the last frame
function Notice:draw(queue, width, height, seconds)
  self.left = self.left - seconds
  if self.left <= 0 then
    return
  end
  local size = paint.text_size(width, height)
  if width ~= self.width then
    self.width, self.rows = width, paint.rows(self.text, width - 4 * size, size, "sans")
  end
  local count, row_height = math.min(#self.rows, MOST_ROWS), font.metrics(size) + size // 5
  paint.box(queue, 0, 0, width, count * row_height + size, paint.GOLD, 0.96)
  for i = 1, count do
    local y = size // 2 + (i - 1) * row_height
    paint.text(queue, self.rows[i], width // 2, y, size, "sans", paint.INK, "centre")
  end
end

return Notice
