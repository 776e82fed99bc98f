-- Gives effects their voices and places them around the listener. It is silent until `enable`,
-- and opens the device only when there is something to hear.
local audio = require("host.audio")
local library = require("sound.library")

local mixer = {}

local NEAR = 48 -- within this distance a sound drifts to the centre, so that it never flips sides
local FAR_EAR = 0.2 -- what the far ear hears of a sound straight to one side

---@class Voice
---@field sound? Sound nothing when it is free
---@field effect? Effect held, so that it is not collected while it plays
---@field id? string|integer
---@field at? table
---@field volume number
---@field range number
---@field loop boolean
---@field started integer counts up with each effect

---@type Voice[]
local voices = {}
for i = 1, audio.voices do
  voices[i] = { volume = 0, range = 1, loop = false, started = 0 }
end

local device = "off" ---@type "off"|"wanted"|"open"
local listener = { x = 0, y = 0, z = 0, yaw = 0 }
local effects_gain, music_gain, started, paused = 1, 1, 0, false
local tune = { volume = 1, loop = true }
local wanted_tune = {} -- the last looping music asked for, heard or not

---@return boolean
local function ready()
  if device == "wanted" then
    device = audio.open() and "open" or "off"
  end
  return device == "open"
end

---Reads a position without running any of a script's code.
---@param at table
---@return number? x nothing unless all three are finite
---@return number y
---@return number z
function mixer.place(at)
  local x, y, z = rawget(at, "x"), rawget(at, "y"), rawget(at, "z")
  local numbers = math.type(x) and math.type(y) and math.type(z)
  return numbers and math.abs(x) + math.abs(y) + math.abs(z) < math.huge and x or nil, y, z
end

---@param at? table
---@param volume number
---@param range number
---@return number left
---@return number right
local function gains(at, volume, range)
  local gain = volume * effects_gain
  if not at then
    return gain, gain
  end
  local x, y, z = mixer.place(at)
  if not x then
    return 0, 0
  end
  local dx, dy, dz, yaw = x - listener.x, y - listener.y, z - listener.z, math.rad(listener.yaw)
  local distance = math.sqrt(dx ^ 2 + dy ^ 2 + dz ^ 2)
  local side = (dx * math.cos(yaw) + dz * math.sin(yaw)) / math.max(distance, NEAR) * (1 - FAR_EAR)
  gain = gain * math.max(0, 1 - distance / range) ^ 2
  return gain * (1 - math.max(0, side)), gain * (1 + math.min(0, side))
end

---@param index integer
local function silence(index)
  local voice = voices[index]
  if voice.sound then
    audio.stop(index)
    voice.sound, voice.effect, voice.id, voice.at = nil, nil, nil, nil
  end
end

---@param index integer
local function start(index)
  local voice = voices[index]
  local sound = assert(voice.sound)
  if sound.effect == nil then
    sound.effect = library.decode(sound, audio.decode) or false
  end
  voice.effect = sound.effect or nil
  if voice.effect then
    audio.play(index, voice.effect, voice.loop, gains(voice.at, voice.volume, voice.range))
  else
    audio.stop(index)
  end
end

---The voice that has the id; else a free one; else the oldest, sparing loops.
---@param id? string|integer
---@return integer
local function choose_voice(id)
  local best, least = 1, math.huge
  for index, voice in ipairs(voices) do
    if id and voice.id == id then
      return index
    end
    local worth = voice.sound and voice.started + (voice.loop and started or 0) or -1
    if worth < least then
      best, least = index, worth
    end
  end
  return best
end

---@param sound Sound
---@param id? string|integer
---@param at? table
---@param volume number
---@param range number
---@param loop boolean
function mixer.play(sound, id, at, volume, range, loop)
  if not (id or gains(at, volume, range) > 0) or not ready() then
    return
  end
  local index = choose_voice(id)
  local voice = voices[index]
  local carries_on = loop and voice.loop and voice.sound == sound and voice.id == id
  started = started + 1
  voice.sound, voice.id, voice.at, voice.started = sound, id, at, started
  voice.volume, voice.range, voice.loop = volume, range, loop
  if not carries_on then
    start(index)
  end
