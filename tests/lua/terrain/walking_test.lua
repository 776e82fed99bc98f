-- Walking on terrain and ramps, as a session plays it.
local game = require("game")
local hills = require("support.hills")
local lu = require("luaunit")
local movement = require("game.movement")
local sessions = require("session")
local solid = require("solid")
local support = require("support")
local world = require("game.world")

local session

local function open(files)
  session = sessions.open({ target = support.folder(files) .. "/level.sheet", fatal = true })
  return game.player()
end

local function say(...)
  for _, line in ipairs({ ... }) do
    assert(session:command(line))
  end
end

-- Plays, checking that the player is never inside anything, and calls `watch` after each tick.
local function run(ticks, watch)
  local player = game.player()
  for tick = 1, ticks do
    session:tick()
    lu.assertNil(world.stage.solids:overlap(player.x, player.y, player.z, 16, 56, nil, player.id))
    if watch then
      watch(tick)
    end
  end
end

local RISE = hills.png(7, 60, function(i)
  return math.max(0, math.min(i - 2, 2)) / 2 * 65535
end)

-- Level ground west of x = 0, a slope up to x = 400, and level ground again: as terrain or a ramp.
local function slope(kind, degrees, more)
  local top = 400 * math.tan(math.rad(degrees))
  local text = kind == "terrain" and "terrain\nbox -400 -4000 1200 8000\ny 0 TOP\nheightmap h\n"
    or "block\nbox -400 -4000 1200 8000\ny -16 0\nblock\nbox 0 -4000 400 8000\ny 0 TOP\nramp east\n"
      .. "block\nbox 400 -4000 400 8000\ny 0 TOP\n"
  text = text:gsub("TOP", top) .. (more or "") .. "\nstart -100 0 0 90"
  return open({ ["h.png"] = RISE, ["level.sheet"] = text }), top
end

local KINDS = { "terrain", "ramp" }

TestWalking = {}

function TestWalking.test_a_steep_slope_cannot_be_climbed_at_any_angle_or_by_jumping()
  for _, kind in ipairs(KINDS) do
    local player = slope(kind, 60)
    for _, angle in ipairs({ 1, 2, 5, 10, 20, 30, 45, 60, 75, 85, 89, 90 }) do
      for jump, highest in pairs({ ["-jump"] = 1e-3, ["+jump"] = 46 }) do
        say("teleport -2 0 3000", "yaw " .. angle, "+forward", jump)
        run(200, function()
          lu.assertTrue(player.y < highest, ("%s at %d: %f"):format(kind, angle, player.y))
        end)
        if jump == "-jump" then -- it slides along the foot
          lu.assertAlmostEquals(player.x, 0, 1e-3)
          lu.assertTrue(3000 - player.z > 900 * math.cos(math.rad(angle)) ^ 2 - 1)
        end
      end
    end
  end
end

function TestWalking.test_a_steep_slope_is_slid_down_however_the_player_struggles()
  for _, kind in ipairs(KINDS) do
    local player = slope(kind, 60)
    say("teleport 300 530 0", "+forward")
    run(2)
    say("+jump")
    local last = player.y
    while last > 0 do
      run(1)
      lu.assertTrue(player.y < last)
      last = player.y
    end
  end
end

function TestWalking.test_a_gentle_slope_is_walked_with_a_steady_eye_and_never_slid_on()
  for _, kind in ipairs(KINDS) do
    for _, degrees in ipairs({ 5, 30, 45 }) do
      local player, top = slope(kind, degrees)
      local function steady()
        if kind == "terrain" or player.x < 300 then
          lu.assertAlmostEquals(player.y, math.max(0, math.min(player.x, 400)) * top / 400, 0.01)
          lu.assertAlmostEquals(
            movement.eye(player, player) - player.y,
            41,
            kind == "ramp" and 2.4 or 1e-6
          )
        end
        lu.assertTrue(player.ground ~= false)
      end
      say("+forward")
      run(60, steady)
      say("-forward")
      run(30, steady)
      local x = player.x
      run(60, steady)
      lu.assertEquals({ player.x, movement.eye(player, player) }, { x, player.y + 41 })
      say("+forward")
      run(70, steady)
      lu.assertAlmostEquals(player.y, top, 1e-6)
      say("yaw 270")
      run(140, steady)
      lu.assertEquals(player.y, 0)
    end
  end
