-- A list of what is wrong with some content, so that one pass can report all of it.

---@class Problem
---@field severity "error"|"warning"
---@field file string
---@field line? integer
---@field column? integer
---@field message string
---@field via? string the lines that played this one, which `add` appends to the message

---@class Problems
---@field list Problem[] in the order they were found, without repeats
---@field errors integer
---@field warnings integer
---@field reports integer errors, counting repeats
---@field via? string for errors that give none
---@field private known table<string, boolean>
---@field private listener? fun(problem: Problem)
local Problems = {}
Problems.__index = Problems

local problems = {}

local MOST_SHOWN = 1000

---@param listener? fun(problem: Problem) told of each new problem as it is found
---@return Problems
function problems.new(listener)
  local fields =
    { list = {}, errors = 0, warnings = 0, reports = 0, known = {}, listener = listener }
  return setmetatable(fields, Problems)
end

---@param problem Problem
---@return string text `file:line:column: severity: message`
function problems.format(problem)
  local place = problem.file
  if problem.line then
    place = ("%s:%d:%d"):format(place, problem.line, problem.column or 1)
  end
  return place .. ": " .. problem.severity .. ": " .. problem.message
end

---@param problem Problem
function Problems:add(problem)
  local text = problems.format(problem)
  self.reports = self.reports + (problem.severity == "error" and 1 or 0)
  if self.known[text] then
    return
  elseif problem.via then
    problem.message, problem.via = ("%s (%s)"):format(problem.message, problem.via), nil
    self.known[problems.format(problem)] = true
  end
  self.known[text] = true
  self.list[#self.list + 1] = problem
  if problem.severity == "error" then
    self.errors = self.errors + 1
  else
    self.warnings = self.warnings + 1
  end
  if self.listener then
    self.listener(problem)
  end
end

---@param file string
---@param line? integer
---@param column? integer
---@param message string
---@param via? string
function Problems:error(file, line, column, message, via)
  via = via or self.via
  self:add({
    severity = "error",
    file = file,
    line = line,
    column = column,
    message = message,
    via = via,
  })
end

---@param file string
---@param line? integer
---@param column? integer
---@param message string
---@param via? string
function Problems:warning(file, line, column, message, via)
  self:add({
    severity = "warning",
    file = file,
    line = line,
    column = column,
    message = message,
    via = via,
  })
end

---@return Problem[] sorted by file, line and column
function Problems:sorted()
  local found_at, sorted = {}, {}
  for index, problem in ipairs(self.list) do
    found_at[problem], sorted[index] = index, problem
  end
  table.sort(sorted, function(a, b)
    if a.file ~= b.file then
      return a.file < b.file
    elseif a.line ~= b.line then
      return (a.line or 0) < (b.line or 0)
    elseif a.column ~= b.column then
      return (a.column or 0) < (b.column or 0)
    end
    return found_at[a] < found_at[b]
  end)
  return sorted
end

---@return string text one problem a line, with no final line end
function Problems:text()
  local lines = {}
  for index, problem in ipairs(self:sorted()) do
    if index > MOST_SHOWN then
      lines[index] = ("... and %d more"):format(#self.list - MOST_SHOWN)
      break
    end
    lines[index] = problems.format(problem)
  end
  return table.concat(lines, "\n")
end

---Writes the problems, if there are any, to standard error.
function Problems:print()
  if #self.list > 0 then
    io.stderr:write(self:text(), "\n")
  end
end

return problems
