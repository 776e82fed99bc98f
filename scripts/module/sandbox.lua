-- The globals a module's scripts see: Lua without files, clocks, bytecode or the debug library,
-- and with the same `pairs` order in every run.
local order = require("host.order")
local watchdog = require("host.watchdog")

local sandbox = {}

local SAFE_FUNCTIONS = {
  "_VERSION",
  "assert",
  "error",
  "ipairs",
  "pcall",
  "rawequal",
  "rawget",
  "rawlen",
  "rawset",
  "select",
  "tonumber",
  "tostring",
  "type",
}

-- Every string's methods lead to this table, so it must hold nothing that modules may not call.
rawset(string, "dump", nil)

local WEAK_KEYS = { __mode = "k" }

-- Modules may see and replace only the metatables that they set: not the engine's, nor strings'.
local modules_metatables = setmetatable({}, WEAK_KEYS)

---@param value any
---@param expected string
---@param name string
local function check_first_argument(value, expected, name)
  if type(value) ~= expected then
    error(("bad argument #1 to '%s' (%s expected, got %s)"):format(name, expected, type(value)), 3)
  end
end

---Told of each line that a module prints, as the console wants to be.
---@type fun(line: string)?
sandbox.on_print = nil

local replacements = {}

function replacements.print(...)
  local words = table.pack(...)
  for index = 1, words.n do
    words[index] = tostring(words[index])
  end
  local line = table.concat(words, "\t")
  print(line)
  if sandbox.on_print then
    sandbox.on_print(line)
  end
end

function replacements.getmetatable(value)
  return modules_metatables[debug.getmetatable(value)] and getmetatable(value) or nil
end

function replacements.setmetatable(object, metatable)
  check_first_argument(object, "table", "setmetatable")
  local old = debug.getmetatable(object)
  if old and not modules_metatables[old] then
    error("cannot change the metatable of one of the engine's objects", 2)
  elseif type(metatable) == "table" then
    if rawget(metatable, "__gc") ~= nil then
      error("modules may not use __gc: nothing could stop a finalizer that never ends", 2)
    end
    modules_metatables[metatable] = true
  end
  return setmetatable(object, metatable)
end

-- Where each table's walk by `next` stands, so that a step need not sort the keys again.
local walks = setmetatable({}, WEAK_KEYS)

function replacements.next(object, key)
  check_first_argument(object, "table", "next")
  if key == nil then
    walks[object] = nil
    return order.first(object)
  end
  local walk = walks[object]
  if not walk or not rawequal(walk.key, key) then
    walk = { step = order.iterator(object, key) }
    walks[object] = walk
  end
  local value
  walk.key, value = walk.step()
  return walk.key, value
end

function replacements.pairs(object)
  local metatable = debug.getmetatable(object)
  if metatable and rawget(metatable, "__pairs") then
    return pairs(object)
  end
  check_first_argument(object, "table", "pairs")
  return order.iterator(object), object, nil
end

---Merges the sorted runs of `width` items in `from` by pairs, into `into`.
---@param from table
---@param into table
---@param count integer
---@param width integer
---@param before fun(a: any, b: any): boolean
local function merge_runs(from, into, count, width, before)
  for first = 1, count, 2 * width do
    local left, middle, last = first, first + width, math.min(first + 2 * width - 1, count)
    local right = middle
    for index = first, last do
      if right <= last and (left == middle or before(from[right], from[left])) then
        into[index], right = from[right], right + 1
      else
        into[index], left = from[left], left + 1
      end
    end
  end
end

---Lua's own sort picks some pivots by the clock, so equal items could end in any order.
---@param list table
---@param before? fun(a: any, b: any): boolean
local function stable_sort(list, before)
  check_first_argument(list, "table", "sort")
  if type(before) ~= "function" then
    return table.sort(list, before)
  end
  local count, width = #list, 1
  local from, into = table.move(list, 1, count, 1, {}), {}
  while width < count do
    merge_runs(from, into, count, width, before)
    from, into, width = into, from, 2 * width
  end
  table.move(from, 1, count, 1, list)
end

-- Lua runs a message handler inside the hook that raised the error, where no hook can stop it.
function replacements.xpcall(called, handler, ...)
  return xpcall(called, function(raised)
    if watchdog.overdue() then
      return raised
    end
    return handler(raised)
  end, ...)
end

function replacements.collectgarbage(option)
  if option ~= nil and option ~= "collect" and option ~= "count" and option ~= "step" then
    error('modules may only ask collectgarbage to "collect", "step" or "count"', 2)
  end
  return collectgarbage(option or "collect")
end

---@param make fun(body: function): any coroutine.create or coroutine.wrap.
---@return fun(body: function): any
local function watched(make)
  return function(body)
    check_first_argument(body, "function", "coroutine")
    return make(function(...)
      watchdog.cover((coroutine.running()))
      return body(...)
    end)
  end
end

---@param library table
---@param into? table
---@return table
local function copy(library, into)
  into = into or {}
  for name, value in pairs(library) do
    into[name] = value
  end
  return into
end

---A fresh set of globals. What one module does to its own reaches no other.
---@param math_overrides? table Functions to put in `math`, such as the simulation's `random`.
---@return table
function sandbox.globals(math_overrides)
  local globals = copy(replacements)
  for _, name in ipairs(SAFE_FUNCTIONS) do
    globals[name] = _G[name]
  end
  globals._G, globals.os = globals, {}
  globals.string, globals.table, globals.utf8 = copy(string), copy(table), copy(utf8)
  globals.table.sort = stable_sort
  globals.math = copy(math_overrides or {}, copy(math))
  globals.coroutine = copy(coroutine)
  globals.coroutine.create, globals.coroutine.wrap =
    watched(coroutine.create), watched(coroutine.wrap)

  function globals.load(text, name, _, own_globals)
    return load(text, name, "t", own_globals or globals)
  end

  return globals
end

---One of the engine's modules as a sandbox sees it: live, but not to be changed.
---@param name string
---@param real any
---@return any
function sandbox.read_only(name, real)
  if type(real) ~= "table" then
    return real
  end
  return setmetatable({}, {
    __index = real,
    __newindex = function(_, key)
      error(("cannot set '%s' in the engine's module '%s'"):format(key, name), 2)
    end,
    __call = function(_, ...)
      return real(...)
    end,
    __pairs = function()
      return order.iterator(real)
    end,
  })
end

return sandbox
