-- Reads layout files, and what they include, into a library. Nothing is resolved until every file
-- is in, so their order does not matter.
local Keys = require("ui.layout.keys")
local Library = require("ui.layout.library")
local assets = require("module.assets")
local paths = require("ui.layout.paths")
local xml = require("host.xml")

local reader = {}

local EXTENSION, INDEX = ".sc2layout", "descindex"
local DEEPEST_INCLUDE = 100

local function stem(path)
  return (path:lower():match("[^/\\]*$"):gsub("%.sc2layout$", ""))
end

reader.stem = stem

local function folder_of(path)
  return path:match("^.*/") or ""
end

local function mark(element, shown, home)
  element.shown, element.home, element.key = shown, home, element.tag:lower()
  element.settings = nil
  for index = 1, #element do
    mark(element[index], shown, home)
  end
end

---@return Source?
local function parse(library, path, bytes, shown)
  local root, why, line, column = xml.parse(bytes)
  if root and root.tag:lower() ~= "desc" then
    why, line, column = ("a layout is a <Desc>, not a <%s>"):format(root.tag), root.line, 1
    root = nil
  end
  if not root then
    library:report("error", { shown = shown, line = line, column = column }, "bad XML: %s", why)
  end
  root = root or library.previous[path:lower()]
  if root then
    mark(root, shown, stem(path))
  end
  library.documents[path:lower()] = root
  return root --[[@as Source?]]
end

local function add_constant(library, element, weak)
  local name, value = element.attributes.name, element.attributes.val
  if not (name and value) then
    library:report("error", element, "a Constant needs a name and a val")
  elseif not (weak and library.constants[name:lower()]) then
    library.constants[name:lower()] = value
    library.constant_names[#library.constant_names + 1] = name
  end
end

-- Collects the constants in a frame, and the files that it names.
local function scan(library, element, folder, weak)
  if element.key == "constant" then
    add_constant(library, element, weak)
  elseif element.key == "frame" then
    local attributes = element.attributes
    local file = attributes.file or (attributes.template or ""):match("^([^/\\]+)[/\\]")
    library.mentioned[#library.mentioned + 1] = file and folder .. file .. EXTENSION
    for _, child in ipairs(element) do
      scan(library, child, folder, weak)
    end
  end
end

local function add_frame(library, element)
  local name, file = element.attributes.name or "", element.attributes.file
  local first = paths.split(name)[1]
  if not first then
    library:report("error", element, "a Frame needs a name")
  elseif file or name:find("[/\\]") then
    library.amendments[#library.amendments + 1] = { element = element, name = first, file = file }
  else
    library.latest[first:lower()] = library:top(element.home, first)
    table.insert(library.latest[first:lower()].bodies, element)
  end
end

local add_file

local function include(library, element, folder, depth, weak)
  local path = (library:value(element, "path") or ""):gsub("\\", "/")
  if element.attributes.requiredtoload then
    return -- it is for an editor or some other build of StarCraft, whose flags are never set here
  elseif depth > DEEPEST_INCLUDE then
    return library:report("error", element, "includes nest more than %d deep", DEEPEST_INCLUDE)
  end
  for _, candidate in ipairs({ path, folder .. path, folder .. path:match("[^/]*$") }) do
    if path ~= "" and assets.exists(candidate) then
      return add_file(library, candidate, depth + 1, weak)
    end
  end
  library:report("error", element, "cannot find '%s' to include", path)
end

-- Reads a file, unless it has been read. A weak file's constants do not replace others.
function add_file(library, path, depth, weak)
  if library.seen[path:lower()] then
    return
  end
  library.seen[path:lower()] = true
  local bytes, shown = assets.read(path)
  if not bytes then
    return library:report("error", { shown = path }, "%s", shown)
  end
  library.files[stem(path)] = library.files[stem(path)] or {}
  for _, element in ipairs(parse(library, path, bytes, shown) or {}) do
    scan(library, element, folder_of(path), weak)
    if element.key == "include" then
      include(library, element, folder_of(path), depth or 0, weak)
    elseif element.key == "frame" then
      add_frame(library, element)
    end
  end
end

local KIT, ENGINE_RANK = "Kit.SC2Layout", 1

---Every layout under ui/, module by module; but of a module with a DescIndex, only that. The
---engine's kit of templates waits to be included.
---@return string[] paths
function reader.mounted()
  local found, indexed, chosen = {}, {}, {}
  for _, name in ipairs(assets.list("ui", true)) do
    if name:lower():sub(-#EXTENSION) == EXTENSION then
      local file = { path = "ui/" .. name, rank = assets.rank("ui/" .. name) }
      found[#found + 1] = not (name == KIT and file.rank == ENGINE_RANK) and file or nil
      indexed[file.rank] = indexed[file.rank] or stem(name) == INDEX
    end
  end
  table.sort(found, function(a, b)
    return a.rank < b.rank or (a.rank == b.rank and a.path:lower() < b.path:lower())
  end)
  for _, file in ipairs(found) do
    chosen[#chosen + 1] = (not indexed[file.rank] or stem(file.path) == INDEX) and file.path or nil
  end
  return chosen
end

-- Gives an amendment to its frame. One of an absent file goes to a frame of that name, if any.
local function attach(library, element, name, file)
  local known = file and library.files[stem(file)]
  local top = known and known[name:lower()] or not known and library:find({ name }, element.home)
  if not top and known and not library.absent[known] and stem(file) ~= name:lower() then
    local format = "cannot amend '%s': %s has no such frame%s"
    return library:report("error", element, format, name, file, library:top_hint(name))
  elseif not top then
    top = library:top(stem(file or name), name)
    library.latest[name:lower()], library.absent[library.files[top.file]] =
      library.latest[name:lower()] or top, true
  end
  table.insert(top.amendments, element)
end

---@class LibraryOptions
---@field problems Problems
---@field paths? string[] the files to start from; default: those of every mounted module
---@field lenient? boolean
---@field previous? Library a file that no longer parses keeps its contents from this one

---@param options LibraryOptions
---@return Library
function reader.load(options)
  local library = Library.new(options.problems, options.lenient)
  library.previous = options.previous and options.previous.documents or {}
  library.seen, library.mentioned, library.amendments, library.absent = {}, {}, {}, {}

  local folders =
    { "", "GameData/", "ui/", options.paths and folder_of(options.paths[#options.paths]) }
  library.textures = Keys.read("Assets.txt", folders, library.problems)
  library.strings = Keys.read("GameStrings.txt", folders, library.problems)
  for _, path in ipairs(options.paths or reader.mounted()) do
    add_file(library, path)
  end
  for _, path in ipairs(library.mentioned) do
    if not library.files[stem(path)] and assets.exists(path) then
      add_file(library, path, 0, true)
    end
  end
  for _, amendment in ipairs(library.amendments) do
    attach(library, amendment.element, amendment.name, amendment.file)
  end
  return library
end

return reader
