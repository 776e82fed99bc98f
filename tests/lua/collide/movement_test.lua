-- The default player's figures, and the ways in which walking goes wrong in other engines.
local collide = require("host.collide")
local lu = require("luaunit")
local movement = require("game.movement")
local yard = require("yard")

local GROUND = yard.GROUND
local FASTEST = 320 + 1e-6

local function east(more)
  more = more or {}
  more.forward, more.yaw = 1, more.yaw or 90
  return more
end

-- Where a player ends who runs east from the origin for a second.
local function run_east(blocks, intent)
  local place = yard.new(GROUND .. blocks)
  local body = place:add(0, 0, 0, east(intent))
  place:run(60)
  return body
end

local function ledge(height)
  return ("block; box 100 -500 900 1000; y 0 %s;"):format(height)
end

TestMovement = {}

function TestMovement.test_top_speed_is_reached_in_half_a_second_and_never_passed()
  for _, strafe in ipairs({ 0, 1, -0.5 }) do
    local place = yard.new(GROUND)
    local body = place:add(0, 0, 0, east({ strafe = strafe }))
    place:run(30)
    lu.assertAlmostEquals(body.speed, 320, 1e-9)
    place:run(200, function(tick)
      body.yaw, body.jump = body.yaw + 3, tick > 50
      lu.assertTrue(body.speed <= FASTEST)
    end)
    body.forward, body.strafe, body.jump = 0, 0, false
    place:run(60)
    lu.assertEquals(body.speed, 0)
  end
end

function TestMovement.test_yaw_is_a_compass_bearing()
  local north, right = run_east("", { yaw = 0 }), run_east("", { yaw = 0, strafe = 1 })
  lu.assertTrue(north.z < -250 and north.x == 0)
  lu.assertAlmostEquals(right.x, -right.z, 1e-9)
end

function TestMovement.test_sliding_keeps_the_speed_along_the_wall()
  local place = yard.new(GROUND .. "block; box 16 -2000 8 4000; y 0 128")
  for yaw = 1, 179, 2 do
    place.bodies = {}
    local body = place:add(0, 0, 0, east({ yaw = yaw }))
    place:run(90, function()
      lu.assertTrue(body.speed <= FASTEST)
    end)
    lu.assertAlmostEquals(body.speed, 320 * math.abs(math.cos(math.rad(yaw))), 0.1)
    lu.assertAlmostEquals(body.x, 0, 1e-9)
  end
end

function TestMovement.test_joints_in_a_wall_do_not_snag()
  local blocks = { GROUND }
  for i = 0, 39 do
    local x, z = i * 30.3, i * 17.7
    blocks[#blocks + 1] = ("block; points %s %s %s %s %s %s; y 0 99;"):format(
      x,
      z,
      x + 30.3,
      z + 17.7,
      x + 40,
      z - 30
    )
  end
  local place = yard.new(table.concat(blocks))
  local body = place:add(10, 0, 30, east())
  place:run(60)
  place:run(150, function()
    lu.assertAlmostEquals(body.speed, 320 * math.cos(math.atan(17.7, 30.3)), 0.1)
  end)
end

function TestMovement.test_steps_up_24_and_no_more()
  lu.assertEquals(run_east(ledge(24)).y, 24)
  lu.assertEquals(run_east(ledge(24)).x, run_east("").x, "a step costs no speed")
  lu.assertEquals({ run_east(ledge(24.01)).x, run_east(ledge(24.01)).y }, { 84, 0 })
  local stacked = run_east(ledge(16) .. "block; box 100 -500 900 1000; y 16 32")
  lu.assertEquals({ stacked.x, stacked.y }, { 84, 0 })
end

function TestMovement.test_steps_along_a_wall()
  local body = run_east(ledge(16) .. "block; box -500 16 2000 8; y 0 128", { yaw = 120 })
  lu.assertTrue(body.y == 16 and body.x > 200)
end

function TestMovement.test_jumps_onto_40_but_never_onto_64()
  for height, reached in pairs({ [40] = 40, [64] = 0 }) do
    local place = yard.new(GROUND .. ledge(height))
    for start = -150, 84, 3 do
      place.bodies = {}
      local body = place:add(start, 0, 0, east({ jump = true }))
      place:run(120)
      body.jump = false
      place:run(40)
      lu.assertEquals(body.y, reached)
    end
  end
end

