---Instruments for a score.
local synth = require("tools.sounds.synth")

---@type table<string, Instrument>
local instruments = {}

---A pitch that begins to waver as the note is held.
local function vibrato(hertz, depth)
  return function(time)
    return hertz * (1 + depth * math.min(1, time * 2) * math.sin(time * 33))
  end
end

function instruments.harp(hertz)
  return synth.struck(hertz, { 1, 2, 3, 4, 5 }, 1.4)
end

function instruments.bell(hertz)
  return synth.struck(hertz, { 1, 2, 4.01, 5.43 }, 1.2)
end

function instruments.flute(hertz, seconds)
  local clip = synth.tone("square", vibrato(hertz, 0.006), seconds + 0.06):lowpass(hertz * 1.7)
  return clip:add(synth.noise(seconds):bandpass(hertz * 2, 5), 0.3):envelope(0.05, 0.12)
end

function instruments.horn(hertz, seconds)
  local clip = synth.tone("saw", vibrato(hertz, 0.004), seconds + 0.04)
  return clip:lowpass(synth.glide(hertz, hertz * 4, 0.06), 1):envelope(0.025, 0.09)
end

function instruments.strings(hertz, seconds)
  local clip = synth.tone("saw", hertz * 0.997, seconds + 0.3)
  return clip:add(synth.tone("saw", hertz * 1.003, seconds + 0.3)):lowpass(1400):envelope(0.3, 0.4)
end

function instruments.bass(hertz, seconds)
  local clip = synth.tone("saw", hertz, seconds):lowpass(synth.glide(1400, 260, 0.09), 1.2)
  return clip:decay(0.7):envelope(0.004, 0.04)
end

function instruments.drum(hertz)
  local clip = synth.tone("sine", synth.glide(hertz * 2.2, hertz, 0.025), 0.6):decay(0.14)
  return clip:add(synth.noise(0.2):lowpass(900):decay(0.03))
end

function instruments.snare(hertz)
  return synth
    .noise(0.25)
    :highpass(900)
    :add(synth.tone("sine", hertz, 0.08):decay(0.03))
    :decay(0.05)
end

---The escapement of a clock.
function instruments.tick(hertz)
  return synth.struck(hertz, { 1, 2.7, 4.3 }, 0.06)
end

return instruments
