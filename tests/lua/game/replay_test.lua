-- The same commands give the same game: across frame rates, recordings, snapshots and processes.
local json = require("dkjson")
local lu = require("luaunit")
local plain = require("game.plain")
local queues = require("host.queue")
local sessions = require("session")
local support = require("support")
local yard = require("yard")

local BUSY = [[
  local n = game.state("n", { bumps = 0, names = {} })
  local names = n.names
  game.entity("imp", { motion = "walk", solid = true, forward = 1, sprite = 0xFF0000, speed = 200,
    think = function(self) self.yaw = self.yaw + math.random(-9, 9) end,
    touch = function(self, other) n.bumps, self.met = n.bumps + 1, other end })
  game.handler("breed", function()
    names["k" .. math.random(99)] = game.spawn("imp", { x = math.random(-99, 99), y = 80, z = 99 })
    for name in pairs(names) do n.first = name break end
    if #game.all() > 12 then game.remove(game.all("imp")[1]) end
  end)
  game.on("start", function() game.every(0.1, "breed") end)
  game.on("enter", function() n.bumps = n.bumps + 1000 end)
  game.on("camera", function() math.random() end)
]]
local LIFT = "block\n box 0 0 200 200\n y -8 4\n move 0 40 0\n opens always\n"
  .. "trigger\n box -99 -99 198 99\n y 0 99"

local function run(folder, ...)
  local result = support.colonnade({ "run", folder, ... })
  lu.assertEquals(result.status, 0, result.err)
  return json.decode(result.out:match("[^\n]*\n$")), result.out
end

local function input(text)
  return support.folder({ ["in.txt"] = text }) .. "/in.txt"
end

