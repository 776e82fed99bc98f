-- Scripted SDL events, through the real game loop.
local driver = require("support.window")
local json = require("dkjson")
local lu = require("luaunit")
local support = require("support")
local window = require("host.window")

driver.restart_with({ SDL_VIDEODRIVER = "dummy" })

local yard = driver.module()

TestInput = {}

function TestInput.test_keys_walk_and_two_keys_share_an_action()
  local game <close> = driver.open({ target = yard })
  game:send("down", "W")
  game:send("down", "Up")
  game:send("up", "W")
  game:frames(60)
  lu.assertTrue(game:player().z < -250)
  game:send("up", "Up")
  game:frames(60)
  local rested = game:player().z
  game:frames(10)
  lu.assertEquals(game:player().z, rested)
end

function TestInput.test_function_keys_switch_the_workbench()
  local game <close> = driver.open({ target = yard })
  game:tap("F3", "F4", "F6", "F7", "F8")
  game:frames(3)
  local session = game.app.session
  lu.assertEquals(session.tools, { inspect = true, collision = true, automap = true, graph = true })
  lu.assertEquals(
    { session.errors, select(2, session:command("game.player().motion")) },
    { {}, "fly" }
  )
  game:tap("F3", "F4", "F6", "F7")
  lu.assertNil(session.tools)
end

function TestInput.test_a_tap_between_two_ticks_jumps()
  local game <close> = driver.open({ target = yard })
  window.push("down", "Space")
  game:send("up", "Space")
  game:frames(5)
  lu.assertTrue(game:player().y > 5)
end

