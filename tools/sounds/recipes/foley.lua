---Pieces that many effects are built from.
local synth = require("tools.sounds.synth")

local foley = {}

---Struck metal.
---@return Clip
function foley.clank(hertz, seconds)
  local clip = synth.struck(hertz, { 1, 1.59, 2.31, 3.17, 4.43, 6.1 }, seconds)
  return clip:add(synth.noise(0.03):highpass(1500):decay(0.006), 1.5)
end

---@return Clip
function foley.thump(hertz, seconds)
  return synth.tone("sine", synth.glide(hertz * 3, hertz, seconds / 10), seconds):decay(seconds / 4)
end

---Powder going off: a crack that darkens, over a thump.
---@return Clip
function foley.blast(hertz, seconds)
  local roar = synth.noise(seconds):lowpass(synth.glide(9000, hertz * 5, seconds / 9))
  return roar:decay(seconds / 4):add(foley.thump(hertz, seconds * 0.7), 0.6):drive(3.5)
end

---Clockwork running; each gap between clicks is `slowing` times the last.
---@return Clip
function foley.ratchet(hertz, count, gap, slowing)
  local clip, time = synth.clip(0), 0
  for click = 1, count do
    clip:add(foley.clank(hertz * (1 + click % 2 * 0.15), 0.05), 1, time)
    time, gap = time + gap, gap * slowing
  end
  return clip
end

---Air through a band that moves.
---@return Clip
function foley.rush(from, to, seconds)
  local air = synth.noise(seconds, 5):bandpass(synth.glide(from, to, seconds / 2), 2)
  return air:envelope(seconds * 0.4, seconds * 0.6)
end

---A throat: a buzz that slides in pitch, through the two resonances of a vowel.
---@param vowel number[] hertz
---@param flutter number how rough it is, 0 to 1
---@return Clip
function foley.voice(from, to, seconds, vowel, flutter)
  local clip = synth.clip(0)
  for number, resonance in ipairs(vowel) do
    local buzz = synth.tone("saw", function(time)
      return (from + (to - from) * time / seconds) * (1 + flutter * 0.08 * math.sin(time * 190))
    end, seconds)
    clip:add(buzz:add(synth.noise(seconds), 0.3):bandpass(resonance, 5), 1 / number)
  end
  return clip:drive(4):envelope(0.02, seconds * 0.6)
end

return foley
