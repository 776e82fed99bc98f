-- Prefabs and styles: named lines with parameters, and the directives that put them to use.

local Frame = require("text.frame")
local constants = require("text.constants")
local expression = require("text.expression")
local nearest = require("text.nearest")
local show = require("text.tokens").show

local prefabs = {}

---A prefab or a style.
---@class Definition
---@field line Line
---@field body Stored[]
---@field scope Scope where it was defined
---@field parameters {name: string, default?: string, index: integer}[]

---@param line Line
---@param index integer
---@return string? name if the word is NAME=VALUE
---@return string? value
local function assignment(line, index)
  return line[index]:match("^([^=]*)=(.*)$")
end

---@param kind "prefab"|"style"
---@return function
function prefabs.definer(kind)
  return function(expansion, line, context, body, name)
    local parameters = {}
    for index = 3, line.count do
      local parameter, default = assignment(line, index)
      parameter = constants.name(line, index, parameter or line[index])
      parameters[#parameters + 1] = parameter
          and { name = parameter, default = default, index = index }
        or nil
    end
    local before = expansion.definitions[kind][name:lower()]
    if before and before.body ~= body then
      local message = "%s %s was already defined at %s:%d; this one replaces it"
      line:warning(2, message:format(kind, show(name), before.line.file, before.line.number))
    end
    expansion.definitions[kind][name:lower()] =
      { line = line, body = body, scope = context.scope, parameters = parameters }
    expansion.reader.close()
  end
end

---@param expansion Expansion
---@param kind string
---@param line Line
---@param index integer
---@return Definition|false
local function look_up(expansion, kind, line, index)
  local known, name = expansion.definitions[kind], line[index]
  if known[name:lower()] then
    return known[name:lower()]
  end
  local hint = nearest.hint(name, expression.names(known))
  return line:error(index, ("no %s above this line is called %s%s"):format(kind, show(name), hint))
end

---@param line Line that defines a prefab or style
---@return string
local function described(line)
  return ("%s (defined at %s:%d)"):format(show(line[2]), line.file, line.number)
end

---Gives a definition's parameters the values that a line assigns, or their defaults.
---@param definition Definition
---@param line Line
---@param first integer the first word that may be NAME=VALUE
---@param last integer
---@return Scope|false
local function bind(definition, line, first, last)
  local scope, names, known, good = constants.scope_in(definition.scope), {}, {}, true
  local at = definition.line
  for index, parameter in ipairs(definition.parameters) do
    names[index], known[parameter.name] = parameter.name, true
  end
  for index = first, last do
    local name, text = assignment(line, index)
    if not name then
      return line:error(
        index,
        show(line[index]) .. " is out of place; end the line with NAME=VALUE"
      )
    elseif not known[name:lower()] then
      return line:error(
        index,
        described(at) .. " has no parameter " .. show(name) .. nearest.hint(name, names)
      )
    end
    scope[name:lower()] = constants.value(line, index, text or "", line.scope)
    good = good and scope[name:lower()]
  end
  for _, parameter in ipairs(definition.parameters) do
    local name = parameter.name
    if rawget(scope, name) == nil then
      scope[name] = parameter.default
          and constants.value(at, parameter.index, parameter.default, scope)
        or line:error(line.count + 1, ("%s needs `%s=VALUE`"):format(described(at), name))
      good = good and scope[name]
    end
  end
  return good and scope
end

---Plays lines somewhere else, under a name if there is one.
---@param expansion Expansion
---@param line Line
---@param context Context
---@param body Stored[]
---@param inner table
function prefabs.play_at(expansion, line, context, body, inner, x, y, z, turn, axis, name)
  axis = axis and axis:lower()
  if x and not z then
    return line:error(line.count + 1, "give all of X Y Z, or none")
  elseif axis and axis ~= "x" and axis ~= "z" then
    return line:error(1, "AXIS must be x (east and west swap) or z, not " .. show(axis))
  end
  turn = (turn or 0.0) + (axis == "z" and 180 or 0)
  local frame = Frame.new(x or 0.0, y or 0.0, z or 0.0, turn, axis ~= nil)
  inner.frame = context.frame and context.frame:around(frame) or frame
  if name then
    inner.prefix, inner.scope.self = name .. ".", name
  end
  expansion.reader.close()
  if expansion:afford(line, body, 1) then
    expansion:play(line, body, context, inner)
  end
end

---@param expansion Expansion
---@param line Line
---@param context Context
function prefabs.place(expansion, line, context, _, prefab_name, x, y, z, turn, axis, name)
  local prefab = look_up(expansion, "prefab", line, 2)
  local scope = prefab and bind(prefab, line, line.rest, line.count)
  if not (prefab and scope) then
    return
  end
  if not name then
    local stem = (context.prefix or "") .. prefab_name:lower()
    expansion.placed[stem] = (expansion.placed[stem] or 0) + 1
    name = stem .. expansion.placed[stem]
  end
  local inner = expansion.trail(line, "placed", context)
  inner.scope = scope
  prefabs.play_at(expansion, line, context, prefab.body, inner, x, y, z, turn, axis, name)
end

---@param expansion Expansion
---@param line Line
---@param context Context
function prefabs.use(expansion, line, context)
  if not context.take and not expansion.reader.entry() then
    return line:error(1, "`use` belongs in an entry; for all that follow, write `default use NAME`")
  end
  local index = 2
  while index <= line.count do
    local style, last = look_up(expansion, "style", line, index), index
    while last < line.count and assignment(line, last + 1) do
      last = last + 1
    end
    local inner = expansion.trail(line, "used", context)
    inner.scope = style and bind(style, line, index + 1, last)
    inner.take = context.take or function(each)
      expansion:suggest(each, context)
    end
    if style and inner.scope and expansion:afford(line, style.body, 1) then
      expansion:play(line, style.body, context, inner)
    end
    index = last + 1
  end
end

---@param expansion Expansion
---@param line Line
---@param context Context
function prefabs.default(expansion, line, context)
  local defaults, rest = table.move(context.defaults, 1, #context.defaults, 1, {}), line:copy(2)
  ---@cast rest Stored
  rest.keyword = expansion.reader.keywords[rest[1]:lower()] or nil
  if rest.keyword and rest.keyword.encloses then
    return line:error(2, "a default is one line; put the rest in a style")
  end
  expansion.reader.close()
  expansion:play(line, { rest }, context, {
    take = function(each)
      local kept = each:copy()
      kept.scope, kept.asked, kept.weight = each.scope, each.asked, each.count
      defaults[#defaults + 1] = kept
    end,
  })
  context.defaults = defaults
end

return prefabs
