-- Replays a recording of Citadel from its start to its ending. After a change to the game or to the
-- engine's physics, record it again with `build/colonnade-lua tools/citadel/playthrough.lua`.
local json = require("dkjson")
local lu = require("luaunit")
local support = require("support")

local RECORDING = support.read(support.root .. "/tests/lua/citadel/playthrough.input")
local LAST_TICK = tonumber(RECORDING:match("# Ends at tick (%d+)"))
local REPORT = [[lua local score = game.state("tally").game ]]
  .. [[print(game.level(), game.find("heart") and game.find("heart").fired, ]]
  .. [[score.secrets, score.kills == score.enemies)]]

local saves = support.folder({})

local function run(input, ticks)
  local file = support.folder({ input = input }) .. "/input"
  local result = support.colonnade(
    { "run", "citadel", "--input", file, "--ticks", tostring(ticks) },
    { env = { XDG_DATA_HOME = saves } }
  )
  lu.assertEquals({ result.status, result.err }, { 0, "" })
  return result.out, json.decode(result.out:match("([^\n]*)\n$"))
end

TestPlaythrough = {}

function TestPlaythrough.test_it_uses_nothing_but_a_players_controls()
  local allowed = { yaw = true, pitch = true, weapon = true, onward = true }
  for command in RECORDING:gmatch("\n%d+ (%S+)") do
    lu.assertTrue(allowed[command] or command:find("^[+-]") ~= nil, command)
  end
end

function TestPlaythrough.test_it_wins_and_a_save_in_mid_fight_changes_nothing()
  local shot = tonumber(RECORDING:match("onward.-\n(%d+) weapon 3")) + 20 -- a grenade is in the air
  local out, won = run(("%s%d save\n%d %s\n"):format(RECORDING, shot, LAST_TICK, REPORT), LAST_TICK)
  lu.assertStrContains(
    out,
    "crown\ttrue\t3\ttrue",
    false,
    "the recording no longer wins; see above"
  )

  local rest = { "0 load" }
  for tick, command in RECORDING:gmatch("\n(%d+) ([^\n]*)") do
    if tonumber(tick) > shot then
      rest[#rest + 1] = ("%d %s"):format(tick - shot, command)
    end
  end
  local _, resumed = run(table.concat(rest, "\n"), LAST_TICK - shot)
  lu.assertEquals(resumed, won)
end

support.run()
