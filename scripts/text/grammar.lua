-- The keywords of one kind of sheet, and the loop that reads a sheet with them.
--
-- A sheet is a run of top-level keywords and entries. An entry begins with a keyword that `opens`
-- it, takes the keywords that are `on` one of its groups, and runs until the next top-level one.

local arguments = require("text.arguments")
local nearest = require("text.nearest")
local tokens = require("text.tokens")

---@class Keyword
---@field name string
---@field arguments? string described as text/arguments.lua explains
---@field help string a sentence or two for the reference
---@field on? string[] the groups of entries it belongs in; nil at the top level
---@field opens? string[] it begins an entry, which belongs to these groups
---@field repeats? boolean whether it may be given more than once
---Gets the entry (the sheet, at the top level) and the arguments. Returns false after reporting an
---error, or the new entry if it opens one.
---@field read? fun(target: table, line: Line, ...): any
---@field close? fun(entry: table, sheet: table, problems: Problems) gets each sound entry
---@field literal? number how many of its first words are not replaced by constants that are words
---@field shapes? boolean it places its own X and Z by `line.frame`
---@field direct? function a directive: gets the Expansion, line, Context, body and arguments
---@field encloses? boolean of a directive: it takes the lines up to `end`
---@field inline? boolean of a directive: it may be in a style
---@field fixed? boolean whether it may not be replaced
---@field signature? Signature set by `define`

---@class Grammar
---@field private keywords table<string, Keyword|false>
---@field private names string[] in the order they were first defined
local Grammar = {}
Grammar.__index = Grammar

local grammar = {}

local unpack = table.unpack

-- Suggestions are slow to find, and nobody reads this many.
local MOST_ERRORS = 1000

---@return Grammar
function grammar.new()
  return setmetatable({ keywords = {}, names = {} }, Grammar)
end

---Adds a keyword, or replaces the one of that name.
---@param keyword Keyword
---@return fun() undo puts back what was there before
function Grammar:define(keyword)
  if type(keyword.name) ~= "string" or type(keyword.read or keyword.direct) ~= "function" then
    error("a keyword needs a `name` and a `read` function", 3)
  end
  local name = keyword.name:lower()
  local before = self.keywords[name]
  if before and before.fixed then
    error(("'%s' is one of the engine's own keywords; choose another name"):format(name), 3)
  end
  keyword.signature = arguments.compile(name, keyword.arguments or "")
  if before == nil then
    self.names[#self.names + 1] = name
  end
  self.keywords[name] = keyword
  return function()
    if self.keywords[name] == keyword then
      self.keywords[name] = before or false
    end
  end
end

---@return Keyword[] in the order they were first defined
function Grammar:list()
  local list = {}
  for _, name in ipairs(self.names) do
    list[#list + 1] = self.keywords[name] or nil
  end
  return list
end

---@param keyword Keyword
---@param opener Keyword
---@return boolean
local function belongs(keyword, opener)
  local on, opens = keyword.on or {}, opener.opens or {}
  for i = 1, #on do
    for j = 1, #opens do
      if on[i] == opens[j] then
        return true
      end
    end
  end
  return false
end

---@private
---@param line Line
---@param keyword Keyword
function Grammar:report_misplaced(line, keyword)
  local homes = {}
  for _, opener in ipairs(self:list()) do
    homes[#homes + 1] = belongs(keyword, opener) and "`" .. opener.name .. "`" or nil
  end
  local listed = table.concat(homes, ", "):gsub(", ([^,]*)$", " or %1")
  line:error(1, ("`%s` belongs under a %s line"):format(keyword.name, listed))
end

---Reports an unknown keyword.
---@private
---@param line Line
---@return Keyword? meant
function Grammar:report_unknown(line)
  local names = {}
  for index, keyword in ipairs(self:list()) do
    names[index] = keyword.name
  end
  line:error(1, "unknown keyword " .. tokens.show(line[1]) .. nearest.hint(line[1], names))
  return self.keywords[nearest.find(line[1], names)] or nil
end

---Reads `text` into `sheet`. Entries with errors are reported and left out.
---@param text string
---@param file string
---@param problems Problems
---@param sheet table
---@param asked? Ref[] gets every material that is named
---@return boolean whole false if it expanded past a limit
function Grammar:read(text, file, problems, sheet, asked)
  local keywords, values, given_to, given_on = self.keywords, {}, {}, {}
  local opener, entry, spoiled ---@type Keyword?, table?, boolean
  local last_under = {} -- the opener that each keyword was last found to belong under
  local give_up_at = problems.errors + MOST_ERRORS
  local expansion, visit ---@type Expansion?, fun(line: Line): function?

  local function close()
    if opener and entry and opener.close and not spoiled then
      problems.via = entry.via
      opener.close(entry, sheet, problems)
      problems.via = nil
    end
    opener, entry = nil, nil
  end

  ---From the first directive on, lines are stored, to be played when they all are.
  ---@param line Line
  local function expand(line)
    expansion = require("text.expansion").new({
      keywords = keywords,
      visit = visit,
      close = close,
      entry = function()
        return entry or opener and opener.opens and opener
      end,
      problems = problems,
      asked = asked,
      sheet = sheet,
    })
    expansion:store(line)
    return function(later)
      expansion:store(later)
    end
  end

  function visit(line)
    if problems.errors >= give_up_at then
      problems:error(file, nil, nil, "too many errors; the rest of the file was not read")
      spoiled = true
      return
    end
    local known = keywords[line[1]] or keywords[line[1]:lower()]
    -- Carrying on as the entry that was meant keeps one slip from causing many errors.
    local keyword = known or self:report_unknown(line)
    if not keyword or not (known or keyword.opens) then
      spoiled = true
      return
    end
    local target = entry
    if not keyword.on then
      if keyword.direct then
        return expand(line)
      end
      close()
      opener, entry, spoiled, target = keyword, nil, false, sheet
    elseif not opener or last_under[keyword] ~= opener then
      if not (opener and belongs(keyword, opener)) then
        return not line.soft and self:report_misplaced(line, keyword) or nil
      end
      last_under[keyword] = opener
    end
    local signature, result = keyword.signature, false ---@cast signature -?
    if known and signature:read(line, values) and target then
      if expansion and line.frame and not signature:place(line, values, keyword.shapes) then
        spoiled = true
        return
      elseif expansion and line.soft then
        if given_to[keyword] == target then
          return
        end
      elseif not (keyword.repeats or keyword.opens) then
        if given_to[keyword] == target then
          local message = "`%s` was already given on line %d; this one replaces it"
          line:warning(1, message:format(keyword.name, given_on[keyword]))
        end
        given_to[keyword], given_on[keyword] = target, line.number
      end
      result = keyword.read(target, line, unpack(values, 1, signature.count))
    end
    if result == false then
      spoiled = true
    elseif keyword.opens then
      entry = result
      if expansion and entry then
        entry.via, entry.frame = line.via, line.frame
      end
    end
  end

  tokens.each_line(text, file, problems, asked and function(line)
    line.asked = asked
    return visit(line)
  end or visit)
  if expansion then
    expansion:finish(file)
  end
  close()
  return not (expansion and expansion.refused)
end

---The Markdown table of the keywords that `wanted` picks.
---@param wanted fun(keyword: Keyword): boolean?
---@return string
function Grammar:reference(wanted)
  local rows = { "| Keyword | Meaning |\n|---|---|\n" }
  for _, keyword in ipairs(self:list()) do
    if wanted(keyword) then
      rows[#rows + 1] = ("| `%s` | %s |\n"):format(keyword.signature.usage, keyword.help)
    end
  end
  return table.concat(rows)
end

return grammar
