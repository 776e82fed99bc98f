-- Doors, lifts and moving platforms.
local lu = require("luaunit")
local movement = require("game.movement")
local plain = require("game.plain")
local problems = require("text.problems")
local random_sheet = require("support.random_sheet")
local sheet = require("level.sheet")
local yard = require("yard")

local GROUND = yard.GROUND
local DOOR = GROUND .. "block Gate; box 100 -64 8 128; y 0 72; move 0 72 0; speed 72; wait 1;"
local SLAB = "block slab; box -64 -64 128 128; y -8 8;"

TestMovers = {}

function TestMovers.test_a_used_door_opens_waits_and_shuts()
  local place = yard.new(DOOR)
  local body = place:add(0, 0, 0, { forward = 1, yaw = 90 })
  place:run(60)
  lu.assertEquals(body.x, 84)
  local _, tag = place.world:cast(body.x, 41, 0, 1, 0, 0, 64, nil, body.id)
  lu.assertFalse(place.movers:use(-1, body.id))
  lu.assertTrue(place.movers:use(tag, body.id))
  for _, status in ipairs({ "opening", "open", "closing", "closed" }) do
    place:run(30)
    lu.assertEquals(place.movers:status("GATE"), status)
    place:run(30)
  end
  lu.assertTrue(body.x > 200)
  lu.assertEquals(place.events, { "start", "stop", "start", "stop" })
end

function TestMovers.test_a_door_never_crushes()
  for action, expected in pairs({ reverse = "opening", stop = "closing" }) do
    local place = yard.new(DOOR .. "blocked " .. action)
    place.movers:open("gate")
    place:run(60)
    local body = place:add(104, 0, 0)
    place:run(80)
    lu.assertEquals(place.movers:status("gate"), expected)
    lu.assertEquals(place.events[4], "blocked")
    body.forward, body.yaw = 1, 90
    place:run(200)
    lu.assertEquals(place.movers:status("gate"), "closed")
  end
end

function TestMovers.test_locks()
  local place = yard.new(DOOR .. "opens use touch; locked red")
  local body = place:add(0, 0, 0, { forward = 1, yaw = 90 })
  place:run(90)
  place.movers:use(-2, body.id)
  place:run(1)
  lu.assertEquals(place.events, { "locked", "locked" })
  lu.assertEquals({ place.movers:status("gate") }, { "closed", "red" })
  lu.assertTrue(place.movers:lock("gate", false))
  lu.assertFalse(place.movers:lock("no such door", false))
  place:run(90)
  lu.assertTrue(body.x > 200)
end

function TestMovers.test_linked_doors_stay_open_for_someone_near()
  local leaf = "block; box 100 %d 8 64; y 0 72; move 0 0 %d; link pair; opens %s; wait 0;"
  local place =
    yard.new(GROUND .. leaf:format(-64, -200, "approach") .. leaf:format(0, 200, "script"))
  local body = place:add(50, 0, 0)
  place:run(300)
  lu.assertEquals({ place.movers.list[1].z, place.movers.list[2].z }, { -200, 200 })
  lu.assertEquals(place.events, { "start", "start", "stop", "stop" })
  body.forward, body.yaw = 1, 90
  place:run(200)
  lu.assertEquals({ place.movers.list[1].z, place.movers.list[2].z }, { 0, 0 })
end

function TestMovers.test_a_touched_lift_comes_down_and_takes_its_rider_up()
  local place = yard.new(
    GROUND
      .. "block; box 100 -64 128 128; y 0 128; move 0 -128 0; opens touch;"
      .. "block; box 228 -64 8 128; y 0 300"
  )
  local body = place:add(0, 0, 0, { forward = 1, yaw = 90 })
  place:run(600)
  lu.assertAlmostEquals(body.y, 128, 1e-9)
  lu.assertEquals(place.events, { "start", "stop", "start", "stop" })
end

function TestMovers.test_a_platform_carries_a_pile_round_its_path()
  local place =
    yard.new(SLAB .. "move 300 0 0; move 300 200 99; move 0 0 0; speed 700; opens always; wait 0")
  local under, over = place:add(10, 8, 20), place:add(12, 64, 20)
  local slab, furthest = place.movers.list[1], 0
  place:run(400, function()
    lu.assertAlmostEquals(
      { under.x, under.y, under.z },
      { slab.x + 10, slab.y + 8, slab.z + 20 },
      1e-9
    )
    lu.assertAlmostEquals({ over.x, over.y }, { slab.x + 12, slab.y + 64 }, 1e-9)
    lu.assertTrue(slab.state.heading >= 0)
    furthest = math.max(furthest, slab.y)
  end)
  lu.assertTrue(furthest > 190)
