-- Replays a recording of Highlands from its fly-over to its ending. After a change to the game or
-- the physics, record it again with `build/colonnade-lua tools/highlands/playthrough.lua`.
local lu = require("luaunit")
local support = require("support")

local RECORDING = support.read(support.root .. "/tests/lua/highlands/playthrough.input")
local LAST_TICK = RECORDING:match("# Ends at tick (%d+)")
local REPORT = [[lua local trial = game.state("trial") print(trial.broken, trial.won)]]

TestHighlands = {}

function TestHighlands.test_check_finds_nothing_and_its_own_tests_pass()
  for _, command in ipairs({ "check", "test" }) do
    local result = support.colonnade({ command, "highlands" })
    lu.assertEquals(result.status, 0, result.out .. result.err)
    lu.assertNotStrContains(result.err, "warning:")
  end
end

function TestHighlands.test_the_recording_wins_with_nothing_but_a_players_controls()
  local allowed = { yaw = true, pitch = true, weapon = true, title = true }
  for command in RECORDING:gmatch("\n%d+ (%S+)") do
    lu.assertTrue(allowed[command] or command:find("^[+-]") ~= nil, command)
  end
  local folder = support.folder({ input = ("%s%s %s\n"):format(RECORDING, LAST_TICK, REPORT) })
  local result =
    support.colonnade({ "run", "highlands", "--input", folder .. "/input", "--ticks", LAST_TICK })
  lu.assertEquals({ result.status, result.err }, { 0, "" })
  lu.assertStrContains(result.out, "9\ttrue")
end

support.run()
