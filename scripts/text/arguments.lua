-- Turns a keyword's description of its arguments into their reader and their usage line.
--
--   "X Z RADIUS:size [TURNS:whole] [offset U V] [LIGHT:0..4]"
--
-- An argument is NAME or NAME:type, and is a number unless it says otherwise. Those in brackets may
-- be left out. Brackets that begin with a lower-case word are options, given in any order. A final
-- `...` hands the remaining words to the keyword.
--
-- In a prefab, arguments are moved with it according to their names: the point X Z, the heights Y,
-- BOTTOM and TOP, the direction DX DZ, and YAW and BEARING. One of type `name` gains its prefix.

local expression = require("text.expression")
local nearest = require("text.nearest")
local tokens = require("text.tokens")

local arguments = {}

local byte, tonumber, show = string.byte, tonumber, tokens.show
local ZERO = byte("0")

---A material, or another name, and where it was asked for.
---@class Ref
---@field name string as typed
---@field colour? integer
---@field file string
---@field line? integer
---@field column? integer
---@field via? string the lines that placed it

---Reads a word of a line. A failure gives nil, and what to say after the name.
---@alias ArgumentType fun(word: string, line: Line, index: integer): any, string?

---@type table<string, ArgumentType>
local types = {}
arguments.types = types

function types.number(word, line, index)
  if line.numbers[index] then
    return line.numbers[index]
  elseif tonumber(word) then
    return nil, "must lie within ±1,000,000, not " .. show(word)
  end
  local scope, hint = line.scope or {}, ""
  local value, why = expression.value(word, scope)
  if value and math.abs(value) > tokens.LIMIT then
    return nil, ("must lie within ±1,000,000, but %s is %g"):format(show(word), value)
  elseif value then
    return value
  elseif word:find("^[-+*/]$") then
    hint = "; put arithmetic that has blanks in parentheses"
  elseif word:find(",", 1, true) and not word:find("(", 1, true) then
    hint = "; write decimals with a point and no commas"
  elseif word:find("[-+*/(]") or line.scope and type(why) == "table" then
    hint = ": " .. expression.explain(why, scope)
  end
  return nil, "must be a number, not " .. show(word) .. hint
end

local number = types.number

function types.size(word, line, index)
  local value, why = number(word, line, index)
  if value and value <= 0 then
    return nil, "must be more than 0, not " .. show(word)
  end
  return value, why
end

function types.whole(word, line, index)
  local value, why = number(word, line, index)
  if value and (value < 0 or value % 1 ~= 0) then
    return nil, "must be a whole number, 0 or more, not " .. show(word)
  end
  return value and math.tointeger(value), why
end

function types.word(word)
  if word == "" then
    return nil, "must not be empty"
  end
  return word
end

-- A name that is a placed prefab's own, unless it begins with a slash.
function types.name(word, line, index)
  if line.prefix and word ~= "" then
    word = word:match("^/(.*)") or line.prefix .. word
  end
  return types.word(word, line, index)
end

local SWITCHES = { on = true, yes = true, ["true"] = true, off = false, no = false }
SWITCHES["false"] = false

function types.switch(word, line, index)
  local value, amount = SWITCHES[word:lower()], line.numbers[index] or tonumber(word)
  if value == nil and amount then
    value = amount ~= 0
  end
  if value == nil then
    return nil, "must be 1 or 0 (on or off), not " .. show(word)
  end
  return value
end

function types.colour(word)
  if word:find("^0[xX]%x%x%x%x%x%x$") then
    return tonumber(word)
  end
  return nil, "must be a colour of six hex digits, like 0x80A0FF, not " .. show(word)
end

function types.material(word, line, index)
  local ref = { name = word, file = line.file, line = line.number, column = line.columns[index] }
  if line.via then
    ref.via = line.via
  end
  if (byte(word) or ZERO) == ZERO and (word == "" or word:find("^0[xX]")) then
    local colour, why = types.colour(word, line, index)
    ref.colour = colour
    return colour and ref, why
  elseif line.asked then
    table.insert(line.asked, ref)
  end
  return ref
end

---@param name string a key of `types`, or LEAST..MOST
---@return ArgumentType
local function type_named(name)
  local least, most = name:match("^(.+)%.%.(.+)$")
  if not least then
    return types[name] or error("there is no argument type " .. show(name), 0)
  end
  local low, high = tonumber(least), tonumber(most)
  return function(word, line, index)
    local value, why = number(word, line, index)
    if value and (value < low or value > high) then
      return nil, ("must be from %s to %s, not %s"):format(least, most, show(word))
    end
    return value, why
  end
end

