---Writes the sounds of Highlands. It needs oggenc. From the project's root:
---
---    build/colonnade-lua tools/highlands/sounds.lua
local audio_file = require("tools.sounds.audio_file")
local play = require("tools.sounds.instruments")
local score = require("tools.sounds.score")
local synth = require("tools.sounds.synth")

local FOLDER = "mods/highlands/sounds/"

-- Two fans, a little out of tune. Each end fades, so that the loop's overlap is level.
local fans = synth.noise(2.2):bandpass(700, 0.7):gain(0.8)
fans
  :add(synth.tone("saw", 70, 2.2):lowpass(500), 0.5)
  :add(synth.tone("saw", 105.5, 2.2):lowpass(700), 0.3)
audio_file.write(FOLDER .. "fans.wav", { fans:envelope(0.2, 0.2):loop(2) }, 0.5)

-- A slow air in three time, over a drone.
local AIR = [[A4:1 D5:1.5 E5:0.5 | F#5:2 E5:0.5 D5 | B4:1.5 A4:0.5 B4:1 | A4:3
  A4:1 D5:1.5 E5:0.5 | F#5:0.25 A5:1.75 F#5:1 | E5:1.5 D5:0.5 B4:1 | E5:3
  F#5:1 A5:1.5 B5:0.5 | A5:2 F#5:0.5 E5 | D5:0.25 B4:1.75 D5:1 | A4:3
  B4:1 D5:1.5 E5:0.5 | F#5:1.5 E5:0.5 D5:1 | E5:0.25 B4:1.75 A4:1 | D5:3]]
local HARP = [[D3:0.5 A3 D4 F#4 D4 A3 | D3 A3 D4 F#4 D4 A3 | G2 G3 B3 D4 B3 G3 | A2 A3 D4 E4 D4 A3]]

audio_file.write(
  FOLDER .. "glen.ogg",
  score.loop(84, 48, {
    { instrument = play.flute, line = AIR, gain = 0.34, pan = 0.2 },
    { instrument = play.harp, line = HARP, gain = 0.36, pan = -0.35 },
    { instrument = play.strings, line = "D3+A3:6", gain = 0.11, pan = 0.3 },
    { instrument = play.drum, line = "D2:2.5 D2:0.5", gain = 0.25 },
  }),
  0.6
)
