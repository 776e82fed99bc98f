--- Input files: one `TICK COMMAND` a line. A command at tick N runs once N ticks have passed.
local failure = require("module.failure")
local files = require("host.files")
local problem_lists = require("text.problems")
local prompt = require("session.prompt")
local tokens = require("text.tokens")

local journal = {}

local HEADER = "# Colonnade input, version 1"

---@class Cue
---@field tick integer
---@field text string
---@field file string
---@field line integer

local function read_line(session, text, file, line, problems)
  local column, word, rest = text:match("^%s*()([^%s#]+)()")
  if not word then
    return nil
  end
  local tick = math.tointeger(tonumber(word))
  if not tick or tick < 0 then
    local message =
      "a line begins with its tick, a whole number from 0, not %s; write `TICK COMMAND`"
    return problems:error(file, line, column, message:format(tokens.show(word)))
  elseif not text:find("^%s*[^%s#]", rest) then
    return problems:error(file, line, rest, "the command is missing; write `TICK COMMAND`")
  end
  local order, why, offset = prompt.parse(session, text:sub(rest))
  if not order then
    return problems:error(file, line, rest - 1 + (offset or 2), why)
  end
  return { tick = tick, text = order.text, file = file, line = line }
end

---Reads an input file, or stops the command with all its problems.
---@param session Session
---@param path string
---@param recording? Recording
---@return Cue[] cues the last to run first
function journal.read(session, path, recording)
  if recording and files.real_path(recording.path) == files.real_path(path) then
    failure.usage("the recording would replace the input file; give it another name")
  end
  local problems, cues = problem_lists.new(), {}
  local text = tokens.clean(failure.check(files.read(path)), path, problems)
  local version = tonumber(text:match("^# Colonnade input, version (%d+)")) or 1
  if version > 1 then
    failure.raise(("%s: error: a later Colonnade recorded this (version %d)"):format(path, version))
  end
  local number = 0
  for line in text:gmatch("([^\n]*)\n?") do
    number = number + 1
    cues[#cues + 1] = read_line(session, line, path, number, problems)
    if problems.errors >= 100 then
      break
    end
  end
  if problems.errors > 0 then
    failure.raise(problems:text())
  end
  table.sort(cues, function(a, b)
    return a.tick > b.tick or a.tick == b.tick and a.line > b.line
  end)
  return cues
end

---@class Recording
---@field path string
---@field [integer] string its lines

---Begins a recording, and finds out now if it could not be written.
---@param path string
---@return Recording
function journal.begin(path)
  local kind = files.kind(path)
  if kind ~= "file" then -- better to learn now that it cannot be written
    failure.check(files.write(path, HEADER .. "\n"))
  end
  if not kind then
    os.remove(path)
  end
  return { HEADER, path = path }
end

---@param recording Recording
function journal.write(recording)
  failure.check(files.write(recording.path, table.concat(recording, "\n") .. "\n"))
end

return journal
