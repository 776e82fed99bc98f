---The voices of the enemies and the player.
local foley = require("tools.sounds.recipes.foley")
local synth = require("tools.sounds.synth")

local AH, OH, EE, UH = { 750, 1150 }, { 450, 800 }, { 420, 2300 }, { 600, 1050 }

---A machine running down and falling to pieces.
local function collapse(hertz)
  local clip =
    foley.voice(hertz / 3, hertz / 9, 0.7, OH, 1):add(foley.ratchet(hertz * 3, 9, 0.03, 1.25), 0.15)
  for piece, time in ipairs({ 0.34, 0.42, 0.55, 0.63, 0.8 }) do
    clip:add(foley.clank(hertz * (0.6 + piece * 0.37 % 1), 0.35), 0.6 / piece ^ 0.5, time)
  end
  return clip:add(foley.thump(55, 0.4), 1, 0.36)
end

---Three voices at once, a tritone and an octave apart.
local function wail(from, to, seconds)
  local clip = foley.voice(from, to, seconds, EE, 0.2)
  clip:add(foley.voice(from * 1.414, to * 1.414, seconds, AH, 0.1), 0.6)
  return clip:add(foley.voice(from / 2, to / 2, seconds, OH, 0), 0.6):reverb(0.7, 0.6)
end

local recipes = {}

function recipes.knight_alert()
  return foley
    .ratchet(1300, 7, 0.06, 0.85)
    :gain(0.3)
    :add(foley.voice(110, 165, 0.4, AH, 1), 1, 0.22),
    0.6
end

function recipes.knight_attack()
  return foley.rush(400, 3000, 0.22):add(foley.clank(1900, 0.4), 0.12, 0.12), 0.6
end

function recipes.knight_pain()
  return foley.clank(520, 0.3):add(foley.voice(190, 130, 0.2, UH, 1), 1.5), 0.6
end

function recipes.knight_death()
  return collapse(480):reverb(0.2, 0.3), 0.7
end

function recipes.caster_alert()
  return wail(260, 390, 0.6), 0.55
end

function recipes.caster_attack()
  local zap = synth.tone("saw", synth.glide(1500, 180, 0.1), 0.4):lowpass(2600, 3):decay(0.13)
  return zap:add(foley.rush(4000, 500, 0.35), 2):reverb(0.5, 0.4), 0.55
end

function recipes.caster_pain()
  return wail(560, 430, 0.18), 0.55
end

function recipes.caster_death()
  return wail(620, 130, 0.9):add(foley.rush(6000, 900, 1), 0.8), 0.65
end

for name, size in pairs({ gunner = 1, warden = 1.6 }) do
  recipes[name .. "_alert"] = function()
    local horn = foley.voice(82 / size, 98 / size, 0.6 * size, OH, 0.6)
    horn:add(foley.voice(123 / size, 139 / size, 0.6 * size, AH, 0.6), 0.7)
    return horn:add(foley.rush(5000, 3000, 0.5), 0.5):reverb(0.35, 0.5 * size), 0.55 + size * 0.2
  end
  recipes[name .. "_attack"] = function()
    return foley
      .blast(70 / size, 0.2 * size)
      :add(foley.clank(420 / size, 0.12), 0.25)
      :reverb(0.3, 0.3),
      0.65
  end
  recipes[name .. "_pain"] = function()
    return foley.clank(240 / size, 0.45):add(foley.voice(110 / size, 75 / size, 0.3, UH, 1), 1.5),
      0.65
  end
  recipes[name .. "_death"] = function()
    local clip = collapse(300 / size):add(foley.rush(6000, 1200, 1.2 * size), 0.9)
    return clip:add(foley.blast(45, 0.7 * size ^ 2), 0.8, 0.1):reverb(0.25, 0.4), 0.85
  end
end

function recipes.player_pain()
  return foley.voice(165, 115, 0.2, UH, 0.3):add(foley.thump(70, 0.14), 0.8), 0.65
end

function recipes.player_death()
  return foley.voice(190, 75, 0.9, AH, 0.5):add(foley.thump(50, 0.4), 1, 0.6):reverb(0.3, 0.6), 0.75
end

return recipes
