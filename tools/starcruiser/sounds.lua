-- Writes Star Cruiser's sounds. Run it with build/colonnade-lua; the music needs oggenc.
local audio_file = require("tools.sounds.audio_file")
local play = require("tools.sounds.instruments")
local score = require("tools.sounds.score")
local synth = require("tools.sounds.synth")

local FOLDER = require("boot").root .. "/mods/starcruiser/sounds/"
local glide, noise, tone = synth.glide, synth.noise, synth.tone

-- Peaks are low enough for several effects to sound at once without clipping.
local function write(name, peak, clip)
  audio_file.write(FOLDER .. name .. ".wav", { clip:highpass(25):envelope(0.001, 0.03) }, peak)
end

local function zap(from, to, seconds)
  local clip = tone("saw", glide(from, to, seconds / 4), seconds)
  return clip:add(tone("square", glide(from * 1.01, to / 2, seconds / 5), seconds), 0.6)
end

local function rumble(seconds, seed)
  local clip = noise(seconds, seed):lowpass(glide(5000, 110, seconds / 9)):decay(seconds / 4)
  return clip:add(tone("sine", glide(130, 34, 0.1), seconds):decay(seconds / 6), 0.5):drive(4)
end

local function notes(wave, line, tempo)
  return (
    score.play(function(hertz, seconds)
      return tone(wave, hertz, seconds):lowpass(2600):envelope(0.005, seconds / 2)
    end, line, tempo)
  )
end

write(
  "photon",
  0.28,
  zap(1700, 140, 0.4):lowpass(glide(7000, 500, 0.12), 2):decay(0.12):reverb(0.25, 0.3)
)
write("enemy_photon", 0.18, zap(300, 900, 0.45):bandpass(1100, 2):decay(0.16):reverb(0.3, 0.3))
write("misfire", 0.2, tone("square", 70, 0.14):add(noise(0.14), 0.5):lowpass(900):decay(0.05))
write("blast", 0.5, rumble(1.5, 1))
write("hull_hit", 0.55, rumble(0.9, 2):add(synth.struck(170, { 1, 2.3, 3.9, 5.2 }, 0.9), 0.5))
write(
  "shield_hit",
  0.4,
  zap(90, 55, 0.6):bandpass(glide(3500, 300, 0.2), 4):decay(0.2):add(rumble(0.5, 3), 0.2)
)
write("shields_up", 0.22, zap(50, 220, 0.6):lowpass(glide(200, 2400, 0.4), 4):envelope(0.05, 0.3))
write("shields_down", 0.22, zap(220, 50, 0.6):lowpass(glide(2400, 150, 0.2), 4):envelope(0.02, 0.3))
write(
  "arrival",
  0.4,
  noise(1.1, 4):bandpass(glide(4000, 120, 0.25), 2):decay(0.35):add(rumble(0.8, 5), 0.15)
)
write("alert", 0.2, notes("saw", "A4 E4 A4 E4 A4 E4", 240))
write("damage", 0.2, notes("square", "Eb5 A4 - Eb5 A4", 600))
write("chime", 0.25, notes("sine", "D5 F#5 A5 D6:3", 560):reverb(0.4, 0.5))

local rush = noise(12, 6)
  :bandpass(glide(120, 2200, 2.5), 2.5)
  :add(tone("saw", glide(40, 190, 2.5), 12):lowpass(600), 0.2)
audio_file.write(FOLDER .. "warp.ogg", { rush:envelope(0.6, 2) }, 0.35)

local function pulse(hertz, seconds)
  return tone("saw", hertz, seconds * 2):lowpass(glide(2600, 350, 0.08), 2):decay(0.16)
end

local ARPEGGIO = [[E3:0.5 B3 E4 G4 B4 G4 F#4 B3 | C3 G3 E4 G4 B4 G4 E4 G3
  G3 D4 G4 A4 B4 A4 G4 D4 | D3 A3 D4 F#4 A4 F#4 E4 A3]]
local TUNE = [[E4:2 B4 | C5:1.5 B4:0.5 G4:2 | D5:3 B4:1 | A4:3 -:1
  E4:1 G4 B4 E5 | G5:2 E5 | D5:1.5 B4:0.5 G4:1 B4 | F#4:3 -:1]]
local PAD = "E3+G3+B3:4 C3+G3+E4 G3+B3+D4 D3+A3+F#4"
local theme = score.loop(92, 32, {
  { instrument = pulse, line = ARPEGGIO, gain = 0.4, pan = -0.3 },
  { instrument = play.strings, line = PAD, gain = 0.2, pan = 0.3 },
  { instrument = play.horn, line = TUNE, gain = 0.6 },
  { instrument = play.bass, line = "E2:4 C2 G2 D2", gain = 0.6 },
})
audio_file.write(FOLDER .. "starlight.ogg", theme, 0.55)
