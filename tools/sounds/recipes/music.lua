---Three pieces of sixteen bars.
local play = require("tools.sounds.instruments")
local score = require("tools.sounds.score")

local CHORDS = {
  Dm = { "D3", "A3", "D4", "F4" },
  C = { "C3", "G3", "C4", "E4" },
  Bb = { "Bb2", "F3", "Bb3", "D4" },
  F = { "F3", "A3", "C4", "F4" },
  G = { "G2", "G3", "B3", "D4" },
  Gm = { "G2", "G3", "Bb3", "D4" },
  A = { "A2", "A3", "C#4", "E4" },
  Am = { "A2", "A3", "C4", "E4" },
  Eb = { "Eb3", "G3", "Bb3", "Eb4" },
}

---Writes a bar for each chord, in which r, s, t and u stand for its notes from the root up.
local function accompany(chords, bar)
  return (
    chords:gsub("%S+", function(name)
      local notes = CHORDS[name]
      return (bar:gsub("[r-u]", { r = notes[1], s = notes[2], t = notes[3], u = notes[4] }))
    end)
  )
end

local recipes = {}

function recipes.theme()
  local chords = "Dm C Bb F Gm Dm Bb A F C Dm Bb Gm Bb A Dm"
  local tune = [[D4:1.5 E4:0.5 F4:1 A4 | G4:1.5 F4:0.5 E4:1 C4 | D4:1 F4 Bb4:1.5 A4:0.5 | A4:3 -:1
    Bb4:1.5 A4:0.5 G4:1 D4 | F4:1.5 G4:0.5 A4:2 | G4:1 F4 D4 F4 | E4:3 -:1
    A4:1.5 Bb4:0.5 C5:2 | C5:1 G4 E4 G4 | A4:1.5 C5:0.5 D5:2 | D5:1 C5 Bb4 F4
    G4:1.5 A4:0.5 Bb4:1 D5 | F5:1.5 D5:0.5 Bb4:2 | A4:1 C#5 E5 C#5 | D5:3 -:1]]
  return score.loop(88, 64, {
    { instrument = play.horn, line = tune, gain = 0.8, pan = 0.1 },
    { instrument = play.strings, line = accompany(chords, "r+s+t+u:4"), gain = 0.16, pan = 0.25 },
    {
      instrument = play.harp,
      line = accompany(chords, "r:0.5 s t u t u t s"),
      gain = 0.3,
      pan = -0.4,
      transpose = 12,
    },
    { instrument = play.bass, line = accompany(chords, "r:3 r:1"), gain = 0.6, transpose = -12 },
    { instrument = play.drum, line = "D2:4 -:3 D2:0.5 D2", gain = 0.6 },
  }),
    0.7
end

function recipes.ramparts()
  local chords = "Dm G Dm C Dm G Bb Am F C G Dm Bb C Am A"
  local tune =
    [[-:1 A4:0.5 D5 F5:1 E5:0.5 D5 | B4:1.5 D5:0.5 G4:2 | -:1 A4:0.5 D5 F5:1 A5 | G5:1.5 F5:0.5 E5:2
    F5:0.5 E5 D5:1 A4 D5 | B4:0.5 C5 D5:1 G5:2 | F5:1 D5 Bb4 D5 | E5:3 -:1
    A5:1.5 G5:0.5 F5:1 C5 | E5:0.5 F5 G5:1 E5:2 | D5:1 B4:0.5 D5 G5:1 B4 | A4:3 -:1
    Bb4:0.5 C5 D5:1 F5:2 | C5:0.5 D5 E5:1 G5:2 | A5:1 E5 C5 E5 | C#5:2 -]]
  return score.loop(100, 64, {
    { instrument = play.flute, line = tune, gain = 0.3, pan = 0.2 },
    {
      instrument = play.harp,
      line = accompany(chords, "r:0.5 t s u r u t s"),
      gain = 0.36,
      pan = -0.35,
    },
    { instrument = play.strings, line = accompany(chords, "s+u:4"), gain = 0.09, pan = 0.3 },
    {
      instrument = play.bass,
      line = accompany(chords, "r:1.5 r:0.5 -:1 r"),
      gain = 0.55,
      transpose = -12,
    },
    { instrument = play.tick, line = "A6:0.5 E6", gain = 0.1, pan = 0.5 },
    { instrument = play.drum, line = "D2:2.5 D2:1.5", gain = 0.35 },
  }),
    0.6
end

function recipes.battle()
  local chords = "Dm Dm Eb Dm Dm Bb Gm A Gm Dm Eb Bb Gm Eb A A"
  local tune =
    [[D4:0.75 D4 A4:2.5 | G4:0.5 F4 E4 F4 D4:2 | Eb4:0.75 Eb4 Bb4:2.5 | A4:0.5 G4 F4 G4 A4:2
    D5:1.5 A4:0.5 F4:1 A4 | Bb4:1.5 F4:0.5 D4:1 F4 | G4:0.75 Bb4 D5:1.5 Bb4:1 | C#5:3 -:1
    D5:1.5 C5:0.5 Bb4:1 G4 | A4:1.5 G4:0.5 F4:2 | Eb5:1.5 D5:0.5 Bb4:1 G4 | F4:1 Bb4 D5:2
    G5:1.5 F5:0.5 D5:2 | Eb5:0.75 Bb4 G4:1.5 Bb4:1 | A4:0.75 C#5 E5:2.5 | E5:0.5 D5 C#5 Bb4 A4:1 -]]
  return score.loop(150, 64, {
    { instrument = play.horn, line = tune, gain = 0.65, pan = 0.2 },
    { instrument = play.horn, line = tune, gain = 0.4, pan = -0.2, transpose = -12 },
    { instrument = play.strings, line = accompany(chords, "s+t+u:4"), gain = 0.15, pan = 0.3 },
    {
      instrument = play.harp,
      line = accompany(chords, ("u:0.25 t s t "):rep(4)),
      gain = 0.17,
      pan = -0.5,
      transpose = 12,
    },
    {
      instrument = play.bass,
      line = accompany(chords, "r:0.5 r r r r r r r"),
      gain = 0.8,
      transpose = -12,
    },
    { instrument = play.drum, line = "D2:0.75 D2 D2:1 D2:0.5 A1 A1", gain = 0.9 },
    { instrument = play.snare, line = "-:1 G3:2 G3:1 - G3:2 G3:0.5 G3:0.25 G3", gain = 0.5 },
  }),
    0.75
end

return recipes
