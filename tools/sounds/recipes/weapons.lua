---The three guns, and what their shots do.
local foley = require("tools.sounds.recipes.foley")
local synth = require("tools.sounds.synth")

local recipes = {}

function recipes.pistol()
  return foley.blast(95, 0.28):add(foley.ratchet(1700, 2, 0.04, 1), 0.06, 0.17):reverb(0.25, 0.5),
    0.8
end

function recipes.machinegun()
  return foley.blast(75, 0.17):add(foley.clank(900, 0.07), 0.15, 0.04):reverb(0.2, 0.3), 0.65
end

function recipes.launcher()
  local tube = synth.noise(0.3):bandpass(synth.glide(700, 170, 0.05), 7):decay(0.08)
  local clip = foley.thump(60, 0.35):add(tube, 7):add(foley.blast(60, 0.12), 0.4):drive(2)
  return clip:add(foley.ratchet(800, 3, 0.06, 1), 0.1, 0.35):reverb(0.2, 0.4), 0.8
end

function recipes.explosion()
  local clip = foley.blast(40, 1.3):add(synth.noise(1.6, 2):lowpass(130):decay(0.5), 5)
  for piece = 1, 7 do
    clip:add(
      synth.noise(0.05, piece):bandpass(900 + piece * 370 % 1500):decay(0.012),
      0.4,
      0.2 + piece ^ 1.4 * 0.05
    )
  end
  return clip:reverb(0.3, 0.7), 0.9
end

function recipes.bounce()
  return foley.clank(430, 0.22):add(foley.thump(130, 0.08), 1.5), 0.5
end

function recipes.impact()
  local whine = synth.tone("sine", synth.glide(3400, 1500, 0.1), 0.18):decay(0.05)
  return synth
    .noise(0.14)
    :bandpass(1700)
    :decay(0.02)
    :add(whine, 0.08)
    :add(foley.thump(170, 0.05), 0.4),
    0.4
end

function recipes.hit()
  return foley.clank(760, 0.14):add(foley.thump(110, 0.1), 2):drive(1), 0.5
end

function recipes.empty()
  return foley.ratchet(1500, 2, 0.05, 1), 0.35
end

function recipes.raise()
  return foley.rush(600, 2500, 0.16):add(foley.ratchet(950, 2, 0.09, 1), 0.3, 0.12), 0.4
end

return recipes