function TestMovement.test_keeps_to_stairs_both_ways()
  local blocks = { GROUND }
  for i = 1, 12 do
    blocks[#blocks + 1] = ("block; box %d -64 900 128; y 0 %d;"):format(20 + 12 * i, 24 * i)
  end
  local place = yard.new(table.concat(blocks))
  local body = place:add(0, 0, 0, east())
  local function grounded()
    lu.assertTrue(body.ground and body.y % 24 == 0)
    lu.assertTrue(math.abs(movement.eye(body) - body.y - 41) <= 24)
  end
  place:run(60, grounded)
  lu.assertEquals(body.y, 288)
  body.yaw = 270
  place:run(90, grounded)
  lu.assertEquals({ body.y, movement.eye(body) }, { 0, 41 })
end

function TestMovement.test_fits_a_gap_of_exactly_its_size()
  local function through(carve)
    return run_east(ledge(200) .. "carve;" .. carve).x > 200
  end
  lu.assertTrue(through("box 90 -16 900 32; y 0 56"))
  lu.assertTrue(through("box 90 -16 900 32; y 8.1 64.1"))
  lu.assertFalse(through("box 90 -16 900 32; y 0 55.99"))
  lu.assertFalse(through("box 90 -16 900 32; y 8 63.99"))
  lu.assertFalse(through("box 90 -15.99 900 31.98; y 0 56"))
end

function TestMovement.test_bumps_its_head()
  local place = yard.new(GROUND .. "block; box -50 -50 100 100; y 70 71")
  local body, highest = place:add(0, 0, 0, { jump = true }), 0
  place:run(1)
  lu.assertTrue(body.y > 0, "it can jump on its first tick")
  place:run(30, function()
    highest = math.max(highest, body.y)
  end)
  lu.assertEquals(highest, 14)
end

function TestMovement.test_settles_in_corners_and_backs_out()
  for _, degrees in ipairs({ 5, 30, 90, 120, 170 }) do
    local half = math.rad(degrees / 2)
    local x, z = -900 * math.cos(half), 900 * math.sin(half)
    local room = ("carve; points 0 0 %s %s -1000 0 %s %s; y 0 99"):format(x, z, x, -z)
    local place = yard.new("block; box -1100 -1100 1200 2200; y -16 99;" .. room)
    for _, share in ipairs({ -0.9, -0.3, 0, 0.6 }) do
      place.bodies = {}
      local body =
        place:add(-16 / math.sin(half) - 60, 0, 0, east({ yaw = 90 + share * (90 - degrees / 2) }))
      place:run(1500)
      local rest_x, rest_z = body.x, body.z
      lu.assertAlmostEquals(rest_x, -16 / math.sin(half), 1e-4)
      place:run(30, function()
        lu.assertAlmostEquals({ body.x, body.z }, { rest_x, rest_z }, 1e-9)
      end)
      body.yaw = 270
      place:run(20)
      lu.assertTrue(body.x < rest_x - 80)
    end
  end
end

function TestMovement.test_runs_round_the_inside_of_a_tower()
  local place = yard.new("block; circle 0 0 220; y -16 99; carve; circle 0 0 200; y 0 99")
  local body = place:add(0, 0, -180, east())
  place:run(400, function(tick)
    body.yaw = math.deg(math.atan(body.x, -body.z)) + 75
    lu.assertTrue(body.speed <= FASTEST and (tick < 30 or body.speed > 280))
  end)
end

function TestMovement.test_no_speed_passes_a_thin_wall_or_floor()
  local place =
    yard.new("block; box -2000 -99 4000 200; y -0.01 0; block; box 1000 -99 0.01 200; y 0 99")
  local body = place:add(0, 0, 0)
  body.vx = 320 * 60
  for _ = 1, 10 do
    movement.step(place.world, body)
  end
  lu.assertEquals(body.x, 984)
  lu.assertEquals(select(2, place.world:move(0, 0, 9000, 50, 16, 56, 0, -20000, 0)), 0)
end

function TestMovement.test_long_walls_far_away_block_and_stop_shots()
  for _, at in ipairs({ 0, 969000, -999000 }) do
    local text = "block; box %d %d 30000 30000; y -16 0; block; points %d %d %d %d %d %d; y 0 99"
    local place = yard.new(text:format(at, at, at, at, at + 30000, at + 3, at + 30000, at))
    local body = place:add(at + 10000, 0, at + 100, east({ yaw = 60 }))
    place:run(2000)
    lu.assertAlmostEquals(body.z - at, (body.x - at) / 10000 + 16, 1e-4)
    lu.assertAlmostEquals(body.speed, 320 * math.cos(math.rad(30)), 0.1)
    local distance, tag = place.world:cast(at + 20000, 41, at + 502, 0, 0, -1, math.huge)
    lu.assertAlmostEquals({ distance, tag }, { 500, -2 }, 1e-6)
  end
end

function TestMovement.test_falling_for_ever_stays_in_range()
  local place = yard.new("block; box 999900 0 100 100; y -900016 -900000")
  local body = place:add(999950, -900000, 50, east({ yaw = 135 }))
  place:run(2500)
  lu.assertEquals({ body.x, body.y, body.vy, body.ground }, { 1e6, -1e6, -3000, false })
end

function TestMovement.test_panes_and_clear_blocks()
  local pane = "pane; points 100 -99 100 99; y 0 99;"
  lu.assertTrue(run_east(pane).x > 200)
  lu.assertTrue(run_east(ledge(99) .. "solid 0").x > 200)
  for _, blocks in ipairs({ pane .. "solid", ledge(99) .. "clear" }) do
    lu.assertEquals(run_east(blocks).x, 84)
    local world = yard.new(GROUND .. blocks).world
    lu.assertEquals({ world:cast(0, 41, 0, 2, 0, 0, 999) }, { 100, -2, -1, 0, 0 })
    lu.assertNil(world:cast(0, 41, 0, 1, 0, 0, 999, collide.SOLID))
  end
end

function TestMovement.test_bodies_block_and_bear_each_other()
  local place = yard.new(GROUND)
  local runner, post, rider =
    place:add(0, 0, 0, east()), place:add(100, 0, 0), place:add(100, 99, 0)
  place.world:set_body(9, 30, 0, 0, 16, 56, collide.SENSOR)
  place:run(60)
  lu.assertAlmostEquals(runner.x, 68, 1e-6)
  lu.assertEquals({ post.x, rider.y, rider.ground }, { 100, 56, post.id })
  local near = {}
  lu.assertEquals({ place.world:bodies_near(near, post.id, 0), near }, { 2, { 1, 3 } })
end

function TestMovement.test_a_buried_body_comes_out_onto_a_floor()
  local world = yard.new(GROUND .. "block; box 0 0 400 400; y 0 128").world
  for _, case in ipairs({
    { 200, 0, 200, 200, 128, 200 },
    { 5, 0, 99, -16, 0, 99 },
    { -99, -3, 0, -99, 0, 0 },
  }) do
    local body = {
      id = 0,
      x = case[1],
      y = case[2],
      z = case[3],
      vx = 0,
      vy = 0,
      vz = 0,
      radius = 16,
      height = 56,
    }
    movement.step(world, body, {})
    lu.assertAlmostEquals({ body.x, body.y, body.z }, { table.unpack(case, 4) }, 1e-9)
  end
end

function TestMovement.test_walking_makes_no_garbage()
  local place = yard.new(GROUND .. ledge(16) .. "block; circle 200 0 50; y 0 99")
  local body = place:add(0, 0, 1, east({ jump = true }))
  local function walk()
    for _ = 1, 300 do
      body.yaw = body.yaw + 1
      movement.step(place.world, body, body)
    end
    return collectgarbage("count")
  end
  collectgarbage("stop")
  lu.assertEquals(walk(), walk())
  collectgarbage("restart")
end

function TestMovement.test_wrong_arguments_are_errors()
  local world = yard.new(GROUND).world
  local calls = {
    add_wall = { 0, 0, 1, 1, 0, 1, -1 },
    add_platform = { { 0, 0, 1, 0, 0, 1 }, 0, 1, -1, -1 },
    set_body = { 1, 0, 0, 0, 16, 56 },
    move = { 1, 0, 0, 0, 16, 56, 1, 1, 1, 24, 24 },
    cast = { 0, 9, 0, 1, 0, 0, 99 },
    overlap = { 0, 0, 0, 16, 56 },
    floor = { 0, 0, 0, 16, 56 },
    free_spot = { 0, -1, 0, 16, 56, 99 },
    bodies = { {}, 0, 0, 0, 16, 56 },
    bodies_near = { {}, 1, 0 },
  }
  for name, good in pairs(calls) do
    world[name](world, table.unpack(good))
    for index = 1, #good do
      for _, bad in ipairs({ 0 / 0, -1e300, "text", print }) do
        local arguments = { table.unpack(good) }
        arguments[index] = bad
        lu.assertErrorMsgContains("bad argument", world[name], world, table.unpack(arguments))
      end
    end
  end
  lu.assertErrorMsgContains("no such part", world.place, world, -7, 0, 0, 0)
end

require("support").run()
