-- SEEDS=100 makes a longer search.
local courses = require("courses")
local lu = require("luaunit")
local range = require("range")
local search = require("navigation.search")
local support = require("support")

local WALKER = [[
game.entity("player", { solid = false })
game.entity("walker", { motion = "walk", solid = true, height = 56, speed = 200,
  think = function(self) self.status = navigation.walk_to(self, self.goal, 8) end })
]]

-- Walks until it arrives or gives up.
local function walk(play, from, to)
  local walker = require("game").spawn("walker", { x = from.x, y = from.y, z = from.z, goal = to })
  local promised
  for _ = 1, 3600 do
    play:run(1)
    promised = promised or walker.way and walker.way.found
    if walker.status == "arrived" or walker.status == "lost" and not walker.way.request then
      break
    end
  end
  require("game").remove(walker)
  return walker.status, promised, walker.y
end

TestWalking = {}

-- A way counts as certain if it is there for a slightly fatter and a slightly thinner walker too.
function TestWalking.testAgainstAFloodFill()
  local reached, refused, wrong = 0, 0, {}
  for seed = 1, tonumber(os.getenv("SEEDS")) or 3 do
    local course = courses.new(seed)
    local play = range.open(WALKER, nil, { ["levels/yard.sheet"] = course.text })
    local from = courses.spot(course)
    local thin, exact = courses.flood(course, from, 13), courses.flood(course, from, 16)
    local fat = courses.flood(course, from, 20, true)
    for goal = 1, 12 do
      local to = courses.spot(course)
      local status, promised, y = walk(play, from, to)
      local certain = thin(to) and exact(to) and fat(to)
      local impossible = not (thin(to) or exact(to) or fat(to))
      reached, refused = reached + (certain and 1 or 0), refused + (impossible and 1 or 0)
      if (certain or promised) and status ~= "arrived" or impossible and promised or y < 0 then
        local case = "seed %d goal %d: %s, certain %s, promised %s"
        wrong[#wrong + 1] = case:format(seed, goal, status, certain, promised)
      end
    end
  end
  lu.assertEquals(table.concat(wrong, "\n"), "")
  lu.assertTrue(reached > 10 and refused > 2)
end

function TestWalking.testItKeepsOffGapsThatItWouldFallInto()
  local sheet = "block\nbox 0 0 100 400\ny -8 0\nblock\nbox 150 0 100 400\ny -8 0\n"
  local from, to = { x = 70, y = 0, z = 30 }, { x = 180, y = 0, z = 30 }
  local play = range.open(WALKER, nil, { ["levels/yard.sheet"] = sheet })
  lu.assertEquals({ walk(play, from, to) }, { "lost", false, 0 })
  local plank = "block\nbox 100 365 50 6\ny -8 0"
  play = range.open(WALKER, nil, { ["levels/yard.sheet"] = sheet .. plank })
  lu.assertEquals({ walk(play, from, to) }, { "arrived", true, 0 })
end

-- A ridge too steep to climb crosses the map, but for a gentle saddle near its east end.
function TestWalking.testOverTerrain()
  local samples = {}
  for index = 0, 33 * 33 - 1 do
    local column, rows_from_ridge = index % 33, math.abs(index // 33 - 16)
    local saddle = column >= 26 and column <= 29
    local height = saddle and 64 - 16 * rows_from_ridge or 200 - 100 * rows_from_ridge
    samples[index + 1] = string.pack("<I2", math.max(height, 0) * 257)
  end
  local play = range.open(WALKER, nil, {
    ["levels/yard.sheet"] = "terrain\nbox 0 0 1024 1024\ny 0 255\nheightmap ridge",
    ["levels/ridge.png"] = require("host.heightfield").png(33, 33, table.concat(samples)),
  })
  local from, to = { x = 200, y = 0, z = 200 }, { x = 200, y = 0, z = 800 }
  lu.assertEquals({ walk(play, from, to) }, { "arrived", true, 0 })
  lu.assertEquals(walk(play, from, { x = 200, y = 200, z = 512 }), "lost")
end

function TestWalking.testWorkIsSpreadOverTicks()
  local probe, most = require("navigation.probe"), 0
  local play = range.open(WALKER)
  for index = 1, 40 do
    local goal = { x = 0, y = 200, z = -700 }
    require("game").spawn("walker", { x = index * 40 - 800, y = 0, z = 0, goal = goal })
  end
  for _ = 1, 200 do
    local before = probe.work
    play:run(1)
    most = math.max(most, probe.work - before)
  end
  lu.assertTrue(most > 100 and most < 450, most)
end

TestSearch = {}

-- Against relaxing every edge until nothing changes.
function TestSearch.testShortestPathsInSlices()
  for seed = 1, 40 do
    math.randomseed(seed)
    local count, edges, best = 60, {}, { 0 }
    for node = 1, count do
      edges[node] = {}
      for _ = 1, math.random(1, 3) do
        edges[node][math.random(count)] = math.random(1, 20)
      end
    end
    for _ = 1, count do
      for node = 1, count do
        for to, cost in pairs(best[node] and edges[node] or {}) do
          best[to] = math.min(best[to] or math.huge, best[node] + cost)
        end
      end
    end
    local state, result = search.new(1, 1), nil
    while not result do
      result = search.run(state, 3, function(graph, node)
        for to, cost in pairs(graph[node]) do
          search.offer(state, to, cost, to == count and 0 or 1)
        end
      end, edges)
    end
    local path, length = search.path(state), 0
    for index = 2, #path do
      length = length + edges[path[index - 1]][path[index]]
    end
    lu.assertEquals(result == "found" and length or nil, best[count])
  end
end

support.run()
