--- What is wrong with a session's files and scripts. Faults are filed by topic, and each topic is
--- replaced when its files are tried again; `session.errors` lists them all.
local failure = require("module.failure")
local guard = require("module.guard")
local hooks = require("game.hooks")
local plain = require("game.plain")
local problem_lists = require("text.problems")

local faults = {}

---@class Fault
---@field message string
---@field file? string
---@field line? integer
---@field column? integer
---@field source? string the text of that line
---@field traceback? string

---@param fault Fault
---@return string
function faults.format(fault)
  local lines = { fault.message:find("error: ") and fault.message or "error: " .. fault.message }
  if fault.file then
    lines[1] = problem_lists.format({
      severity = "error",
      file = fault.file,
      line = fault.line,
      column = fault.column,
      message = fault.message,
    })
  end
  lines[#lines + 1] = fault.source and "    " .. fault.source:match("^%s*(.*)")
  lines[#lines + 1] = fault.traceback ~= "" and fault.traceback or nil
  return table.concat(lines, "\n")
end

---Replaces a topic's faults, printing the new ones unless they are about to end the session.
---@param session Session
---@param topic string
---@param list? Fault[]
function faults.set(session, topic, list)
  local known = {}
  for _, fault in ipairs(session.errors) do
    known[faults.format(fault)] = true
  end
  session.faults[topic] = list
  plain.refill(session.errors, {})
  for _, name in ipairs(plain.keys(session.faults)) do
    for _, fault in ipairs(session.faults[name]) do
      table.insert(session.errors, fault)
      if not (session.fatal or session.quiet) and not known[faults.format(fault)] then
        io.stderr:write(faults.format(fault), "\n")
      end
    end
  end
end

---Files something that went wrong in play, unless it is known.
---@param session Session
---@param fault Fault
function faults.add(session, fault)
  local list = session.faults.play or {}
  for _, known in ipairs(list) do
    if known.file == fault.file and known.line == fault.line and known.message == fault.message then
      return
    end
  end
  list[#list + 1] = fault
  faults.set(session, "play", list)
end

---Calls a part of the engine that scripts can trip up, and files what goes wrong.
---@param session Session
---@param run function
---@param ... any
---@return any result its first, or nil if it failed
function faults.attempt(session, run, ...)
  local ok, result = guard.call(run, ...)
  if ok then
    return result
  end
  hooks.depth = 0
  faults.add(session, result)
end

---Files a list's errors under a topic, and prints its warnings.
---@param session Session
---@param topic string
---@param problems Problems
---@param text? string to quote from
---@param file? string the name of that text; a problem may lie in a sheet that it includes
function faults.set_problems(session, topic, problems, text, file)
  local list, lines = {}, {}
  local quoted = problems.errors > 0 and not session.fatal and text or ""
  for line in quoted:gmatch("([^\r\n]*)\r?\n?") do
    lines[#lines + 1] = line ~= "" and line
  end
  for _, problem in ipairs(problems:sorted()) do
    if problem.severity == "error" then
      local fault = plain.copy(problem) --[[@as Fault]]
      fault.source = problem.file == file and lines[problem.line] or nil
      list[#list + 1] = fault
    elseif not session.quiet then
      session.warning = problem_lists.format(problem)
      io.stderr:write(session.warning, "\n")
    end
  end
  faults.set(session, topic, list)
end

---Stops the command, in a session where faults are fatal and there are some.
---@param session Session
function faults.raise_if_fatal(session)
  if session.fatal and session.errors[1] then
    local texts = {}
    for index, fault in ipairs(session.errors) do
      texts[index] = faults.format(fault)
    end
    failure.raise(table.concat(texts, "\n"))
  end
end

return faults
