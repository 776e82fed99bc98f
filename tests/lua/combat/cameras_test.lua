local brute_force = require("support.brute_force")
local lu = require("luaunit")
local random_sheet = require("support.random_sheet")
local range = require("range")
local support = require("support")

local function eye(play, fraction)
  local camera = play.session:camera(fraction)
  return { camera.x, camera.y, camera.z, camera.yaw, camera.pitch }
end

local FLIGHT = [[{
  { x = 0, y = 100, z = 0, yaw = 350 },
  { x = 200, y = 150, z = 0, yaw = 20, seconds = 1 },
  { view = "End", seconds = 2, fov = 60 } }]]
local VIEW = "view end 200 100 300 90 -10"

TestThirdPerson = {}

function TestThirdPerson.testItFollowsAndComesCloserAtAWall()
  local play = range.open(nil, "block\nbox -50 60 100 0.5\ny 0 200")
  play:say("/tpv")
  lu.assertAlmostEquals(eye(play)[3], 54, 0.1)
  play:say("yaw 90")
  lu.assertAlmostEquals(eye(play), { -120, 65, 0, 90, 0 }, 1e-9)
  play:say("fpv")
  lu.assertEquals(eye(play), { 0, 41, 0, 90, 0 })
end

function TestThirdPerson.testItNeverEntersOrCrossesSolid()
  local shortened = 0
  for seed = 1, 6 do
    local made = random_sheet.new(seed, { count = 14 })
    local truth = brute_force.new(made.entries)
    local play = range.open(nil, nil, { ["levels/yard.sheet"] = made.text })
    math.randomseed(seed)
    for _ = 1, 60 do
      local entry = play.session.level.sheet.entries[math.random(10)]
      play:say(("teleport %f %f %f"):format(entry.west, entry.bottom, entry.north))
      play:say(("yaw %d"):format(math.random(360)))
      play:say(("pitch %d"):format(math.random(-60, 60)))
      play:say("fpv")
      local x, y, z = table.unpack(eye(play))
      play:say("tpv 200")
      local to = eye(play)
      local hit = truth:cast(x, y, z, to[1] - x, to[2] - y, to[3] - z)
      lu.assertFalse(truth:solid(to[1], to[2], to[3]) and true or false)
      lu.assertTrue(not hit or hit.t > 1)
      shortened = shortened + (hit and hit.t < 2 and 1 or 0)
    end
  end
  lu.assertTrue(shortened > 20)
end

TestCinematic = {}

function TestCinematic.testAFlightPassesItsPointsSmoothly()
  local play = range.open('game.handler("landed", function() game.player().health = 7 end)', VIEW)
  play:say(("camera.fly(%s, { done = 'landed' })"):format(FLIGHT:gsub("\n", " ")))
  local frames = { [0] = eye(play) }
  for tick = 1, 180 do
    play:run(1)
    frames[2 * tick - 1], frames[2 * tick] = eye(play, 0.5), eye(play)
  end
  lu.assertAlmostEquals(frames[120], { 200, 150, 0, 20, 0 }, 1e-9)
  lu.assertAlmostEquals(frames[360], { 200, 100, 300, 90, -10 }, 1e-9)
  lu.assertAlmostEquals(play.session:camera().fov, 60, 1e-9)
  for index = 2, 360 do
    for figure = 1, 5 do
      local bend = frames[index][figure] - 2 * frames[index - 1][figure] + frames[index - 2][figure]
      lu.assertAlmostEquals((bend + 180) % 360, 180, 0.1)
    end
  end
  play:run(1)
  lu.assertEquals(play:say("camera.mode(), game.player().health"), "first  7")
end

function TestCinematic.testThePlayerIsOutOfTheGameUntilItIsSkipped()
  local play = range.open(range.ARMS, VIEW .. "\nspawn brute 0 0 -40 180")
  play:say(("camera.fly(%s, { loop = true, skippable = true })"):format(FLIGHT:gsub("\n", " ")))
  play:say("+back")
  play:say("look 30 0")
  play:run(300)
  lu.assertAlmostEquals(eye(play), { 0, 100, 0, 350, 0 }, 1e-9)
  lu.assertEquals(
    play:say("game.player().z, game.player().yaw, game.player().health"),
    "0.0  0.0  100"
  )
  play:say("+fire")
  play:run(5)
  lu.assertEquals(play:say("camera.mode(), combat.count('bullets')"), "first  20")
end

function TestCinematic.testMistakes()
  local play = range.live(nil, VIEW)
  lu.assertStrContains(play:refusal("camera.fly({})"), "a list of points")
  lu.assertStrContains(play:refusal("camera.fly({ { x = 1 } })"), "point 1 needs x, y and z")
  lu.assertStrContains(play:refusal("camera.fly({ { view = 'ned' } })"), "no view 'ned'")
  lu.assertEquals(play:say("camera.mode()"), "first")
end

support.run()
