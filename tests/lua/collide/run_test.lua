-- Movement as a user meets it: a sheet and an input file, through `colonnade run`.
local json = require("dkjson")
local lu = require("luaunit")
local support = require("support")
local yard = require("yard")

-- The player after each tick. He starts at the origin, facing east.
local function trace(blocks, input, ticks, script)
  local folder = support.folder({
    ["mod.lua"] = 'return { name = "yard", level = "yard" }',
    ["levels/yard.sheet"] = ("start 0 0 0 90;" .. yard.GROUND .. blocks):gsub(";", "\n"),
    ["scripts/main.lua"] = 'local game = require("game")\n' .. (script or ""),
    ["input"] = input:gsub(";", "\n") .. "\n",
  })
  local result =
    support.colonnade({ "run", folder, "--ticks", ticks, "--input", folder .. "/input", "--trace" })
  lu.assertEquals({ result.status, result.err }, { 0, "" })
  local players = {}
  for line in result.out:gmatch("[^\n]+") do
    local state = json.decode(line)
    players[state.tick] = state.player
  end
  return players
end

local function block(height)
  return ("block gate; box 100 -500 900 1000; y 0 %s;"):format(height)
end

TestRun = {}

function TestRun.test_steps_and_jumps()
  lu.assertEquals(trace(block(24), "0 +forward", 60)[60].y, 24)
  lu.assertEquals(trace(block(25), "0 +forward", 60)[60].x, 84)
  lu.assertEquals(trace(block(40), "0 +forward; 40 +jump; 41 -jump", 120)[120].y, 40)
  lu.assertEquals(trace(block(64), "0 +forward; 0 +jump; 200 -jump", 260)[260].y, 0)
end

function TestRun.test_forward_and_strafe_into_a_wall_is_no_faster()
  local players, fastest = trace(block(99), "0 +forward; 0 +right; 50 yaw 120", 120), 0
  for tick = 2, 120 do
    local a, b = players[tick - 1], players[tick]
    fastest = math.max(fastest, 60 * math.sqrt((a.x - b.x) ^ 2 + (a.z - b.z) ^ 2))
  end
  lu.assertAlmostEquals(fastest, 320, 1e-6)
end

function TestRun.test_a_teleport_into_solid_comes_out()
  local player = trace(block(99), "0 teleport 105 0 7", 5)[5]
  lu.assertEquals({ player.x, player.y, player.z }, { 84, 0, 7 })
end

function TestRun.test_a_key_opens_a_locked_door()
  local door, input = block(72) .. "move 0 72 0; locked red", "0 +forward; 30 +use"
  local script = [[
    game.entity("player", { key = %q })
    game.on("mover", function(block, event, entity)
      if event == "locked" and entity.key == select(2, game.status(block.name)) then
        game.lock(block.name, false)
        game.open(block.name)
      end
    end)]]
  lu.assertEquals(trace(door, input, 120, script:format("blue"))[120].x, 84)
  lu.assertTrue(trace(door, input, 120, script:format("red"))[120].x > 200)
end

function TestRun.test_a_lift_takes_the_player_up()
  local lift = "block; box -32 -32 64 64; y -8 0; move 0 100 0; opens touch; wait forever"
  lu.assertAlmostEquals(trace(lift, "", 90)[90].y, 100, 1e-9)
end

require("support").run()
