-- The arithmetic that a sheet may use wherever it wants a number. Angles are in degrees.

local nearest = require("text.nearest")
local tokens = require("text.tokens")

local expression = {}

local LONGEST, MOST_KEPT = 1000, 4096
expression.LONGEST = LONGEST

---Constants by name, in lower case. An inner scope reaches the outer through `__index`.
---@alias Scope table<string, any> each is a number or a word
---@alias Formula fun(scope: Scope): number

---@param truth boolean
---@return number
local function flag(truth)
  return truth and 1.0 or 0.0
end

-- stylua: ignore
local OPERATORS = {
  ["or"]  = { 1, function(a, b) return flag(a ~= 0 or b ~= 0) end },
  ["and"] = { 2, function(a, b) return flag(a ~= 0 and b ~= 0) end },
  ["=="]  = { 4, function(a, b) return flag(a == b) end },
  ["!="]  = { 4, function(a, b) return flag(a ~= b) end },
  ["<"]   = { 4, function(a, b) return flag(a < b) end },
  ["<="]  = { 4, function(a, b) return flag(a <= b) end },
  [">"]   = { 4, function(a, b) return flag(a > b) end },
  [">="]  = { 4, function(a, b) return flag(a >= b) end },
  ["+"]   = { 5, function(a, b) return a + b end },
  ["-"]   = { 5, function(a, b) return a - b end },
  ["*"]   = { 6, function(a, b) return a * b end },
  ["/"]   = { 6, function(a, b) return a / b end },
  ["%"]   = { 6, function(a, b) return a % b end },
  ["^"]   = { 8, function(a, b) return a ^ b end },
}
local NOT, SIGN = 3, 7 -- how tightly the prefixes bind

---Rounds away the last bits of sines and cosines, so that points that should meet do.
---@param value number
---@return number
function expression.tidy(value)
  return (value * 2 ^ 30 + 0.5) // 1 / 2 ^ 30
end

---A sine that is exact where it is 0, a half or 1.
---@param degrees number
---@return number
function expression.sin(degrees)
  local value = math.sin(math.rad(degrees % 360))
  local halves = (value * 2 + 0.5) // 1 / 2
  return math.abs(value - halves) < 1e-14 and halves or value
end

local sin = expression.sin

