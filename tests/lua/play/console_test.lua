-- The console and the error overlay, through the real game loop.
local driver = require("support.window")
local lu = require("luaunit")
local support = require("support")
local system = require("host.system")
local window = require("host.window")

driver.restart_with({ SDL_VIDEODRIVER = "dummy" })

local function open(contents)
  local game = driver.open({ target = driver.module(contents) })
  window.push("down", "`")
  window.push("text", "`")
  game:send("up", "`")
  return game
end

local function last_line(game)
  local lines = game.app.console.lines
  return lines[#lines].text
end

TestConsole = {}

function TestConsole.test_commands_run_and_typing_does_not_walk()
  local game <close> = open()
  game:type("teleport 10 0 20")
  game:tap("Return")
  game:frames(10)
  lu.assertEquals({ game:player().x, game:player().z }, { 10, 20 })
  game:type("lua print(6 * 7, '%s')")
  game:tap("Return")
  lu.assertEquals(last_line(game), "42\t%s")
end

function TestConsole.test_history_keeps_the_draft()
  local game <close> = open()
  local editor = game.app.console.editor
  for _, line in ipairs({ "yaw 1", "yaw 2", "yaw 2" }) do
    game:type(line)
    game:tap("Return")
  end
  game:type("dra")
  game:tap("Up", "Up", "Up")
  lu.assertEquals(editor:text(), "yaw 1")
  game:tap("Down", "Down", "Down")
  lu.assertEquals(editor:text(), "dra")
end

function TestConsole.test_completion()
  local game <close> = open()
  game:type("tele")
  game:tap("Tab")
  lu.assertStrMatches(game.app.console.editor:text(), "teleport ?")
  game:tap("Return")
  game:type("+f")
  game:tap("Tab")
  lu.assertEquals(last_line(game), "+fire   +forward")
end

function TestConsole.test_editing_moves_by_whole_characters()
  local game <close> = open()
  game:type("tür →x")
  game:tap("Left", "Backspace", "Home", "Right", "Delete")
  game:type("é")
  lu.assertEquals(game.app.console.editor:text(), "tér x")
end

function TestConsole.test_a_flood_of_output_is_bounded_and_scrolls()
  local game <close> = open()
  game:type("lua for i = 1, 2500 do print(i) end")
  game:tap("Return")
  local console = game.app.console
  lu.assertTrue(#console.lines < 2000)
  lu.assertEquals(last_line(game), "2500")
  game:tap("PageUp")
  lu.assertTrue(console.scroll > 0)
end

TestOverlay = {}

function TestOverlay.test_it_shows_until_the_script_is_mended()
  local folder = driver.module({ ["scripts/main.lua"] = "local a = 1" })
  local game <close> = driver.open({ target = folder })
  local function save_and_wait(script, errors)
    support.write(folder, { ["scripts/main.lua"] = script })
    for _ = 1, 1000 do
      system.sleep(#game.app.overlay.shown == errors and 0 or 0.01)
      game:frames(#game.app.overlay.shown == errors and 0 or 1)
    end
  end
  local function corner()
    return (window.frame():pixel(11, 225))
  end
  local clear = corner()
  save_and_wait("local a\n\nreturn a.b", 1)
  lu.assertEquals(game.app.overlay.shown[1].line, 3)
  lu.assertEquals(corner(), require("ui.paint").RED)
  game:tap("F2")
  lu.assertEquals(corner(), clear)
  game:tap("F2")
  save_and_wait("local a = 2", 0)
  lu.assertEquals(corner(), clear)
end

function TestOverlay.test_any_place_and_any_text_can_be_shown()
  local overlay, queue = require("ui.overlay").new(), require("host.queue").new()
  local long = ("%s\255é "):rep(5000)
  for _, column in ipairs({ 1, 3, 20000, 1000000 }) do
    local problem =
      { file = long, line = 1, column = column, message = long, source = "  " .. long }
    lu.assertEquals(#overlay:show({ problem, { message = "" } }), 2)
    overlay:draw(queue, 640, 480)
    lu.assertTrue(overlay.y > 0)
  end
end

support.run()
