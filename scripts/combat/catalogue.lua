--- What scripts have defined with `combat`. Each run of the scripts gets a catalogue of its own.
local fields = require("game.fields")
local hooks = require("game.hooks")
local plain = require("game.plain")
local rules = require("game.rules")
local world = require("game.world")

local catalogue = {}

---@class CombatCatalogue
---@field item table<string, Item>
---@field weapon table<string, Weapon>
---@field effect table<string, table>
---@field projectile table<string, table>
---@field pickup table<string, table>
---@field enemy table<string, table>
---@field player table<string, table>
---@field names string[] of the items, in the order they were defined
---@field given table<string, table> each definition as scripts gave it
---@field installed table<function, boolean>

---@type table<Rules, CombatCatalogue>
local by_rules = setmetatable({}, { __mode = "k" })

---@return CombatCatalogue
function catalogue.get()
  local own = by_rules[rules.current]
  if not own then
    own = {} --[[@as table]]
    for group in
      ("item weapon effect projectile pickup enemy player names given installed"):gmatch("%S+")
    do
      own[group] = {}
    end
    by_rules[rules.current] = own
  end
  return own
end

---@param group string
---@param name any
---@return table definition
function catalogue.find(group, name)
  local known = catalogue.get()[group]
  return known[name] or rules.find(known, group, tostring(name):lower())
end

---Runs a part's registration the first time that these scripts need it.
---@param install fun()
function catalogue.need(install)
  local installed = catalogue.get().installed
  if not installed[install] then
    installed[install] = true
    install()
  end
end

---Checks and files a definition. Giving a name again changes only the fields given.
---@param group string
---@param name string
---@param given table
---@param schema table<string, FieldRule>
---@param others? table takes the fields that the schema lacks
---@return table definition with its `name`
function catalogue.define(group, name, given, schema, others)
  if world.phase ~= "loading" or hooks.depth > 0 then
    error(("combat.%s belongs at the top level of a script"):format(group), 0)
  elseif type(name) ~= "string" or type(given) ~= "table" then
    error(("combat.%s needs a name and a table of fields"):format(group), 0)
  end
  local own, key = catalogue.get(), group .. " " .. name:lower()
  local merged = own.given[key] or {}
  for field, value in next, given do
    merged[field] = plain.copy(value)
  end
  local caller = ("combat.%s(%q)"):format(group, name)
  local definition = fields.read(caller, merged, schema, own --[[@as table]], others)
  definition.name = name:lower()
  own.given[key], own[group][definition.name] = merged, definition
  return definition
end

---Seconds as a whole number of ticks.
---@param seconds number
---@return integer
function catalogue.ticks(seconds)
  return math.floor(seconds * world.TICKS_PER_SECOND + 0.5)
end

return catalogue
