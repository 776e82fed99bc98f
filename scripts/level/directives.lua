-- The keywords that write other lines: constants, includes, prefabs, repetition and styles.
-- text/expansion.lua runs them.

local Frame = require("text.frame")
local assets = require("module.assets")
local constants = require("text.constants")
local expression = require("text.expression")
local prefabs = require("level.prefabs")
local tokens = require("text.tokens")

local show = tokens.show

---@param expansion Expansion
---@param line Line
---@param context Context
local function repeat_lines(expansion, line, context, body, count, name, dx, dy, dz, turn, x, z)
  name = constants.name(line, 2, name or "i")
  expansion.choices = expansion.choices + (tonumber(line[2]) and 0 or 1)
  if not name or not expansion:afford(line, body, count) then
    return
  end
  dx, dy, dz, x, z = dx or 0.0, dy or 0.0, dz or 0.0, x or 0.0, z or 0.0
  for i = 0, count - 1 do
    local inner = { scope = constants.scope_in(context.scope) }
    inner.scope[name] = i + 0.0
    if turn or dx ~= 0 or dy ~= 0 or dz ~= 0 then
      local frame = Frame.new(x + dx * i, dy * i, z + dz * i, (turn or 0.0) * i, false)
        :around(Frame.new(-x, 0.0, -z, 0.0, false))
      inner.frame = context.frame and context.frame:around(frame) or frame
    end
    local words, choices = expansion.words, expansion.choices
    expansion:play(line, body, context, inner)
    local sure = choices == expansion.choices and (words - expansion.words) * (count - 1 - i) or 0
    if not expansion:expect(line, sure) then
      return
    end
  end
end

---@param expansion Expansion
---@param line Line
---@param context Context
local function for_each(expansion, line, context, body, typed, word)
  local name = constants.name(line, 2, typed)
  if not word then
    return line:error(3, "the values are missing; write `for NAME in VALUE ...`")
  elseif not name or not expansion:afford(line, body, line.count - 3) then
    return
  end
  for index = 4, line.count do
    local scope = constants.scope_in(context.scope)
    scope[name] = line.quoted[index] and line[index]
      or constants.value(line, index, line[index], scope)
    if scope[name] then
      expansion:play(line, body, context, { scope = scope })
    end
  end
end

local function let(_, line, context)
  local typed, text = table.concat(line, " ", 2, line.count):match("^([^ =]*) ?=? ?(.*)$")
  local name = constants.name(line, 2, typed)
  if name and text == "" then
    line:error(line.count + 1, "VALUE is missing; write `let NAME VALUE`")
  elseif name then
    context.scope[name] = line.quoted[line.count] and text == line[line.count] and text
      or constants.value(line, line.count, text, context.scope)
      or nil
  end
end

---@param expansion Expansion
---@param line Line
---@param context Context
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
    local inner = expansion.trail(line, "included", context)
    inner.folder, file.busy = path:match("^.*/"), true
    expansion:play(line, file.body, context, inner)
    file.busy = false
  end
end

local PLACING = "[X Y Z] [turn DEGREES] [mirror AXIS:word] [named NAME:name]"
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
    direct = prefabs.definer("prefab"),
    literal = ALL,
    encloses = true,
  },
  {
    name = "place",
    arguments = "PREFAB:word " .. PLACING .. " ...",
    help = "Mirrors a prefab in `x` or `z`, turns it clockwise, and puts its origin at X Y Z. "
      .. "End the line with any `PARAMETER=VALUE`",
    direct = prefabs.place,
  },
  {
    name = "group",
    arguments = PLACING,
    help = "Places the lines up to `end`, as if they were a prefab",
    direct = function(expansion, line, context, body, ...)
      prefabs.play_at(
        expansion,
        line,
        context,
        body,
        { scope = constants.scope_in(context.scope) },
        ...
      )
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
      expansion.choices = expansion.choices + 1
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
    direct = prefabs.definer("style"),
    literal = ALL,
    encloses = true,
  },
  {
    name = "use",
    arguments = "STYLE:word ...",
    help = "Gives an entry the lines of styles, each followed by any `PARAMETER=VALUE`. A later "
      .. "style wins, and the entry's own lines win over all",
    direct = prefabs.use,
    inline = true,
  },
  {
    name = "default",
    arguments = "LINE:word ...",
    help = "Gives a line, or a `use`, to every later entry that can take it, up to the enclosing "
      .. "`end` or the end of the file",
    direct = prefabs.default,
    literal = ALL,
  },
  { name = "end", help = "Ends the lines of the directive above", direct = function() end },
}
