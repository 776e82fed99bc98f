-- Skirmish as a whole. After changing its rules or its land, renew the recorded match with
--   build/colonnade run skirmish --ticks TICKS --input tests/lua/skirmish/match.input --record NEW
local dkjson = require("dkjson")
local lu = require("luaunit")
local support = require("support")

local function colonnade(folder, ...)
  return support.colonnade({ ... }, { folder = folder, env = { XDG_DATA_HOME = folder } })
end

local function hash_after(ticks, input)
  local folder = support.folder({ ["a.input"] = input })
  local result = colonnade(folder, "run", "skirmish", "--ticks", ticks, "--input", "a.input")
  lu.assertEquals(result.err, "")
  return dkjson.decode(result.out:match("([^\n]*)\n$")).hash, result.out
end

TestSkirmish = {}

function TestSkirmish.test_its_own_tests_pass()
  local result = support.colonnade({ "test", "skirmish" })
  lu.assertEquals(result.status, 0, result.out .. result.err)
end

function TestSkirmish.test_the_recorded_match_is_won()
  local match = support.read(support.root .. "/tests/lua/skirmish/match.input")
  local ticks, expected = match:match("Ends at tick (%d+) with hash (%x+)")
  local hash, out =
    hash_after(ticks, match .. ticks .. ' lua print("winner", game.state("battle").winner)')
  lu.assertStrContains(out, "winner\t2")
  lu.assertEquals(hash, expected)
end

function TestSkirmish.test_watching_leaves_the_hash_alone()
  local plain = hash_after("120", "")
  for _, input in ipairs({
    "0 +forward\n5 look 40 -9\n9 +jump\n20 teleport 0 300 0\n30 +keys\n40 +army\n41 +halt",
    "0 mode command\n2 +army\n4 +fire\n60 -fire\n70 lua math.random()",
    "3 mode pilot\n9 look 90 5\n80 mode watch\n90 tape",
    "0 pause\n90 speed 4",
  }) do
    lu.assertEquals(hash_after("120", input), plain, input)
  end
  lu.assertNotEquals(hash_after("120", "0 mode command\n2 +army\n4 +halt"), plain)
  lu.assertNotEquals(hash_after("125", ""), plain)
end

function TestSkirmish.test_a_stream_gives_the_very_picture_that_the_battle_did()
  local eye = "0 teleport -300 200 400\n0 yaw 40\n0 speed 4\n"
  local folder = support.folder({
    ["live.input"] = eye .. "0 tape\n150 tape fight",
    ["replay.input"] = eye .. "0 replay fight",
  })
  local function picture(input, tick)
    local result =
      colonnade(folder, "shot", "skirmish", "--tick", tick, "--input", input, "-o", "a.png")
    lu.assertEquals(result.err, "")
    return support.read(folder .. "/a.png")
  end
  local live = picture("live.input", "150")
  lu.assertTrue(picture("replay.input", "150") == live)
  lu.assertFalse(picture("replay.input", "148") == live)
end

local function replay(text)
  local folder = support.folder({
    ["extra/mod.lua"] = "return { name = 'extra' }",
    ["extra/streams/ambush.units"] = text,
    ["a.input"] = '9 lua for _, a in ipairs(game.state("watcher").actors) do '
      .. "print(a.id, a.x, a.yaw, a.health) end",
  })
  return colonnade(
    folder,
    "run",
    "skirmish",
    "--level",
    "replay",
    "--mod",
    "extra",
    "--ticks",
    "9",
    "--input",
    "a.input"
  )
end

function TestSkirmish.test_a_stream_may_be_typed_by_hand()
  local result = replay(
    "\u{FEFF}# mine\r\nUNITS 1\r\n\r\nunit 7 Tank 1 0 0 0 idle\r\nunit 8 wasp 2 0 0 0 idle\r\n"
      .. "step 2\r\n\tunit 7 tank 1 1.5e1 0 64 walk 20 # hurt\r\ngone 8\r\nstep 9\r\ngone 7"
  )
  lu.assertStrMatches(result.out, "7\t15.0\t90.0\t20\n{.*")
end

function TestSkirmish.test_a_fault_in_a_stream_is_named()
  for text, message in pairs({
    ["units 2"] = ":1: a stream begins with the line `units 1`",
    ["units 1\nunit 1 ogre 1 0 0 0 idle"] = ":2: 'ogre' is not a kind of unit",
    ["units 1\nstep 1\nunit 1 tank 1 0 0 256 idle"] = ":3: HEADING must be a number from 0 to 255",
    ["units 1\nstep 2\nstep 1"] = ":3: STEP must be a number from 2",
    ["units 1\nunit 1 tank 1 0"] = ":2: Z must be a number",
  }) do
    local result = replay(text)
    lu.assertEquals(result.status, 1)
    lu.assertStrContains(result.err, "streams/ambush.units" .. message)
  end
end

support.run()
