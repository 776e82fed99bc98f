-- Calls into modules' code: stopped after 2 seconds or at the memory cap, with any error turned
-- into a Failure that names the module's own file and line.
local failure = require("module.failure")
local watchdog = require("host.watchdog")

local guard = {}

local MOST_FRAMES = 12
local DEEPEST_SEARCH = 200

-- Modules' scripts, by the name in Lua's messages, which cuts long paths short.
---@type table<string, {file: string, text: string}>
local scripts = {}

---@param info debuginfo
---@return string
local function file_of(info)
  return info.source:match("^@(.*)") or info.short_src
end

---The frames of modules' scripts, innermost first, or every Lua frame if there are none.
---@return debuginfo[]
local function stack_frames()
  local own, all = {}, {}
  for level = 3, DEEPEST_SEARCH do
    local info = debug.getinfo(level, "Sln")
    if not info or #own == MOST_FRAMES then
      break
    elseif info.currentline > 0 then
      own[#own + 1] = scripts[info.short_src] and info
      all[#all + 1] = #all < MOST_FRAMES and info or nil
    end
  end
  return own[1] and own or all
end

---@param frames debuginfo[]
---@return string?
local function traceback_of(frames)
  local lines = { "stack traceback:" }
  for _, info in ipairs(frames) do
    local name = info.name and ("'%s'"):format(info.name)
      or info.what == "main" and "the main chunk"
      or ("the function at line %d"):format(info.linedefined)
    lines[#lines + 1] = ("  %s:%d: in %s"):format(file_of(info), info.currentline, name)
  end
  return frames[1] and table.concat(lines, "\n")
end

---@param text string
---@param line integer
---@return string?
local function line_of(text, line)
  for found in text:gsub("\r\n?", "\n"):gmatch("([^\n]*)\n?") do
    line = line - 1
    if line == 0 then
      return found
    end
  end
end

---@param message string An error as Lua words it, perhaps starting "FILE:LINE: ".
---@param frames debuginfo[]
---@return Failure
local function locate(message, frames)
  local short, digits, rest = message:match("^([^\n]-):(%d+): (.*)$")
  local file, line, top = short, math.tointeger(tonumber(digits)), frames[1]
  if line and (scripts[short] or not (top and scripts[top.short_src])) then
    message = rest
  elseif top then
    short, file, line = top.short_src, file_of(top), top.currentline
  end
  message = message:gsub("^scripts/module/[%w_]+%.lua:%d+: ", "") -- the sandbox's own wrappers
  local script = scripts[short]
  local source = script and line and line_of(script.text, line)
  return failure.new({
    file = script and script.file or file,
    line = line,
    column = source and source:find("%S"),
    source = source,
    message = message,
    traceback = traceback_of(frames),
  })
end

---@param raised any
---@return Failure
local function handle(raised)
  if failure.is(raised) then
    return raised
  end
  -- A __tostring is the module's code too, and nothing could stop it once the call is overdue.
  local shown, message = true, raised
  if type(raised) ~= "string" then
    shown, message = pcall(watchdog.overdue() and type or tostring, raised)
  end
  return locate(shown and message or "an error value that cannot be shown", stack_frames())
end

---@param handled any
---@param called any
---@return Failure
local function finish(handled, called)
  if failure.is(handled) then
    return handled
  end
  local message = type(handled) == "string" and handled or "error in error handling"
  if message == "not enough memory" then
    message = "not enough memory: scripts together may use 512 MB"
  end
  local info = type(called) == "function" and debug.getinfo(called, "S")
  if info and info.what ~= "C" then
    info.currentline = math.max(info.linedefined, 1)
    return locate(message, { info })
  end
  return locate(message, {})
end

local watched, unwatched = watchdog.callers(handle, finish)

---As `pcall`; the second result of a call that fails is a Failure. One that succeeds makes no
---garbage.
guard.call = watched

---Calls a function with the watchdog's clock stopped: for long work of the engine's own, such as
---loading a level. A `guard.call` inside it is watched afresh.
guard.unwatched = unwatched

---Where a script asked for something by name: the line that is running, or else the first that has
---the name in quotes, as a definition that the engine acts on later does.
---@param name string
---@return string? file
---@return integer? line
---@return integer? column
function guard.origin(name)
  local top = stack_frames()[1]
  local running = top and scripts[top.short_src]
  if running then
    local source = line_of(running.text, top.currentline) or ""
    return running.file, top.currentline, (source:find("%S"))
  end
  local pattern, first, start = "[\"']" .. name:gsub("%p", "%%%0") .. "[\"']", nil, nil
  for _, script in pairs(scripts) do
    local found = (not first or script.file < first.file) and script.text:find(pattern)
    if found then
      first, start = script, found
    end
  end
  if first then
    local before = first.text:sub(1, start - 1)
    local _, breaks = before:gsub("\n", "")
    return first.file, breaks + 1, start - (before:match("^.*()\n") or 0)
  end
end

---Compiles a module's script. Only text is accepted.
---@param text string
---@param file string
---@param globals table
---@return function? chunk
---@return Failure? why
function guard.compile(text, file, globals)
  text = text:gsub("^\u{FEFF}", ""):gsub("^#!", "--")
  local name = "@" .. file
  scripts[debug.getinfo(assert(load("", name)), "S").short_src] = { file = file, text = text }
  if text:find("^\27") then
    return nil,
      failure.new({ file = file, message = "compiled chunks are refused; ship the source" })
  elseif text:find("^\xFF\xFE") or text:find("^\xFE\xFF") then
    return nil, failure.new({ file = file, message = "this file is UTF-16; save it as UTF-8" })
  end
  local chunk, why = load(text, name, "t", globals)
  local problem = why and locate(why, {})
  if problem then
    problem.file = file
  end
  return chunk, problem
end

return guard