function test_a_recording_gives_one_hash_at_any_frame_rate()
  local play = yard.live(BUSY, LIFT)
  local recording = play.folder .. "/run.txt"
  play.session:record(recording)
  math.randomseed(1)
  local lines = {
    "+forward",
    "-forward",
    "/+left 0.3",
    "-left",
    "+jump",
    "-jump",
    "spawn imp",
    "game.player().x = 9 error('no')",
    "where",
  }
  for _ = 1, 120 do
    play.session:look(math.random() * 9, math.random() - 0.5)
    play.session:command(lines[math.random(#lines)])
    play.session:look(1 / 3, 0)
    play:run(1)
  end
  local hash = play.session:state().hash
  play.session:close()
  lu.assertEquals(run(play.folder, "--ticks", 120, "--input", recording).hash, hash)
  for _, rate in ipairs({ 30, 60, 144 }) do
    local session, queue = sessions.open({ target = play.folder, fatal = true }), queues.new()
    session:play_input(recording)
    for frame = 1, 2 * rate do
      while session:ticks() < frame * 60 // rate do
        session:tick()
      end
      queue:clear()
      session:draw(queue, 32, 18, { fraction = frame * 60 / rate % 1, hud = true })
    end
    lu.assertEquals(session:state().hash, hash, rate .. " frames a second")
  end
end

function test_going_on_from_a_snapshot_is_like_never_stopping()
  local play = yard.open(BUSY, LIFT)
  play:say("+forward")
  play:run(100)
  local snapshot = play.session:snapshot()
  play:run(100)
  local hash = play.session:state().hash
  lu.assertError(play.session.restore, play.session, snapshot:sub(1, -9))
  lu.assertEquals(play.session:state().hash, hash)
  play.session:restore(snapshot)
  play:run(100)
  lu.assertEquals(play.session:state().hash, hash)
  play.session = sessions.open({ target = play.folder, fatal = true }, snapshot)
  play:run(100)
  lu.assertEquals(play.session:state().hash, hash)
end

function test_the_hash_sees_every_part_of_the_state()
  local play, seen = yard.open('game.handler("h", print)'), {}
  for _, line in ipairs({
    "where",
    "math.random()",
    "+fire",
    'game.state("s").a = 1',
    'game.state("s").a = 1.0',
    "game.player().mood = 1",
    'game.after(1, "h")',
    'game.flag("f", true)',
  }) do
    play:say(line)
    local hash = play.session:state().hash
    lu.assertNil(seen[hash], line)
    seen[hash] = true
  end
end

function test_encoding_keeps_values_sharing_and_cycles()
  local shared = { 1, 2.5, -0.0, math.mininteger, math.huge, "a\0b", false, [true] = "", [0.5] = 1 }
  local root = { a = shared, b = shared }
  root.self = root
  local copy = plain.decode(plain.encode(root))
  lu.assertEquals(copy.a, shared)
  lu.assertTrue(copy.a == copy.b and copy.self == copy)
end

function test_run_walks_the_player_and_traces_each_tick()
  local state, out =
    run(yard.folder(), "--ticks", 60, "--trace", "--input", input("0 yaw 90\n0 +forward\n"))
  lu.assertEquals({ state.tick, state.player.yaw, state.player.y }, { 60, 90, 0 })
  lu.assertTrue(state.player.x > 240 and state.player.x < 320)
  lu.assertEquals(select(2, out:gsub('{"tick"', "")), 60)
end

function test_input_files_as_people_type_them()
  local folder = yard.folder()
  local clean =
    run(folder, "--input", input('0 yaw 90\n0 +forward\n10 lua game.player().tag = #"it\'s"\n'))
  local messy = '\u{FEFF}# walk\r\n\r\n1e1\t/LUA game.player().tag = #"it\'s"\r\n'
    .. " +0  YAW +90.0 # east\r\n0 +Forward"
  lu.assertEquals(run(folder, "--input", input(messy)), clean)
end

function test_a_faulty_input_file_is_reported_whole_before_it_runs()
  local path = input("0 lua print('ran')\nyaw 9\n5 +forwrd\n6 teleport 1 2,5 3\n7\n8 lua x = = 1\n")
  local result = support.colonnade({ "run", yard.folder(), "--input", path })
  lu.assertEquals({ result.status, result.out }, { 1, "" })
  for _, part in ipairs({
    ":2:1: error",
    ":3:3: error: unknown command '+forwrd'; did you mean '+forward'",
    ":4:14: error",
    ":5:2: error",
    ":6:3: error",
  }) do
    lu.assertStrContains(result.err, path .. part)
  end
end

function test_errors_are_fatal_except_in_real_time()
  local folder = yard.folder('game.on("tick", function() error("oops") end)')
  local result = support.colonnade({ "run", folder, "--ticks", 3 })
  lu.assertEquals({ result.status, result.out }, { 1, "" })
  lu.assertStrMatches(result.err, ".*scripts/main.lua:1:%d+: error: oops.*")
  lu.assertEquals(run(folder, "--ticks", 3, "--realtime").tick, 3)
end

function test_a_recording_never_replaces_its_own_input()
  local path = input("0 +forward\n900 -forward\n")
  local result =
    support.colonnade({ "run", yard.folder(), "--ticks", 1, "--input", path, "--record", path })
  lu.assertEquals({ result.status, support.read(path) }, { 2, "0 +forward\n900 -forward\n" })
end

function test_a_module_needs_no_level()
  local state = run(support.folder({ ["mod.lua"] = 'return { name = "void" }' }), "--ticks", 30)
  lu.assertEquals(state.player.y, 0)
end

function test_the_console_completes_and_helps()
  local session = yard.open(
    'game.command("give", { arguments = "ITEM:word [COUNT:whole]", '
      .. "run = function(item, count) return item .. count end })"
  ).session
  lu.assertEquals(session:complete("/tel"), { "/teleport" })
  lu.assertEquals(session:complete("level y"), { "level yard" })
  lu.assertEquals(session:complete("lua print(game.sp"), { "lua print(game.spawn" })
  lu.assertEquals({ session:command('GIVE "red key" 2') }, { true, "red key2" })
  lu.assertEquals(
    { session:command("give") },
    { false, "ITEM is missing; write `give ITEM [COUNT]`" }
  )
  lu.assertEquals({ session:command("1 + 1") }, { true, "2" })
  lu.assertStrContains(select(2, session:command("help")), "give ITEM [COUNT]")
  lu.assertStrContains(select(2, session:command("telport 1 2 3")), "did you mean 'teleport'")
end

function test_an_idle_tick_makes_no_garbage()
  local play = yard.open(
    'game.entity("imp", { think = function() end, touch = function() end }) '
      .. 'game.on("tick", function() end)',
    "spawn imp 0 0 0\n" .. LIFT
  )
  play:say("+forward")
  play:run(300)
  collectgarbage("stop")
  local before = collectgarbage("count")
  play:run(100)
  local made = collectgarbage("count") - before
  collectgarbage("restart")
  lu.assertEquals(made, 0)
end

support.run()
