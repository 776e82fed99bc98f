-- Files saved during play.
local lu = require("luaunit")
local support = require("support")
local system = require("host.system")
local texture = require("host.texture")
local yard = require("yard")

local function counter(step)
  return ([[
    local n, STEP = game.state("n", { hook = 0, timer = 0, think = 0 }), %d
    game.on("tick", function() n.hook = n.hook + STEP end)
    game.handler("beat", function() n.timer = n.timer + STEP end)
    game.on("start", function() game.every(0, "beat") end)
    game.entity("imp", { speed = STEP, think = function(self) n.think = n.think + self.speed end })
  ]]):format(step)
end

local function counts(play)
  return play:say('game.state("n")')
end

TestScripts = {}

function TestScripts.test_an_edited_local_reaches_hooks_timers_and_entities_once()
  local play = yard.live(counter(1), "spawn imp 99 0 0")
  play:run(2)
  play:edit(counter(10))
  play:run(2)
  lu.assertEquals(counts(play), "{ hook = 22, think = 22, timer = 22 }")
end

function TestScripts.test_a_required_function_is_replaced_and_a_deleted_one_goes()
  local play = yard.live(
    [[
    local n, step, extra = game.state("n", { sum = 0 }), require("step"), require("extra")
    game.on("tick", function() n.sum = n.sum + step() + (extra.more and extra.more() or 0) end)]],
    "",
    {
      ["scripts/step.lua"] = "return function() return 1 end",
      ["scripts/extra.lua"] = "return { more = function() return 100 end }",
    }
  )
  play:run(1)
  play:save({ ["scripts/step.lua"] = "return function() return 2 end" })
  play:run(1)
  play:save({ ["scripts/extra.lua"] = "return {}" })
  play:run(1)
  lu.assertEquals(counts(play), "{ sum = 205 }")
end

function TestScripts.test_deleted_handlers_and_types_leave_a_running_game()
  local play = yard.live(counter(1), "spawn imp 99 0 0")
  play:run(1)
  play:edit("")
  play:run(3)
  lu.assertEquals(counts(play), "{ hook = 1, think = 1, timer = 1 }")
  lu.assertEquals(play.session.errors, {})
end

function TestScripts.test_two_quick_saves_of_one_size_are_both_seen()
  local play = yard.live(counter(1))
  for _, step in ipairs({ 2, 3 }) do
    play:edit(counter(step))
    play:run(1)
  end
  lu.assertEquals(play:number('game.state("n").hook'), 5)
end

