-- Plays a sheet's stored lines to its reader, as often and in as many places as its directives
-- say. A sheet with no directive never comes here.
--
--   tokens -> stored lines, nested by `end` -> expansion (constants, frames, styles) -> grammar

local expression = require("text.expression")
local tokens = require("text.tokens")

local MOST_WORDS = 1000000
local LETTERS_TO_A_WORD = 8 -- a long formula counts as many words
local DEEPEST = 64
local LONGEST_TRAIL = 4 -- how many of the lines that led to an error its message names

---A line as it was written.
---@class Stored: Line
---@field keyword? Keyword
---@field body? Stored[] the lines up to its `end`

---What surrounds the lines being played. An inner one reaches the outer through `__index`.
---@class Context
---@field scope Scope
---@field frame? Frame
---@field prefix? string of the names given here
---@field via? string the lines that led here, for messages
---@field steps? integer how many did
---@field depth integer
---@field folder string where `include` looks first
---@field defaults Line[] given to each entry
---@field take? fun(line: Line) gets the lines, which are a style's, instead of the reader

---The grammar's side.
---@class Reader
---@field keywords table<string, Keyword>
---@field visit fun(line: Line)
---@field close fun() ends the entry being read
---@field entry fun(): table? the entry being read
---@field problems Problems
---@field asked? Ref[]
---@field sheet table

---@class Expansion
---@field reader Reader
---@field definitions table<string, table<string, Definition>> prefabs and styles, by kind and name
---@field placed table<string, integer> how often each prefab has been placed without a name
---@field files table<string, {body: Stored[], busy?: boolean}> those included, by path
---@field refused? boolean it went past a limit
---@field private words integer how many more may be played
---@field private open Stored[] the file, and the lines in it that await their `end`
local Expansion = {}
Expansion.__index = Expansion

---@param reader Reader
---@return Expansion
function Expansion.new(reader)
  return setmetatable({
    reader = reader,
    definitions = { prefab = {}, style = {} },
    placed = {},
    files = {},
    words = MOST_WORDS,
    open = { { body = {} } },
  }, Expansion)
end