function TestInput.test_small_motions_add_up_to_a_large_one_at_any_size()
  for _, width in ipairs({ 200, 640 }) do
    local size = { width = width, height = width // 2 + 60 }
    local game <close> = driver.open({ target = yard, size = size, render_scale = 200 / width })
    game:send("motion", 0, 0, 100, -40)
    game:frames(1)
    lu.assertEquals({ game:player().yaw, game:player().pitch }, { 12.5, 5 })
    for _ = 1, 100 do
      game:send("motion", 0, 0, 1, 0)
    end
    game:frames(1)
    lu.assertEquals(game:player().yaw, 25)
  end
end

function TestInput.test_the_mouse_turns_the_view_before_the_next_tick()
  local game <close> = driver.open({ target = yard })
  local ticks = game.app.session:ticks()
  lu.assertNotEquals(window.frame():pixel(160, 100), window.frame():pixel(10, 100))
  window.push("motion", 0, 0, 720, 0)
  game:frames(1, 0)
  lu.assertEquals(game.app.session:ticks(), ticks)
  lu.assertEquals(window.frame():pixel(160, 100), window.frame():pixel(10, 100))
end

function TestInput.test_regaining_focus_does_not_turn_the_view()
  local game <close> = driver.open({ target = yard })
  game:send("blur")
  game:send("motion", 0, 0, 300, 0)
  window.push("motion", 0, 0, 900, 500)
  game:send("focus")
  game:send("motion", 0, 0, 900, 500)
  game:send("motion", 0, 0, 8, 0)
  game:frames(1)
  lu.assertEquals({ game:player().yaw, game:player().pitch }, { 1, 0 })
end

function TestInput.test_losing_attention_lets_go_of_keys()
  for _, event in ipairs({ { "blur" }, { "down", "`" }, { "unplug" } }) do
    local game <close> = driver.open({ target = yard })
    game:send("down", "W")
    game:send(table.unpack(event))
    game:frames(60)
    lu.assertTrue(game:player().z > -40, event[1])
  end
end

function TestInput.test_sticks_walk_in_proportion_and_rest_in_the_dead_zone()
  local function travel(lean)
    local game <close> = driver.open({ target = yard })
    window.push("axis", "lefty", -lean)
    window.push("axis", "rightx", lean < 0.2 and lean or 0)
    game:frames(120)
    lu.assertEquals(game:player().yaw, 0)
    return -game:player().z
  end
  lu.assertEquals(travel(0.15), 0)
  lu.assertAlmostEquals(travel(0.575) / travel(1), 0.5, 0.05)
end

function TestInput.test_the_right_stick_turns_by_time_not_by_frames()
  for _, rate in ipairs({ 30, 144 }) do
    local game <close> = driver.open({ target = yard })
    window.push("axis", "rightx", 1)
    game:frames(rate, 1 / rate)
    lu.assertAlmostEquals(game.app.session:camera().yaw, 220, 0.01)
  end
end

TestLoop = {}

function TestLoop.test_a_recording_gives_one_hash_at_any_frame_rate_and_in_run()
  local recording = support.folder() .. "/walk.input"
  local recorded
  do
    local game <close> = driver.open({ target = yard, record = recording, ticks = 90 })
    window.push("down", "W")
    for frame = 1, 1000 do
      window.push("motion", 0, 0, frame % 7, frame % 3 - 1)
      window.push(frame % 20 < 3 and "down" or "up", "Space")
      window.push("axis", "leftx", math.sin(frame / 9))
      game:frames(game.app.done and 0 or 1, 0.004 + frame % 5 * 0.007)
    end
    recorded = game.app.session:state()
  end
  lu.assertTrue(math.abs(recorded.player.z) > 50)
  local run = support.colonnade({ "run", yard, "--ticks", 90, "--input", recording })
  lu.assertEquals(json.decode(run.out).hash, recorded.hash)
  for _, rate in ipairs({ 30, 60, 144 }) do
    local game <close> = driver.open({ target = yard, input = recording, ticks = 90 })
    game:tap("D") -- the player's keys wait until the playback ends
    game:frames(2 * rate, 1 / rate)
    lu.assertEquals(game.app.session:state().hash, recorded.hash)
  end
end

function TestLoop.test_a_long_stall_is_not_raced_through()
  local game <close> = driver.open({ target = yard })
  local before = game.app.session:ticks()
  game:frames(1, 30)
  game:frames(1, 0)
  lu.assertEquals(game.app.session:ticks() - before, 6)
end

function TestLoop.test_a_steady_frame_makes_no_garbage()
  for _, key in ipairs({ "W", "`", "Escape" }) do
    local game <close> = driver.open({ target = yard, render_scale = 0.5 })
    game:send("down", key)
    game:frames(140)
    collectgarbage("stop")
    local before = collectgarbage("count")
    for _ = 1, 50 do
      game:send("motion", 300, 5, 3, 0)
    end
    local made = (collectgarbage("count") - before) * 1024
    collectgarbage("restart")
    lu.assertEquals(made, 0, key)
  end
end

function TestLoop.test_render_scale_coarsens_the_world_and_not_the_hud()
  local script = [[
    require("game").on("draw", function(canvas)
      canvas.queue:sprite({ x = 5, y = 5, width = 1, height = 1, tint = 0x00FFFF })
    end)]]
  local target = driver.module({ ["scripts/main.lua"] = script })
  local _ <close> = driver.open({ target = target, render_scale = 0.25 })
  local frame = window.frame()
  lu.assertEquals(frame:pixel(5, 5), 0x00FFFF)
  lu.assertNotEquals(frame:pixel(4, 5), 0x00FFFF)
  lu.assertNotEquals(frame:pixel(160, 100), frame:pixel(10, 100))
  for x = 0, 319 do
    lu.assertEquals(frame:pixel(x, 100), frame:pixel(x // 4 * 4, 100))
  end
end

function TestLoop.test_with_no_display_it_draws_the_views()
  local env = { SDL_VIDEODRIVER = "", DISPLAY = "", WAYLAND_DISPLAY = "", XDG_RUNTIME_DIR = yard }
  local views = "view a 0 41 0 0\nview b 0 41 0 90\n"
  for sheet, height in pairs({ [driver.YARD] = 200, [driver.YARD .. views] = 106 }) do
    local folder = support.folder({ ["a.sheet"] = sheet })
    local result = support.colonnade({ folder .. "/a.sheet", "--size", "100x50" }, { env = env })
    lu.assertEquals(result.status, 0)
    lu.assertStrContains(result.err, "no display")
    local picture = require("host.texture").decode(support.read(result.out:match("[^\n]*")))
    lu.assertEquals({ picture:size() }, { 236, height })
    lu.assertNotEquals(picture:pixel(12 + 50, 12 + 20), picture:pixel(124 + 50, 12 + 20))
  end
end

support.run()
