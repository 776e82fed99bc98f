local lu = require("luaunit")
local queues = require("host.queue")
local sessions = require("session")
local support = require("support")
local textures = require("host.texture")

local RECORDING = support.root .. "/tests/lua/starcruiser/novice.input"

local function state()
  return require("game").state("starcruiser")
end

local function picture(session)
  local queue, target = queues.new(), textures.new(320, 180)
  session:draw(queue, 320, 180, { hud = true, fraction = 0.5 })
  queue:draw(target)
  return target:rgba()
end

function TestItsOwnTestsPassAndItChecksClean()
  for _, command in ipairs({ "test", "check" }) do
    local result = support.colonnade({ command, "starcruiser" })
    lu.assertEquals({ result.status, result.err }, { 0, "" })
  end
end

-- After a change to the rules, run tools/starcruiser/record.lua.
function TestTheRecordedNoviceMissionIsWonWithTheControlsAlone()
  for command in support.read(RECORDING):gmatch("\n%d+ (%S+)") do
    lu.assertTrue(command == "look" or command == "novice" or command:find("^[+-]") ~= nil, command)
  end
  local session = sessions.open({ target = "starcruiser", fatal = true })
  session:play_input(RECORDING)
  while session:playing() do
    session:tick()
    if session:ticks() % 97 == 0 then
      picture(session) -- a fault in drawing is fatal, and drawing must not change the outcome
    end
  end
  local mission = state().mission
  lu.assertEquals({ mission.outcome, mission.kills, state().screen }, { "won", 27, "debrief" })
  lu.assertTrue(mission.ship.energy + mission.ship.energy_used > 10000, "it never docked")
end

function TestAFightGoesOnTheSameFromASnapshot()
  local session = sessions.open({ target = "starcruiser", fatal = true })
  session:play_input(RECORDING)
  repeat
    session:tick()
  until state().mission.kills == 1
  session.cues = {}
  local saved, ends = session:snapshot(), {}
  for run = 1, 2 do
    for _ = 1, 300 do
      session:tick()
    end
    ends[run] = { session:state().hash, picture(session) }
    session:restore(saved)
  end
  lu.assertTrue(ends[1][1] == ends[2][1] and ends[1][2] == ends[2][2])
end

function TestEveryButtonLeadsWhereItSays()
  local session = sessions.open({ target = "starcruiser", fatal = true })
  local seen = {}
  for index = 1, 5 do
    session:command("title")
    session:tick()
    picture(session)
    lu.assertTrue(session:command(session.hud:buttons()[index].command))
    session:tick()
    picture(session)
    seen[index] = state().screen == "flight" and state().mission.enemies or state().screen
  end
  lu.assertEquals(seen, { 27, 36, 45, 54, "help" })
  session:command(session.hud:buttons()[1].command)
  lu.assertEquals(state().screen, "title")
end

support.run()
