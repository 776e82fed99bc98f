local galaxy = require("rules.galaxy")
local rank = require("rules.rank")
local rules = require("rules")
local sector = require("rules.sector")
local test = require("test")
local warp = require("rules.warp")

-- A mission whose galaxy is written out: B is a base, S the ship, and a digit that many enemies.
local function mission_of(difficulty, rows)
  local mission = rules.new(difficulty)
  local start
  for index, place in ipairs(mission.sectors) do
    local mark = (rows[place.row] or ""):sub(place.column, place.column)
    place.enemies, place.base = tonumber(mark) or 0, mark == "B"
    mission.chart[index].base, start = place.base, mark == "S" and place or start
  end
  sector.enter(mission, start)
  mission.objects = {}
  return mission
end

local function play(mission, ticks)
  for _ = 1, ticks do
    mission.news = {}
    rules.tick(mission)
  end
end

test.case("each difficulty has its bases and its groups of 2, 3 and 4", function()
  for difficulty, count in pairs({ novice = 3, pilot = 4, warrior = 5, commander = 6 }) do
    for _ = 1, 20 do
      local mission, groups = rules.new(difficulty), { [0] = 0, 0, 0, 0, 0 }
      for _, place in ipairs(mission.sectors) do
        groups[place.enemies] = groups[place.enemies] + 1
        assert(not (place.base and place.enemies > 0))
      end
      test.equal(groups, { [0] = 16 * 8 - 3 * count, 0, count, count, count })
      test.equal({ mission.bases, mission.enemies }, { count, 9 * count })
      assert(mission.sector.enemies == 0 and not mission.sector.base)
    end
  end
end)

test.case("groups move only every 60 - 5L seconds, and small ones more often", function()
  local moves = { 0, 0 }
  for _ = 1, 100 do
    local mission = mission_of("warrior", { "S", "2......B", "", "", "", "", "", "4" })
    local small, large = galaxy.at(mission.sectors, 1, 2), galaxy.at(mission.sectors, 1, 8)
    mission.seconds = 49
    galaxy.second(mission)
    test.equal({ small.enemies, large.enemies }, { 2, 4 })
    mission.seconds = 50
    galaxy.second(mission)
    moves[1], moves[2] = moves[1] + (2 - small.enemies) // 2, moves[2] + (4 - large.enemies) // 4
    test.equal(galaxy.count(mission.sectors), 6)
  end
  assert(moves[2] > 0 and moves[1] > 1.5 * moves[2])
end)

test.case("left alone, the enemy takes every base", function()
  local mission = rules.new("commander")
  mission.sector = mission.sectors[1] -- a corner is beside no base
  for second = 1, 7200 do
    mission.seconds = second
    galaxy.second(mission)
  end
  test.equal({ galaxy.count(mission.sectors) }, { 54 + 6 * 2, 0 })
end)

test.case("a base held on four sides for 60 seconds becomes 2 enemies", function()
  local mission = mission_of("novice", { ".2..S", "2B2", ".2" })
  local base = galaxy.at(mission.sectors, 2, 2)
  play(mission, 3599)
  assert(base.base)
  play(mission, 1)
  test.equal({ base.base, base.enemies, mission.bases_lost }, { false, 2, 1 })
  test.equal(mission.news, { "base_lost", "aborted" })
end)

test.case("opening one side lifts a siege, and a broken radio does not tell", function()
  local mission = mission_of("novice", { ".2..S", "2B2", ".2" })
  play(mission, 600)
  mission.ship.broken.radio, mission.sectors[2].enemies = true, 0
  play(mission, 60)
  test.equal(galaxy.at(mission.sectors, 2, 2).siege, 0)
  test.equal({ galaxy.at(mission.chart, 2, 2).siege, mission.chart[2].enemies }, { 10, 2 })
end)

test.case("a jump of 5 sectors is 6 steps, and takes 7 seconds and 7 x 130 energy", function()
  local mission = mission_of("novice", { "S", "", "", "....3", "", "..........B" })
  mission.course = galaxy.at(mission.sectors, 5, 4)
  test.equal(warp.steps(mission.sector, mission.course), 6)
  warp.engage(mission)
  for _ = 1, 7 * 60 do
    mission.warp.x, mission.warp.y = 0, 0
    play(mission, 1)
  end
  assert(mission.sector == mission.course and not mission.warp)
  test.near(mission.ship.energy_used, 7 * 130.75)
  test.equal(mission.target.kind, "fighter")
end)

test.case("the marker drifts, and each 5(10 - L) off is a sector of error", function()
  local mission = mission_of("commander", { "S.........4", ".B" })
  mission.course = galaxy.at(mission.sectors, 8, 4)
  warp.engage(mission)
  play(mission, 30)
  assert(mission.warp.x ^ 2 + mission.warp.y ^ 2 > 100)
  for _, case in ipairs({ { 34, -34, 8, 4 }, { 35, -70, 9, 2 }, { -36, 130, 7, 7 } }) do
    mission.warp.x, mission.warp.y = case[1], case[2]
    assert(warp.landfall(mission) == galaxy.at(mission.sectors, case[3], case[4]))
  end
end)

test.case("the score and the rank", function()
  local mission = rules.new("novice")
  mission.kills, mission.seconds, mission.bases_lost, mission.bases_shot = 27, 600, 1, 2
  mission.ship.energy_used = 9000
  for difficulty, merits in pairs({
    novice = { 80, 60, 40 },
    pilot = { 76, 60, 50 },
    warrior = { 60, 50, 40 },
    commander = { 111, 100, 90 },
  }) do
    for index, outcome in ipairs({ "won", "aborted", "destroyed" }) do
      mission.difficulty, mission.outcome = difficulty, outcome
      test.equal(rank.score(mission), merits[index] + 162 - 60 - 5 - 18 - 6)
    end
  end
  test.equal({ rank.title(-40), rank.title(30) }, { "Galactic Cook", "Galactic Cook" })
  test.equal({ rank.title(31), rank.title(186) }, { "Garbage Scow Captain", "Ace" })
  test.equal({ rank.title(340), rank.title(900) }, { "Commander", "Star Commander" })
end)
