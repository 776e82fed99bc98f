---The sounds that the engine's own set lacks.
local audio_file = require("tools.sounds.audio_file")
local foley = require("tools.sounds.recipes.foley")
local synth = require("tools.sounds.synth")

---@param make fun(): Clip
local function sound(make)
  return function(module, name)
    local clip = make():highpass(25):envelope(0.001, 0.02)
    audio_file.write(("%s/sounds/%s.wav"):format(module, name), { clip }, 0.6)
  end
end

local function blips(first, second)
  return sound(function()
    return synth
      .tone("sine", first, 0.12)
      :decay(0.04)
      :add(synth.tone("sine", second, 0.16):decay(0.05), 1, 0.06)
  end)
end

return {
  beam = sound(function()
    local zap = synth.tone("saw", synth.glide(1500, 160, 0.05), 0.3):lowpass(2600, 2):decay(0.09)
    return zap:add(foley.thump(90, 0.15), 0.7):reverb(0.2, 0.3)
  end),
  sting = sound(function()
    local zip = synth.tone("square", synth.glide(2600, 700, 0.03), 0.09):lowpass(4000):decay(0.03)
    return synth.clip(0.2):add(zip):add(zip, 0.8, 0.07):reverb(0.15, 0.2)
  end),
  select = blips(660, 990),
  order = blips(880, 587),
}