function TestScripts.test_a_truncated_file_never_replaces_a_running_one()
  local play = yard.live(counter(1))
  for _, path in ipairs({ "scripts/main.lua", "levels/yard.sheet" }) do
    assert(io.open(play.folder .. "/" .. path, "w")):close()
  end
  for _ = 1, 10 do
    system.sleep(0.02)
    play.session:poll_reload()
    play:run(1)
  end
  play:edit(counter(100))
  play:run(1)
  lu.assertEquals(play:number('game.state("n").hook'), 110)
  lu.assertEquals(#play.session.level.sheet.entries, 2)
end

function TestScripts.test_a_script_that_fails_half_way_changes_nothing()
  local play = yard.live(counter(1), "spawn imp 99 0 0")
  play:run(2)
  local hash = play.session:state().hash
  for _, ending in ipairs({ "\nthis is not Lua", '\nerror("half way")' }) do
    play:edit(
      counter(7)
        .. [[n.hook, n.fresh = -1, {} game.state("new", { a = 1 }) game.player().x = 5
      game.keyword("wind", {}) game.action("dash")]]
        .. ending
    )
    lu.assertEquals(play.session:state().hash, hash)
    lu.assertEquals({ #play.session.errors, play.session.errors[1].line }, { 1, 8 })
    lu.assertEquals(play.session.errors[1].source, ending:sub(2))
    lu.assertEquals(#play.session:actions(), 7)
  end
  play:run(1)
  lu.assertEquals(counts(play), "{ hook = 3, think = 3, timer = 3 }")
  play:edit(counter(1))
  lu.assertEquals(play.session.errors, {})
end

function TestScripts.test_new_defaults_merge_in_and_cleared_fields_stay_cleared()
  local play =
    yard.live('game.state("n", { old = 1, key = true, bag = { a = 1 }, list = { 1, 2 } })')
  play:say('local n = game.state("n") n.old, n.key, n.list[2] = 5, nil, nil')
  play:edit(
    'game.state("n", { old = 2, key = true, new = 3, bag = { a = 1, b = 2 }, list = { 1, 2 } })'
  )
  lu.assertEquals(
    play:say('local n = game.state("n") return n.old, n.key, n.new, n.bag.b, #n.list'),
    "5  nil  3  2  1"
  )
end

function TestScripts.test_a_sequence_keeps_its_place_when_steps_are_added()
  local function script(first)
    return ([[local n = game.state("n")
      local function step(name) return { name, function() n[#n + 1] = name end } end
      game.sequence("s", { %s step("a"), step("b") })
      game.on("start", function() game.begin("s") end)]]):format(first)
  end
  local play = yard.live(script(""))
  play:run(1)
  play:edit(script('step("new"),'))
  play:run(5)
  lu.assertEquals(counts(play), '{ "a", "b" }')
end

function TestScripts.test_a_game_broken_from_the_start_begins_when_mended()
  local play = yard.live("nonsense(", "spawn imp 99 0 0")
  play:run(3)
  play:edit(counter(1))
  play:run(2)
  lu.assertEquals(play.session.errors, {})
  lu.assertEquals(counts(play), "{ hook = 2, think = 2, timer = 2 }")
end

function TestScripts.test_a_new_file_and_a_new_dependency_are_found()
  local play = yard.live(counter(1))
  play:edit('require("later")')
  lu.assertStrContains(play.session.errors[1].message, "later")
  play:save({ ["scripts/later.lua"] = "LATER = 1" })
  lu.assertEquals(play:say("lua LATER"), "1")
  play:save({ ["mod.lua"] = 'return { name = "yard", requires = { "nowhere" } }' })
  lu.assertStrContains(play.session.errors[1].message, "nowhere")
  play:save({ ["mod.lua"] = 'return { name = "yard", requires = { "moonjump" } }' })
  lu.assertEquals(play.session.errors, {})
  lu.assertTrue(play:number("game.player().gravity") < 1000)
end

TestSheets = {}

function TestSheets.test_spawn_lines_change_only_their_own_entities()
  local play = yard.live(
    'game.entity("imp", {})',
    "spawn imp 100 0 0\nspawn imp 200 0 0\nspawn imp 300 0 0\nspawn imp 400 0 0"
  )
  play:say(
    "for _, imp in ipairs(game.all('imp')) do imp.mark, imp.z = imp.x // 100, 50 end "
      .. "game.remove(game.all('imp')[4])"
  )
  local function imps()
    return play:say([[local t = {} for i, e in ipairs(game.all('imp')) do
        t[i] = ("%g@%g,%g"):format(e.mark or 0, e.x, e.z)
      end return table.concat(t, " ")]])
  end
  play:edit_sheet("spawn imp 200 0 0\nspawn imp 300 0 0\nspawn imp 400 0 0")
  lu.assertEquals(imps(), "2@200,50 3@300,50")
  play:edit_sheet("spawn imp 250 0 9\nspawn imp 300 0 0\nspawn imp 400 0 0")
  lu.assertEquals(imps(), "2@250,9 3@300,50")
  play:edit_sheet(
    "spawn imp 1 0 99\nspawn imp 250 0 9\nspawn imp 300 0 0\n set mark 7\nspawn imp 400 0 0"
  )
  lu.assertEquals(imps(), "2@250,9 7@300,50 0@1,99")
end

function TestSheets.test_a_player_left_inside_solid_is_freed()
  local play = yard.live()
  play:edit_sheet("block\n box -10 -200 300 400\n y 0 500")
  local player = play.session:state().player
  lu.assertAlmostEquals(player.x, -26, 2)
  lu.assertEquals(player.y, 0)
end

function TestSheets.test_an_error_in_an_included_sheet_does_not_quote_the_level()
  local play = yard.live("", "include props", { ["levels/props.sheet"] = "bxo 1 2 3 4" })
  local fault = play.session.errors[1]
  lu.assertStrContains(fault.file, "props.sheet")
  lu.assertNil(fault.source)
end

function TestSheets.test_a_sheet_with_an_error_leaves_the_old_level()
  local play = yard.live()
  local level = play.session.level
  play:edit_sheet("block\n box 1 2 3 4\n y 0 9\nblock\n bxo 1 2 3 4")
  lu.assertIs(play.session.level, level)
  local fault = play.session.errors[1]
  lu.assertEquals({ fault.line, fault.column, fault.source }, { 12, 2, " bxo 1 2 3 4" })
  play:edit_sheet("block\n box 91 2 3 4\n y 0 9")
  lu.assertEquals({ #play.session.errors, #play.session.level.sheet.entries }, { 0, 3 })
end

function TestSheets.test_a_keyword_may_be_used_before_its_script_is_saved()
  local play = yard.live()
  play:edit_sheet("wind 4")
  play:edit('game.keyword("wind", { arguments = "SPEED" })')
  lu.assertEquals({ #play.session.errors, play.session.level.sheet.properties.wind }, { 0, 4 })
end

TestTextures = {}

function TestTextures.test_a_saved_image_shows_and_a_damaged_one_does_not()
  local queue, frame = require("host.queue").new(), texture.new(8, 8)
  local play =
    yard.live("", " faces paint", { ["textures/paint.png"] = texture.colour(0xFF0000):png() })
  local function wall()
    queue:clear()
    play.session:draw(queue, 8, 8, { unlit = true })
    queue:draw(frame)
    return { frame:pixel(4, 3), #play.session.errors }
  end
  lu.assertEquals(wall(), { 0xFF0000, 0 })
  play:save({ ["textures/paint.png"] = "not a picture" })
  lu.assertEquals(wall(), { 0xFF0000, 1 })
  play:save({ ["textures/paint.png"] = texture.colour(0x00FF00):png() })
  lu.assertEquals(wall(), { 0x00FF00, 0 })
end

TestEngine = {}

function TestEngine.test_its_own_scripts_reload_under_the_game()
  local tree = support.folder()
  local copy =
    'mkdir -p bin share/colonnade && cp -r "$0/scripts" share/colonnade && cp "$1-lua" bin'
  support.execute({ "sh", "-c", copy, support.root, support.executable }, { folder = tree })
  support.write(tree, {
    ["try.lua"] = [[
      local files, path = require("host.files"), "share/colonnade/scripts/game/movement.lua"
      local session, source = require("session").open({ target = ... }), assert(files.read(path))
      local function save(text, other_path)
        assert(files.write(other_path or path, text))
        for _ = 1, 500 do
          if session:poll_reload() then break end
          require("host.system").sleep(0.01)
        end
        session:tick()
        local _, answer = session:command('game.player().speed, game.state("n").hook')
        print(#session.errors, answer)
      end
      session:tick()
      save((source:gsub("speed = 320", "speed = 77")))
      save(source .. "oops(")
      save(source)
      local hud = "share/colonnade/scripts/hud.lua"
      save(files.read(hud):gsub("local hud = {}", "local hud = { edited = true }"), hud)
      assert(require("hud").edited, "a script outside any folder did not reload")
    ]],
  })
  local result = support.execute(
    { "bin/colonnade-lua", "try.lua", yard.folder(counter(1)) },
    { folder = tree }
  )
  lu.assertEquals(result.out, "0\t77  2\n1\t77  3\n0\t320  4\n0\t320  5\n", result.err)
end

support.run()
