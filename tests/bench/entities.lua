-- The cost of a tick with many solid entities that think, walk, and run into walls and each other.
local sessions = require("session")
local support = require("support")
local system = require("host.system")

local SCRIPT = [[
local game = require("game")
game.entity("imp", {
  motion = "walk", solid = true, forward = 1, speed = 120, bumps = 0,
  think = function(self) self.yaw = self.yaw + math.random(-4, 4) end,
  blocked = function(self) self.yaw, self.bumps = self.yaw + 90, self.bumps + 1 end,
})
]]
local SPACING, TICKS = 80, 90

local function sheet(count)
  local side = math.ceil(math.sqrt(count))
  local size = side * SPACING
  local lines = { ("block\nbox -64 -64 %d %d\ny -16 128"):format(size + 128, size + 128) }
  lines[2] = ("carve\nbox 0 0 %d %d\ny 0 128\nstart 0 128 -32"):format(size, size)
  for x = 400, size - 100, 400 do
    for z = 400, size - 100, 400 do
      lines[#lines + 1] = ("block\nbox %d %d 32 32\ny 0 128"):format(x - 16, z - 16)
    end
  end
  for index = 0, count - 1 do
    local x, z = (index % side + 0.5) * SPACING, (index // side + 0.5) * SPACING
    lines[#lines + 1] = ("spawn imp %g 0 %g %d"):format(x, z, index * 37 % 360)
  end
  return table.concat(lines, "\n")
end

for _, case in ipairs({ { count = 1000, budget = 2 }, { count = 10000, budget = 25 } }) do
  local folder = support.folder({
    ["mod.lua"] = 'return { name = "crowd" }',
    ["scripts/main.lua"] = SCRIPT,
    ["levels/crowd.sheet"] = sheet(case.count),
  })
  local started = system.clock()
  local session = sessions.open({ target = folder, fatal = true })
  local load, times = system.clock() - started, {}
  for tick = 1, TICKS do
    started = system.clock()
    session:tick()
    times[tick] = (system.clock() - started) * 1000
  end
  table.sort(times)
  started = system.clock()
  session:state()
  print(
    ("%5d entities: %.2f ms a tick (median; budget %d), load %.0f ms, hash %.0f ms"):format(
      case.count,
      times[TICKS // 2],
      case.budget,
      load * 1000,
      (system.clock() - started) * 1000
    )
  )
end
