-- Skirmish's level `clash`: the cost of a step and of a frame while 400 units fight, all in view.
local queues = require("host.queue")
local sessions = require("session")
local system = require("host.system")
local texture = require("host.texture")

local clock = system.clock
local CAMERA = { x = 0, y = 520, z = 1150, yaw = 0, pitch = -20 }
local STEPS = 96 -- the fight is joined at once, and few have fallen by then

local function open()
  local session =
    sessions.open({ target = "skirmish", level = "clash", fatal = true, shown = true })
  return session, session.scripts:env().require
end

local function median(values)
  table.sort(values)
  return values[#values // 2 + 1] * 1000
end

local _, need = open()
local source, battle, total, worst = need("battle").source, need("battle.state"), 0, 0
for _ = 1, STEPS do
  local started = clock()
  source.step()
  total, worst = total + clock() - started, math.max(worst, clock() - started)
end
local line = "step: mean %.2f ms, worst %.2f ms (%d of 400 alive after %d steps)"
print(line:format(total / STEPS * 1000, worst * 1000, #battle.units, STEPS))

queues.threads(2)
for _, size in ipairs({ { 640, 400 }, { 1920, 1080 } }) do
  local width, height = size[1], size[2]
  local session = open()
  local queue, picture = queues.new(), texture.new(width, height)
  local ticks, scripts, frames, bare = {}, {}, {}, {}
  local function frame(options)
    local started = clock()
    queue:clear()
    session:draw(queue, width, height, options)
    local queued = clock()
    queue:draw(picture)
    return clock() - started, queued - started
  end
  for index = 1, STEPS * 5 // 2 do
    local started = clock()
    session:tick()
    ticks[1] = (ticks[1] or 0) + (clock() - started) / STEPS
    bare[index] = frame({ camera = CAMERA, bare = true })
    frames[index], scripts[index] = frame({ camera = CAMERA })
  end
  line = "%dx%d: median frame %.2f ms (scripts %.2f; the land alone %.2f); ticks %.2f ms a step"
  print(line:format(width, height, median(frames), median(scripts), median(bare), ticks[1] * 1000))
end
