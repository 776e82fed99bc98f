local fighters = require("rules.fighters")
local objects = require("rules.objects")
local ships = require("rules.ship")
local state = require("state")
local test = require("test")
local vector = require("vector")

-- Leaves one thing in the ship's sector, so far straight ahead.
local function alone(kind, ahead, radius)
  local mission = state.mission
  mission.objects, mission.target = {}, nil
  mission.sector.base, mission.sector.enemies = kind == "starbase", kind == "fighter" and 1 or 0
  return mission, objects.add(mission, kind, vector.new(0, 0, -ahead), radius)
end

test.case("one hit kills a fighter, and the last one wins the mission", function()
  local mission, fighter = alone("fighter", 250, 46)
  for _, place in ipairs(mission.sectors) do
    place.enemies = place == mission.sector and 1 or 0
  end
  test.tick()
  test.command("+fire")
  test.command("-fire")
  test.tick(30)
  test.equal({ fighter.gone, mission.kills, mission.outcome }, { true, 1, "won" })
end)

test.case("the aft view fires astern, and a starbase can be shot", function()
  local mission = alone("starbase", -700, 240)
  test.command("+fire")
  test.tick(60)
  test.equal(mission.bases_shot, 0)
  test.command("+aft")
  test.tick(60)
  test.equal({ mission.bases_shot, mission.sector.base }, { 1, false })
end)

test.case("a fighter fires one second in six, but only within 1000", function()
  for ahead, expected in pairs({ [990] = 200, [1010] = 0 }) do
    local mission, fighter = alone("fighter", ahead, 46)
    for _ = 1, 1200 * 60 do
      fighters.tick(mission, fighter)
    end
    test.near(#mission.objects - 1, expected, expected / 5)
  end
end)

test.case("a fighter's torpedoes find a ship that does not dodge", function()
  local mission = alone("fighter", 900, 46)
  test.tick(40 * 60)
  assert(mission.ship.energy_used > 100 + 40 * 0.75)
end)

test.case("docking restores energy and systems, and halves the hull's damage", function()
  local mission = alone("starbase", 240 + 199, 240)
  local ship = mission.ship
  ship.energy, ship.damage = 500, 80
  ships.break_system(ship, "engines")
  test.tick(120)
  assert(ship.energy < 500 and objects.find(mission, "shuttle"))
  test.tick(600)
  test.equal({ ship.damage, ship.broken, ship.top_setting }, { 40, {}, 9 })
  test.near(ship.energy, 9999, 10)
end)

test.case("no shuttle comes beyond 200, and moving turns it back", function()
  local mission, base = alone("starbase", 240 + 201, 240)
  test.tick(10)
  assert(not objects.find(mission, "shuttle"))
  base.z = base.z + 2
  test.tick(10)
  assert(objects.find(mission, "shuttle"))
  test.command("+engines1")
  test.tick(10)
  assert(not objects.find(mission, "shuttle"))
end)

test.case("the ship cannot fly into a starbase", function()
  local mission, base = alone("starbase", 400, 240)
  test.command("+engines9")
  test.tick(120)
  test.near(vector.distance(mission.ship, base), 240)
end)
