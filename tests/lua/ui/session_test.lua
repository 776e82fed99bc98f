-- A game's HUD through reloads, restarts and snapshots.
local fixture = require("fixture")
local lu = require("luaunit")
local sessions = require("session")
local support = require("support")
local system = require("host.system")

local function layout(more)
  local labels = '<Frame type="Label" name="Title"/><Frame type="Label" name="Note"/>'
  return { Main = '<Frame name="Hud">' .. labels .. (more or "") .. "</Frame>" }
end

local function script(title, more)
  local format =
    'hud = require("hud") hud.show("Hud") hud.text("Hud/Title", %q) hud.stat("gold", 1)'
  return { ["scripts/main.lua"] = format:format(title) .. (more or "") }
end

local session, folder

local function open()
  local files = script("one")
  files["levels/room.sheet"] = "start 0 0 0 0\nblock\nbox -99 -99 198 198\ny -8 0"
  folder = support.folder(fixture.files(layout(), files))
  session = sessions.open({ target = folder, quiet = true })
end

local function save(files)
  local deadline = system.clock() + 10
  files["mod.lua"] = nil
  support.write(folder, files)
  while not session:poll_reload() do
    assert(system.clock() < deadline, "the save was not seen")
    system.sleep(0.005)
  end
end

local function shown()
  local layers = session.hud.layers
  local frames = layers.stack[1].frames
  return { frames[2].text, frames[3].text or false, layers.scene.stats.gold, #frames }
end

function test_showing_only_one_frame_hides_its_rivals()
  open()
  for _, wanted in ipairs({ "Title", "Note" }) do
    assert(session:command(('hud.show_only("Hud/%s", { "Hud/Title", "Hud/Note" })'):format(wanted)))
    local frames = session.hud.layers.stack[1].frames
    lu.assertEquals(
      { frames[2].visible, frames[3].visible },
      { wanted == "Title", wanted == "Note" }
    )
  end
end

function test_what_play_stamped_outlives_reloads_and_comes_back_with_a_snapshot()
  open()
  session:command('lua hud.text("Hud/Note", "early") hud.stat("gold", 5)')
  local snapshot = session:snapshot()
  session:command('lua hud.text("Hud/Note", "late") hud.stat("gold", 9)')
  save(script("two"))
  lu.assertEquals(shown(), { "two", "late", 9, 3 })
  save(fixture.files(layout('<Frame name="More"/>')))
  lu.assertEquals(shown(), { "two", "late", 9, 4 })
  session:restore(snapshot)
  lu.assertEquals(shown(), { "two", "early", 5, 4 })
  session:command("restart")
  lu.assertEquals(shown(), { "two", false, 1, 4 })
  lu.assertEquals(session.errors, {})
end

function test_a_script_that_fails_half_way_changes_nothing_on_screen()
  open()
  save(script("two", ' error("no")'))
  lu.assertEquals(shown(), { "one", false, 1, 3 })
end

function test_a_problem_stays_among_the_errors_until_either_file_mends_it()
  open()
  save(script("one", '\nhud.hide("Hud/More")'))
  lu.assertEquals({ #session.errors, session.errors[1].line }, { 1, 2 })
  save(fixture.files(layout('<Frame name="More"/>')))
  lu.assertEquals(session.errors, {})
  save(fixture.files(layout()))
  lu.assertEquals(#session.errors, 1)
  save(script("one"))
  lu.assertEquals(session.errors, {})
  save({ ["ui/Main.SC2Layout"] = "<Desc>" })
  lu.assertStrContains(session.errors[1].message, "bad XML")
  lu.assertEquals(shown(), { "one", false, 1, 3 })
end

support.run()
