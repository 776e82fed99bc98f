-- The error overlay: a card that shows what is wrong, and where, until it is mended.
local font = require("host.font")
local paint = require("ui.paint")
local queues = require("host.queue")

local MOST_MESSAGE_ROWS = 6
local MOST_TRACEBACK_ROWS = 7
local MOST_OTHERS = 4
local WIDEST_IN_EMS = 68
local NONE = {}

---@class Overlay
---@field card Queue what was last laid out, with its top left corner at 0, 0
---@field shown Fault[] the errors it shows
---@field width? integer of the window it was laid out for
---@field height? integer
---@field hidden? boolean until the errors change
---@field x number where the card goes
---@field y number
local Overlay = {}
Overlay.__index = Overlay

---@return Overlay
function Overlay.new()
  return setmetatable({ card = queues.new(), shown = {}, x = 0, y = 0 }, Overlay)
end

---@param problem Fault
---@return string
local function place_of(problem)
  local parts = { problem.file or "error" }
  parts[2] = problem.file and problem.line
  parts[3] = parts[2] and problem.column
  return table.concat(parts, ":")
end

---Writes rows of text downward.
---@class Pen
---@field queue Queue
---@field x number
---@field y number
---@field width number

---Writes one row, cut short if it is too long.
---@param pen Pen
---@param text string
---@param size number
---@param face Typeface
---@param colour integer
local function write(pen, text, size, face, colour)
  if font.fit(text, pen.width, size, face) < #text then
    text = text:sub(1, font.fit(text, pen.width - size, size, face)) .. "…"
  end
  paint.text(pen.queue, text, pen.x, pen.y, size, face, colour)
  pen.y = pen.y + font.metrics(size, face) + size // 5
end

---@param pen Pen
---@param rows string[]
---@param most integer
---@param size number
---@param face Typeface
---@param colour integer
local function write_rows(pen, rows, most, size, face, colour)
  for i = 1, math.min(#rows, most) do
    write(pen, i == most and rows[i + 1] and rows[i] .. " …" or rows[i], size, face, colour)
  end
  pen.y = pen.y + (rows[1] and size // 2 or 0)
end

---The line of source beside its number, with the column underlined.
---@param pen Pen
---@param problem Fault
---@param size integer
local function write_source(pen, problem, size)
  local indent, source = problem.source:gsub("\t", " "):match("^(%s*)(.*)")
  local line_height, pad = font.metrics(size, "mono"), size // 2
  local y, number = pen.y + pad, tostring(problem.line or "")
  paint.box(pen.queue, pen.x, pen.y, pen.width, line_height + 2 * pad, 0x000000, 0.55)
  local gutter = paint.text(pen.queue, number, pen.x + pad, y, size, "mono", paint.DIM) + 4 * pad
  local inner = { queue = pen.queue, x = pen.x + gutter, y = y, width = pen.width - gutter - pad }
  write(inner, source, size, "mono", paint.GOLD)
  if problem.column and problem.column > #indent then
    local start = problem.column - #indent
    local word = source:match("^%S*", math.min(start, #source + 1))
    local from = font.measure(source:sub(1, start - 1), size, "mono")
    if from < inner.width then
      local length = math.min(math.max(font.measure(word, size, "mono"), pad), inner.width - from)
      paint.box(pen.queue, inner.x + from, y + line_height, length, size // 8 + 1, paint.RED)
    end
  end
  pen.y = pen.y + line_height + 3 * pad
end

---@param pen Pen
---@param errors Fault[]
---@param size integer
local function write_errors(pen, errors, size)
  local first, small, large = errors[1], size * 9 // 10, size * 6 // 5
  write(pen, place_of(first), size, "bold", paint.RED)
  local message = paint.rows(first.message:sub(1, 2000), pen.width, large, "sans")
  write_rows(pen, message, MOST_MESSAGE_ROWS, large, "sans", paint.TEXT)
  if first.source then
    write_source(pen, first, size)
  end
  local calls, others = {}, {}
  for call in (first.traceback or ""):gmatch("%s*([^\n]+)") do
    calls[#calls + 1] = call ~= "stack traceback:" and call or nil
  end
  write_rows(pen, calls, MOST_TRACEBACK_ROWS, small, "mono", paint.DIM)
  for i = 2, math.min(#errors, MOST_OTHERS + 1) do
    others[i - 1] = place_of(errors[i]) .. "  " .. errors[i].message
  end
  write_rows(pen, others, MOST_OTHERS, small, "sans", paint.TEXT)
  local unseen = #errors - 1 - #others
  local more = unseen > 0 and ("And %d more. "):format(unseen) or ""
  write(
    pen,
    more .. "Mend the file and save it to carry on. F2 hides this.",
    small,
    "sans",
    paint.DIM
  )
end

---@param errors Fault[]
---@param width integer
---@param height integer
function Overlay:lay_out(errors, width, height)
  local size = paint.text_size(width, height)
  local card_width, pad = math.min(width - 2 * size, WIDEST_IN_EMS * size), size * 3 // 2
  local pen = { queue = queues.new(), x = pad, y = size, width = card_width - 2 * pad }
  write_errors(pen, errors, size)
  local card_height = pen.y + size * 3 // 4
  self.card:clear()
  paint.box(self.card, 0, 0, card_width, card_height, paint.INK, 0.94)
  paint.box(self.card, 0, 0, size // 4, card_height, paint.RED)
  self.card:append(pen.queue)
  self.x, self.y = (width - card_width) // 2, math.max(0, height - card_height - size)
  self.width, self.height = width, height
end

---Brings the overlay up to date.
---@param errors Fault[]
---@return Fault[] news those that it was not showing
function Overlay:show(errors)
  local same = #errors == #self.shown
  for i = 1, #errors do
    same = same and errors[i] == self.shown[i]
  end
  if same then
    return NONE
  end
  local known, news = {}, {}
  for _, problem in ipairs(self.shown) do
    known[problem] = true
  end
  for _, problem in ipairs(errors) do
    news[#news + 1] = not known[problem] and problem or nil
  end
  self.shown, self.width, self.hidden = table.move(errors, 1, #errors, 1, {}), nil, false
  return news
end

---@param queue Queue
---@param width integer
---@param height integer
function Overlay:draw(queue, width, height)
  if self.shown[1] and not self.hidden then
    if width ~= self.width or height ~= self.height then
      self:lay_out(self.shown, width, height)
    end
    queue:append(self.card, self.x, self.y)
  end
end

return Overlay
