local lu = require("luaunit")
local maths = require("maths")
local support = require("support")

TestMaths = {}

function TestMaths.test_clamp()
  lu.assertEquals(
    { maths.clamp(-3, 0, 9), maths.clamp(4, 0, 9), maths.clamp(12, 0, 9) },
    { 0, 4, 9 }
  )
  lu.assertEquals(maths.clamp(5, 8, 2), 8)
  lu.assertEquals(maths.clamp(0 / 0, 1, 2), 1)
end

function TestMaths.test_turn_goes_the_short_way()
  lu.assertEquals({ maths.turn(350, 10), maths.turn(10, 350), maths.turn(0, 725) }, { 20, -20, 5 })
end

function TestMaths.test_distance_to_a_segment_its_end_and_a_point()
  lu.assertEquals(maths.squared_to_segment(4, 3, 0, 0, 8, 0), 9)
  lu.assertEquals(maths.squared_to_segment(11, 4, 0, 0, 8, 0), 25)
  lu.assertEquals(maths.squared_to_segment(3, 4, 0, 0, 0, 0), 25)
end

support.run()