end

function TestWalking.test_ff_sets_the_steepest_slope()
  for _, kind in ipairs(KINDS) do
    local player, top = slope(kind, 50)
    say("+forward", "ff 49")
    run(120)
    lu.assertAlmostEquals(player.y, 0, 1e-3)
    say("ff 50")
    run(100)
    lu.assertAlmostEquals(player.y, top, 1e-6)
    lu.assertFalse((session:command("ff 91")))
  end
end

function TestWalking.test_the_edge_of_the_map_is_a_wall_to_bodies_alone()
  local player = slope("terrain", 10)
  say("yaw 280", "+forward", "+jump")
  run(200)
  lu.assertAlmostEquals(player.x, -384, 1e-3)
  lu.assertNil(game.cast(-300, 50, 0, -1, 0, 0, 1000))
end

function TestWalking.test_a_slope_does_not_lift_a_walker_into_a_roof()
  for _, kind in ipairs(KINDS) do
    local player = slope(kind, 30, "block\nbox -400 -900 900 1800\ny 150 170")
    say("yaw 60", "+forward")
    run(150)
    lu.assertAlmostEquals(player.y, 150 - 56, 1e-3)
    lu.assertTrue(player.z < -300)
  end
end

function TestWalking.test_hover_rides_on_water_and_coasts_until_stopped()
  local player = slope("terrain", 20, "water 60 0x0000FF")
  run(5)
  lu.assertEquals({ player.y, game.water() }, { 0, 60 })
  say("hover", "yaw 0", "+forward")
  run(90)
  lu.assertEquals(player.y, 60)
  lu.assertAlmostEquals(player.vz, -900, 1e-6)
  say("-forward")
  run(60)
  lu.assertAlmostEquals(player.vz, -650, 1e-6)
  say("stop", "walk")
  local z = player.z
  run(60)
  lu.assertEquals({ player.y, player.z, player.speed }, { 0, z, 320 })
end

function TestWalking.test_what_floats_comes_up_from_any_depth()
  local player = slope("terrain", 20, "water 5000 0x0000FF")
  player.floats = true
  run(2)
  lu.assertEquals({ player.x, player.y, player.z }, { -100, 5000, 0 })
end

function TestWalking.test_scripts_can_ask_about_the_ground()
  slope("terrain", 30)
  local expected = { 100 * math.tan(math.rad(30)), 30, -0.5, math.sqrt(0.75), 0 }
  lu.assertAlmostEquals({ game.ground(100, 7) }, expected, 1e-3)
  lu.assertNil(game.ground(-401, 0))
  local hit = game.cast(100, 500, 7, 0, -1, 0, 1000)
  lu.assertAlmostEquals({ hit.y, hit.nx }, { expected[1], -0.5 }, 1e-3)
  lu.assertEquals(hit.block.kind, "terrain")
end

function TestWalking.test_what_is_put_under_the_ground_comes_straight_up()
  local player, top = slope("terrain", 85)
  say("teleport 600 -9000 5")
  lu.assertAlmostEquals({ player.x, player.y, player.z }, { 600, top, 5 }, 1e-6)
end

function TestWalking.test_a_wanderer_on_random_ground_never_sinks_sticks_or_outruns_itself()
  for seed = 1, tonumber(os.getenv("SEEDS")) or 20 do
    local scene = solid.random(seed, { blocks = seed % 6 })
    local player = open(scene.files)
    say(("teleport %d 220 %d"):format(scene.x, scene.z), "+forward", "ff " .. 15 + seed % 5 * 15)
    local x, z, turns, travelled = player.x, player.z, {}, 0
    for i = 1, 20 do
      turns[i] = math.random(0, 359)
    end
    run(600, function(tick)
      local step = math.sqrt((player.x - x) ^ 2 + (player.z - z) ^ 2)
      lu.assertTrue(step < 320 / 60 + 1e-3 or player.ground == false or player.vy == 0, seed)
      x, z, travelled = player.x, player.z, travelled + step
      if tick % 30 == 0 then
        say("yaw " .. turns[tick // 30], turns[tick // 30] % 3 == 0 and "+jump" or "-jump")
      end
    end)
    lu.assertTrue(travelled > 100, seed)
  end
end

support.run()
