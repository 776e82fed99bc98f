local lu = require("luaunit")
local range = require("range")
local support = require("support")

local function armed(script, sheet)
  return range.open(range.ARMS .. (script or ""), sheet)
end

local function shoot(play, ticks)
  play:say("+fire")
  play:say("-fire")
  play:run(ticks or 20)
end

local AHEAD = "spawn dummy 0 0 -200 named a\n"

TestTrigger = {}

function TestTrigger.testOneShotAPress()
  local play = armed(nil, AHEAD)
  play:say("+fire")
  play:run(120)
  lu.assertEquals(play:number("health('a')"), 990)
  lu.assertEquals(play:number("combat.count('bullets')"), 19)
end

function TestTrigger.testAnEarlyPressWaitsForTheDelay()
  local play = armed(nil, AHEAD)
  shoot(play, 2)
  shoot(play, 13)
  lu.assertEquals(play:number("health('a')"), 990)
  play:run(1)
  lu.assertEquals(play:number("health('a')"), 980)
end

function TestTrigger.testHeldFireEmptiesAndThenChangesWeapon()
  local play = armed('combat.weapon("pistol", { automatic = true, delay = 0.1 })', AHEAD)
  play:say("+fire")
  play:run(60)
  lu.assertEquals(play:number("health('a')"), 900)
  play:run(90)
  lu.assertEquals(play:number("health('a')"), 800)
  lu.assertEquals(play:say("game.state('colonnade.hud').stats.weapon"), "launcher")
end

function TestTrigger.testChoosing()
  local play = armed('combat.weapon("gun", { slot = 2, title = "Gun" })')
  local function held(command)
    play:say(command)
    play:run(1)
    return play:number("game.state('colonnade.hud').stats.slot")
  end
  lu.assertEquals(play:say("weapon 2"), "You have no weapon 2")
  lu.assertEquals({ held("+next_weapon"), held("+weapon1"), held("/weapon 3") }, { 3, 1, 3 })
  play:say("give gun")
  lu.assertEquals(held("+last_weapon"), 2)
end

TestShots = {}

-- The eye is at 41, and the near side of a body 184 away.
function TestShots.testBodiesHaveTheirRealHeights()
  for _, case in ipairs({ { 40, 0, 1000 }, { 42, 0, 990 }, { 56, 4.6, 990 }, { 56, 4.7, 1000 } }) do
    local play = armed(nil, AHEAD .. "set height " .. case[1])
    play:say("pitch " .. case[2])
    shoot(play)
    lu.assertEquals(play:number("health('a')"), case[3], table.concat(case, " "))
  end
end

function TestShots.testEffectsShowWhereTheShotLandsAndThenGo()
  local play = armed(nil, AHEAD .. "block\nbox -50 -101 100 1\ny 0 100")
  shoot(play)
  lu.assertEquals(play:number("health('a')"), 1000)
  lu.assertEquals(play:number("game.all('spark')[1].z"), -97)
  play:say("teleport 0 0 -130")
  shoot(play)
  lu.assertEquals(
    { play:number("#game.all('spark')"), play:number("#game.all('blood')") },
    { 0, 1 }
  )
end

TestProjectiles = {}

function TestProjectiles.testAGrenadeArcsBouncesAndBursts()
  local play = armed(nil, "block\nbox -500 -301 1000 1\ny 0 500")
  play:say("weapon 3")
  shoot(play, 1)
  local highest, furthest, landings, falling, z = 0, 0, 0, false, 0
  for _ = 1, 119 do
    play:run(1)
    local y, dy = play:number("game.all('grenade')[1].y"), play:number("game.all('grenade')[1].dy")
    z = play:number("game.all('grenade')[1].z")
    lu.assertTrue(y >= 0)
    highest, furthest = math.max(highest, y), math.min(furthest, z)
    landings, falling = landings + (falling and dy > 0 and 1 or 0), dy < 0
  end
  lu.assertAlmostEquals(highest, 41 + 2.7 + (600 * math.sin(math.rad(10))) ^ 2 / 1400, 1.5)
  lu.assertTrue(furthest > -300 and furthest < -290 and z > furthest + 50 and landings >= 2)
  play:run(1)
  lu.assertEquals(play:number("#game.all('grenade')"), 0)
end

function TestProjectiles.testNoneIsTooFastForAThinWallOrABody()
  local bolt = [[
    combat.projectile("bolt", { speed = 90000, damage = 5 })
    combat.weapon("pistol", { projectile = "bolt" })]]
  local play = armed(bolt, AHEAD .. "block\nbox -50 -101 100 0.1\ny 0 100")
  shoot(play)
  lu.assertEquals(play:number("health('a')"), 1000)
  play:say("teleport 0 0 -130")
  shoot(play)
  lu.assertEquals(play:number("health('a')"), 995)
