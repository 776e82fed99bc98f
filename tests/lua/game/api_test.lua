-- The modding API, as a module's scripts meet it.
local lu = require("luaunit")
local yard = require("yard")

local LOG = [[
local log = game.state("log")
local function note(text) log[#log + 1] = text end
]]

local function log_of(play)
  return play:say('table.concat(game.state("log"), " ")')
end

TestEntities = {}

function TestEntities.test_a_spawn_line_sets_fields_over_the_types()
  local play = yard.open(
    'game.entity("Crate", { health = 5, loot = { "gem" }, colour = 1 })',
    "spawn crate 10 0 20 90 named a\n set health 9\nspawn CRATE 50 0 20 named b"
  )
  lu.assertEquals(
    play:say('game.find("a").health, game.find("b").health, game.find("a").yaw'),
    "9  5  90.0"
  )
  lu.assertEquals(
    play:say('game.find("a").loot == game.find("b").loot, #game.all("crate")'),
    "false  2"
  )
end

function TestEntities.test_a_type_is_listed_by_the_name_it_was_given()
  local play = yard.open('game.entity("Crate", {})', "spawn crate 10 0 20")
  lu.assertEquals(play:number('#game.all("Crate")'), 1)
end

function TestEntities.test_fliers_move_by_velocity_and_bounce()
  local play = yard.open(LOG .. [[
    game.entity("ball", { radius = 4, height = 8, bounce = 0.5,
      blocked = function(_, other) note(tostring(other)) end })]])
  play:say('game.spawn("ball", { name = "ball", x = 100, y = 50, z = -300, vz = -120 })')
  play:run(60)
  lu.assertAlmostEquals(play:number('game.find("ball").z'), -420, 1e-6)
  play:run(60)
  lu.assertEquals(play:number('game.find("ball").vz'), 60)
  lu.assertEquals(log_of(play), "nil")
end

function TestEntities.test_solid_ones_block_and_others_are_touched()
  local play = yard.open(
    LOG
      .. [[
    game.entity("coin", { touch = function(self, other) note(other.type) game.remove(self) end })
    game.entity("post", { solid = true })
    game.on("blocked", function(_, other) game.state("seen").by = other.type end)]],
    "spawn coin 0 0 -100\nspawn post 0 0 -200"
  )
  play:say("+forward")
  play:run(90)
  lu.assertEquals(log_of(play), "player")
  lu.assertAlmostEquals(play.session:state().player.z, -168, 0.2)
  lu.assertEquals(play:say('game.state("seen").by'), "post")
end

function TestEntities.test_use_reaches_what_is_ahead_once_a_press()
  local play = yard.open(
    LOG
      .. [[
    game.entity("lever", { height = 64,
      use = function(self, user) note(self.name .. ":" .. user.type) end })]],
    "spawn lever 0 0 -60 named near\nspawn lever 0 0 60 named behind\n"
      .. "spawn decoration 0 0 -30\n set height 64"
  )
  play:say("+use")
  play:run(10)
  lu.assertEquals(log_of(play), "near:player")
end

function TestEntities.test_damage_is_adjusted_and_kills_once()
  local play = yard.open(
    LOG
      .. [[
    game.entity("imp", { health = 10,
      death = function(self, by) note(by.type) return self.corpse end })
    game.on("damage", function(_, amount) return amount * 2 end)]],
    "spawn imp 100 0 0 named a\nspawn imp 200 0 0 named b\n set corpse"
  )
  play:say('game.damage(game.find("a"), 3)')
  lu.assertEquals(play:number('game.find("a").health'), 4)
  play:say(
    'for _, imp in ipairs(game.all("imp")) do '
      .. "for _ = 1, 3 do game.damage(imp, 5, game.player()) end end"
  )
  lu.assertEquals(log_of(play), "player player")
  lu.assertEquals(play:say('game.find("a"), game.find("b").dead'), "nil  true")
end

function TestEntities.test_the_level_restarts_when_the_player_dies()
  local play = yard.open()
  play:say("teleport 100 0 100")
  play:say("game.damage(game.player(), 100)")
  play:run(1)
  lu.assertEquals(play:say("game.player().x, game.player().health"), "0.0  100")
end

function TestEntities.test_any_entity_can_be_the_player()
  local play = yard.open(
    'game.entity("rat", { motion = "walk", speed = 60, height = 8 })',
    "spawn rat 300 0 0 90"
  )
  play:say('game.set_player(game.all("rat")[1])')
  play:say("+forward")
  play:run(60)
  lu.assertAlmostEquals(play.session:state().player.x, 360, 1)
  lu.assertEquals(play.session:camera(1).y, 6)
  lu.assertEquals(play:number('game.all("player")[1].z'), 0)
end

function TestEntities.test_queries()
  local play = yard.open(
    'game.entity("post", { solid = true, height = 64 })',
    "spawn post 100 0 0 named a\nspawn post 0 0 -1100 named hidden"
  )
  lu.assertEquals(
    play:say(
      "local hit = game.cast(0, 9, 0, 5, 0, 0, 999, game.player()) return hit.x, hit.entity.name"
    ),
    "84.0  a"
  )
  lu.assertEquals(play:say("game.cast(0, 9, 0, 0, 0, -1, 999, game.player()).block.name"), "north")
  lu.assertEquals(
    play:say(
      'game.sees(game.player(), game.find("a")), game.sees(game.player(), game.find("hidden"))'
    ),
    "true  false"
  )
  lu.assertEquals(play:say("#game.near(game.player(), 80), #game.near(game.player(), 90)"), "0  1")
  lu.assertEquals(play:number('game.bearing(game.player(), game.find("a"))'), 90)
  play:run(1)
  lu.assertEquals(play:say("game.under(game.player()).name"), "ground")
end

TestTime = {}

function TestTime.test_timers_fire_on_their_tick_until_cancelled()
  local play = yard.open(LOG .. [[
    local held = game.state("held")
    game.handler("say", function(word) note(tostring(word) .. game.ticks()) end)
    game.handler("stop", function() game.cancel(held.timer) end)
    game.on("start", function()
      held.timer = game.every(0.1, "say", "e")
      game.after(0.25, "stop")
      game.after(0, "say", "a")
      local gone = game.spawn("decoration")
      game.after(0.1, "say", gone)
      game.remove(gone)
    end)]])
  play:run(60)
  lu.assertEquals(log_of(play), "a1 e6 e12")
end

function TestTime.test_sequences_wait_and_retry()
  local play = yard.open(LOG .. [[
    game.sequence("intro", {
      { "a", function(word) note(word .. game.ticks()) return 0.5 end },
      { "wait", function() return game.ticks() >= 40 end },
      { "b", function() note("b" .. game.ticks()) end },
    })
    game.on("start", function() game.begin("intro", "a") end)]])
  play:run(100)
  lu.assertEquals(log_of(play), "a1 b41")
end

TestInput = {}

function TestInput.test_a_tap_between_ticks_counts_for_one()
  local play = yard.open(LOG .. [[
    game.action("Dash", { keys = { "F" } })
    game.on("input", function(action, down) note(action .. tostring(down)) end)
    game.on("tick", function()
      if game.held("dash") and game.pressed("dash") then note("tick") end
    end)]])
  play:say("+dash")
  play:say("-DASH")
  play:run(3)
  lu.assertEquals(log_of(play), "dashtrue dashfalse tick")
  lu.assertEquals(play.session:actions()[8].keys, { "F" })
end

function TestInput.test_the_mouse_shows_at_once_and_motion_between_ticks()
  local play = yard.open()
  play:say("+forward")
  play:run(30)
  local z = play.session:state().player.z
  play.session:look(10, 90)
  local camera = play.session:camera(0.25)
  lu.assertEquals({ camera.yaw, camera.pitch }, { 10, 60 })
  lu.assertAlmostEquals(camera.z, z + 0.75 * 320 / 60, 1e-9)
  play:say("teleport 500 0 500")
  lu.assertEquals(play.session:camera(0).z, 500)
end

TestLevels = {}

function TestLevels.test_triggers_and_doors()
  local play = yard.open(
    LOG
      .. [[
    game.on("enter", function(zone, who)
      note("in:" .. zone.properties.door .. ":" .. who.type)
      game.open(zone.properties.door)
    end)
    game.on("leave", function() note("out") end)
    game.on("mover", function(block, event) note(block.name .. ":" .. event) end)]],
    "trigger mat\n circle 0 -100 20\n y 0 8\n set door gate\n"
      .. "block gate\n box 200 0 64 8\n y 0 72\n move 0 100 0\n opens script"
  )
  play:say("+forward")
  play:run(120)
  lu.assertEquals(log_of(play), "in:gate:player gate:start out gate:stop")
  lu.assertEquals(play:say('(game.status("gate"))'), "open")
  lu.assertStrContains(play:refusal('game.open("gaet")'), "did you mean 'gate'")
end

function TestLevels.test_state_crosses_levels_and_restart_winds_it_back()
  local play = yard.open(
    LOG
      .. [[
    local bag = game.state("bag", { coins = 0, keys = {} })
    local keys = bag.keys
    game.command("loot", { run = function() bag.coins, keys[#keys + 1] = bag.coins + 1, "k" end })
    game.on("start", function(name) note("+" .. name) end)
    game.on("finish", function(name) note("-" .. name) end)]],
    "",
    { ["levels/two.sheet"] = yard.SHEET }
  )
  play:say("loot")
  play:say("restart")
  play:say("loot")
  play:say("level two")
  play:say("loot")
  lu.assertEquals(log_of(play), "+yard -yard +two")
  play:say("restart")
  play:say("loot")
  lu.assertEquals(play:say('game.state("bag").coins, #game.state("bag").keys'), "2  2")
end

function TestLevels.test_generated_levels_follow_their_seed()
  local play = yard.open([[game.generator("pit", function()
    return ("block\nbox 0 0 64 64\ny 0 %d"):format(math.random(1000))
  end)]])
  local heights = {}
  for index, seed in ipairs({ 1, 2, 1 }) do
    play:say("level pit " .. seed)
    heights[index] = play.session:state().player.y
  end
  lu.assertEquals(heights[1], heights[3])
  lu.assertNotEquals(heights[1], heights[2])
end

function TestLevels.test_keywords_become_properties_and_leave_with_their_module()
  local play = yard.open(
    [[
    game.keyword("wind", { arguments = "DX DZ" })
    game.keyword("spring", { arguments = "SPEED:size", on = { "block" } })]],
    " spring 5\nwind 1 2"
  )
  lu.assertEquals(play.session.level.sheet.properties.wind, { 1, 2 })
  lu.assertEquals(play.session.level.sheet.entries[2].properties.spring, 5)
  lu.assertErrorMsgContains("unknown keyword 'wind'", function()
    error(tostring(select(2, pcall(yard.open, "", "wind 1 2"))))
  end)
end

function TestLevels.test_a_sheet_with_no_start_begins_in_its_room()
  local sheet = "block\nbox 0 0 900 900\ny -16 200\ncarve\nbox 100 100 128 128\ny 8 100"
  local player = yard.open("", "", { ["levels/yard.sheet"] = sheet }).session:state().player
  lu.assertEquals({ player.x, player.y, player.z }, { 164, 8, 164 })
end

TestMistakes = {}

function TestMistakes.test_each_is_named()
  local play = yard.open('game.handler("boom", print)')
  for line, message in pairs({
    ['game.on("tik", print)'] = "did you mean 'tick'",
    ['game.spwan("x")'] = "did you mean 'spawn'",
    ['game.spawn("playr")'] = "did you mean 'player'",
    ['game.spawn("player", 1, 2, 3)'] = "needs fields such as",
    ['game.spawn("player", { x = 0/0 })'] = "x is",
    ['game.spawn("player", { brain = { plan = print } })'] = "player.brain.plan is a function",
    ["game.after(1, print)"] = "takes a name",
    ['game.after(1, "boom", { print })'] = "[1][1] is a function",
    ['game.entity("x", { thnik = print })'] = "did you mean 'think'",
    ['game.entity("x", { speed = "fast" })'] = "`speed` (a number)",
    ['game.held("jmup")'] = "did you mean 'jump'",
    ['game.change_level("yrad")'] = "did you mean 'yard'",
    ['game.keyword("box", {})'] = "engine's own",
    ['game.command("yaw", { run = print })'] = "engine's own",
    ["game.teleport(game.player(), 1, 2)"] = "z is",
    ["game.remove({})"] = "(an entity)",
  }) do
    lu.assertStrContains(play:refusal(line), message)
  end
end

function TestMistakes.test_what_a_reload_or_replay_would_break_is_refused()
  local function fault_of(script)
    local play = yard.live(script)
    play:run(1)
    play.session:camera(1)
    return play.session.errors[1].message
  end
  lu.assertStrContains(fault_of('game.spawn("player")'), "while scripts load")
  lu.assertStrContains(
    fault_of('game.on("camera", function() game.spawn("player") end)'),
    "while drawing"
  )
  lu.assertStrContains(
    fault_of('game.on("tick", function() game.on("tick", print) end)'),
    "top level"
  )
  lu.assertStrContains(
    fault_of('game.state("s").a = { b = { print } }'),
    'game.state("s").a.b[1] is a function'
  )
  lu.assertStrContains(
    fault_of('game.on("start", function() game.player().f = print end)'),
    "player#1.f is a function"
  )
end

function TestMistakes.test_an_error_suspends_one_hook_only()
  local play = yard.live(
    [[
    local n = game.state("n", { bad = 0, good = 0, thoughts = 0 })
    game.on("tick", function() n.bad = n.bad + 1 error("oops") end)
    game.on("tick", function() n.good = n.good + 1 end)
    game.entity("dolt", { think = function(self) return self.no.such end })
    game.entity("sage", { think = function() n.thoughts = n.thoughts + 1 end })]],
    "spawn dolt 99 0 0\nspawn dolt 99 0 99\nspawn sage 0 0 99"
  )
  play:run(5)
  lu.assertEquals(play:say('game.state("n")'), "{ bad = 1, good = 5, thoughts = 5 }")
  local first = play.session.errors[1]
  lu.assertEquals({ #play.session.errors, first.line, first.message }, { 2, 2, "oops" })
  lu.assertStrContains(first.file, "scripts/main.lua")
  lu.assertStrContains(first.source, 'error("oops")')
  lu.assertStrContains(first.traceback, "main.lua:2")
end

function TestMistakes.test_a_broken_field_is_reported_and_put_right()
  for _, assignment in ipairs({
    "x = 0/0",
    "vx = 'fast'",
    "radius = -1",
    "yaw = {}",
    "y = nil",
    "speed = 'x'",
    "pitch = 0/0",
    "id = 'guard'",
  }) do
    local play = yard.live()
    play:say("+forward")
    play:run(2)
    play:say("game.player()." .. assignment)
    play:run(2)
    lu.assertStrContains(play.session.errors[1].message, assignment:match("%a+") .. " ")
    local z = play.session:state().player.z
    play:run(5)
    lu.assertTrue(play.session:state().player.z < z, assignment)
  end
end

function TestMistakes.test_setting_removed_by_hand_removes()
  local play = yard.open("", "spawn decoration 0 0 -100 named post\n set solid")
  play:say('game.find("post").removed = true')
  play:say("+forward")
  play:run(60)
  lu.assertTrue(play.session:state().player.z < -200)
end

TestDrawing = {}

local function picture(play, fraction)
  local queue, frame = require("host.queue").new(), require("host.texture").new(64, 64)
  play.session:draw(queue, 64, 64, { unlit = true, hud = true, fraction = fraction })
  queue:draw(frame)
  return frame
end

function TestDrawing.test_billboards_move_between_ticks_and_a_faulty_one_hides_no_other()
  local play = yard.live(
    'game.entity("dot", { sprite = 0xFF0000, scale = 20 })',
    "spawn dot 0 0 -50\n set tint red\nspawn dot -50 31 -100\n set vx 6000"
  )
  play:run(1)
  for fraction, column in pairs({ [0] = 16, [0.5] = 32, [1] = 48 }) do
    local frame = picture(play, fraction)
    for _, other in ipairs({ 16, 32, 48 }) do
      lu.assertEquals(frame:pixel(other, 32) == 0xFF0000, other == column)
    end
  end
  lu.assertStrContains(play.session.errors[1].message, "'dot' cannot be drawn")
end

function TestDrawing.test_scripts_draw_over_rewrite_and_replace_the_view()
  local play = yard.open(
    'game.on("draw", function(canvas) canvas:box(0, 0, 4, 4, 0x00FF00) end)',
    " faces 0xFFFFFF"
  )
  lu.assertEquals(
    { (picture(play):pixel(1, 1)), (picture(play):pixel(32, 30)) },
    { 0x00FF00, 0xFFFFFF }
  )
  play:say(
    'game.on("strips", function(array) '
      .. "for i = 1, array:count() do array:set(i, { bottom = 0 }) end end)"
  )
  lu.assertNotEquals(picture(play):pixel(32, 30), 0xFFFFFF)
  play:say("game.view(function(array) SLOTS = array:count() end)")
  picture(play)
  lu.assertEquals(play:number("SLOTS"), 0)
end

function TestDrawing.test_a_camera_hook_that_spoils_the_camera_is_suspended()
  local play = yard.live('\ngame.on("camera", function(camera) camera.x = nil end)')
  lu.assertEquals(play.session:camera(1).x, 0)
  lu.assertEquals(play.session.errors[1].line, 2)
end

function TestDrawing.test_poses_and_flags_switch_filmation_states()
  local function image(rgba)
    return require("host.texture").new(1, 1, rgba):png()
  end
  local play = yard.open(
    "",
    " faces lamp\nspawn decoration 40 31 -80 named orb\n set sprite lamp\n set scale 20",
    {
      ["textures/lamp.film"] = "anim lamp\nframe r.png\n"
        .. "state alarm when siren\nframe g.png\nstate off\nframe b.png",
      ["textures/r.png"] = image("\255\0\0\255"),
      ["textures/g.png"] = image("\0\255\0\255"),
      ["textures/b.png"] = image("\0\0\255\255"),
    }
  )
  local function wall_and_orb()
    local frame = picture(play)
    return { (frame:pixel(32, 30)), (frame:pixel(48, 32)) }
  end
  lu.assertEquals(wall_and_orb(), { 0xFF0000, 0xFF0000 })
  play:say('game.flag("siren", true) game.pose(game.find("orb"), "off")')
  lu.assertEquals(wall_and_orb(), { 0x00FF00, 0x0000FF })
  play:say('game.pose("north", "off") game.pose(game.find("orb"), nil)')
  lu.assertEquals(wall_and_orb(), { 0x0000FF, 0x00FF00 })
end

require("support").run()
