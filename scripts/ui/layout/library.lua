-- Reads layout files and what they include, and indexes their constants, top-level frames and
-- amendments. Nothing is resolved until every file is in, so their order does not matter.
local Keys = require("ui.layout.keys")
local assets = require("module.assets")
local nearest = require("text.nearest")
local xml = require("host.xml")

local EXTENSION, INDEX = ".sc2layout", "descindex"
local DEEPEST_INCLUDE, LONGEST_CONSTANT_CHAIN = 100, 100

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
---@class Source: Element
---@field shown string its file, as messages name it
---@field home string as `Top.file`
---@field key string its tag in lower case
---@field settings? table<string, any>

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

local function stem(path)
  return (path:lower():match("[^/\\]*$"):gsub("%.sc2layout$", ""))
end

Library.stem = stem

local function folder_of(path)
  return path:match("^.*/") or ""
end

---Reports a problem once for each place, however many frames are made from that place.
---@param severity "error"|"warning"|"absent" the last is an error unless the library is lenient
---@param where { shown: string, line: integer?, column: integer? }
---@param format string
---@param ... any
function Library:report(severity, where, format, ...)
  local id = ("%s:%s:%s:%s"):format(where.shown, where.line, where.column, format)
  if not self.reported[id] then
    self.reported[id] = true
    severity = severity == "absent" and (self.lenient and "warning" or "error") or severity
    local line, column = where.line or 1, where.column or 1
    self.problems[severity](self.problems, where.shown, line, column, format:format(...))
  end
end

---The words to add to a message about an unknown name.
---@param name string
---@param names string[]
---@return string
function Library:hint(name, names)
  -- Comparing names is slow, and a file with this many mistakes needs no more help.
  self.hints = self.hints + 1
  return self.hints <= 100 and nearest.hint(name, names) or ""
end

local function mark(element, shown, home)
  element.shown, element.home, element.key = shown, home, element.tag:lower()
  element.settings = nil
  for _, child in ipairs(element) do
    mark(child, shown, home)
  end
end

local function parse(self, path, bytes, shown)
  local root, why, line, column = xml.parse(bytes)
  if root and root.tag:lower() ~= "desc" then
    why, line, column = ("a layout is a <Desc>, not a <%s>"):format(root.tag), root.line, 1
    root = nil
  end
  if not root then
    self:report("error", { shown = shown, line = line, column = column }, "bad XML: %s", why)
  end
  root = root or self.previous[path:lower()]
  if root then
    mark(root, shown, stem(path))
  end
  self.documents[path:lower()] = root
  return root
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
    self.latest[name:lower()] = top
  end
  return top
end

