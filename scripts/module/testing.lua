-- What a module's test files get from require("test").
local guard = require("module.guard")
local order = require("host.order")

---@class TestCase
---@field name string
---@field run function

---@param value any
---@return string
local function show(value)
  return type(value) == "string" and ("%q"):format(value) or tostring(value)
end

---Says where two values first differ, if they do.
---@param actual any
---@param expected any
---@param path string
---@param seen table<table, table>
---@return string?
local function difference(actual, expected, path, seen)
  if actual == expected or (type(actual) == "table" and expected and seen[actual] == expected) then
    return nil
  elseif type(actual) ~= "table" or type(expected) ~= "table" then
    local place = path == "" and "" or " at " .. path
    return ("expected %s%s, but got %s"):format(show(expected), place, show(actual))
  end
  seen[actual] = expected
  for _, side in ipairs({ expected, actual }) do
    for key in order.iterator(side) do
      local found = difference(actual[key], expected[key], ("%s[%s]"):format(path, show(key)), seen)
      if found then
        return found
      end
    end
  end
end

---@param session Session The game that the tests drive.
---@param cases TestCase[] Receives the cases that the file declares.
---@return test
return function(session, cases)
  ---For the files in a module's tests/, which `colonnade test` runs with no display.
  ---@class test
  local test = {}

  ---Declares a test. Each one runs in a newly started game, and fails if it raises an error.
  ---@param name string
  ---@param run fun()
  function test.case(name, run)
    if type(name) ~= "string" or type(run) ~= "function" then
      error("test.case needs a name and a function", 2)
    end
    cases[#cases + 1] = { name = name, run = run }
  end

  ---Advances the game. A second is 60 ticks.
  ---@param count? integer Default 1.
  function test.tick(count)
    guard.unwatched(function()
      for _ = 1, count or 1 do
        session:tick()
      end
    end)
  end

  ---Runs a line of the console, such as "+forward" or "teleport 0 0 64".
  ---@param line string
  ---@return string? text What the command answered.
  function test.command(line)
    local done, text = guard.unwatched(session.command, session, line)
    if not done then
      error(text, 2)
    end
    return text
  end

  ---Fails unless two values are equal, or are tables with equal contents.
  ---@param actual any
  ---@param expected any
  function test.equal(actual, expected)
    local found = difference(actual, expected, "", {})
    if found then
      error(found, 2)
    end
  end

  ---Fails unless two numbers are close.
  ---@param actual number
  ---@param expected number
  ---@param margin? number Default 0.001.
  function test.near(actual, expected, margin)
    margin = margin or 0.001
    local close = type(actual) == "number" and math.abs(actual - expected) <= margin
    if not close then
      error(("expected %s within %s, but got %s"):format(expected, margin, show(actual)), 2)
    end
  end

  return test
end
