-- The tokeniser of every kind of sheet: one command a line, split on blanks. `#` starts a comment.
-- Double quotes group words, and inside them a doubled quote stands for one. Parentheses group
-- words too, and stay in the word.

local split = require("host.words").split

local tokens = {}

local LIMIT = 1000000
tokens.LIMIT = LIMIT -- no number in a sheet is larger

local find, move, sub = string.find, table.move, string.sub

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
---@field scope? Scope the constants in force
---@field frame? Placing where the prefab that it is in stands
---@field prefix? string of the names it gives
---@field via? string the lines that led to it, for messages
---@field soft? boolean it is a style's or a default, so an entry's own line wins
---@field weight? integer how many words it counts as when it is played again
---@field rest? integer of a directive, the first word that its signature left unread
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
  self.problems:error(self.file, self.number, self:column(index), message, self.via)
  return false
end

---@param index integer
---@param message string
function Line:warning(index, message)
  self.problems:warning(self.file, self.number, self:column(index), message, self.via)
end

---@param first? integer earlier words are left out
---@return Line
function Line:copy(first)
  first = first or 1
  local last = self.count
  return setmetatable(
    move(self, first, last, 1, {
      count = last - first + 1,
      columns = move(self.columns, first, last, 1, {}),
      numbers = move(self.numbers, first, last, 1, {}),
      quoted = move(self.quoted, first, last, 1, {}),
      number = self.number,
      file = self.file,
      problems = self.problems,
      via = self.via,
    }),
    Line
  )
end

---Makes one word of those between a pair of parentheses.
---@param line Line
local function join_parentheses(line)
  local first, kept, lists = 1, 0, { line, line.columns, line.numbers, line.quoted }
  local unclosed = false -- once one is found, there is no point in searching again
  while first <= line.count do
    local last, depth = first - 1, 0
    repeat
      last = last + 1
      for mark in (line.quoted[last] and "" or line[last]):gmatch("[()]") do
        depth = depth + (mark == "(" and 1 or -1)
      end
    until depth <= 0 or unclosed or last == line.count
    kept, unclosed = kept + 1, unclosed or depth > 0
    last = depth > 0 and first or last
    line[first] = table.concat(line, " ", first, last)
    for _, list in ipairs(lists) do
      list[kept] = list[first]
    end
    first = last + 1
  end
  line.count = kept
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

---Calls `visit` for each line that has any words. If it returns a function, that takes over.
---@param text string
---@param file string its name in messages
---@param problems Problems
---@param visit fun(line: Line): function?
function tokens.each_line(text, file, problems, visit)
  text = plain(tokens.clean(text, file, problems))
  local columns, numbers, quoted = {}, {}, {}
  local line = { columns = columns, numbers = numbers, quoted = quoted, count = 0, number = 0 }
  line.file, line.problems = file, problems
  -- Fields that are absent are looked for again in the metatable, which every line would pay for.
  line.frame, line.prefix, line.via, line.asked, line.soft = false, false, false, false, false
  setmetatable(line, Line)
  local at, size, number = 1, #text, 0
  local parenthesis = 0 -- the first that is not on a line already read
  while at <= size do
    local after, count, closed = split(text, at, line, columns, numbers, quoted, LIMIT)
    at, number = after, number + 1
    if count > 0 then
      line.count, line.number = count, number
      if not closed then
        line:error(count, 'this quote is never closed; add a "')
      end
      if parenthesis < after then
        join_parentheses(line)
        parenthesis = find(text, "(", after, true) or math.maxinteger
      end
      visit = visit(line) or visit
    end
  end
end

---Writes any text as one word. Control characters become spaces.
---@param text string
---@return string
function tokens.quote(text)
  if find(text, "^[!$-'*-z|~]+$") then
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
