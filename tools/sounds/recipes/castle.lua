---Pickups, machinery and fanfares.
local foley = require("tools.sounds.recipes.foley")
local instruments = require("tools.sounds.instruments")
local score = require("tools.sounds.score")
local synth = require("tools.sounds.synth")

local recipes = {}

local function jingle(instrument, line, tempo)
  return function()
    return score.play(instrument, line, tempo):reverb(0.3, 0.2), 0.5
  end
end

recipes.health = jingle(instruments.flute, "D5 F#5 A5:2", 800)
recipes.key = jingle(instruments.bell, "A4 D5 E5 A5+D5", 600)
recipes.treasure = jingle(instruments.bell, "B5 E6 G#6 B6", 1100)
recipes.secret = jingle(instruments.harp, "D4 F4 G#4 B4 D5 E5 A5+C#5+E5", 520)

function recipes.pickup()
  return foley.ratchet(1100, 2, 0.07, 1):add(synth.struck(1175, { 1, 2 }, 0.3), 0.7, 0.07), 0.5
end

function recipes.level_end()
  local clip =
    score.play(instruments.horn, "A3+D4:0.5 A3+D4:0.25 A3+D4 Bb3+F4:1 C4+G4 D4+F#4+A4:3", 130)
  return clip:add(score.play(instruments.drum, "D2:1 Bb1 C2 D2", 130), 1.4):reverb(0.4, 1), 0.7
end

function recipes.door()
  local grind = synth.noise(0.9):lowpass(260, 2):envelope(0.1, 0.2)
  local clip = foley.clank(170, 0.3):add(grind, 5):add(foley.ratchet(620, 12, 0.065, 1), 0.22, 0.08)
  return clip:add(foley.thump(55, 0.3), 1.2, 0.82):reverb(0.3, 0.4), 0.6
end

function recipes.lift()
  local motor = synth.tone("saw", synth.glide(35, 73, 0.2), 1.3):lowpass(420, 2):envelope(0.1, 0.4)
  return motor
    :add(foley.ratchet(900, 11, 0.1, 1), 0.14)
    :add(foley.clank(140, 0.3), 0.7)
    :reverb(0.2, 0.3),
    0.5
end

function recipes.switch()
  local clip = foley.ratchet(1200, 3, 0.03, 1):gain(0.4):add(foley.clank(330, 0.25), 1, 0.1)
  return clip:add(foley.thump(90, 0.15), 1.5, 0.1), 0.6
end

function recipes.locked()
  return foley.clank(210, 0.14):add(foley.clank(165, 0.25), 1, 0.13):lowpass(1800), 0.55
end

return recipes
