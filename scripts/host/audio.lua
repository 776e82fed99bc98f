---@meta host.audio

---The audio device, for the engine alone; modules use `sound`. All but `open` and `close` need it
---open. Gains are 0 to 1.
---@class host.audio
---@field voices integer How many effects can play at once. Voices are counted from 1.
local audio = {}

---A decoded sound. It stops playing when it is collected.
---@class Effect

---@return true? opened
---@return string? why
function audio.open() end

function audio.close() end

---@param bytes string a WAV or Ogg Vorbis file's
---@return Effect? effect
---@return string? why
function audio.decode(bytes) end

---Replaces what a voice is playing.
---@param voice integer
---@param effect Effect
---@param loop boolean?
---@param left number
---@param right number
function audio.play(voice, effect, loop, left, right) end

---@param voice integer
---@param left number
---@param right number
function audio.pan(voice, left, right) end

---@param voice integer
function audio.stop(voice) end

---@param voice integer
---@return boolean
function audio.playing(voice) end

---@param paused boolean
function audio.pause_effects(paused) end

---Replaces the music. On failure the old music plays on.
---@param bytes string a WAV or Ogg Vorbis file's
---@param loop boolean
---@param fade number seconds to fade in over
---@return true? playing
---@return string? why
function audio.play_music(bytes, loop, fade) end

function audio.stop_music() end

---@param gain number
function audio.music_gain(gain) end

return audio
