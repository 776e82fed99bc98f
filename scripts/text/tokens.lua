-- The tokeniser of every kind of sheet: one command a line, split on blanks. `#` starts a comment.
-- Double quotes group words, and inside them a doubled quote stands for one.

local split = require("host.words").split

local tokens = {}

local LIMIT = 1000000
tokens.LIMIT = LIMIT -- no number in a sheet is larger

local find, sub = string.find, string.sub

local LOOK_ALIKES =
  { { "\u{A0}", " " }, { "\u{FEFF}", " " }, { "“", '"' }, { "”", '"' }, { "−", "-" } }

---The words of one line. The object is reused for the next line: copy what must be kept.
---@class Line
---@field [integer] string
---@field count integer how many words there are
---@field columns integer[] where each word starts, in characters from 1
---@field numbers (number|false)[] the value of each word that is a number within the limit
---@field quoted boolean[] which words were in quotes
---@field number integer
---@field file string
---@field problems Problems
---@field asked? Ref[] where to list the materials that it names
local Line = {}
Line.__index = Line

---@param index integer a word, or one past the last
---@return integer
function Line:column(index)
  local count = self.count
  return index <= count and self.columns[index] or self.columns[count] + #self[count]
end

---Reports an error at a word.
---@param index integer
---@param message string
---@return false
function Line:error(index, message)
  self.problems:error(self.file, self.number, self:column(index), message)
  return false
end

---@param index integer
---@param message string
function Line:warning(index, message)
  self.problems:warning(self.file, self.number, self:column(index), message)
end

---Puts back the plain characters that word processors and web pages replace.
---@param text string
---@return string
local function plain(text)
  for _, pair in ipairs(LOOK_ALIKES) do
    text = find(text, pair[1], 1, true) and text:gsub(pair[1], pair[2]) or text
  end
  return text
end

---A file's text without a byte-order mark and with plain line ends; nothing if it is not UTF-8.
---@param text string
---@param file string its name in messages
---@param problems Problems
---@return string
function tokens.clean(text, file, problems)
  if find(text, "\0", 1, true) then
    problems:error(file, 1, 1, "this is not UTF-8 text (is it UTF-16?); save it as UTF-8")
    return ""
  end
  if sub(text, 1, 3) == "\u{FEFF}" then
    text = sub(text, 4)
  end
  if find(text, "\r", 1, true) then
    text = text:gsub("\r\n?", "\n")
  end
  return text
end

---Calls `visit` for each line that has any words.
---@param text string
---@param file string its name in messages
---@param problems Problems
---@param visit fun(line: Line)
function tokens.each_line(text, file, problems, visit)
  text = plain(tokens.clean(text, file, problems))
  local columns, numbers, quoted = {}, {}, {}
  local line = { columns = columns, numbers = numbers, quoted = quoted, count = 0, number = 0 }
  line.file, line.problems = file, problems
  setmetatable(line, Line)
  local at, size, number = 1, #text, 0
  while at <= size do
    local after, count, closed = split(text, at, line, columns, numbers, quoted, LIMIT)
    at, number = after, number + 1
    if count > 0 then
      line.count, line.number = count, number
      if not closed then
        line:error(count, 'this quote is never closed; add a "')
      end
      visit(line)
    end
  end
end

---Writes any text as one word. Control characters become spaces.
---@param text string
---@return string
function tokens.quote(text)
  if find(text, "^[$-~!]+$") then
    return text
  end
  return '"' .. plain(text):gsub("%c", " "):gsub('"', '""') .. '"'
end

---A word as a message shows it: in quotes, and cut short if it is long.
---@param word string
---@return string
function tokens.show(word)
  local shown = #word > 60 and sub(word, 1, 60):gsub("[\194-\244][\128-\191]*$", "") .. "..."
  return "'" .. (shown or word):gsub("%c", "?") .. "'"
end

return tokens
