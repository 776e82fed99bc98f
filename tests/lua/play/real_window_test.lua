-- The executable in a real window, on an X server of the test's own.
local driver = require("support.window")
local json = require("dkjson")
local lu = require("luaunit")
local support = require("support")
local system = require("host.system")
local window = require("host.window")

driver.restart_in_xvfb("640x480")

local function xdotool(...)
  return support.execute({ "xdotool", ... }).out
end

-- Starts a program, and reads its output up to the line "ready".
local function start(...)
  local line = support.command_line({ "timeout", "-k", 20, 60, ... })
  local process = assert(io.popen("echo $$; " .. line .. " 2>&1"))
  local pid = process:read("l")
  for said in process:lines() do
    if said == "ready" then
      return process, pid
    end
  end
  error("the game ended before it was ready")
end

TestRealWindow = {}

function TestRealWindow.test_keys_mouse_and_console()
  local recording = support.folder() .. "/real.input"
  local script = [[
    local game = require("game")
    local told = {}
    local function tell(what, when)
      if when and not told[what] then
        told[what] = true
        print(what)
      end
    end
    game.on("draw", function(canvas)
      told.frames = (told.frames or 0) + 1
      tell("ready", told.frames > 10)
      tell("walked", canvas.camera.z < -30)
      tell("turned", canvas.camera.yaw > 0)
      tell("resized", canvas.width == 501 and canvas.height == 333)
    end)]]
  xdotool("mousemove", 320, 240)
  local target = driver.module({ ["scripts/main.lua"] = script })
  local process = start(support.executable, target, "--size", "320x240", "--record", recording)
  xdotool("keydown", "w")
  lu.assertEquals(process:read("l"), "walked")
  xdotool("keyup", "w", "mousemove_relative", 20, 0, "sleep", 0.1, "mousemove_relative", 20, 0)
  lu.assertEquals(process:read("l"), "turned")
  xdotool("search", "--name", "yard", "windowsize", 501, 333)
  lu.assertEquals(process:read("l"), "resized")
  xdotool("key", "grave", "sleep", 0.5)
  for _, line in ipairs({ "pitch 7", "quit" }) do
    xdotool("type", line)
    xdotool("key", "Return")
  end
  local state = json.decode(process:read("a"))
  lu.assertTrue(process:close())
  lu.assertEquals(state.player.pitch, 7)
  local run =
    support.colonnade({ "run", driver.module(), "--ticks", state.tick, "--input", recording })
  lu.assertEquals(json.decode(run.out).hash, state.hash)
end

function TestRealWindow.test_it_closes_while_stuck_where_no_watchdog_looks()
  local script = [[
    require("host.window").open({ title = "stuck", width = 200, height = 200 })
    print("ready")
    io.stdout:flush()
    while true do
      require("host.system").sleep(1)
    end]]
  local folder = support.folder({ ["stuck.lua"] = script })
  local process, pid = start(require("boot").executable, folder .. "/stuck.lua")
  os.execute("kill -TERM " .. pid) -- SDL makes this the same event as the close button
  lu.assertStrContains(process:read("a"), "not responding")
  lu.assertEquals({ process:close() }, { nil, "exit", 1 })
end

function TestRealWindow.test_keys_bind_by_position_and_show_their_printed_names()
  os.execute("setxkbmap fr")
  local game <close> = driver.open({ target = driver.module() })
  xdotool("mousemove", 320, 240, "keydown", 25) -- the key that is W in the US
  for _ = 1, 500 do
    system.sleep(game:player().z < 0 and 0 or 0.01)
    game:frames(game:player().z < 0 and 0 or 1)
  end
  xdotool("keyup", 25)
  local label = window.key_label("W")
  os.execute("setxkbmap us")
  lu.assertTrue(game:player().z < 0)
  lu.assertEquals(label, "Z")
end

support.run()
