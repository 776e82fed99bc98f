--- Checks a script's table of options against a list of what it may hold, and fills in the rest.
local plain = require("game.plain")
local rules = require("game.rules")

local fields = {}

---A type's name; "material"; `{ DEFAULT, LEAST, MOST }` for a number; or `{ among = GROUP }` for
---the name of something already defined.
---@alias FieldRule string|{[1]: number?, [2]: number, [3]: number, whole?: boolean}|{among: string}

---@return string? wanted what the value should have been
local function unfit(value, field)
  if field == "material" then
    return type(value) ~= "string" and math.type(value) ~= "integer" and "a material" or nil
  elseif type(field) == "string" or field.among then
    local wanted = field.among and "string" or field
    return type(value) ~= wanted and "a " .. wanted or nil
  end
  local within = type(value) == "number" and value >= field[2] and value <= field[3]
  if not within or field.whole and value % 1 ~= 0 then
    return ("a %snumber from %s to %s"):format(field.whole and "whole " or "", field[2], field[3])
  end
end

---@param caller string such as 'combat.weapon("pistol")'
---@param given any
---@param schema table<string, FieldRule>
---@param groups? table<string, table> what `among` refers to
---@param others? table takes the fields that the schema lacks; without it they are refused
---@return table options
function fields.read(caller, given, schema, groups, others)
  if type(given) ~= "table" then
    error(("%s needs a table of fields, not a %s"):format(caller, type(given)), 0)
  end
  local options = {}
  for name, field in next, schema do
    options[name] = type(field) == "table" and field[1] or nil
  end
  for _, name in ipairs(plain.keys(given)) do
    local field, value = schema[name], given[name]
    local wanted = field and unfit(value, field)
    if wanted then
      local shown = type(value) == "number" and value or "a " .. type(value)
      error(("%s: `%s` must be %s, not %s"):format(caller, name, wanted, shown), 0)
    elseif type(field) == "table" and field.among then
      local group = assert(groups)[field.among]
      options[name] = value:lower()
      if not group[options[name]] then
        local why = rules.unknown(group, field.among, value)
        error(("%s: %s (define it first)"):format(caller, why), 0)
      end
    elseif field then
      options[name] = value
    elseif others then
      others[name] = value
    else
      error(("%s: %s"):format(caller, rules.unknown(schema, "field", name)), 0)
    end
  end
  return options
end

return fields
