local lu = require("luaunit")
local range = require("range")
local support = require("support")

local function open(sheet, script)
  return range.open(range.ARMS .. (script or ""), sheet)
end

local function hunting(play)
  play:run(10)
  return play:say("game.find('a').target ~= nil") == "true"
end

local function hurts_within(play, seconds)
  for _ = 1, seconds * 4 do
    play:run(15)
    if play:number("game.player().health") < 100 then
      return true
    end
  end
  return false
end

local function chase(sheet, seconds)
  local play = open(sheet)
  play:say("combat.alert(game.find('a'))")
  return hurts_within(play, seconds), play
end

local WALL = "\nblock\nbox -200 -110 400 10\ny 0 100\n"

TestSenses = {}

function TestSenses.testSight()
  lu.assertTrue(hunting(open("spawn brute 0 0 -300 180 named a")))
  lu.assertFalse(hunting(open("spawn brute 0 0 -300 0 named a")))
  lu.assertFalse(hunting(open("spawn brute 0 0 -300 180 named a" .. WALL)))
  lu.assertFalse(hunting(open("spawn brute 0 0 -300 180 named a\nset sight 200")))
end

function TestSenses.testWallsMuffleAShot()
  for _, case in ipairs({ { "", 400, true }, { WALL, 400, false }, { WALL, 700, true } }) do
    local noise = ('combat.weapon("pistol", { noise = %d })'):format(case[2])
    local play = open("spawn brute 0 0 -300 0 named a" .. case[1], noise)
    play:say("yaw 180")
    play:say("+fire")
    lu.assertEquals(hunting(play), case[3])
  end
end

function TestSenses.testItForgets()
  local play = open("spawn brute 0 0 -300 0 named a\nset memory 1\nset speed 0" .. WALL)
  play:say("combat.alert(game.find('a'))")
  lu.assertTrue(hunting(play))
  play:run(60)
  lu.assertFalse(hunting(play))
end

TestFighting = {}

function TestFighting.testABurstFromADistance()
  local play = open("spawn guard 0 0 -300 180 named a")
  play:run(50)
  lu.assertEquals(play:number("game.player().health"), 91)
  play:run(240)
  lu.assertAlmostEquals(play:number("game.find('a').z"), -195, 6)
end

function TestFighting.testAMissileIsLobbedOntoItsTarget()
  local play = open(
    "spawn mortar 0 0 -450 180",
    'combat.enemy("mortar", { speed = 0, attacks = { { weapon = "launcher", rest = 9 } } })'
  )
  play:run(90)
  lu.assertTrue(play:number("game.player().health") < 10)
end

function TestFighting.testFlinchingSpoilsAnAttackAndDeathLeavesACorpse()
  local play = open("spawn brute 0 0 -40 180 named a")
  play:run(10)
  lu.assertEquals(play:say("game.find('a').pose"), "attack")
  play:say("+fire")
  play:run(16)
  lu.assertEquals(play:say("game.find('a').pose, game.player().health"), "flinch  100")
  play:say("game.damage(game.find('a'), 40)")
  play:say("+forward")
  play:run(30)
  lu.assertEquals(play:say("game.find('a').pose, combat.count('bullets')"), "die  29")
  lu.assertTrue(play:number("game.player().z") < -100)
end

function TestFighting.testHooks()
  local play = open(
    "spawn brute 0 0 -40 180 named a",
    [[combat.enemy("brute", {
      alert = function(self) self.log = "alert" end,
      attack = function(self, _, weapon) self.log = self.log .. " " .. weapon return true end,
      damage = function(_, amount) return amount * 100 end,
      death = function(self) self.log = self.log .. " death" end })]]
  )
  play:run(30)
  play:say("game.damage(game.find('a'), 1)")
  lu.assertEquals(play:say("game.find('a').log, game.player().health"), "alert claw death  100")
end

TestWays = {}

function TestWays.testRoundAWall()
  lu.assertTrue((chase("spawn brute 0 0 -300 named a" .. WALL, 8)))
end

function TestWays.testThroughAGapHardlyWiderThanItself()
  for x = 100, 131, 5 do
    local walls = "block\nbox -1000 -150 2000 60\ny 0 100\ncarve\nbox %d -150 33 60\ny 0 100"
    lu.assertTrue(chase("spawn brute 0 0 -300 named a\n" .. walls:format(x), 8), x)
  end
end

function TestWays.testUnderABridgeUpTheStairsAndOverIt()
  local sheet = { "spawn brute 0 0 0 named a\nblock\nbox -20 -300 40 330\ny 80 96" }
  for step = 1, 6 do
    sheet[#sheet + 1] = ("block\nbox -20 -360 %d 60\ny 0 %d"):format(124 - step * 12, step * 16)
  end
  local play = open(table.concat(sheet, "\n"))
  play:say("teleport 0 96 0")
  play:say("combat.alert(game.find('a'))")
  lu.assertTrue(hurts_within(play, 15))
  lu.assertEquals(play:number("game.find('a').y"), 96)
end

function TestWays.testOnlyThroughDoorsThatItMayOpen()
  local function through(door, enemy)
    local sheet = [[
      block
      box -1000 -150 2000 60
      y 0 200
      carve
      box 100 -150 48 60
      y 0 72
      block
      box 100 -124 48 8
      y 0 72
      move 0 70 0
      %s
      spawn brute 0 0 -300 named a
      %s]]
    return (chase(sheet:format(door, enemy or ""), 8))
  end
  lu.assertTrue(through(""))
  lu.assertFalse(through("locked"))
  lu.assertFalse(through("opens script"))
  lu.assertFalse(through("", "set opens_doors false"))
end

function TestWays.testACrowdGetsThroughOneDoorway()
  local sheet = { "block\nbox -1000 -150 2000 20\ny 0 100\ncarve\nbox 100 -150 64 20\ny 0 100" }
  for index = 1, 12 do
    sheet[#sheet + 1] = ("spawn brute %d 0 -300"):format(index * 40 - 300)
  end
  local play = open(table.concat(sheet, "\n"), 'combat.weapon("claw", { damage = 0 })')
  play:say("teleport 0 0 300")
  play:say("combat.noise(game.player(), 9999)")
  play:run(1200)
  lu.assertEquals(play:number("#game.near(game.player(), 200)"), 12)
end

support.run()
