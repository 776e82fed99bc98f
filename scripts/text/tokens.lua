-- The tokeniser of every kind of sheet: one command a line, split on blanks. `#` starts a comment.
-- Double quotes group words, and inside them a doubled quote stands for one.

local tokens = {}

local find, gmatch, sub = string.find, string.gmatch, string.sub

---The words of one line. The object is reused for the next line: copy what must be kept.
---@class Line
---@field [integer] string
---@field count integer how many words there are
---@field columns integer[] where each word starts, in characters from 1
---@field quoted table<integer, boolean> which words were in quotes
---@field number integer
---@field file string
---@field problems Problems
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

local NONE_QUOTED = {}

-- What word processors and web pages put in place of the plain characters.
local LOOK_ALIKES = { ["\u{A0}"] = " ", ["“"] = '"', ["”"] = '"', ["−"] = "-", ["\u{FEFF}"] = " " }

---@param text string
---@param open integer where the opening quote is
---@return string? word
---@return integer after
local function unquote(text, open)
  local close = find(text, '"', open + 1, true)
  while close and sub(text, close + 1, close + 1) == '"' do
    close = find(text, '"', close + 2, true)
  end
  if not close then
    return nil, #text + 1
  end
  return (sub(text, open + 1, close - 1):gsub('""', '"')), close + 1
end

---Splits a line that has quotes, a comment or characters beyond ASCII.
---@param line Line
---@param text string
---@return integer count
local function split_carefully(line, text)
  text = text:gsub(utf8.charpattern, LOOK_ALIKES)
  local count, column, counted = 0, 1, 1
  local at = find(text, "%S")
  line.quoted = {}
  while at and sub(text, at, at) ~= "#" do
    column, counted = column + (utf8.len(text, counted, at - 1) or at - counted), at
    count = count + 1
    local word, after
    if sub(text, at, at) == '"' then
      word, after = unquote(text, at)
      line.quoted[count] = true
    else
      word, after = text:match("^([^%s#]+)()", at)
    end
    if not word then
      line.problems:error(line.file, line.number, column, 'this quote is never closed; add a "')
      word = sub(text, at + 1)
    end
    line[count], line.columns[count] = word, column
    at = find(text, "%S", after)
  end
  return count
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
  text = tokens.clean(text, file, problems)
  local columns = {}
  local line = setmetatable({ columns = columns, file = file, problems = problems }, Line)
  local number = 0
  -- `plain` is printable ASCII and tabs, short of a quote or a comment.
  for plain, rest in gmatch(text, "([$-~ \t!]*)([^\n]*)\n?") do
    number = number + 1
    line.number = number
    local count = 0
    if rest == "" then
      line.quoted = NONE_QUOTED
      for column, word in gmatch(plain, "()([!-~]+)") do
        count = count + 1
        line[count], columns[count] = word, column
      end
    else
      count = split_carefully(line, plain .. rest)
    end
    if count > 0 then
      line.count = count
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
  return '"' .. text:gsub(utf8.charpattern, LOOK_ALIKES):gsub("%c", " "):gsub('"', '""') .. '"'
end

---A word as a message shows it: in quotes, and cut short if it is long.
---@param word string
---@return string
function tokens.show(word)
  local shown = #word > 60 and sub(word, 1, 60):gsub("[\194-\244][\128-\191]*$", "") .. "..."
  return "'" .. (shown or word):gsub("%c", "?") .. "'"
end

return tokens
