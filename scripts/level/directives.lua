-- The keywords that write other lines: constants, includes, prefabs, repetition and styles.
-- text/expansion.lua runs them.

local Frame = require("text.frame")
local assets = require("module.assets")
local expression = require("text.expression")
local nearest = require("text.nearest")
local tokens = require("text.tokens")

local show = tokens.show

local LONGEST_TRAIL = 4 -- how many of the lines that led to an error its message names

---A prefab or a style.
---@class Definition
---@field line Line
---@field body Stored[]
---@field scope Scope where it was defined
---@field parameters {name: string, default?: string, index: integer}[]

---@param outer Scope
---@return Scope
local function scope_in(outer)
  return setmetatable({}, { __index = outer })
end

---Adds a line to the trail that ends the messages of whatever it plays.
---@param line Line
---@param verb string
---@param context Context
---@return {via: string?, steps: integer}
local function trail(line, verb, context)
  local steps, via = (context.steps or 0) + 1, context.via
  if steps <= LONGEST_TRAIL then
    via = ("%s at %s:%d%s"):format(verb, line.file, line.number, via and ", " .. via or "")
  end
  return { via = via, steps = steps }
end

---@param line Line
---@param index integer
---@param name string
---@return string|false name in lower case
local function constant_name(line, index, name)
  return expression.is_name(name) and name:lower()
    or line:error(index, show(name) .. " cannot name a constant; use letters, digits and _")
end

---What some text gives a constant: a number, or a word such as a material.
---@param line Line
---@param index integer where errors are reported
---@param text string
---@param scope Scope
---@return number|string|false
local function value_of(line, index, text, scope)
  if text:find("^0[xX]%x%x%x%x%x%x$") then
    return text
  end
  local value, why = scope[text:lower()], nil
  if not value then
    value, why = expression.value(text, scope)
  end
  local first = text:match("^/?([%a_\128-\255][%w_\128-\255]*)[%w_./\128-\255-]*$")
  if not value and first and type(scope[first:lower()]) ~= "number" then
    return text
  end
  return value or line:error(index, show(text) .. ": " .. expression.explain(why, scope))
end

---@param line Line
---@param index integer
---@return string? name if the word is NAME=VALUE
---@return string? value
local function assignment(line, index)
  return line[index]:match("^([^=]*)=(.*)$")
end

---@param kind "prefab"|"style"
---@return function
local function definer(kind)
  return function(expansion, line, context, body, name)
    local parameters = {}
    for index = 3, line.count do
      local parameter, default = assignment(line, index)
      parameter = constant_name(line, index, parameter or line[index])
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

---Gives a definition's parameters the values that a line assigns, or their defaults.
---@param definition Definition
---@param line Line
---@param first integer the first word that may be NAME=VALUE
---@param last integer
---@return Scope|false
local function bind(definition, line, first, last)
  local scope, names, known, good = scope_in(definition.scope), {}, {}, true
  local at = definition.line
  local where = ("%s (defined at %s:%d)"):format(show(at[2]), at.file, at.number)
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
        where .. " has no parameter " .. show(name) .. nearest.hint(name, names)
      )
    end
    scope[name:lower()] = value_of(line, index, text or "", line.scope)
    good = good and scope[name:lower()]
  end
  for _, parameter in ipairs(definition.parameters) do
    local name = parameter.name
    if rawget(scope, name) == nil then
      scope[name] = parameter.default and value_of(at, parameter.index, parameter.default, scope)
        or line:error(line.count + 1, ("%s needs `%s=VALUE`"):format(where, name))
      good = good and scope[name]
    end
  end
  return good and scope
end

local PLACING = "[X Y Z] [turn DEGREES] [mirror AXIS:word] [named NAME:name]"

---Plays lines somewhere else, under a name if there is one.
---@param expansion Expansion
---@param line Line
---@param context Context
---@param body Stored[]
---@param inner table
local function play_at(expansion, line, context, body, inner, x, y, z, turn, axis, name)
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

local function place(expansion, line, context, _, prefab_name, x, y, z, turn, axis, name)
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
  local inner = trail(line, "placed", context)
  inner.scope = scope
  play_at(expansion, line, context, prefab.body, inner, x, y, z, turn, axis, name)
end

local function repeat_lines(expansion, line, context, body, count, name, dx, dy, dz, turn, x, z)
  name = constant_name(line, 2, name or "i")
  if not name or not expansion:afford(line, body, count) then
    return
  end
  dx, dy, dz, x, z = dx or 0.0, dy or 0.0, dz or 0.0, x or 0.0, z or 0.0
  for i = 0, count - 1 do
    local inner = { scope = scope_in(context.scope) }
    inner.scope[name] = i + 0.0
    if turn or dx ~= 0 or dy ~= 0 or dz ~= 0 then
      local frame = Frame.new(x + dx * i, dy * i, z + dz * i, (turn or 0.0) * i, false)
        :around(Frame.new(-x, 0.0, -z, 0.0, false))
      inner.frame = context.frame and context.frame:around(frame) or frame
    end
    expansion:play(line, body, context, inner)
    if expansion.refused then
      return
    end
  end
end

local function for_each(expansion, line, context, body, name, word)
  name = constant_name(line, 2, name)
  if not word then
    return line:error(3, "the values are missing; write `for NAME in VALUE ...`")
  elseif not name or not expansion:afford(line, body, line.count - 3) then
    return
  end
  for index = 4, line.count do
    local scope = scope_in(context.scope)
    scope[name] = line.quoted[index] and line[index] or value_of(line, index, line[index], scope)
    if scope[name] then
      expansion:play(line, body, context, { scope = scope })
    end
  end
