local rules = require("rules")
local ships = require("rules.ship")
local state = require("state")
local test = require("test")

-- Starts a mission in a sector with nothing in it.
local function launch(difficulty)
  test.command(difficulty .. " 1")
  test.tick()
  state.mission.objects = {}
  return state.mission, state.mission.ship
end

local function tap(action)
  test.command("+" .. action)
  test.command("-" .. action)
  test.tick()
end

local function energy_used_in(ticks)
  local before = state.mission.ship.energy
  test.tick(ticks)
  return before - state.mission.ship.energy
end

test.case("each engine setting has its speed and its drain", function()
  local _, ship = launch("novice")
  test.near(ship.energy + ship.energy_used, 9999)
  tap("computer")
  local speeds = { 0, 1, 2, 3, 4, 6, 12, 25, 37, 43 }
  for index, drain in ipairs({ 0, 1, 1.5, 2, 2.5, 3, 3.5, 7.5, 11.25, 15 }) do
    tap("engines" .. index - 1)
    test.near(energy_used_in(60), drain + 0.25)
    test.near(ship.speed, speeds[index] * 10)
  end
end)

test.case("the computer drains 0.5 a second, the shields 2, and a shot takes 10", function()
  launch("novice")
  test.near(energy_used_in(60), 0.75)
  tap("use")
  test.near(energy_used_in(60), 2.75)
  test.command("+fire")
  test.near(energy_used_in(1), 10 + 2.75 / 60)
end)

test.case("the ship can loop the loop, and flies where it points", function()
  local _, ship = launch("novice")
  for _ = 1, 9 do
    test.command("look 0 20")
    test.tick(30)
  end
  test.near(ship.forward.z, 1)
  test.near(ship.up.y, -1)
  tap("engines6")
  test.tick(60)
  assert(ship.z > 80 and math.abs(ship.y) < 0.01)
end)

test.case("a torpedo's damage and its chance of breaking a system", function()
  for level, difficulty in ipairs({ "novice", "pilot", "warrior", "commander" }) do
    for _, shielded in ipairs({ false, true }) do
      local mission, breaks = rules.new(difficulty), 0
      for _ = 1, 2000 do
        mission.ship, mission.news = ships.new(), {}
        mission.ship.shields = shielded
        ships.hit_by_torpedo(mission)
        local broke = next(mission.ship.broken) or mission.ship.shields_failing
        test.equal(mission.ship.damage, (shielded and 0 or 50 * (level - 1)) + (broke and 7 or 0))
        test.equal(mission.ship.energy, 9899)
        breaks = breaks + (broke and 1 or 0)
      end
      test.near(breaks / 2000, (40 + 10 * level) / (shielded and 800 or 200), 0.035)
    end
  end
end)

test.case(
  "an asteroid is announced, costs 50 energy, and hurts half as much with shields",
  function()
    for _, case in ipairs({ { false, 120, "destroyed" }, { true, 60 } }) do
      local mission, ship = launch("pilot")
      ship.shields = case[1]
      local rock = require("rules.objects").add(mission, "asteroid", { x = 0, y = 0, z = -200 }, 50)
      tap("engines6")
      test.tick(120)
      assert(rock.reported and rock.gone)
      test.equal({ ship.damage, mission.outcome }, { case[2], case[3] })
      test.near(ship.energy, 9999 - 50, 15)
    end
  end
)

test.case("damaged shields work two times in three, and are then lost", function()
  local mission, ship = launch("novice")
  ship.shields = true
  for _, mean_damage in ipairs({ 30 * 2 / 3 + 60 / 3, 60 }) do
    ships.break_system(ship, "shields")
    ship.damage = 0
    for _ = 1, 1000 do
      ships.hit_by_asteroid(mission)
    end
    test.near(ship.damage / 1000, mean_damage, 1.5)
  end
end)

test.case("broken engines stop at 1 to 3, and a broken tube misses its turn", function()
  local mission, ship = launch("novice")
  ships.break_system(ship, "engines")
  tap("engines9")
  assert(ship.setting >= 1 and ship.setting <= 3)
  ships.break_system(ship, "left_tube")
  test.command("+fire")
  test.tick(60)
  test.equal(#mission.objects, 2)
end)

test.case("a hull with 100 damage holds, and the mission ends with the energy", function()
  local mission, ship = launch("novice")
  ship.damage, ship.energy = 100, 0.5
  test.tick(30)
  test.equal(mission.outcome, nil)
  test.tick(200)
  test.equal({ mission.outcome, state.screen }, { "aborted", "debrief" })
end)

test.case("help stops the mission's clock, and restart keeps the difficulty", function()
  local mission = launch("warrior")
  tap("manual")
  test.tick(100)
  test.equal({ state.screen, mission.ticks }, { "help", 1 })
  tap("manual")
  test.equal({ state.screen, mission.ticks }, { "flight", 2 })
  test.command("restart")
  test.tick()
  test.equal({ state.mission.difficulty, state.mission.ticks }, { "warrior", 1 })
end)
