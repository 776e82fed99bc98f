-- Plays a sheet's stored lines to its reader, as often and in as many places as its directives
-- say. A sheet with no directive never comes here.
--
--   tokens -> stored lines, nested by `end` -> expansion (constants, frames, styles) -> grammar

local expression = require("text.expression")
local tokens = require("text.tokens")

local MOST_WORDS = 1000000
local LETTERS_TO_A_WORD = 8 -- a long formula counts as many words
local DIRECTIVE_WORDS = 8 -- and a directive as this many more
local DEEPEST = 64
local LONGEST_TRAIL = 4 -- how many of the lines that led to an error its message names

---A word that constants may change.
---@class Blank
---@field index integer
---@field word string as written
---@field name string in lower case
---@field braces? integer
---@field formula? integer
---@field literal boolean

---A line of the sheet, filled in afresh each time it is played.
---@class Stored: Line
---@field keyword? Keyword
---@field blanks? Blank[]
---@field body? Stored[] the lines up to its `end`

---What surrounds the lines being played.
---@class Context
---@field scope Scope
---@field frame? Placing
---@field prefix? string of the names given here
---@field via? string the lines that led here, for messages
---@field steps? integer how many did
---@field depth integer
---@field folder string where `include` looks first
---@field defaults Line[] given to each entry
---@field take? fun(line: Line) gets the lines, which are a style's, instead of the reader

---The grammar's side.
---@class Reader
---@field keywords table<string, Keyword|false>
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
---@field choices integer rises with each line played that might play more or less next time
---@field words integer how many more may be played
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
    choices = 0,
    open = { { body = {} } },
  }, Expansion)
end

---Keeps a line of the file being read.
---@param line Line
function Expansion:store(line)
  local stored, open = line:copy(), self.open ---@cast stored Stored
  local keyword = self.reader.keywords[line[1]:lower()] or nil
  stored.keyword, stored.weight = keyword, keyword and keyword.direct and DIRECTIVE_WORDS or 0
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
  local file = { body = {} } ---@type table
  self.open = { file }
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

---The words of a line that constants may change.
---@param stored Stored
---@return Blank[]
local function blanks_of(stored)
  local blanks, literal = {}, stored.keyword and stored.keyword.literal or 0
  for index = 2, stored.count do
    local word = stored[index]
    if not stored.numbers[index] and not stored.quoted[index] then
      blanks[#blanks + 1] = {
        index = index,
        word = word,
        name = word:lower(),
        braces = word:find("{", 1, true),
        formula = word:find("[-+*/%%^(<>]") or word:find("[=!]="),
        literal = index <= literal + 1,
      }
    end
  end
  return blanks
end

---Puts the constants now in force into a stored line. A formula keeps its text and gains a number,
---so a constant spoils no material or name that is spelled like it.
---@private
---@param line Stored
---@param context Context
function Expansion:resolve(line, context)
  local scope, blanks = context.scope, line.blanks or blanks_of(line)
  line.scope, line.frame, line.prefix, line.via = scope, context.frame, context.prefix, context.via
  line.asked, line.blanks = self.reader.asked, blanks
  for i = 1, #blanks do
    local blank = blanks[i]
    local index, value = blank.index, scope[blank.name]
    value = value or blank.formula and expression.value(blank.word, scope)
    local is_word = type(value) == "string"
    line.quoted[index] = is_word and not blank.literal
    line[index] = line.quoted[index] and value or blank.word
    line.numbers[index] = not is_word and value and math.abs(value) <= tokens.LIMIT and value
      or false
    if blank.braces then
      fill_braces(line, index)
    end
  end
end

---Gives the entry being read a line that its own lines override.
---@param line Line
---@param context Context
function Expansion:suggest(line, context)
  line.soft, line.frame, line.prefix = true, context.frame, context.prefix
  self.reader.visit(line)
end

---@private
---@param line Stored
---@param context Context
function Expansion:play_line(line, context)
  local keyword, body = line.keyword, line.body
  self:resolve(line, context)
  if context.take and not (keyword and (keyword.on or keyword.inline)) then
    if keyword then
      local message = "`%s` cannot be in a style or default, which holds an entry's own lines"
      line:error(1, message:format(keyword.name))
    else
      self.reader.visit(line)
    end
  elseif keyword and keyword.direct then
    local values = {}
    if keyword.name == "use" or keyword.name == "for" then -- these read on after playing
      line = line:copy() --[[@as Stored]]
      line.scope = context.scope
    end
    local good, rest = keyword.signature:read(line, values)
    if good then
      line.rest = rest or line.count + 1
      keyword.direct(self, line, context, body, table.unpack(values, 1, keyword.signature.count))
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
  return self:expect(line, 0)
end

---Refuses now if the words that are sure to follow will pass the limit.
---@param line Line
---@param words integer
---@return boolean
function Expansion:expect(line, words)
  if self.words < words then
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
  for field, value in next, outer do
    context[field] = context[field] or value
  end
  context.depth = outer.depth + 1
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
