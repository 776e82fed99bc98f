-- The command line. Each command is a file in this folder, loaded only when it is named.
local argparse = require("argparse")
local failure = require("module.failure")
local nearest = require("text.nearest")
local system = require("host.system")

---@class Command
---@field summary string One line for the help.
---@field describe fun(parser: table) Adds the command's arguments to its argparse parser.
---@field run fun(args: table): integer? Returns the exit status; nothing means 0.

local commands = {}

local NAMES =
  { "play", "shot", "run", "check", "map", "bench", "new", "test", "pack", "import", "layout" }
commands.NAMES = NAMES

---@param name string
---@return Command
local function command_named(name)
  return (require("commands." .. name))
end

---@return string
local function overview()
  local lines = {
    "Usage: colonnade [COMMAND] [TARGET] [OPTION...]\n",
    "A first-person engine for games made of text files.",
    "TARGET is a sheet, a module folder, a module zip, or the name of a bundled module.\n",
    "Commands (play, if none is named):",
  }
  for _, name in ipairs(NAMES) do
    lines[#lines + 1] = ("   %-8s %s"):format(name, command_named(name).summary)
  end
  lines[#lines + 1] = "\n`colonnade COMMAND --help` lists a command's options."
  lines[#lines + 1] = "`colonnade --version` and `colonnade --licences` describe this program."
  return table.concat(lines, "\n")
end

---argparse would read the value in `--pitch -25` as an option, so it becomes `--pitch=-25`.
---@param words string[]
---@return string[]
local function join_negative_values(words)
  local joined = {}
  for _, word in ipairs(words) do
    if word:find("^%-[%d.]") and (joined[#joined] or ""):find("^%-%-[^=]+$") then
      joined[#joined] = joined[#joined] .. "=" .. word
    else
      joined[#joined + 1] = word
    end
  end
  return joined
end

---Removes the command's name from the front of `words`.
---@param words string[]
---@return string? name Nil if the first word is neither a command nor something to play.
local function take_name(words)
  for _, name in ipairs(NAMES) do
    if words[1] == name then
      return table.remove(words, 1)
    end
  end
  local word = words[1] and words[1]:match("^%w[%w_-]*$")
  return (not word or require("module.target").exists(word)) and "play" or nil
end

---argparse does not say which option a bad value was given to.
---@param message string
---@param words string[]
---@return string
local function name_option(message, words)
  local value = message:match("^'(.*)' is ")
  for index, word in ipairs(value and words or {}) do
    local option, given = word:match("^(%-[^=]+)=(.*)$")
    if given == value or word:find("^%-") and words[index + 1] == value then
      return (option or word) .. ": " .. message
    end
  end
  return message
end

---@param problem any
---@return any
local function trace_unless_failure(problem)
  return failure.is(problem) and problem or debug.traceback(tostring(problem), 2)
end

---Runs the command that `words` name.
---@param words string[]
---@return integer status 0 done, 1 the content or a script is at fault, 2 the command line is.
function commands.main(words)
  if words[1] == "help" and words[2] then
    words = { words[2], "--help" }
  elseif words[1] == "help" or words[1] == "--help" or words[1] == "-h" then
    print(overview())
    return 0
  elseif words[1] == "--version" then
    print("colonnade " .. system.version)
    return 0
  elseif words[1] == "--licences" or words[1] == "--licenses" then
    print(require("module.bundle").licences())
    return 0
  end

  local name = take_name(words)
  if not name then
    local hint = nearest.hint(words[1], NAMES)
    hint = hint ~= "" and hint or "; see `colonnade --help`"
    io.stderr:write(("error: there is no command or game '%s'%s\n"):format(words[1], hint))
    return 2
  end
  local command = command_named(name)
  local parser = argparse("colonnade " .. name, command.summary):help_max_width(100)
  command.describe(parser)
  words = join_negative_values(words)
  local parsed, args = parser:pparse(words)
  if not parsed then
    io.stderr:write(parser:get_usage(), "\n\nerror: ", name_option(args, words), "\n")
    return 2
  end

  local finished, result = xpcall(command.run, trace_unless_failure, args)
  if finished then
    return result or 0
  end
  io.stderr:write(tostring(result), "\n")
  return failure.is(result) and (result --[[@as Failure]]).status or 1
end

return commands
