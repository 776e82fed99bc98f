-- Finds sounds by name, and reports each one that cannot be used, once.
local assets = require("module.assets")
local nearest = require("text.nearest")
local problems = require("text.problems")

---@class Sound
---@field name string as first asked for
---@field asker { source: string, currentline: integer } the script line that did
---@field bytes? string if a script computed it
---@field path? string its file, if it has one
---@field effect? Effect|false once decoded; false if that failed

local library = {}

local EXTENSIONS = { "", ".wav", ".ogg" }
local NOBODY = { source = "sound", currentline = 1 }

---@type table<string, Sound>
local sounds = {}

---Takes each warning, in place of standard error.
---@type fun(text: string)?
library.listener = nil

---@param sound Sound
---@param message string
function library.warn(sound, message)
  local file, line = sound.asker.source:gsub("^[@=]", ""), sound.asker.currentline
  local text =
    problems.format({ severity = "warning", file = file, line = line, message = message })
  if library.listener then
    library.listener(text)
  else
    io.stderr:write(text, "\n")
  end
end

---@param name string
---@return string
local function key_of(name)
  return (name:lower():gsub("%.wav$", ""):gsub("%.ogg$", ""))
end

---@param sound Sound
local function locate(sound)
  sound.path, sound.effect = nil, nil
  for _, extension in ipairs(EXTENSIONS) do
    local path = "sounds/" .. sound.name .. extension
    if assets.exists(path) and (not sound.path or assets.rank(path) > assets.rank(sound.path)) then
      sound.path = path
    end
  end
end

---@param name string
---@return Sound
local function entry(name)
  -- Level 4 is whoever called the public function that called the library.
  local sound = sounds[key_of(name)] or { name = name, asker = debug.getinfo(4, "Sl") or NOBODY }
  sounds[name], sounds[key_of(name)] = sound, sound
  return sound
end

---@param name string
---@return Sound sound with neither bytes nor a path if there is none of that name
function library.find(name)
  local sound = sounds[name] or sounds[key_of(name)]
  if sound then
    return sound
  end
  sound = entry(name)
  locate(sound)
  if not sound.path then
    local names = {}
    for i, file in ipairs(assets.list("sounds", true)) do
      names[i] = key_of(file)
    end
    local hint = nearest.hint(name, names)
    library.warn(sound, ("there is no sounds/%s.wav or .ogg%s"):format(key_of(name), hint))
  end
  return sound
end

---@param name string
---@param bytes string a WAV file's
---@return Sound? changed nothing if it already was just that
function library.define(name, bytes)
  local sound = entry(name)
  if sound.bytes == bytes then
    return nil
  end
  sound.bytes, sound.effect = bytes, nil
  return sound
end

---Hands a sound's bytes to a decoder, and reports a failure.
---@generic T
---@param sound Sound
---@param decode fun(bytes: string, ...): T?, string?
---@param ... any
---@return T?
function library.decode(sound, decode, ...)
  local bytes, shown = sound.bytes, sound.name
  if not bytes and sound.path then
    bytes, shown = assets.read(sound.path)
  end
  local result, why = nil, nil
  if bytes then
    result, why = decode(bytes, ...)
  end
  if not result and (bytes or sound.path) then
    library.warn(sound, "cannot play " .. shown .. (why and ": " .. why or ""))
  end
  return result
end

---Looks again for the sound that a changed file is part of.
---@param path string
---@return Sound? changed
function library.reload(path)
  local sound = sounds[key_of(path):match("^sounds/(.*)")]
  if sound then
    locate(sound)
  end
  return sound
end

function library.reset()
  sounds = {}
end

return library
