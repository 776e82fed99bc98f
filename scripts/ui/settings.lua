-- The player's settings, kept between runs in a JSON file.
local files = require("host.files")
local json = require("dkjson")
local problem_lists = require("text.problems")
local stereo = require("view.stereo")

local VERSION = 1

---@class Settings
---@field width integer
---@field height integer
---@field fullscreen boolean
---@field vsync boolean
---@field render_scale number
---@field stereo string one of stereo.MODES
---@field depth number how strong the stereo is
---@field fov number
---@field sensitivity number
---@field invert_look boolean
---@field volume number
---@field music_volume number
---@field bindings table<string, string[]> keys by action, where they are not the game's own
---@field private path string
---@field private stored table what the file holds, with any fields that later versions added
---@field private kept table the values when the file was last read or written
---@field private damaged? string the file's bytes, if some of them could not be used
---@field private unreadable? string why the file could not be read
local Settings = {}
Settings.__index = Settings

---@type table<string, any>
local DEFAULTS = {
  width = 1280,
  height = 720,
  fullscreen = false,
  vsync = true,
  render_scale = 1,
  stereo = "off",
  depth = 1,
  fov = 90,
  sensitivity = 1,
  invert_look = false,
  volume = 0.8,
  music_volume = 0.7,
}

---`steps` is how many notches a slider has to one unit.
---@type table<string, { least: number, most: number, steps: number?, whole: boolean? }>
Settings.RANGES = {
  width = { least = 160, most = 8192, whole = true },
  height = { least = 120, most = 8192, whole = true },
  render_scale = { least = 0.25, most = 1, steps = 20 },
  depth = { least = 0, most = 2, steps = 10 },
  fov = { least = 60, most = 130, steps = 0.2 },
  sensitivity = { least = 0.1, most = 4, steps = 10 },
  volume = { least = 0, most = 1, steps = 20 },
  music_volume = { least = 0, most = 1, steps = 20 },
}

local NAMES = { "bindings" }
for name in pairs(DEFAULTS) do
  NAMES[#NAMES + 1] = name
end
table.sort(NAMES)

---@param bindings any
---@return boolean
local function are_bindings(bindings)
  for action, keys in pairs(type(bindings) == "table" and bindings or { false }) do
    if type(action) ~= "string" or type(keys) ~= "table" then
      return false
    end
    for _, key in pairs(keys) do
      if type(key) ~= "string" or key:find("%c") then
        return false
      end
    end
  end
  return true
end

---@param name string
---@param value any
---@return string? wanted what the value should be, if it is not
local function fault(name, value)
  local range = Settings.RANGES[name]
  if name == "bindings" then
    return not are_bindings(value) and "lists of key names, by action" or nil
  elseif name == "stereo" then
    return not stereo.MODES[value] and '"off", "side-by-side" or "anaglyph"' or nil
  elseif not range then
    return type(value) ~= "boolean" and "true or false" or nil
  end
  local fits = type(value) == "number" and value >= range.least and value <= range.most
  if fits and (not range.whole or value % 1 == 0) then
    return nil
  end
  local kind = range.whole and "whole number" or "number"
  return ("a %s from %g to %g"):format(kind, range.least, range.most)
end

---@param value any
---@return string
local function encode(value)
  local order = {}
  for action in pairs(type(value) == "table" and value or {}) do
    order[#order + 1] = action
  end
  table.sort(order)
  return json.encode(value, { keyorder = order }) --[[@as string]]
end

---@param text string
---@param problems Problems
function Settings:read(text, problems)
  local decoded, stored, stop, why = pcall(json.decode, text)
  if decoded and not why and text:find("%S", stop) then
    why = "there is more after the closing brace"
  end
  if not decoded or why or type(stored) ~= "table" or stored[1] ~= nil then
    local _, breaks = text:sub(1, stop or 0):gsub("\n", "")
    local cause = why or "it is not a JSON object"
    problems:warning(self.path, breaks + 1, 1, cause .. "; using the default settings")
    self.damaged = text
    return
  end
  self.stored = stored
  for _, name in ipairs(NAMES) do
    local wanted = stored[name] ~= nil and fault(name, stored[name])
    if wanted then
      local _, breaks = text:sub(1, text:find('"' .. name .. '"', 1, true) or 0):gsub("\n", "")
      local message = ("'%s' must be %s; using its default"):format(name, wanted)
      problems:warning(self.path, breaks + 1, 1, message)
      self.damaged, stored[name] = text, nil
    elseif stored[name] ~= nil then
      self[name] = stored[name]
    end
  end
end

---Reads the settings. Whatever is missing or wrong takes its default.
---@param path string
---@param problems Problems
---@return Settings
function Settings.load(path, problems)
  local self = setmetatable({ path = path, stored = {}, kept = {}, bindings = {} }, Settings)
  for name, value in pairs(DEFAULTS) do
    self[name] = value
  end
  if files.kind(path) then
    local text, why = files.read(path)
    if text then
      self:read(text, problems)
    else
      self.unreadable = why
      problems:warning(path, nil, nil, "cannot read it; using the default settings")
    end
  end
  for _, name in ipairs(NAMES) do
    self.kept[name] = encode(self[name])
  end
  return self
end

---Sets a value for this run alone, as a command-line option does.
---@param name string
---@param value any nil changes nothing
function Settings:override(name, value)
  if value ~= nil then
    self[name], self.kept[name] = value, encode(value)
  end
end

---@return string? copy where a damaged file's bytes now are
---@return string? why
function Settings:set_aside()
  local number = 1
  while files.kind(self.path .. ".damaged" .. number) do
    number = number + 1
  end
  local copy = self.path .. ".damaged" .. number
  local written, why = files.write(copy, self.damaged)
  return written and copy, why
end

---Writes what has changed over what the file holds now, first keeping a copy if it is damaged.
---@return string? notice something the player should be told
function Settings:save()
  local file ---@type Settings?
  for _, name in ipairs(NAMES) do
    if encode(self[name]) ~= self.kept[name] then
      file = file or Settings.load(self.path, problem_lists.new())
      file.stored[name], self.kept[name] = self[name], encode(self[name])
    end
  end
  if not file then
    return nil
  end
  local stored, copy, why = file.stored, nil, file.unreadable
  if file.damaged then
    copy, why = file:set_aside()
  end
  if not why then
    stored.version = math.max(VERSION, tonumber(stored.version) or 0)
    local style = { indent = true, keyorder = { "version", table.unpack(NAMES) } }
    why = select(2, files.write(self.path, json.encode(stored, style) .. "\n"))
  end
  return why and "Settings were not saved: " .. why
    or copy and "The damaged settings file is kept as " .. copy
end

return Settings