end

---@param id? string|integer an id or a name; nothing stops every effect
function mixer.stop(id)
  for index, voice in ipairs(voices) do
    if id == nil or voice.id == id or (voice.sound and voice.sound.name == id) then
      silence(index)
    end
  end
end

---@param sound? Sound
---@param volume number
---@param loop boolean
---@param fade number
function mixer.music(sound, volume, loop, fade)
  wanted_tune.name, wanted_tune.volume = sound and loop and sound.name or nil, volume
  if not (sound and ready() or device == "open") then
    return
  end
  local same = sound == tune.sound and loop and tune.loop
  tune.sound, tune.volume, tune.loop = sound, volume, loop
  audio.music_gain(volume * music_gain)
  if not same and not (sound and library.decode(sound, audio.play_music, loop, fade)) then
    audio.stop_music()
  end
end

---The music and loops that are playing, as plain data for a save.
---@return table
function mixer.lasting()
  local loops = {}
  for _, voice in ipairs(voices) do
    if voice.sound and voice.loop then
      local x, y, z = mixer.place(voice.at or listener)
      local id = voice.at and math.tointeger(rawget(voice.at, "id"))
      local at = voice.at and { x = x, y = y, z = z, id = id }
      local name = math.type(voice.id) and voice.id or tostring(voice.id)
      loops[#loops + 1] =
        { name = voice.sound.name, id = name, at = at, volume = voice.volume, range = voice.range }
    end
  end
  return { music = wanted_tune.name, volume = wanted_tune.volume or 1, loops = loops }
end

---Plays only what `lasting` noted.
---@param noted table
---@param entities table<integer, table> by id, for loops to follow
function mixer.resume(noted, entities)
  mixer.stop()
  mixer.music(noted.music and library.find(noted.music), noted.volume, true, 0)
  for _, loop in ipairs(noted.loops) do
    local at = loop.at and entities[loop.at.id] or loop.at
    mixer.play(library.find(loop.name), loop.id, at, loop.volume, loop.range, true)
  end
end

---Restarts the loops and music that are playing a sound, because it has changed.
---@param sound? Sound
function mixer.refresh(sound)
  for index, voice in ipairs(voices) do
    if sound and voice.sound == sound and voice.loop then
      start(index)
    end
  end
  if sound and tune.sound == sound then
    library.decode(sound, audio.play_music, tune.loop, 0)
  end
end

---@param path string a file that has changed
function mixer.reload(path)
  mixer.refresh(library.reload(path))
end

---Moves the listener, and follows the effects that move. Call once a frame.
---@param camera { x: number, y: number, z: number, yaw: number }
---@param pause boolean hold the effects; the music plays on
function mixer.update(camera, pause)
  listener.x, listener.y, listener.z, listener.yaw = camera.x, camera.y, camera.z, camera.yaw
  if device == "open" and pause ~= paused then
    paused = pause
    audio.pause_effects(pause)
  end
  for index = 1, #voices do
    local voice = voices[index]
    local looping = voice.loop and not (voice.at and rawget(voice.at, "removed"))
    if voice.sound and (looping or not voice.loop and audio.playing(index)) then
      audio.pan(index, gains(voice.at, voice.volume, voice.range))
    else
      silence(index)
    end
  end
end

---@param volume number of everything, 0 to 1
---@param music number the music's share of that
function mixer.set_volume(volume, music)
  effects_gain, music_gain = volume, volume * music
  if device == "open" then
    audio.music_gain(tune.volume * music_gain)
  end
end

---Stops everything and forgets every sound, ready for another game.
function mixer.reset()
  mixer.stop()
  mixer.music(nil, 1, true, 0)
  library.reset()
end

---@param on boolean
function mixer.enable(on)
  mixer.reset()
  audio.close()
  device, paused = on and "wanted" or "off", false
end

return mixer
