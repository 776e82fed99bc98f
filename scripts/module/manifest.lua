-- Reads a module's mod.lua.
local failure = require("module.failure")
local guard = require("module.guard")
local nearest = require("text.nearest")
local order = require("host.order")
local system = require("host.system")

local manifest = {}

---@class Module
---@field name string
---@field version? string
---@field level? string The level it starts in.
---@field title? string
---@field requires {name: string, version?: string}[]
---@field mount Mount
---@field manifest? {file: string, text: string} A lone sheet has none.
---@field is_target? boolean Whether it was asked for, and is no dependency or add-on.

local TEXT_FIELDS = { "name", "version", "engine", "level", "title" }
local FIELDS = { "requires", table.unpack(TEXT_FIELDS) }
local VERSION = "^v?%d[%w.+-]*$"

---Whether version `have` is `want` or later.
---@param have string
---@param want string
---@return boolean
function manifest.satisfies(have, want)
  local next_had = have:match("[%d.]*%d"):gmatch("%d+")
  for digits in want:match("[%d.]*%d"):gmatch("%d+") do
    local had, wanted = tonumber(next_had() or 0), tonumber(digits)
    if had ~= wanted then
      return had > wanted
    end
  end
  return true
end

manifest.NAME_RULE = 'a name has 1 to 64 characters, no leading dot, and none of / \\ : < > = "'

---Whether a name can be a module's: it also names a folder, and stands before ":" in `require`.
---@param name string
---@return boolean
function manifest.is_name(name)
  return #name <= 64 and name:find('^[^./\\:<>="%c][^/\\:<>="%c]*$') ~= nil
end

---Raises a Failure at the first place in a module's mod.lua that says `word`.
---@param module Module
---@param word string
---@param message string
function manifest.fail(module, word, message)
  local source = module.manifest or { file = module.name, text = "" }
  local text = source.text:gsub("%-%-[^\n]*", "")
  local pattern = word:gsub("%p", "%%%0")
  local before = text:sub(1, (text:find("%f[%w\x80-\xFF]" .. pattern .. "%f[^%w]") or 1) - 1)
  local _, breaks = before:gsub("\n", "")
  failure.at(source.file, message, breaks + 1, #before:match("[^\n]*$") + 1)
end

---@param module Module
---@param listed any
local function read_requires(module, listed)
  local advice = '`requires` must be a list such as { "base", "guns >= 1.2" }'
  if type(listed) ~= "table" or (next(listed) ~= nil and #listed == 0) then
    manifest.fail(module, "requires", advice)
  end
  for index, text in ipairs(listed) do
    text = type(text) == "string" and text or ""
    local name, version = text:match("^(.-)%s*>=%s*(.*)$")
    if not manifest.is_name(name or text) or (version and not version:find(VERSION)) then
      manifest.fail(module, "requires", advice)
    end
    module.requires[index] = { name = name or text, version = version }
  end
end

---@param module Module
---@param fields table
local function check_fields(module, fields)
  -- Other fields, such as an author, are the module's own business, unless they look like slips.
  for key in order.iterator(fields) do
    local meant = type(key) == "string" and nearest.find(key, FIELDS)
    if meant and meant ~= key and fields[meant] == nil then
      manifest.fail(module, key, ("unknown field `%s`; did you mean `%s`?"):format(key, meant))
    end
  end
  for _, key in ipairs(TEXT_FIELDS) do
    if fields[key] ~= nil and type(fields[key]) ~= "string" then
      manifest.fail(module, key, ("`%s` must be text in quotes"):format(key))
    end
  end
  for _, key in ipairs({ "engine", "version" }) do
    if fields[key] and not fields[key]:find(VERSION) then
      manifest.fail(module, key, ('`%s` must be a version such as "1.2.0"'):format(key))
    end
  end
  if fields.engine and not manifest.satisfies(system.version, fields.engine) then
    local message = "this module needs Colonnade %s or newer, and this is Colonnade %s"
    manifest.fail(module, "engine", message:format(fields.engine, system.version))
  end
  if not fields.name then
    manifest.fail(module, "return", 'a module needs a name: return { name = "mygame" }')
  elseif not manifest.is_name(fields.name) then
    manifest.fail(module, "name", manifest.NAME_RULE)
  end
end

---Reads the module in a mount, or raises a Failure.
---@param mount Mount
---@return Module
function manifest.read(mount)
  if not mount:exists("mod.lua") then
    failure.at(
      mount:shown(""),
      'not a module: it has no mod.lua, such as return { name = "mygame" }'
    )
  end
  local text, file = mount:read("mod.lua")
  local chunk, why = guard.compile(failure.check(text, file), file, {})
  local finished, fields = guard.call(chunk or error(why))
  if not finished then
    error(fields)
  end
  local module =
    { name = "", mount = mount, requires = {}, manifest = { file = file, text = text } }
  if type(fields) ~= "table" then
    manifest.fail(module, "return", 'mod.lua must return a table: return { name = "mygame" }')
  end
  check_fields(module, fields)
  module.name, module.version, module.title = fields.name, fields.version, fields.title
  module.level = fields.level and fields.level:gsub("%.[Ss][Hh][Ee][Ee][Tt]$", "")
  read_requires(module, fields.requires or {})
  return module
end

return manifest
