-- Terrain to the horizon with 200 billboards and 20 meshes, on a map of 257 points a side and on
-- one of ten times the area, from the ground and from the air; then walking and casting on it.
local hills = require("support.hills")
local json = require("dkjson")
local movement = require("game.movement")
local support = require("support")
local system = require("host.system")

local SCRIPT = [[
local game = require("game")
game.entity("boulder", { mesh = "boulder" })
game.on("start", function()
  for i = 1, 220 do
    local dx, _, dz = game.direction(i * 137.5)
    local x, z = dx * (500 + i * 97 % 4000), dz * (500 + i * 97 % 4000)
    local fields = { x = x, y = game.ground(x, z), z = z, sprite = i > 20 and "tree" or nil }
    game.spawn(i > 20 and "decoration" or "boulder", fields)
  end
end)]]

-- A dome of 256 triangles.
local function boulder()
  local lines = {}
  for i = 0, 17 * 9 - 1 do
    local round, up = i % 17 * math.pi / 8, i // 17 * math.pi / 16
    local x, z = math.sin(round) * math.cos(up), math.cos(round) * math.cos(up)
    lines[#lines + 1] = ("v %f %f %f"):format(x * 80, math.sin(up) * 80, z * 80)
    if i % 17 > 0 and i > 17 then
      lines[#lines + 1] = ("f %d %d %d %d"):format(i - 17, i - 16, i + 1, i)
    end
  end
  return table.concat(lines, "\n")
end

local country = hills.country(3)
local contents = {
  ["mod.lua"] = 'return { name = "country", level = "usual" }',
  ["scripts/main.lua"] = SCRIPT,
  ["meshes/boulder.obj"] = boulder(),
}
for name, half in pairs({ usual = 128, tenfold = 405 }) do
  contents["levels/" .. name .. ".png"] = hills.png(2 * half + 1, 2 * half + 1, function(i, j)
    return country(i - half + 128, j - half + 128)
  end)
  contents["levels/" .. name .. ".sheet"] = ([[
sky daylight
fog 0xB8C8D8 2000 90000
terrain
  box -%d -%d %d %d
  y -800 3200
  heightmap %s
  ground meadow
  ground moss height 600 9000
  ground sand height -900 -110
  ground dirt slope 24 90
  ground crag slope 30 90 scale 3
  ground snow height 1500 9000 slope 0 42 scale 2
  water -150
]]):format(half * 128, half * 128, half * 256, half * 256, name)
end
local folder = arg[1] or support.folder()
support.write(folder, contents)

for _, size in ipairs({ "640x400", "1920x1080" }) do
  for _, eye in ipairs({ { "ground" }, { "air", "--at=0,1200,0" } }) do
    for _, level in ipairs({ "usual", "tenfold" }) do
      local words = { "bench", folder, "--json", "--frames=256", "--threads=2", "--size=" .. size }
      table.move({ "--level=" .. level, eye[2] }, 1, 2, #words + 1, words)
      local result = support.colonnade(words)
      local figures = assert(json.decode(result.out), result.err)
      local row = "%-9s from the %-6s %-7s map  %5.2f ms a frame, %4.0f ms to load"
      print(row:format(size, eye[1], level, figures.ms_per_frame, figures.load_ms))
    end
  end
end

require("session").open({ target = folder, level = "tenfold", fatal = true })
local world = require("game.world").stage.solids
local body = { id = 0, x = 0, y = 0, z = 0, vx = 0, vy = 0, vz = 0, radius = 16, height = 56 }
local intent = { forward = 1, yaw = 0 }

local function measure(name, each)
  local start = system.clock()
  for i = 1, 20000 do
    each(i)
  end
  print(("%-38s %5.2f us"):format(name, (system.clock() - start) / 20000 * 1e6))
end

measure("a tick of walking", function(i)
  intent.yaw = i / 20
  movement.step(world, body, intent)
end)
measure("a cast from the air to the horizon", function(i)
  world:cast(0, 1200, 0, math.sin(i), -0.02, math.cos(i), 100000)
end)
