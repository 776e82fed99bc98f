-- The drop-down console: a log, and a line on which to type commands and Lua.
local LineEditor = require("ui.line_editor")
local font = require("host.font")
local maths = require("maths")
local paint = require("ui.paint")
local window = require("host.window")

local MAX_LINES = 1000
local MAX_LINE_BYTES = 2000
local MAX_SHOWN_CHOICES = 60
local SLIDE_SECONDS = 0.12
local SHARE_OF_WINDOW = 0.48
local PROMPT = "› "
local HINT = "help lists commands  ·  Tab completes  ·  ↑ ↓ history  ·  PgUp PgDn scroll"

---@class Console
---@field open boolean
---@field drop number how far it has slid down, 0 to 1
---@field lines { text: string, colour: integer, rows: string[]?, columns: integer? }[]
---@field scroll integer rows hidden below the last one shown
---@field page integer rows that fit
---@field editor LineEditor
local Console = {}
Console.__index = Console

---@return Console
function Console.new()
  local editor = LineEditor.new()
  local console = { open = false, drop = 0, lines = {}, scroll = 0, page = 10, editor = editor }
  return setmetatable(console, Console)
end

---@param text string
---@param colour? integer
function Console:log(text, colour)
  local lines = self.lines
  for line in (text:gsub("\n$", "") .. "\n"):gmatch("(.-)\n") do
    local shown = #line > MAX_LINE_BYTES and line:sub(1, MAX_LINE_BYTES) .. "…" or line
    lines[#lines + 1] = { text = shown, colour = colour or paint.TEXT }
    if #lines == 2 * MAX_LINES then
      table.move(lines, MAX_LINES + 1, 3 * MAX_LINES, 1)
    end
  end
end

---@param choices string[] sorted
---@return string
local function common_start(choices)
  local first, last, length = choices[1], choices[#choices], 0
  for character in first:gmatch(".[\128-\191]*") do
    if last:sub(length + 1, length + #character) ~= character then
      break
    end
    length = length + #character
  end
  return first:sub(1, length)
end

---Completes as far as is certain, and lists the choices when that is no further.
---@param session Session
function Console:complete(session)
  local editor = self.editor
  local choices = session:complete(editor.before)
  local certain = choices[1] and common_start(choices) or ""
  if #certain > #editor.before or #choices == 1 then
    editor.before = certain
  elseif choices[1] then
    local words = {}
    for i = 1, math.min(#choices, MAX_SHOWN_CHOICES) do
      words[i] = choices[i]:match("(%S*)%s*$")
    end
    words[#words + 1] = #choices > #words and ("and %d more"):format(#choices - #words) or nil
    self:log(table.concat(words, "   "), paint.DIM)
  end
end

---@param session Session
function Console:submit(session)
  local line = self.editor:take()
  self.scroll = 0
  if line:find("%S") then
    self:log(PROMPT .. line, paint.GOLD)
    local done, reply = session:command(line)
    if reply and reply ~= "" then
      self:log(reply, done and paint.TEXT or paint.RED)
    end
  end
end

---@param text string
function Console:type(text)
  if not self.editor:insert(text) then
    self:log("That is too long for one line. Put it in a script.", paint.RED)
  end
end

---@param key string
---@param control boolean whether Ctrl is held
---@param session Session
function Console:key(key, control, session)
  local letter = control and window.key_label(key)
  if key == "Return" or key == "Keypad Enter" then
    self:submit(session)
  elseif key == "Tab" then
    self:complete(session)
  elseif key == "PageUp" or key == "PageDown" then
    self.scroll = math.max(0, self.scroll + (key == "PageUp" and self.page or -self.page))
  elseif key == "Wheel Up" or key == "Wheel Down" then
    self.scroll = math.max(0, self.scroll + (key == "Wheel Up" and 3 or -3))
  elseif letter == "V" then
    self:type(window.clipboard())
  elseif letter == "L" then
    self.lines = {}
  elseif letter == "U" or letter == "C" then
    self.editor:set("")
  else
    self.editor:key(key, control)
  end
end

---Draws the newest rows that fit, upward from `bottom`.
---@param queue Queue
---@param margin integer
---@param bottom integer
---@param width integer
---@param size integer
function Console:draw_log(queue, margin, bottom, width, size)
  local row_height, hidden, y = font.metrics(size, "mono") + size // 6, self.scroll, bottom
  local columns = math.floor(width / font.measure("m", size, "mono"))
  self.page = math.max(1, bottom // row_height - 1)
  for i = #self.lines, 1, -1 do
    local line = self.lines[i]
    if line.columns ~= columns then
      line.columns, line.rows = columns, paint.rows(line.text, width, size, "mono")
    end
    for row = #line.rows, 1, -1 do
      if y <= 0 then
        return
      elseif hidden > 0 then
        hidden = hidden - 1
      else
        y = y - row_height
        paint.text(queue, line.rows[row], margin, y, size, "mono", line.colour)
      end
    end
  end
  self.scroll = math.max(0, self.scroll - hidden - math.max(0, y // row_height))
end

---@param queue Queue
---@param width integer
---@param height integer
---@param seconds number since the last frame
function Console:draw(queue, width, height, seconds)
  local slide = (self.open and seconds or -seconds) / SLIDE_SECONDS
  self.drop = maths.clamp(self.drop + slide, 0, 1)
  if self.drop == 0 then
    return
  end
  local size = paint.text_size(width, height)
  local line_height, rule = font.metrics(size, "mono"), math.max(1, size // 8)
  local bottom = math.floor(height * SHARE_OF_WINDOW * (1 - (1 - self.drop) ^ 2))
  local bar = bottom - line_height - size
  paint.box(queue, 0, 0, width, bar, paint.INK, 0.92)
  self:draw_log(queue, size, bar - size // 2, width - 2 * size, size)
  paint.box(queue, 0, bar, width, bottom - bar, paint.PANEL)
  paint.box(queue, 0, bottom, width, rule, paint.GOLD)

  local editor, y = self.editor, bar + size // 2
  local prompt = size + font.measure(PROMPT, size, "mono")
  local typed = font.measure(editor.before, size, "mono")
  local cursor = math.min(prompt + typed, width - 4 * size)
  paint.text(queue, editor.before, cursor - typed, y, size, "mono", paint.TEXT)
  paint.text(queue, editor.after, cursor, y, size, "mono", paint.TEXT)
  paint.box(queue, 0, bar, prompt - 1, bottom - bar, paint.PANEL)
  paint.text(queue, PROMPT, size, y, size, "mono", paint.GOLD)
  paint.box(queue, cursor, y, rule, line_height, paint.GOLD)
  if editor.before == "" and editor.after == "" then
    paint.text(queue, HINT, width - size, y + size // 8, size * 0.85, "sans", paint.DIM, "right")
  end
end

return Console