end

local function let(_, line, context)
  local name, text = table.concat(line, " ", 2, line.count):match("^([^ =]*) ?=? ?(.*)$")
  name = constant_name(line, 2, name)
  if name and text == "" then
    line:error(line.count + 1, "VALUE is missing; write `let NAME VALUE`")
  elseif name then
    context.scope[name] = line.quoted[line.count] and text == line[line.count] and text
      or value_of(line, line.count, text, context.scope)
      or nil
  end
end

local function include(expansion, line, context, _, name)
  name = name:lower():gsub("\\", "/"):gsub("%.sheet$", "") .. ".sheet"
  local path = assets.exists(context.folder .. name) and context.folder .. name or "levels/" .. name
  local file, included = expansion.files[path], expansion.reader.sheet.included
  if not file then
    local text, shown = assets.read(path)
    if not text then
      return line:error(2, "cannot include " .. shown)
    end
    tokens.each_line(text, shown, line.problems, function(each)
      expansion:store(each)
    end)
    file = { body = expansion:end_of_file() }
    expansion.files[path], included[path] = file, text
  elseif file.busy then
    return expansion:refuse(line, show(name) .. " includes itself")
  end
  expansion.reader.close()
  if expansion:afford(line, file.body, 1) then
    local inner = trail(line, "included", context)
    inner.folder, file.busy = path:match("^.*/"), true
    expansion:play(line, file.body, context, inner)
    file.busy = false
  end
end

local function use(expansion, line, context)
  if not context.take and not expansion.reader.entry() then
    return line:error(1, "`use` belongs in an entry; for all that follow, write `default use NAME`")
  end
  local index = 2
  while index <= line.count do
    local style, last = look_up(expansion, "style", line, index), index
    while last < line.count and assignment(line, last + 1) do
      last = last + 1
    end
    local inner = trail(line, "used", context)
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

local function default(expansion, line, context)
  local defaults, rest = table.move(context.defaults, 1, #context.defaults, 1, {}), line:copy(2)
  rest.keyword = expansion.reader.keywords[rest[1]:lower()] or nil
  if rest.keyword and rest.keyword.encloses then
    return line:error(2, "a default is one line; put the rest in a style")
  end
  expansion.reader.close()
  expansion:play(line, { rest }, context, {
    take = function(each)
      defaults[#defaults + 1] = each
    end,
  })
  context.defaults = defaults
end

local ALL = math.huge

---@type Keyword[]
return {
  {
    name = "let",
    arguments = "NAME:word [VALUE:word ...]",
    help = "Names a number, a material or another word",
    direct = let,
    literal = ALL,
    inline = true,
  },
  {
    name = "include",
    arguments = "SHEET:word",
    help = "Reads another sheet's lines here. It is looked for beside this one, then in `levels/`",
    direct = include,
  },
  {
    name = "prefab",
    arguments = "NAME:word [PARAMETER:word ...]",
    help = "Names the lines up to `end`, to be placed. `PARAMETER=VALUE` gives a default",
    direct = definer("prefab"),
    literal = ALL,
    encloses = true,
  },
  {
    name = "place",
    arguments = "PREFAB:word " .. PLACING .. " ...",
    help = "Mirrors a prefab in `x` or `z`, turns it clockwise, and puts its origin at X Y Z. "
      .. "End the line with any `PARAMETER=VALUE`",
    direct = place,
  },
  {
    name = "group",
    arguments = PLACING,
    help = "Places the lines up to `end`, as if they were a prefab",
    direct = function(expansion, line, context, body, ...)
      play_at(expansion, line, context, body, { scope = scope_in(context.scope) }, ...)
    end,
    encloses = true,
  },
  {
    name = "repeat",
    arguments = "COUNT:whole [as NAME:word] [step DX DY DZ] [turn DEGREES] [around X Z]",
    help = "Repeats the lines up to `end`, each time turned and moved further. NAME, or else `i`, "
      .. "counts from 0",
    direct = repeat_lines,
    encloses = true,
    inline = true,
  },
  {
    name = "for",
    arguments = "NAME:word [in VALUE:word ...]",
    help = "Repeats the lines up to `end` for each value",
    direct = for_each,
    literal = 2,
    encloses = true,
    inline = true,
  },
  {
    name = "if",
    arguments = "CONDITION:word ...",
    help = "Skips the lines up to `end` if CONDITION is 0",
    direct = function(expansion, line, context, body)
      local value, why = expression.value(table.concat(line, " ", 2, line.count), context.scope)
      if not value then
        line:error(2, expression.explain(why, context.scope))
      elseif value ~= 0 and expansion:afford(line, body, 1) then
        expansion:play(line, body, context, {})
      end
    end,
    literal = ALL,
    encloses = true,
    inline = true,
  },
  {
    name = "style",
    arguments = "NAME:word [PARAMETER:word ...]",
    help = "Names the lines up to `end`, to be used in entries",
    direct = definer("style"),
    literal = ALL,
    encloses = true,
  },
  {
    name = "use",
    arguments = "STYLE:word ...",
    help = "Gives an entry the lines of styles, each followed by any `PARAMETER=VALUE`. A later "
      .. "style wins, and the entry's own lines win over all",
    direct = use,
    inline = true,
  },
  {
    name = "default",
    arguments = "LINE:word ...",
    help = "Gives a line, or a `use`, to every later entry that can take it, up to the enclosing "
      .. "`end` or the end of the file",
    direct = default,
    literal = ALL,
  },
  { name = "end", help = "Ends the lines of the directive above", direct = function() end },
}
