-- The vocabulary of block sheets, which engine parts and mods add to.

local arguments = require("text.arguments")
local directives = require("level.directives")
local footprint = require("level.footprint")
local grammar = require("text.grammar")
local motion = require("level.motion")
local ramps = require("level.ramps")
local terrain = require("level.terrain")

local keywords = {}

keywords.grammar = grammar.new()

---Adds a keyword. With no `on` it describes the level, and `read` gets the sheet. Otherwise `read`
---gets the entry, and `on` lists kinds of entry ("block", "spawn"...) or groups of them: "shape" is
---any with a footprint, "surface" any that is drawn, and "entry" any at all.
---
---    keywords.define({
---      name = "bounce", on = { "block" }, arguments = "SPEED:size", help = "Throws bodies upward",
---      read = function(entry, line, speed) entry.properties.bounce = speed end,
---    })
---@param keyword Keyword
---@return fun() undo
function keywords.define(keyword)
  local undo = keywords.grammar:define(keyword)
  return undo
end

---@class EntryKind
---@field name string
---@field help string
---@field groups? string[] more groups that it belongs to
---Takes each sound entry. By default they are listed in `sheet.others[name]`.
---@field close? fun(entry: Entry, sheet: Sheet, problems: Problems)
---@field fixed? boolean

---Adds a kind of entry that is written like a block: a name, a footprint and a height.
---@param kind EntryKind
---@return fun() undo
function keywords.define_entry(kind)
  local name = kind.name
  return keywords.define({
    name = name,
    arguments = "[NAME:word ...]",
    help = kind.help,
    fixed = kind.fixed,
    literal = math.huge,
    opens = { "shape", name, "entry", table.unpack(kind.groups or {}) },
    read = function(_, line)
      local title = line.count > 1 and table.concat(line, " ", 2, line.count) or nil
      return {
        kind = name,
        name = title and line.prefix and arguments.types.name(title, line, 2) or title,
        file = line.file,
        line = line.number,
        column = line.columns[1],
        solid = name ~= "pane",
        materials = {},
        properties = {},
        draft = { highest = 0 },
      }
    end,
    close = function(entry, sheet, problems)
      if not footprint.close(entry, sheet, problems) then
        return
      elseif kind.close then
        kind.close(entry, sheet, problems)
      else
        sheet.others[name] = sheet.others[name] or {}
        table.insert(sheet.others[name], entry)
      end
    end,
  })
end

---@param name string
---@param help string
local function define_geometry(name, help)
  keywords.define_entry({
    name = name,
    help = help,
    groups = { "surface" },
    fixed = true,
    close = function(entry, sheet, problems)
      if motion.check(entry, problems) and ramps.check(entry, problems) then
        entry.index = #sheet.entries + 1
        sheet.entries[entry.index] = entry
      end
    end,
  })
end

define_geometry("block", "Adds solid")
define_geometry("carve", "Removes solid from the entries above it")
define_geometry("pane", "An upright sheet of no thickness along its `points`: a grate or a window")

keywords.define_entry({
  name = "trigger",
  help = "An unseen volume, shaped like a block, that tells scripts who enters and leaves it",
  fixed = true,
})

keywords.define_entry(terrain.kind)

local BOOLEANS = { ["true"] = true, ["false"] = false }

---@param line Line
---@param index integer
---@return number|boolean|string
local function property_value(line, index)
  local word = line[index]
  local number, boolean = tonumber(word) or line.numbers[index], BOOLEANS[word:lower()]
  if not number and word:find("^%(.*%)$") then
    number = arguments.types.number(word, line, index)
  end
  if line.quoted[index] then
    return word
  elseif number and math.abs(number) < math.huge then
    return math.tointeger(number) or number
  elseif boolean ~= nil then
    return boolean
  end
  return word
end

---@type Keyword[]
local ENTITIES = {
  {
    name = "spawn",
    arguments = "TYPE:word X Y Z [YAW] [named NAME:name]",
    help = "Places an entity, with its feet at X Y Z",
    opens = { "spawn", "entry" },
    read = function(_, line, type, x, y, z, yaw, name)
      return {
        type = type:lower(),
        x = x,
        y = y,
        z = z,
        yaw = yaw or 0.0,
        name = name,
        properties = {},
        file = line.file,
        line = line.number,
        column = line.columns[2],
      }
    end,
    close = function(spawn, sheet)
      sheet.spawns[#sheet.spawns + 1] = spawn
    end,
  },
  {
    name = "set",
    on = { "entry" },
    repeats = true,
    literal = 1,
    arguments = "KEY:word [VALUE:word ...]",
    help = "A property for scripts to read: a number, `true`, `false`, text, or a list of several. "
      .. "With no value it is `true`",
    read = function(entry, line, key)
      local values = {}
      for index = 3, line.count do
        values[index - 2] = property_value(line, index)
      end
      entry.properties[key:lower()] = #values > 1 and values or #values == 0 or values[1]
    end,
  },
}

local settings, surfaces = require("level.settings"), require("level.surfaces")
for _, list in ipairs({
  settings,
  footprint.keywords,
  surfaces,
  motion.keywords,
  ramps.keywords,
  terrain.keywords,
  ENTITIES,
  directives,
}) do
  for _, keyword in ipairs(list) do
    keyword.fixed = true
    keywords.define(keyword)
  end
end

return keywords
