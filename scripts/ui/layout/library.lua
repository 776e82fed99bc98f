-- The constants and top-level frames of a set of layout files, and what is wrong with them.
local nearest = require("text.nearest")

local LONGEST_CONSTANT_CHAIN = 100
local HASH = ("#"):byte()

---A top-level frame, before its templates are applied.
---@class Top
---@field name string
---@field file string lower-case name of its file, without folder or extension
---@field bodies Source[] its definitions
---@field amendments Source[]
---@field used? boolean another frame has it as a template
---@field node? Node
---@field flat? Flat
---@field failed? boolean

---An element that knows where it came from.
---@class Source
---@field tag string
---@field attributes table<string, string>
---@field line integer
---@field column integer
---@field shown string its file, as messages name it
---@field home string as `Top.file`
---@field key string its tag in lower case
---@field settings? table<string, any>
---@field [integer] Source

---@class Library
---@field problems Problems
---@field lenient? boolean what an absent file might supply is only a warning
---@field documents table<string, Source> by path, the last version that parsed
---@field tops Top[]
---@field files table<string, table<string, Top>> by lower-case file, then name
---@field textures Keys
---@field strings Keys
---@field expanded integer how many frames have been made from it
---@field [string] any
local Library = {}
Library.__index = Library

---Reports a problem once for each place, however many frames are made from that place.
---@param severity "error"|"warning"|"absent" the last is an error unless the library is lenient
---@param where { shown: string, line: integer?, column: integer? }
---@param format string
---@param ... any
function Library:report(severity, where, format, ...)
  local id = ("%s:%s:%s:%s:%s"):format(severity, where.shown, where.line, where.column, format)
  if not self.reported[id] then
    self.reported[id] = true
    severity = severity == "absent" and (self.lenient and "warning" or "error") or severity
    local line, column = where.line or 1, where.column or 1
    self.problems[severity](self.problems, where.shown, line, column, format:format(...))
  end
end

---The words to add to a message about an unknown name.
---@param name string
---@param names string[]|fun(): string[]
---@return string
function Library:hint(name, names)
  -- Comparing names is slow, and a file with this many mistakes needs no more help.
  self.hints = self.hints + 1
  return self.hints <= 100 and nearest.hint(name, type(names) == "table" and names or names()) or ""
end

---StarCraft has hundreds of types and properties that mean nothing here, so only one that is
---nearly a name of ours is worth a word.
---@param where Source
---@param format string takes the name
---@param name string
---@param names string[]
function Library:warn_if_misspelt(where, format, name, names)
  local near = self.misspelt[format .. name] or nearest.find(name, names) or ""
  self.misspelt[format .. name] = near
  if near ~= "" and nearest.distance(near:lower(), name:lower()) == 1 then
    self:report("warning", where, format .. "; did you mean '%s'?", name, near)
  end
end

---Finds a top-level frame, making it if it is new.
---@param file string in lower case
---@param name string
---@return Top
function Library:top(file, name)
  self.files[file] = self.files[file] or {}
  local top = self.files[file][name:lower()]
  if not top then
    top = { name = name, file = file, bodies = {}, amendments = {} }
    self.files[file][name:lower()], self.tops[#self.tops + 1] = top, top
  end
  return top
end

---An attribute's value, with constants followed to their end.
---@param element Source
---@param attribute string
---@param severity? "error"|"absent" of an unknown constant
---@return string? value nil if there is none
---@return boolean? failed it names a constant that has no value
function Library:value(element, attribute, severity)
  local value = element.attributes[attribute]
  if not value or value:byte() ~= HASH then
    return value
  end
  for _ = 1, LONGEST_CONSTANT_CHAIN do
    local name = value and value:match("^##?(.+)")
    if not name then
      return value
    end
    value = self.constants[name:lower()]
    if not value then
      local hint = name:match("^%x%x%x%x%x%x$") and "; a colour is written without '#'"
        or self:hint(name, self.constant_names)
      local format = "no loaded file defines the constant '%s'%s"
      self:report(severity or "error", element, format, name, hint)
      return nil, true
    end
  end
  local format = "the constant '%s' is defined by itself, in a cycle"
  self:report("error", element, format, element.attributes[attribute])
  return nil, true
end

---Finds the top-level frame that a path starts with: `File/Name/...` or `Name/...`.
---@param steps string[]
---@param home? string the file to try first for a bare name
---@return Top? top
---@return integer next the first step left over
function Library:find(steps, home)
  local first, second = (steps[1] or ""):lower(), (steps[2] or ""):lower()
  local named = self.files[first] and self.files[first][second]
  if named then
    return named, 3
  end
  return self.files[home] and self.files[home][first] or self.latest[first], 2
end

---As `hint`, among the top-level frames, with and without their files.
---@param name string
---@return string
function Library:top_hint(name)
  return self:hint(name, function()
    local names = {}
    for _, top in ipairs(self.tops) do
      local file = top.bodies[1] and top.bodies[1].shown:match("([^/]*)%.[^./]*$")
      names[#names + 1] = top.name
      names[#names + 1] = file and file .. "/" .. top.name
    end
    return names
  end)
end

---@param problems Problems
---@param lenient? boolean
---@return Library
function Library.new(problems, lenient)
  local self = setmetatable({ problems = problems, lenient = lenient }, Library)
  self.tops, self.files, self.latest, self.documents = {}, {}, {}, {}
  self.constants, self.constant_names, self.readings = {}, {}, {}
  self.reported, self.misspelt, self.hints, self.expanded = {}, {}, 0, 0
  return self
end

return Library
