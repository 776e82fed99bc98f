---Effects and music. Nothing here returns anything, so a game runs the same with or without sound.
---A name such as "door" is sounds/door.wav or sounds/door.ogg, or one made by `define`.
local library = require("sound.library")
local mixer = require("sound.mixer")
local wave = require("sound.wave")

local sound = {}

---@class SoundOptions
---@field at? { x: number, y: number, z: number } a point, or an entity for it to follow
---@field volume? number 0 to 1; default 1
---@field range? number the distance at which it fades to nothing; default 1500
---@field loop? boolean repeat until it is stopped, its entity is removed or the level ends
---@field id? string|integer at most one sound plays for each id; a loop's default is its name

---@class MusicOptions
---@field volume? number 0 to 1; default 1
---@field loop? boolean default true
---@field fade? number seconds to fade in over

---@param name any
local function check_name(name)
  if type(name) ~= "string" then
    error(("sound: a name must be a string, not %s"):format(type(name)), 3)
  end
end

---@param what string
---@param value any
---@param least number
---@param most number
---@return number
local function checked(what, value, least, most)
  if not (type(value) == "number" and value >= least and value <= most) then
    local format = "sound: %s must be a number from %g to %g, not %s"
    error(format:format(what, least, most, tostring(value)), 3)
  end
  return value
end

local NO_OPTIONS = {}

---Plays an effect.
---@param name string
---@param options? SoundOptions
function sound.play(name, options)
  check_name(name)
  options = options or NO_OPTIONS
  local at, loop = options.at, options.loop and true or false
  if at ~= nil and not (type(at) == "table" and mixer.place(at)) then
    error("sound: `at` must be an entity, or a table of the numbers x, y and z", 2)
  end
  local id = options.id or loop and name or nil
  if id and type(id) ~= "string" and type(id) ~= "number" then
    error("sound: `id` must be a string or a number", 2)
  end
  local volume = checked("volume", options.volume or 1, 0, 1)
  local range = checked("range", options.range or 1500, 1, 1e7)
  mixer.play(library.find(name), id, at, volume, range, loop)
end

---Stops the effect with an id, and any effect with that name.
---@param id string|integer
function sound.stop(id)
  if id == nil then
    error("sound: stop needs an id or a name", 2)
  end
  mixer.stop(id)
end

---Plays music, in place of any other. Asking for what is already playing only sets its volume.
---@param name? string nothing stops the music
---@param options? MusicOptions
function sound.music(name, options)
  if name ~= nil then
    check_name(name)
  end
  options = options or NO_OPTIONS
  local volume = checked("volume", options.volume or 1, 0, 1)
  local fade = checked("fade", options.fade or 0, 0, 60)
  mixer.music(name and library.find(name), volume, options.loop ~= false, fade)
end

---Makes a sound by computing it, 22,050 samples to the second.
---@param name string
---@param seconds number at most 60
---@param sample fun(time: number): number the level, -1 to 1, at so many seconds from the start
function sound.define(name, seconds, sample)
  check_name(name)
  mixer.refresh(library.define(name, wave.compute(checked("seconds", seconds, 0.001, 60), sample)))
end

return sound
