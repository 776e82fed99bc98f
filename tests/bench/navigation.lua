-- The slowest tick while forty walkers look for their ways at once: through a maze, and through any
-- levels named on the command line as TARGET:LEVEL. Each run is the same, tick for tick, so a
-- tick's time is the least of three, which leaves out what else the machine was doing.
local planner = require("navigation.planner")
local sessions = require("session")
local support = require("support")
local system = require("host.system")

local WALKERS, TICKS, ROOM = 40, 400, 160

local SCRIPT = [[
local game, navigation = require("game"), require("navigation")
game.entity("seeker", {
  motion = "walk", solid = true, height = 56, speed = 160, opens_doors = true,
  think = function(self) navigation.walk_to(self, game.player()) end,
})
]]

-- Each room opens to the north or to the west, and has a round pillar in a corner.
local function maze(side)
  math.randomseed(1)
  local size = side * ROOM
  local lines = { ("start 80 0 80\nblock\nbox 0 0 %d %d\ny -16 128"):format(size, size) }
  for x = 0, size - 1, ROOM do
    for z = 0, size - 1, ROOM do
      local north = z > 0 and (x == 0 or math.random(2) == 1)
      local door = north and { x + 56, z - 16, 48, 32 } or { math.max(x - 16, 8), z + 56, 32, 48 }
      lines[#lines + 1] = ([[
        carve
        box %d %d 144 144
        y 0 96
        carve
        box %s
        y 0 72
        block
        circle %d %d 14
        y 0 96
        spawn decoration %d 0 %d]]):format(
        x + 8,
        z + 8,
        table.concat(door, " "),
        x + 130,
        z + 130,
        x + 80,
        z + 80
      )
    end
  end
  return table.concat(lines, "\n")
end

local addon = support.folder({
  ["mod.lua"] = 'return { name = "seekers" }',
  ["scripts/main.lua"] = SCRIPT,
})

local planning, plan = 0, planner.tick
function planner.tick()
  local started = system.clock()
  plan()
  planning = system.clock() - started
end

local function measure(name, target, level)
  local session = sessions.open({ target = target, level = level, mods = { addon }, fatal = true })
  local game, ticks, plans = require("game"), {}, {}
  local places = game.all("decoration")
  for _, place in ipairs(places) do
    game.remove(place)
  end
  for index = 1, WALKERS do
    local at = places[math.ceil(index * #places / WALKERS)]
    local seeker = game.spawn("seeker", { x = at.x, y = at.y, z = at.z })
    require("game.movement").free(require("game.world").stage.solids, seeker)
  end
  local start = session:snapshot()
  for _ = 1, 3 do
    session:restore(start)
    collectgarbage()
    for tick = 1, TICKS do
      local started = system.clock()
      planning = 0
      session:tick()
      ticks[tick] = math.min(ticks[tick] or 1, system.clock() - started)
      plans[tick] = math.min(plans[tick] or 1, planning)
    end
  end
  local answered = 0
  for _, seeker in ipairs(game.all("seeker")) do
    answered = answered + ((not seeker.way or seeker.way.goal) and 1 or 0)
  end
  table.sort(ticks)
  table.sort(plans)
  local line = "%s: slowest tick %.2f ms (budget 2), path-finding %.2f at most and %.2f median; "
    .. "%d of %d answered in %d ticks"
  print(
    line:format(
      name,
      ticks[TICKS] * 1000,
      plans[TICKS] * 1000,
      plans[TICKS // 2] * 1000,
      answered,
      WALKERS,
      TICKS
    )
  )
end

measure("maze of 256 rooms", support.folder({ ["maze.sheet"] = maze(16) }) .. "/maze.sheet")
for _, given in ipairs(arg) do
  measure(given, given:match("^(.*):(.*)$"))
end
