-- Mounts of zips, as the tools of any system write them.
local failure = require("module.failure")
local mount = require("module.mount")
local paths = require("module.paths")
local zip = require("host.zip")

local archive = {}

-- The letters of code page 437 from byte 128 on, in which Windows stores names.
local DOS_LETTERS = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑ"
local FROM_DOS = { ["\xE1"] = "ß" }
do
  local byte = 128
  for letter in DOS_LETTERS:gmatch(utf8.charpattern) do
    FROM_DOS[string.char(byte)] = letter
    byte = byte + 1
  end
end

archive.SIGNATURE = "PK\3\4"

---The first bytes of a file, which say what kind it is.
---@param path string
---@return string?
function archive.signature(path)
  local file <close> = io.open(path, "rb")
  return file and file:read(#archive.SIGNATURE)
end

---Indexes a zip's entries.
---@param file string
---@param names string[]
---@return table<string, integer> places Each file's place among the names.
---@return table<string, string[]> children The names in each folder.
local function index(file, names)
  local places, children = {}, { [""] = {} }
  local function link(path)
    local parent, name = paths.split(path)
    if not children[parent] then
      children[parent] = {}
      link(parent)
    end
    table.insert(children[parent], name)
  end
  for place, stored in ipairs(names) do
    local path = paths.clean(utf8.len(stored) and stored or (stored:gsub(".", FROM_DOS)))
    if not path then
      failure.at(file, ("the name %q leads out of the zip"):format(stored))
    elseif path ~= "" and not stored:find("[/\\]$") then
      if not places[path] then
        link(path)
      end
      places[path] = place
    end
  end
  return places, children
end

---Mounts a whole zip, or raises a Failure.
---@param file string
---@return Mount
function archive.mount(file)
  local opened, names = zip.open(file)
  if not opened then
    error(failure.new({ file = file, message = names }))
  end
  local places, children = index(file, names --[[@as string[] ]])
  return mount.new({
    kind = function(path)
      return places[path] and "file" or children[path] and "folder"
    end,
    names = function(path)
      return children[path] or {}
    end,
    read = function(path)
      return opened:read(places[path])
    end,
    shown = function(path)
      return paths.join(file, path)
    end,
  })
end

---Mounts the module in a zip: its root, or the one folder there that has a mod.lua.
---@param file string
---@return Mount
function archive.mount_module(file)
  local whole = archive.mount(file)
  if whole:exists("mod.lua") then
    return whole
  end
  local tops = {}
  for _, name in ipairs(whole.store.names("")) do
    if whole:exists(name .. "/mod.lua") then
      tops[#tops + 1] = name
    end
  end
  if #tops > 1 then
    failure.at(file, ("holds several modules (%s); zip one"):format(table.concat(tops, ", ")))
  end
  return tops[1] and whole:inside(tops[1]) or whole
end

return archive
