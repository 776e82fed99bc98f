-- Star Cruiser at 1920x1080 on two threads, with an asteroid that fills the view and with none.
local queues = require("host.queue")
local sessions = require("session")
local system = require("host.system")
local textures = require("host.texture")

local WIDTH, HEIGHT, FRAMES = 1920, 1080, 60
local ASTEROID = [[lua local mission = require("state").mission
  require("rules.objects").add(mission, "asteroid", { x = 0, y = 0, z = -640 }, 610).age = 1]]

local ALONE = [[lua local mission = require("state").mission
  mission.objects = { mission.objects[#mission.objects] }
  require("scene.sky").draw, require("scene.dust").draw = function() end, function() end]]

queues.threads(2)
local session = sessions.open({ target = "starcruiser", fatal = true })
local queue, target = queues.new(), textures.new(WIDTH, HEIGHT)

local function measure(name, hud)
  local options, times, scripts = { hud = hud }, {}, {}
  for frame = 1, FRAMES do
    session:tick()
    local started = system.clock()
    queue:clear()
    session:draw(queue, WIDTH, HEIGHT, options)
    scripts[frame] = (system.clock() - started) * 1000
    queue:draw(target)
    times[frame] = (system.clock() - started) * 1000
  end
  table.sort(times)
  table.sort(scripts)
  print(
    ("%-40s %.2f ms a frame (median; scripts %.2f)"):format(
      name,
      times[FRAMES // 2],
      scripts[FRAMES // 2]
    )
  )
end

measure("open space", false)
measure("open space and cockpit", true)
assert(session:command((ASTEROID:gsub("\n", ""))))
measure("asteroid and the scene behind it", false)
measure("asteroid, scene and cockpit", true)
assert(session:command((ALONE:gsub("\n", ""))))
measure("asteroid alone (budget 1.5)", false)
for corner = 0, 3 do
  local colour = target:pixel(corner % 2 * (WIDTH - 1), corner // 2 * (HEIGHT - 1))
  assert(colour ~= 0, "the asteroid does not fill the view")
end
