--- Plain data: booleans, numbers, strings and tables of them, which may share tables and form
--- cycles. The simulation is nothing else, so it can be hashed, saved and wound back.
local order = require("host.order")

local plain = {}

local pack, unpack, math_type, type = string.pack, string.unpack, math.type, type

local SCALAR = { number = true, string = true, boolean = true }
local MAX_DEPTH = 50000

---A table's keys in an order that is the same in every run.
---@param value table
---@return any[]
function plain.keys(value)
  local keys = {}
  for key in order.iterator(value) do
    keys[#keys + 1] = key
  end
  return keys
end

---Entities are the only tables in the state that have a metatable; it lends their defaults.
---@param value any
---@return boolean
function plain.is_entity(value)
  local meta = getmetatable(value)
  return type(meta) == "table" and meta.__name == "entity"
end

local function step_text(key)
  if type(key) ~= "string" then
    return ("[%s]"):format(key)
  end
  return key:find("^[%a_][%w_]*$") and "." .. key or ("[%q]"):format(key)
end

---@return string? fault the rest of the path, and what is wrong there
local function find_fault(value, seen, depth)
  local kind = type(value)
  if kind ~= "table" then
    return not SCALAR[kind] and kind ~= "nil" and " is a " .. kind:gsub("thread", "coroutine")
      or nil
  elseif seen[value] then
    return nil
  elseif depth > MAX_DEPTH then
    return " is nested too deeply"
  elseif getmetatable(value) and not plain.is_entity(value) then
    return " has a metatable"
  end
  seen[value] = true
  for key, item in next, value do
    if not SCALAR[type(key)] then
      return (" has a %s as a key (for an entity, use its id)"):format(type(key))
    end
    local fault = not SCALAR[type(item)] and find_fault(item, seen, depth + 1)
    if fault then
      return depth < 12 and step_text(key) .. fault or fault
    end
  end
end

---Says what keeps a value from being plain data, if anything does.
---@param value any
---@param path string what to call the value
---@param seen? table<table, boolean> tables to pass over; those visited are added
---@return string? message
function plain.fault(value, path, seen)
  local fault = find_fault(value, seen or {}, 0)
  return fault
    and ("%s%s, which cannot be saved or reloaded: keep only numbers, strings, booleans, "):format(
        path,
        fault
      )
      .. "entities and tables of them"
end

---A deep copy. Entities are referred to, not copied.
---@generic T
---@param value T
---@param copies? table<table, table> filled with each table's copy
---@return T
function plain.copy(value, copies)
  if type(value) ~= "table" or plain.is_entity(value) then
    return value
  end
  copies = copies or {}
  if not copies[value] then
    local copy = {}
    copies[value] = copy
    for key, item in next, value do
      copy[key] = plain.copy(item, copies)
    end
  end
  return copies[value]
end

---Makes a table hold just what another does.
---@param target table
---@param contents table
function plain.refill(target, contents)
  for key in next, target do
    target[key] = nil
  end
  for key, item in next, contents do
    target[key] = item
  end
end

---Remembers all that `root` leads to. Calling the result puts it back, in the very same tables.
---@param root table
---@return fun() undo
function plain.checkpoint(root)
  local saved, waiting = { [root] = {} }, { root }
  while #waiting > 0 do
    local original = table.remove(waiting)
    local copy = saved[original]
    for key, item in next, original do
      copy[key] = item
      if type(item) == "table" and not saved[item] then
        saved[item] = {}
        waiting[#waiting + 1] = item
      end
    end
  end
  return function()
    for original, copy in next, saved do
      plain.refill(original, copy)
    end
  end
end

---Writes plain data as bytes; equal data gives equal bytes. Each value is a tag and its content:
---`i` integer, `d` float, `n` NaN, `s` string, `y` true, `f` false, `r` the Nth table again,
---`t` table or `e` entity: a count, then keys and values in the order of `plain.keys`.
---@param root any
---@return string
function plain.encode(root)
  local parts, count, numbers, tables, strings = {}, 0, {}, 0, {}
  local function write(value)
    count = count + 1
    parts[count] = strings[value]
    if parts[count] then
      return
    end
    local kind = math_type(value) or type(value)
    if kind == "float" then
      parts[count] = value == value and pack("<c1d", "d", value) or "n"
    elseif kind == "integer" then
      parts[count] = pack("<c1i8", "i", value)
    elseif kind == "string" then
      strings[value] = pack("<c1s4", "s", value)
      parts[count] = strings[value]
    elseif kind == "boolean" then
      parts[count] = value and "y" or "f"
    elseif numbers[value] then
      parts[count] = pack("<c1I4", "r", numbers[value])
    else
      local head, size = count, 0
      tables, parts[head] = tables + 1, ""
      numbers[value] = tables
      for key, item in order.iterator(value) do
        size = size + 1
        write(key)
        write(item)
      end
      parts[head] = pack("<c1I4", plain.is_entity(value) and "e" or "t", size)
    end
  end
  write(root)
  return table.concat(parts)
end

local FORMATS = { s = "<s4", i = "<i8", d = "<d" }
local CONSTANTS = { y = true, f = false, n = 0 / 0 }

---Reads what `plain.encode` wrote, and raises an error if it is damaged.
---@param bytes string
---@param into? table an older version of the data
---@param lasting? table<table, boolean> tables of `into` to refill, where the data has their like
---@return any root
---@return table[] entities the tables that were entities, still without their metatables
function plain.decode(bytes, into, lasting)
  local at, tables, entities, refilled = 1, {}, {}, {}
  ---@return any
  local function read(old)
    local tag, value
    tag, at = unpack("c1", bytes, at)
    if CONSTANTS[tag] ~= nil then
      return CONSTANTS[tag]
    end
    value, at = unpack(FORMATS[tag] or "<I4", bytes, at)
    if FORMATS[tag] then
      return value
    elseif tag == "r" then
      return (assert(tables[value], "a reference leads nowhere"))
    end
    assert(tag == "t" or tag == "e", "a value is of no known kind")
    local reused = tag == "t" and lasting and lasting[old] and not refilled[old]
    local result, contents = reused and old or {}, {}
    refilled[result] = true
    tables[#tables + 1] = result
    entities[#entities + 1] = tag == "e" and result or nil
    for _ = 1, value do
      local key = read()
      contents[key] = read(result[key])
    end
    plain.refill(result, contents)
    return result
  end
  local root = read(into)
  assert(at == #bytes + 1, "there is more after its end")
  return root, entities
end

---@param bytes string
---@return string digest sixteen hexadecimal digits; not proof against forgery
function plain.hash(bytes)
  local padded, hash = bytes .. ("\0"):rep(-#bytes % 8), #bytes
  for at = 1, #padded, 8 do
    hash = (hash ~ unpack("<i8", padded, at)) * 0x9E3779B97F4A7C15
    hash = (hash ~ (hash >> 29)) * 0xBF58476D1CE4E5B9
    hash = hash ~ (hash >> 32)
  end
  return ("%016x"):format(hash)
end

return plain
