-- Citadel's recorded playthrough: its slowest ticks, and the frames of its busiest fight, which is
-- the four seconds with the most enemies hunting and things in flight.
local game = require("game")
local queues = require("host.queue")
local sessions = require("session")
local support = require("support")
local system = require("host.system")
local textures = require("host.texture")

local RECORDING = support.root .. "/tests/lua/citadel/playthrough.input"
local WIDTH, HEIGHT, THREADS, FIGHT_TICKS = 1920, 1080, 2, 240

local function start()
  local session = sessions.open({ target = "citadel", fatal = true })
  session:play_input(RECORDING)
  return session
end

local function commotion()
  local count = 0
  for _, entity in ipairs(game.all()) do
    count = count + ((entity.target or entity.owner) and 1 or 0)
  end
  return count
end

local function report(what, seconds, budget)
  local sum = 0
  for _, each in ipairs(seconds) do
    sum = sum + each
  end
  table.sort(seconds)
  local mean, p99, worst = sum / #seconds, seconds[math.ceil(#seconds * 0.99)], seconds[#seconds]
  local line = "%s: mean %.3f ms, p99 %.3f ms, worst %.3f ms (%s)"
  print(line:format(what, mean * 1000, p99 * 1000, worst * 1000, budget))
end

-- Each tick counts at the quicker of two plays, which leaves out the machine's own hiccups. The
-- ticks that load a level count as nothing.
local ticks, totals = {}, { [0] = 0 }
for _ = 1, 2 do
  local session, tick = start(), 0
  while session:playing() do
    local level, before = session.level, system.clock()
    session:tick()
    local took = session.level == level and system.clock() - before or 0
    tick = tick + 1
    ticks[tick] = math.min(ticks[tick] or took, took)
    totals[tick] = totals[tick] or totals[tick - 1] + commotion()
  end
end
report(("%d ticks"):format(#ticks), ticks, "budget: worst 2 ms")

local first = 0
for tick = 1, #totals - FIGHT_TICKS do
  if totals[tick + FIGHT_TICKS] - totals[tick] > totals[first + FIGHT_TICKS] - totals[first] then
    first = tick
  end
end

queues.threads(THREADS)
local session, queue, picture = start(), queues.new(), textures.new(WIDTH, HEIGHT)
local frames, options = {}, { hud = true }
for tick = 1, first + FIGHT_TICKS do
  session:tick()
  if tick > first - FIGHT_TICKS then -- as many again before it, to warm up
    local before = system.clock()
    queue:clear()
    session:draw(queue, WIDTH, HEIGHT, options)
    queue:draw(picture)
    frames[(tick - 1) % FIGHT_TICKS + 1] = system.clock() - before
  end
end
local fight = ("fight in %s from tick %d, %dx%d with HUD"):format(
  game.level(),
  first,
  WIDTH,
  HEIGHT
)
report(fight, frames, "budget: mean 1.5 ms")
