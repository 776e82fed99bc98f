-- Walks the showcase on foot, to prove that all of it can be reached and none of it left.
local json = require("dkjson")
local lu = require("luaunit")
local picture = require("picture")
local support = require("support")

-- The player's place after every tick.
local function walk(input)
  local result = support.colonnade({ "run", picture.SHOWCASE, "--input", input, "--trace" })
  lu.assertEquals({ result.status, result.err }, { 0, "" })
  local places = {}
  for line in result.out:gmatch("[^\n]+") do
    places[#places + 1] = json.decode(line).player
  end
  return places
end

local STOPS = {
  { "the colonnade", 304, 32, 500 },
  { "the bridge", 0, 0, 200 },
  { "the tunnel", 0, 0, -160 },
  { "the far side of the door", 0, 0, -510 },
  { "the curved corridor", -166, 0, -680 },
  { "the sanctum", 0, 0, -750 },
  { "the top of the lift", 68, 176, -680 },
  { "the timber bridge", -360, 176, -680 },
  { "the wall stairs", -464, 88, -480 },
  { "the courtyard", -300, 0, -300 },
}

TestTour = {}

function TestTour.test_the_tour_passes_every_stop_in_order()
  local reached = 0
  for _, at in ipairs(walk(support.root .. "/tests/lua/picture/tour.input")) do
    local stop = STOPS[reached + 1]
    if stop and at.y == stop[3] and math.abs(at.x - stop[2]) + math.abs(at.z - stop[4]) < 40 then
      reached = reached + 1
    end
  end
  lu.assertNil(STOPS[reached + 1], "the tour missed a stop")
end

function TestTour.test_the_lake_has_an_edge_and_a_way_back()
  local input = "0 yaw 270\n0 +forward\n0 +jump\n1300 -jump\n1300 teleport -600 -72 732\n"
    .. "1300 yaw 90\n1400 -forward\n"
  local places = walk(support.folder({ swim = input }) .. "/swim")
  lu.assertAlmostEquals(places[1290].x, -6000 + 16, 0.1)
  lu.assertTrue(places[1290].y >= -72)
  lu.assertEquals(places[#places].y, 0)
end

support.run()