---@class Signature
---@field usage string the keyword and its arguments, for messages and the reference
---@field count integer how many values it reads
---@field private names string[]
---@field private types ArgumentType[]
---@field private required integer
---@field private positional integer
---@field private options table<string, {first: integer, last: integer}>
---@field private option_names string[]
---@field private open boolean whether more words may follow
local Signature = {}
Signature.__index = Signature

---@param keyword string
---@param description string
---@return Signature
function arguments.compile(keyword, description)
  local names, readers, options, option_names = {}, {}, {}, {}
  local required, positional, depth, option = 0, 0, 0, nil
  for opening, word, closing in description:gmatch("(%[*)([^%s%[%]]+)(%]*)") do
    depth = depth + #opening
    if word:find("^%l") then
      option = { first = #names + 1, last = #names }
      options[word], option_names[#option_names + 1] = option, word
    elseif word ~= "..." then
      local slot = #names + 1
      names[slot], readers[slot] = word:match("^[^:]*"), type_named(word:match(":(.*)") or "number")
      if option then
        option.last = slot
      else
        positional, required = slot, depth == 0 and slot or required
      end
    end
    depth = depth - #closing
  end
  return setmetatable({
    usage = (keyword .. " " .. description:gsub(":[^%s%]]+", "")):match("^(.-) ?$"),
    count = #names,
    names = names,
    types = readers,
    required = required,
    positional = positional,
    options = options,
    option_names = option_names,
    open = description:find("...", 1, true) ~= nil,
  }, Signature)
end

---Whether a word comes after the leading arguments: an option, or NAME=VALUE where there are some.
---@private
---@param word string
---@return any
function Signature:ends_leading(word)
  return self.option_names[1]
    and (self.options[word:lower()] or self.open and word:find("^[%w_]+=[^=]"))
end

---Reads a line's arguments into `values`, in the description's order, or reports why it cannot.
---@param line Line
---@param values any[]
---@return boolean
---@return integer? rest the first word left unread, if there is one
function Signature:read(line, values)
  local count, numbers, readers, options = line.count, line.numbers, self.types, self.options
  local first, last, index, good = 1, self.required, 2, true
  while last < self.positional and last + 2 <= count do
    if not numbers[last + 2] and self:ends_leading(line[last + 2]) then
      break
    end
    last = last + 1
  end
  for slot = last + 1, self.count do
    values[slot] = nil
  end
  while true do -- once for the leading arguments, then once for each option
    local given = first + count - index -- the last slot that has a word
    for slot = first, given < last and given or last do
      local reader = readers[slot]
      local value = reader == number and numbers[index]
      if not value then
        local why
        value, why = reader(line[index], line, index)
        good = (value ~= nil or line:error(index, self.names[slot] .. " " .. why)) and good
      end
      values[slot], index = value, index + 1
    end
    if given == last then
      return good
    elseif given < last then
      local missing = self.names[given + 1]
      return line:error(index, ("%s is missing; write `%s`"):format(missing, self.usage))
    end
    local option = options[line[index]] or self.option_names[1] and options[line[index]:lower()]
    if self.open and not option then
      return good, index
    elseif not option then
      local hint = nearest.hint(line[index], self.option_names)
      hint = hint ~= "" and hint or "; write `" .. self.usage .. "`"
      return line:error(index, show(line[index]) .. " is one word too many" .. hint)
    end
    first, last, index = option.first, option.last, index + 1
  end
end

local HEIGHTS = { Y = true, BOTTOM = true, TOP = true }
local PAIRS = { X = { "Z", "point" }, DX = { "DZ", "direction" } }

---Takes the values that were read from a line in a prefab to where the prefab stands.
---@param line Line
---@param values any[]
---@param heights_only? boolean
---@return boolean
function Signature:place(line, values, heights_only)
  local frame, names = line.frame, self.names ---@cast frame -?
  for slot, name in ipairs(names) do
    local value, pair = values[slot], not heights_only and PAIRS[name]
    if self.types[slot] == number then
      if name == "YAW" or name == "BEARING" then
        values[slot] = frame:bearing(value or 0.0)
      elseif value and HEIGHTS[name] then
        values[slot] = value + frame.y
      elseif value and pair then
        local other = names[slot + 1] == pair[1] and slot + 1 or slot + 2
        if names[other] == pair[1] and values[other] then
          values[slot], values[other] = frame[pair[2]](frame, value, values[other])
        end
      end
      if math.abs(values[slot] or 0) > tokens.LIMIT then
        return line:error(1, name .. " is placed beyond ±1,000,000")
      end
    end
  end
  return true
end

return arguments