---Keeps a line of the file being read.
---@param line Line
function Expansion:store(line)
  local stored, open = line:copy(), self.open ---@cast stored Stored
  local keyword = self.reader.keywords[line[1]:lower()] or nil
  stored.keyword, stored.weight = keyword, 0
  for index = 1, line.count do
    stored.weight = stored.weight + 1 + #line[index] // LETTERS_TO_A_WORD
  end
  if keyword and keyword.name == "end" then
    keyword.signature:read(line, {})
    if #open == 1 then
      line:error(1, "this `end` has no `prefab`, `style`, `group`, `repeat`, `for` or `if` to end")
    else
      open[#open] = nil
    end
  else
    table.insert(open[#open].body, stored)
    if keyword and keyword.encloses then
      stored.body, open[#open + 1] = {}, stored
    end
  end
end

---@return Stored[] lines those that have been stored since the last call
function Expansion:end_of_file()
  local open = self.open
  for index = 2, #open do
    open[index]:error(1, ("this `%s` is never ended; add `end`"):format(open[index].keyword.name))
  end
  self.open = { { body = {} } }
  return open[1].body
end

---@param value number|string
---@return string
local function spelled(value)
  return type(value) == "number" and ("%.14g"):format(value) or tostring(value)
end

---Replaces each `{formula}` in a word with its value.
---@param line Line
---@param index integer
local function fill_braces(line, index)
  local scope = line.scope ---@cast scope -?
  line[index] = line[index]:gsub("{(.-)}", function(formula)
    local value, why = scope[formula:lower()], nil
    if not value then
      value, why = expression.value(formula, scope)
    end
    return value and spelled(value) or line:error(index, expression.explain(why, scope))
  end)
  if #line[index] > expression.LONGEST then
    line[index] = line:error(index, "this word grows past 1,000 characters") or "?"
  end
end

---A copy of a stored line with its constants put in. A formula keeps its text and gains a number,
---so a constant spoils no material or name that is spelled like it.
---@param stored Stored
---@param context Context
---@return Line
function Expansion:resolve(stored, context)
  local line, scope, keyword = stored:copy(), context.scope, stored.keyword
  line.scope, line.frame, line.prefix = scope, context.frame, context.prefix
  line.via, line.asked, line.weight = context.via, self.reader.asked, line.count
  local numbers, literal = line.numbers, keyword and keyword.literal or 0
  for index = 2, line.count do
    if not numbers[index] and not line.quoted[index] then
      local word = line[index]
      local value = scope[word:lower()]
      if word:find("{", 1, true) then
        fill_braces(line, index)
      elseif type(value) == "string" and index > literal + 1 then
        line[index], line.quoted[index] = value, true
      elseif value or word:find("[-+*/%%^(<>]") or word:find("[=!]=") then
        value = value or expression.value(word, scope)
        numbers[index] = type(value) == "number" and math.abs(value) <= tokens.LIMIT and value
      end
    end
  end
  return line
end

---Gives the entry being read a line that its own lines override.
---@param line Line
---@param context Context
function Expansion:suggest(line, context)
  line.soft, line.frame, line.prefix = true, context.frame, context.prefix
  self.reader.visit(line)
end

---@private
---@param stored Stored
---@param context Context
function Expansion:play_line(stored, context)
  local line, keyword, values = self:resolve(stored, context), stored.keyword, {}
  if context.take and not (keyword and (keyword.on or keyword.inline)) then
    if keyword then
      local message = "`%s` cannot be in a style or default, which holds an entry's own lines"
      line:error(1, message:format(keyword.name))
    else
      self.reader.visit(line)
    end
  elseif keyword and keyword.direct then
    line.frame = nil -- a directive's own arguments are composed with the frame, not moved by it
    local good, rest = keyword.signature:read(line, values)
    if good then
      line.rest = rest or line.count + 1
      keyword.direct(
        self,
        line,
        context,
        stored.body,
        table.unpack(values, 1, keyword.signature.count)
      )
    end
  elseif context.take then
    context.take(line)
  else
    self.reader.visit(line)
    local opened = keyword and keyword.opens and self.reader.entry() and context.defaults[1]
    if opened and self:afford(line, context.defaults, 1) then
      for _, default in ipairs(context.defaults) do
        self:suggest(default, context)
      end
    end
  end
end

---Adds a line to the trail that ends the messages of whatever it plays.
---@param line Line
---@param verb string
---@param context Context
---@return table inner the start of their Context
function Expansion.trail(line, verb, context)
  local steps, via = (context.steps or 0) + 1, context.via
  if steps <= LONGEST_TRAIL then
    via = ("%s at %s:%d%s"):format(verb, line.file, line.number, via and ", " .. via or "")
  end
  return { via = via, steps = steps }
end

---Stops the expansion for good.
---@param line Line
---@param message string
function Expansion:refuse(line, message)
  if not self.refused then
    self.refused = true
    line:error(1, message)
  end
end

---@param body Line[]
---@return integer words in its lines, not counting what they enclose
local function weigh(body)
  local words = 1
  for _, stored in ipairs(body) do
    words = words + stored.weight
  end
  return words
end

---Allows for playing some lines, or refuses.
---@param line Line the directive that plays them
---@param body Line[]
---@param times integer
---@return boolean
function Expansion:afford(line, body, times)
  self.words = self.words - weigh(body) * times
  if self.words < 0 then
    self:refuse(line, "the sheet expands to more than 1,000,000 words; repeat or place less")
  end
  return not self.refused
end

---Plays lines that have been afforded. An entry that begins among them ends with them.
---@param line? Line the directive that plays them
---@param body Stored[]
---@param outer Context
---@param context table what differs from `outer`
function Expansion:play(line, body, outer, context)
  context.depth = outer.depth + 1
  setmetatable(context, { __index = outer })
  if line and context.depth > DEEPEST then
    return self:refuse(line, "this is nested more than 64 deep; does a prefab place itself?")
  end
  local before = self.reader.entry()
  for _, stored in ipairs(body) do
    if self.refused then
      return
    end
    self:play_line(stored, context)
  end
  if self.reader.entry() ~= before then
    self.reader.close()
  end
end

---Plays the rest of the sheet, all of which has been stored.
---@param file string
function Expansion:finish(file)
  local folder = file:lower():match("^.*%f[^/\0](levels/.*/)") or "levels/"
  local sheet = { scope = {}, depth = -1, folder = folder, defaults = {} }
  self:play(nil, self:end_of_file(), sheet, {})
end

return Expansion
