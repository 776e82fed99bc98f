--- Reads, runs and completes the lines typed at the console or found in input files.
local console = require("game.console")
local guard = require("module.guard")
local nearest = require("text.nearest")
local plain = require("game.plain")
local problem_lists = require("text.problems")
local rules = require("game.rules")
local sandbox = require("module.sandbox")
local simulation = require("game.simulation")
local stage = require("game.stage")
local tokens = require("text.tokens")

local prompt = {}

---A line that has been understood.
---@class Order
---@field text string as a recording keeps it
---@field command ConsoleCommand|{run: function, simple?: boolean, passive?: boolean}
---@field values table its arguments
---@field lua? boolean

local MOST_FIELDS_SHOWN = 40

---@param value any
---@param nested? boolean
---@return string
local function show(value, nested)
  if type(value) == "string" then
    return nested and ("%q"):format(value) or value
  elseif type(value) ~= "table" then
    return tostring(value)
  elseif nested then
    return plain.is_entity(value) and tostring(value) or "{...}"
  end
  local items, fields = {}, {}
  for key, item in next, value do
    if math.type(key) == "integer" and key >= 1 and key <= rawlen(value) then
      items[key] = show(item, true)
    else
      fields[#fields + 1] = tostring(key) .. " = " .. show(item, true)
    end
  end
  table.sort(fields)
  for index = 1, rawlen(value) do
    table.insert(fields, index, items[index] or "nil")
    if index > MOST_FIELDS_SHOWN then
      break
    end
  end
  return ("%s{ %s%s }"):format(
    plain.is_entity(value) and tostring(value) .. " " or "",
    table.concat(fields, ", ", 1, math.min(#fields, MOST_FIELDS_SHOWN)),
    #fields > MOST_FIELDS_SHOWN and ", ..." or ""
  )
end

local function show_all(...)
  local texts = table.pack(...)
  for index = 1, texts.n do
    texts[index] = show(texts[index])
  end
  return texts.n > 0 and table.concat(texts, "  ", 1, texts.n) or nil
end

local GAME = sandbox.read_only("game", require("game"))

---The target module's globals, and `game`.
local function environment(session)
  local globals = session.scripts:env()
  return setmetatable({ game = GAME }, { __index = globals, __newindex = globals })
end

---@return Order? order
---@return string? why
local function parse_lua(session, code)
  local env = environment(session)
  local chunk, why = load("return " .. code, "=console", "t", env)
  if not chunk then
    chunk, why = load(code, "=console", "t", env)
  end
  if not chunk then
    return nil, (tostring(why):gsub("^console:1: ", ""))
  end
  local function run()
    return show_all(chunk())
  end
  return { text = "lua " .. code, command = { run = run }, values = { n = 0 }, lua = true }
end

local function find(session, name)
  return session.commands[name] or console.find(name)
end

local function names(session)
  local all, own = console.names(), plain.keys(session.commands)
  all[#all + 1] = "lua"
  table.move(own, 1, #own, #all + 1, all)
  table.sort(all)
  return all
end

---@param session Session
---@param text string a command or some Lua, with or without a leading slash
---@return Order? order
---@return string? why
---@return integer? column
function prompt.parse(session, text)
  local start = text:match("^%s*/?%s*()")
  text = text:sub(start):gsub("[\r\n]", " "):match("^.*%S") or ""
  local word, rest = text:match("^([^%s#]*)%s*(.*)")
  local command = find(session, word:lower())
  if word:lower() == "lua" then
    return parse_lua(session, rest)
  elseif not command then
    -- A word that is followed by nothing, or by more words, is a slip and not Lua.
    local order, why = parse_lua(session, text)
    if text:find("^[+-]?%a[%w_]*$") or not order and text:find('^[+-]?[%w_]+%s+[%w"-][^=(]*$') then
      return nil,
        "unknown command " .. tokens.show(word) .. nearest.hint(word, names(session)),
        start
    end
    return order, why, start
  end
  local problems, values = problem_lists.new(), {}
  tokens.each_line(text, "console", problems, function(line)
    if command.signature then
      values.n = command.signature.count
      command.signature:read(line, values)
    else
      values = table.pack(table.unpack(line, 2, line.count))
    end
  end)
  local problem = problems.list[1]
  if problem then
    return nil, problem.message, start + problem.column - 1
  end
  return { text = text, command = command, values = values }
end

---Carries an order out, all or nothing, since a recording leaves out those that fail.
---@param session Session
---@param order Order
---@return boolean done
---@return string|Fault|nil text_or_fault
function prompt.run(session, order)
  local command = order.command
  local undo = not (session.fatal or command.simple or command.passive) and simulation.checkpoint()
  local ok, result = guard.call(command.run, table.unpack(order.values, 1, order.values.n))
  if not ok and undo then
    undo()
  end
  return ok, (not ok or type(result) == "string") and result or nil
end

---@param session Session
---@param name? string
---@return string help on one command, or on all
function prompt.help(session, name)
  local lines = {}
  for _, known in ipairs(name and { name:lower() } or names(session)) do
    local command = find(session, known)
    if known == "lua" then
      lines[#lines + 1] = ("%-24s %s"):format(
        "lua CODE",
        "Runs Lua; the word `lua` may be left out"
      )
    elseif not command then
      return "unknown command " .. tokens.show(known) .. nearest.hint(known, names(session))
    elseif name or not known:find("^%-") then
      local usage = command.usage
        or command.signature and not known:find("^[+-]") and command.signature.usage
        or known
      lines[#lines + 1] = ("%-24s %s"):format(usage, command.help)
    end
  end
  return table.concat(lines, "\n")
end

---The string keys of the table that a dotted path such as "game." leads to.
local function fields_at(session, path)
  local value, keys = {}, {}
  plain.refill(value, session.scripts:env())
  value.game = require("game")
  for name in path:gmatch("[^.]+") do
    value = type(value) == "table" and rawget(value, name)
  end
  for key in next, type(value) == "table" and value or {} do
    keys[#keys + 1] = type(key) == "string" and key or nil
  end
  return keys
end

local ARGUMENTS = {
  help = names,
  level = function()
    return plain.keys(stage.names())
  end,
  spawn = function()
    return plain.keys(rules.current.types)
  end,
}

---@param session Session
---@param text string what has been typed
---@return string[] lines whole lines that it may be the start of, sorted
function prompt.complete(session, text)
  local found, seen = {}, {}
  local function offer(stem, candidates)
    for _, candidate in ipairs(candidates) do
      local line = text:sub(1, #text - #stem) .. candidate
      if candidate ~= "" and candidate:sub(1, #stem):lower() == stem:lower() and not seen[line] then
        found[#found + 1], seen[line] = line, true
      end
    end
  end
  local only_word = text:match("^%s*/?([^%s.(]*)$")
  local first, argument = text:match("^%s*/?(%S+)%s+(%S*)$")
  if only_word then
    offer(only_word, names(session))
  elseif first and ARGUMENTS[first:lower()] then
    offer(argument, ARGUMENTS[first:lower()](session))
  end
  if #found == 0 and not find(session, (text:match("^%s*/?(%S+)%s") or ""):lower()) then
    local path, stem = text:reverse():match("^[%w_.]*"):reverse():match("^(.-)([%w_]*)$")
    offer(stem, fields_at(session, path))
  end
  table.sort(found)
  return found
end

return prompt
