--- All that scripts register. A reload fills a new set and swaps it in whole, or not at all.
local nearest = require("text.nearest")
local plain = require("game.plain")

local rules = {}

---A script's function, which an error suspends until the next reload.
---@class Handler
---@field run function
---@field name? string
---@field suspended? boolean

---@class Rules
---@field hooks table<string, Handler[]>
---@field types table<string, Kind>
---@field handlers table<string, Handler>
---@field sequences table<string, Handler[]|{by_name: table<string, integer>}>
---@field commands table<string, ConsoleCommand>
---@field actions table<string, Action>
---@field keywords table<string, Keyword>
---@field levels table<string, Handler>
---@field states {name: string, defaults: table}[]
---@field undo fun()[] each takes one of `keywords` back out of the sheets' vocabulary
---@field view? Handler
---@field hashed? string[] the states that are all of the game, if the rest only watches

---@return Rules
function rules.new()
  return {
    hooks = {},
    types = {},
    handlers = {},
    sequences = {},
    commands = {},
    actions = {},
    keywords = {},
    levels = {},
    states = {},
    undo = {},
  }
end

rules.current = rules.new()

local metatables = {}

---The metatable through which entities of a type see its defaults, whichever set is current.
---@param type_name string
---@return table
function rules.metatable(type_name)
  if not metatables[type_name] then
    metatables[type_name] = {
      __name = "entity",
      __tostring = function(entity)
        return ("%s#%s"):format(entity.type, entity.id)
      end,
    }
  end
  local meta, types = metatables[type_name], rules.current.types
  meta.__index = (types[type_name] or types[""]).defaults
  return meta
end

---@param set Rules
function rules.activate(set)
  rules.current = set
  for type_name in next, metatables do
    rules.metatable(type_name)
  end
end

---Refuses an argument of the wrong type.
---@param caller string the public function
---@param what string
---@param value any
---@param wanted type|"entity" a "number" must be finite
function rules.expect(caller, what, value, wanted)
  local kind = type(value)
  if wanted == "entity" and plain.is_entity(value) then
    return
  elseif kind == "number" and value - value ~= 0 then
    error(("game.%s needs %s (a finite number), not %s"):format(caller, what, value), 0)
  elseif kind ~= wanted then
    local given = kind == "nil" and "nil" or "a " .. kind
    local article = wanted == "entity" and "an" or "a"
    error(("game.%s needs %s (%s %s), not %s"):format(caller, what, article, wanted, given), 0)
  end
end

---@param known table<string, any>
---@param what string
---@param name any
---@return string message that `name` is not among the known, with the nearest that is
function rules.unknown(known, what, name)
  name = tostring(name)
  return ("there is no %s '%s'%s"):format(what, name, nearest.hint(name, plain.keys(known)))
end

---@generic T
---@param known table<string, T>
---@param what string
---@param name any
---@return T
function rules.find(known, what, name)
  return known[name] or error(rules.unknown(known, what, name), 0)
end

return rules
