---Plays written notes. A line is words such as "D4:2 F#4 - Bb3+D4:0.5": a note and its octave, a
---rest, or a chord, and after a colon the beats that it and those after it last. "|" is ignored.
local synth = require("tools.sounds.synth")

local score = {}

---@alias Instrument fun(hertz: number, seconds: number): Clip

---@class ScorePart
---@field instrument Instrument
---@field line string
---@field gain number
---@field pan? number -1 left to 1 right
---@field transpose? integer semitones

local SEMITONES = { C = 0, D = 2, E = 4, F = 5, G = 7, A = 9, B = 11, ["#"] = 1, b = -1, [""] = 0 }

---@param note string such as "Bb3"
---@return number
function score.hertz(note)
  local letter, accidental, octave = note:match("^([A-G])([#b]?)(%d)$")
  assert(letter, note .. " is not a note")
  return 440 * 2 ^ ((SEMITONES[letter] + SEMITONES[accidental] - 9) / 12 + tonumber(octave) - 4)
end

---@param instrument Instrument
---@param line string
---@param tempo number beats a minute
---@param transpose? integer
---@return Clip
---@return number seconds as written, without what rings on
function score.play(instrument, line, tempo, transpose)
  local clip, played, time, seconds = synth.clip(0), {}, 0, 60 / tempo
  for notes, beats in line:gmatch("([^%s|:]+):?([%d.]*)") do
    seconds = beats == "" and seconds or tonumber(beats) * 60 / tempo
    for note in notes:gmatch("[^+-]+") do
      local key = note .. " " .. seconds
      played[key] = played[key]
        or instrument(score.hertz(note) * 2 ^ ((transpose or 0) / 12), seconds)
      clip:add(played[key], 1, time)
    end
    time = time + seconds
  end
  return clip, time
end

---A piece that loops, in a hall. Each part repeats a whole number of times to fill it.
---@param tempo number
---@param beats integer
---@param parts ScorePart[]
---@return Clip[] channels left and right
function score.loop(tempo, beats, parts)
  local seconds = beats * 60 / tempo
  local left, right = synth.clip(seconds), synth.clip(seconds)
  for number, part in ipairs(parts) do
    local clip, length = score.play(part.instrument, part.line, tempo, part.transpose)
    local repeats, pan = math.floor(seconds / length + 0.5), part.pan or 0
    assert(
      math.abs(repeats * length - seconds) < 1e-6,
      ("part %d does not fit the piece"):format(number)
    )
    for time = 0, repeats - 1 do
      left:add(clip, part.gain * (1 - pan), time * length)
      right:add(clip, part.gain * (1 + pan), time * length)
    end
  end
  return { left:reverb(0.4, 2):loop(seconds), right:reverb(0.4, 2, 1.09):loop(seconds) }
end

return score
