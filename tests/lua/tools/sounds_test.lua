local lu = require("luaunit")
local support = require("support")

local score = require("tools.sounds.score")
local synth = require("tools.sounds.synth")

TestSounds = {}

function TestSounds.test_notes_have_concert_pitch()
  lu.assertAlmostEquals(score.hertz("C4"), 261.626, 0.001)
  lu.assertAlmostEquals(score.hertz("Bb2"), 116.541, 0.001)
end

function TestSounds.test_a_lowpass_halves_the_power_at_its_cutoff()
  local clip = synth.tone("sine", 500, 0.2):lowpass(500)
  lu.assertAlmostEquals(math.max(table.unpack(clip, #clip - 500)), 0.707, 0.01)
end

function TestSounds.test_a_line_keeps_its_last_length()
  local _, seconds = score.play(function()
    return synth.clip(0)
  end, "C4 D4:0.5 - | E4+G4:2", 120)
  lu.assertEquals(seconds, 2)
end

function TestSounds.test_a_loop_folds_its_tail_onto_its_start()
  local clip = synth
    .clip(0.025, function()
      return 1
    end)
    :loop(0.01)
  lu.assertEquals({ #clip, clip[1], clip[#clip] }, { synth.RATE // 100, 3, 2 })
end

support.run()