end

function TestMovers.test_a_lift_stops_under_a_ceiling_that_its_rider_would_meet()
  for _, x in ipairs({ 49, 64, 79.9 }) do
    local place = yard.new(
      SLAB .. "move 0 200 0; opens always; blocked stop; block; box 64 -99 99 200; y 100 120"
    )
    local body = place:add(x, 8, 0)
    place:run(200)
    lu.assertTrue(body.y > 42 and body.y <= 44 and body.x == x)
    lu.assertEquals(place.events, { "start", "blocked" })
  end
end

function TestMovers.test_a_fast_thin_block_pushes_as_far_as_there_is_room()
  local place = yard.new(
    GROUND
      .. "block; box 0 -64 1 128; y 0 72; move 900 0 0; speed 10000; opens always;"
      .. "wait 0; blocked stop; block; box 500 -64 8 128; y 0 72"
  )
  local body = place:add(80, 0, 0)
  place:run(30)
  lu.assertTrue(body.x > 480 and body.x <= 484 and place.movers.list[1].x < body.x)
end

function TestMovers.test_the_view_is_told_places_between_ticks()
  local place, shown = yard.new(DOOR), nil
  local view = {
    move = function(_, entry, ...)
      shown = { entry.index, ... }
    end,
  }
  place.movers:open("gate")
  place:run(10)
  place.movers:show(view, 0.25)
  lu.assertAlmostEquals(shown, { 2, 0, 1.2 * 9.25, 0 }, 1e-9)
end

function TestMovers.test_state_outlives_an_edit()
  local place = yard.new((DOOR:gsub("wait 1", "wait forever")))
  place.movers:open("gate")
  place:run(70)
  local edited =
    yard.new("block; box 0 0 9 9; y 0 9; move 9 0 0;" .. DOOR:gsub("0 72 0", "0 99 0"), place.state)
  lu.assertEquals({ edited.movers.list[1].x, edited.movers.list[2].y }, { 0, 99 })
end

function TestMovers.test_crowds_among_movers_stay_clear_and_resume_exactly()
  for seed = 1, tonumber(os.getenv("SEEDS")) or 6 do
    local made = random_sheet.new(seed)
    local random, text = made.random, made.text
    for _ = 1, 8 do
      local block = "block; circle %f %f 40; y 0 %f; move %f %f %f; speed %f; opens always; wait 0;"
      text = text
        .. block:format(
          random(0, 512),
          random(0, 512),
          random(4, 80),
          random(-200, 200),
          random(-20, 99),
          random(-200, 200),
          random(30, 600)
        )
    end
    local place = yard.new(text)
    for i = 1, 12 do
      local body = place:add(
        i % 4 * 100 + 99,
        300,
        i // 4 * 100 + 99,
        { forward = random(0, 0.2), yaw = random(0, 360) }
      )
      movement.free(place.world, body)
    end
    place:run(120)
    local resumed = yard.new(text, plain.copy(place.state))
    for id, body in ipairs(place.bodies) do
      resumed:add(body.x, body.y, body.z)
      resumed.bodies[id] = plain.copy(body)
    end
    place:run(120)
    resumed:run(120)
    lu.assertEquals({ resumed.bodies, resumed.state }, { place.bodies, place.state })
  end
end

function TestMovers.test_mistakes_name_their_line_and_cause()
  for line, message in pairs({
    ["speed 50"] = "4:1: error: this block does not move",
    ["move 0 0 0"] = "4:6: error: this goes nowhere",
    ["opens aproach"] = "4:7: error: 'aproach' is not a choice here; did you mean 'approach'",
    ["wait -1"] = "4:6: error: SECONDS must be 0 or more",
    ["blocked crush"] = "write one of reverse, stop",
  }) do
    local found = problems.new()
    local read = sheet.read("block\nbox 0 0 9 9\ny 0 9\n" .. line, "a.sheet", found)
    lu.assertStrContains(found:text(), message)
    lu.assertEquals(read.entries, {})
  end
end

require("support").run()