local function add_constant(self, element, weak)
  local name, value = element.attributes.name, element.attributes.val
  if not (name and value) then
    self:report("error", element, "a Constant needs a name and a val")
  elseif not (weak and self.constants[name:lower()]) then
    self.constants[name:lower()] = value
    self.constant_names[#self.constant_names + 1] = name
  end
end

-- Collects the constants in a frame, and the files that it names.
local function scan(self, element, folder, weak)
  if element.key == "constant" then
    add_constant(self, element, weak)
  elseif element.key == "frame" then
    local attributes = element.attributes
    local file = attributes.file or (attributes.template or ""):match("^([^/\\]+)[/\\]")
    self.mentioned[#self.mentioned + 1] = file and folder .. file .. EXTENSION
    for _, child in ipairs(element) do
      scan(self, child, folder, weak)
    end
  end
end

local function add_frame(self, element)
  local name, file = element.attributes.name or "", element.attributes.file
  local first = name:match("^%s*([^/\\]*[^/\\%s])")
  if not first then
    self:report("error", element, "a Frame needs a name")
  elseif file or name:find("[/\\]") then
    self.amendments[#self.amendments + 1] = { element = element, name = first, file = file }
  else
    table.insert(self:top(element.home, first).bodies, element)
  end
end

local function include(self, element, folder, depth, weak)
  local path = (self:value(element, "path") or ""):gsub("\\", "/")
  if element.attributes.requiredtoload then
    return -- it is for an editor or some other build of StarCraft, whose flags are never set here
  elseif depth > DEEPEST_INCLUDE then
    return self:report("error", element, "includes nest more than %d deep", DEEPEST_INCLUDE)
  end
  for _, candidate in ipairs({ path, folder .. path, folder .. path:match("[^/]*$") }) do
    if path ~= "" and assets.exists(candidate) then
      return self:add(candidate, depth + 1, weak)
    end
  end
  self:report("error", element, "cannot find '%s' to include", path)
end

---Reads a file, unless it has been read.
---@param path string
---@param depth? integer of includes
---@param weak? boolean its constants do not replace others
function Library:add(path, depth, weak)
  if self.seen[path:lower()] then
    return
  end
  self.seen[path:lower()] = true
  local bytes, shown = assets.read(path)
  if not bytes then
    return self:report("error", { shown = path }, "%s", shown)
  end
  self.files[stem(path)] = self.files[stem(path)] or {}
  for _, element in ipairs(parse(self, path, bytes, shown) or {}) do
    scan(self, element, folder_of(path), weak)
    if element.key == "include" then
      include(self, element, folder_of(path), depth or 0, weak)
    elseif element.key == "frame" then
      add_frame(self, element)
    end
  end
end

---An attribute's value, with constants followed to their end.
---@param element Source
---@param attribute string
---@param severity? "error"|"absent" of an unknown constant
---@return string? value nil if there is none
---@return boolean? failed it names a constant that has no value
function Library:value(element, attribute, severity)
  local value = element.attributes[attribute]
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

---@return string[] names of every top-level frame, with and without its file
function Library:top_names()
  local names = {}
  for _, top in ipairs(self.tops) do
    names[#names + 1] = top.name
    names[#names + 1] = top.bodies[1] and top.bodies[1].shown:match("([^/]*)%.") .. "/" .. top.name
  end
  return names
end

---Every layout under ui/, module by module; but of a module with a DescIndex, only that.
---@return string[] paths
function Library.mounted()
  local found, indexed, paths = {}, {}, {}
  for _, name in ipairs(assets.list("ui", true)) do
    if name:lower():sub(-#EXTENSION) == EXTENSION then
      local file = { path = "ui/" .. name, rank = assets.rank("ui/" .. name) }
      found[#found + 1] = file
      indexed[file.rank] = indexed[file.rank] or stem(name) == INDEX
    end
  end
  table.sort(found, function(a, b)
    return a.rank < b.rank or (a.rank == b.rank and a.path:lower() < b.path:lower())
  end)
  for _, file in ipairs(found) do
    paths[#paths + 1] = (not indexed[file.rank] or stem(file.path) == INDEX) and file.path or nil
  end
  return paths
end

---@class LibraryOptions
---@field problems Problems
---@field paths? string[] the files to start from; default: those of every mounted module
---@field lenient? boolean
---@field previous? Library a file that no longer parses keeps its contents from this one

---@param options LibraryOptions
---@return Library
function Library.load(options)
  local self = setmetatable({ problems = options.problems, lenient = options.lenient }, Library)
  self.previous, self.documents = options.previous and options.previous.documents or {}, {}
  self.tops, self.files, self.latest, self.amendments = {}, {}, {}, {}
  self.constants, self.constant_names, self.mentioned = {}, {}, {}
  self.seen, self.reported, self.hints, self.expanded = {}, {}, 0, 0

  local folders = { "", "GameData/", "ui/", options.paths and folder_of(options.paths[#options.paths]) }
  self.textures = Keys.read("Assets.txt", folders, self.problems)
  self.strings = Keys.read("GameStrings.txt", folders, self.problems)
  for _, path in ipairs(options.paths or Library.mounted()) do
    self:add(path)
  end
  for _, path in ipairs(self.mentioned) do
    if not self.files[stem(path)] and assets.exists(path) then
      self:add(path, 0, true)
    end
  end
  for _, amendment in ipairs(self.amendments) do
    local element, name, file = amendment.element, amendment.name, amendment.file
    local top = not file and self:find({ name }, element.home)
    table.insert((top or self:top(stem(file or name), name)).amendments, element)
  end
  return self
end

return Library