-- stylua: ignore
local FUNCTIONS = {
  sin   = { 1, sin },
  cos   = { 1, function(a) return sin(a + 90) end },
  tan   = { 1, function(a) return sin(a) / sin(a + 90) end },
  atan  = { 1, function(a) return math.deg(math.atan(a)) end },
  sqrt  = { 1, math.sqrt },
  abs   = { 1, math.abs },
  floor = { 1, function(a) return a // 1 end },
  ceil  = { 1, function(a) return -(-a // 1) end },
  round = { 1, function(a) return (a + 0.5) // 1 end },
  min   = { 2, math.min },
  max   = { 2, math.max },
}

---@param scope? table
---@return string[] names its keys, and those of the scopes round it
function expression.names(scope)
  local names = {}
  while scope do
    for name in next, scope do
      names[#names + 1] = name
    end
    scope = getmetatable(scope) and getmetatable(scope).__index
  end
  return names
end

---@param name string
---@return boolean whether a constant may be called that
function expression.is_name(name)
  name = name:lower()
  return name:find("^[%a_][%w_]*$") ~= nil and not OPERATORS[name] and name ~= "not"
end

local PIECES =
  { "^0x%x+", "^[%d.]+e[+-]?%d+", "^[%d.]+", "^[%a_][%w_]*", "^[<>=!]=", "^" .. utf8.charpattern }

---@param text string
---@return string[]
local function pieces_of(text)
  local pieces, at = {}, text:find("%S")
  while at do
    local piece
    for _, pattern in ipairs(PIECES) do
      piece = piece or text:match(pattern, at)
    end
    pieces[#pieces + 1] = piece or "?"
    at = text:find("%S", at + #pieces[#pieces])
  end
  return pieces
end

---@param name string
---@return Formula
local function constant(name)
  return function(scope)
    local value = scope[name]
    if type(value) ~= "number" then
      error({ name = name })
    end
    return value
  end
end

---Raises what is wrong with the text.
---@param text string in lower case
---@return Formula
local function parse(text)
  local pieces, at = pieces_of(text), 1
  local formula ---@type fun(least: integer): Formula

  local function expect(wanted)
    if pieces[at] ~= wanted then
      local found = pieces[at] and tokens.show(pieces[at]) .. " is out of place"
      error(found or ("a '%s' is missing"):format(wanted), 0)
    end
    at = at + 1
  end

  local function call(name)
    local known = FUNCTIONS[name]
    if not known then
      local hint = nearest.hint(name, expression.names(FUNCTIONS))
      error("there is no function " .. tokens.show(name) .. hint, 0)
    end
    expect("(")
    local apply, first, second = known[2], formula(1), nil
    if known[1] == 2 then
      expect(",")
      second = formula(1)
    end
    expect(")")
    return function(scope)
      return apply(first(scope), second and second(scope))
    end
  end

  local function operand()
    local piece = pieces[at] or error("a number is missing at its end", 0)
    local number = tonumber(piece)
    at = at + 1
    if number then
      return function()
        return number + 0.0
      end
    elseif piece == "(" then
      local inner = formula(1)
      expect(")")
      return inner
    elseif piece == "-" or piece == "+" or piece == "not" then
      local inner = formula(piece == "not" and NOT or SIGN)
      local apply = OPERATORS[piece == "not" and "==" or piece][2]
      return function(scope)
        return apply(0.0, inner(scope))
      end
    elseif not expression.is_name(piece) then
      error(tokens.show(piece) .. " is out of place", 0)
    end
    return pieces[at] == "(" and call(piece) or constant(piece)
  end

  ---@param least integer operators that bind less tightly are left to the caller
  function formula(least)
    local whole = operand()
    while OPERATORS[pieces[at]] and OPERATORS[pieces[at]][1] >= least do
      local binding, apply = table.unpack(OPERATORS[pieces[at]])
      at = at + 1
      local left, right = whole, formula(math.min(binding + 1, SIGN))
      whole = function(scope)
        return apply(left(scope), right(scope))
      end
    end
    return whole
  end

  local whole = formula(1)
  expect(nil)
  return whole
end

---@type table<string, Formula|string>
local parsed, kept = {}, 0 -- each text's formula, or what is wrong with it

---Works out a formula.
---@param text string
---@param scope Scope
---@return number? value
---@return (string|{name: string})? why what is wrong, or the name that is no number; for `explain`
function expression.value(text, scope)
  if #text > LONGEST then
    return nil, "arithmetic may be at most 1,000 characters long"
  end
  local formula = parsed[text]
  if not formula then
    formula, kept = select(2, pcall(parse, text:lower())), (kept + 1) % MOST_KEPT
    parsed = kept == 0 and {} or parsed
    parsed[text] = formula
  end
  if type(formula) == "string" then
    return nil, formula
  end
  local ok, value = pcall(formula, scope)
  if not ok then
    return nil, value --[[@as {name: string}]]
  elseif value - value ~= 0 then
    return nil, "it has no value; does it divide by zero?"
  end
  return value + 0.0
end

---@param why string|{name: string}|nil from `value`
---@param scope Scope
---@return string
function expression.explain(why, scope)
  if type(why) ~= "table" then
    return tostring(why)
  elseif scope[why.name] then
    return ("'%s' is the word %s"):format(why.name, tokens.show(tostring(scope[why.name])))
  end
  local hint = nearest.hint(why.name, expression.names(scope))
  return "no constant is called " .. tokens.show(why.name) .. hint
end

return expression
