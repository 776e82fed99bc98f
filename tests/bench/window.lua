-- The showcase in a real window under Xvfb: launch to first frame, and a whole frame with its
-- trip to the display, for each way of getting there.
local driver = require("support.window")
local queues = require("host.queue")
local support = require("support")
local system = require("host.system")
local window = require("host.window")

driver.restart_in_xvfb("1920x1080")

local LAUNCHES, FRAMES = 5, 64

local function median(times)
  table.sort(times)
  return times[(#times + 1) // 2] * 1000
end

local yard = driver.module()
for _, case in ipairs({ { "launcher" }, { "showcase", "showcase" }, { "two blocks", yard } }) do
  local line, times = support.command_line({ support.executable, "--ticks", 0, case[2] }), {}
  for i = 1, LAUNCHES do
    local start = system.clock()
    assert(os.execute(line .. " >/dev/null"))
    times[i] = system.clock() - start
  end
  print(("launch, first frame and exit, %s: %.0f ms"):format(case[1], median(times)))
end

local function measure(name, presentation, width, scale)
  local size = { width = width, height = 1080 }
  local game <close> = driver.open({ target = "showcase", size = size, render_scale = scale })
  game.app.settings:override("vsync", false)
  assert(window.open(game.app:mode(), presentation))
  local drawing, showing = {}, {}
  for i = 1, FRAMES do
    local start = system.clock()
    game.app.session:look(360 / FRAMES, 0)
    game:frames(1)
    local drawn = system.clock()
    window.present()
    drawing[i], showing[i] = drawn - start, system.clock() - drawn
  end
  local format = "%dx1080, %s: %.2f ms to tick and draw, %.2f ms to show"
  print(format:format(width, name, median(drawing), median(showing)))
end

queues.threads(0)
measure("drawn in shared memory", "surface", 1920)
print(("peak memory so far: %.0f MB"):format(system.peak_memory() / 2 ^ 20))
measure("copied to shared memory", "surface", 1918)
measure("render scale 0.5", "surface", 1920, 0.5)
measure("uploaded to emulated OpenGL", "texture", 1920)