end

function TestProjectiles.testSplashFallsOffAndWallsStopIt()
  local play = armed(
    nil,
    [[
    spawn dummy 380 0 0 named near
    spawn dummy 300 0 80 named sheltered
    spawn dummy 300 0 -80 named peeping
    spawn dummy 150 0 0 named far
    block
    box 250 40 100 2
    y 0 100
    block
    box 250 -42 100 2
    y 0 32]]
  )
  play:say("combat.explode({ x = 300, y = 20, z = 0 }, { splash = 100 })")
  for name, left in pairs({ near = 950, sheltered = 1000, peeping = 950, far = 1000 }) do
    lu.assertEquals(play:number(("health(%q)"):format(name)), left, name)
  end
end

TestPlayer = {}

function TestPlayer.testPickupsWaitUntilThereIsRoom()
  local play = armed('combat.pickup("kit", { gives = { health = 25 } })', "spawn kit 0 0 0")
  play:run(2)
  lu.assertEquals(play:number("#game.all('kit')"), 1)
  play:say("game.damage(game.player(), 10)")
  play:run(1)
  lu.assertEquals(
    { play:number("#game.all('kit')"), play:number("game.player().health") },
    { 0, 100 }
  )
end

function TestPlayer.testDeathAndRestart()
  local play = armed()
  shoot(play)
  play:say("game.damage(game.player(), 500)")
  play:say("+forward")
  shoot(play, 60)
  lu.assertEquals(
    play:say("game.player().dead, game.player().z, game.player().eye"),
    "true  0.0  8"
  )
  shoot(play, 2)
  lu.assertEquals(play:say("game.player().health, combat.count('bullets')"), "100  20")
end

function TestPlayer.testKeysOpenDoorsAndStayInTheirLevel()
  local door = "block gate\nbox -50 -60 100 8\ny 0 80\nmove 0 80 0\nlocked red_key"
  local play = armed('combat.item("red_key", { keep = false })', door)
  play:say("+use")
  play:run(5)
  lu.assertEquals(play:say("game.state('colonnade.hud').stats.message"), "You need the red key")
  for _, command in ipairs({ "give red_key 1", "give bullets", "-use", "+use" }) do
    play:say(command)
  end
  play:run(5)
  lu.assertEquals(play:say("game.status('gate')"), "opening  false")
  play:say("level yard")
  lu.assertEquals(play:say("combat.count('red_key'), combat.count('bullets')"), "0  50")
end

TestDefinitions = {}

function TestDefinitions.testMistakesNameTheirLineAndCause()
  for script, cause in pairs({
    ['combat.weapon("a", { damge = 1 })'] = "damage",
    ['combat.weapon("a", { slot = 1.5 })'] = "`slot` must be a whole number from 1 to 9",
    ['combat.weapon("a", { delay = 0 / 0 })'] = "`delay` must be a number",
    ['combat.weapon("a", { ammo = "bulets" })'] = "bullets",
    ['combat.pickup("a", { gives = { helth = 1 } })'] = "health",
    ['combat.enemy("a", { attacks = { { range = 1 } } })'] = "attack 1 needs a `weapon`",
  }) do
    local fault = range.live(range.ARMS .. script).session.errors[1]
    lu.assertStrContains(fault.message, cause)
    lu.assertStrContains(fault.source, script)
  end
end

function TestDefinitions.testTheGuidesExamplesPlay()
  local script = {}
  for code in support.read(support.root .. "/docs/combat.md"):gmatch("```lua\n(.-)```") do
    script[#script + 1] = code
  end
  local play = range.open(table.concat(script), "spawn ghoul 0 0 -300 180\nspawn dog 400 0 0")
  for _ = 1, 3 do
    shoot(play)
  end
  play:run(120)
  lu.assertEquals(play:say("#game.all('clip'), #game.near(game.player(), 80)"), "1  1")
end

function TestDefinitions.testAnEditChangesTheWeaponInHand()
  local play = range.live(range.ARMS, AHEAD)
  shoot(play)
  play:save({
    ["scripts/main.lua"] = range.script(range.ARMS .. 'combat.weapon("pistol", { damage = 100 })'),
  })
  shoot(play)
  lu.assertEquals(play:say("health('a'), combat.count('bullets')"), "890  18")
end

function TestDefinitions.testAGameWithNoWeaponsHasNoWeaponCommand()
  local result = support.colonnade({
    "run",
    range.folder(),
    "--ticks",
    "1",
    "--input",
    support.folder({ input = "0 weapon 1" }) .. "/input",
  })
  lu.assertStrContains(result.err, "unknown command 'weapon'")
end

support.run()
