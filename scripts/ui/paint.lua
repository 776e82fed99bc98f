-- The engine's colours, and boxes and text in them, drawn without making garbage.
local font = require("host.font")
local wrap = require("view.layers.label").wrap

local paint = {
  INK = 0x0E121A,
  PANEL = 0x1A202C,
  TEXT = 0xE9E5DA,
  DIM = 0x8D96A8,
  GOLD = 0xE8B45A,
  RED = 0xFF7A6B,
}

---@type Sprite
local box = { x = 0, y = 0 }
---@type Text
local label = { text = "", x = 0, y = 0 }

---@param queue Queue
---@param x number
---@param y number
---@param width number
---@param height number
---@param colour integer
---@param alpha? number
function paint.box(queue, x, y, width, height, colour, alpha)
  box.x, box.y, box.width, box.height, box.tint, box.alpha = x, y, width, height, colour, alpha
  queue:sprite(box)
end

---@param queue Queue
---@param text string
---@param x number
---@param y number
---@param size number
---@param face Typeface
---@param colour integer
---@param align? "left"|"centre"|"right"
---@return number width
function paint.text(queue, text, x, y, size, face, colour, align)
  label.text, label.x, label.y, label.size = text, x, y, size
  label.face, label.colour, label.align = face, colour, align
  return font.draw(queue, label)
end

---Wraps text to a width.
---@param text string
---@param width number
---@param size number
---@param face Typeface
---@return string[]
function paint.rows(text, width, size, face)
  local rows = {}
  for row in (wrap(text, width, size, face) .. "\n"):gmatch("(.-)\n") do
    rows[#rows + 1] = row
  end
  return rows
end

---The size of the engine's small text in a window.
---@param width integer
---@param height integer
---@return integer
function paint.text_size(width, height)
  return math.max(11, math.min(height // 48, width // 72))
end

return paint
