-- Times meshes at 1920x1080 on two threads, beside a wall that fills the screen.
local build = require("level.build")
local host = require("host.mesh")
local problems = require("text.problems")
local queues = require("host.queue")
local sheets = require("level.sheet")
local system = require("host.system")
local textures = require("host.texture")
local views = require("view")

local shapes = require("tools.meshes.shapes")

local WIDTH, HEIGHT, FRAMES = 1920, 1080, 40
local STONE = require("view.materials").named("stone").texture

local function mesh_of(solid, texture)
  local positions, triangles, uvs = solid.positions, {}, {}
  for _, face in ipairs(solid.faces) do
    for i = 3, #face do
      table.move({ face[1], face[i - 1], face[i] }, 1, 3, #triangles + 1, triangles)
    end
  end
  for i = 1, #positions // 3 do
    uvs[i * 2 - 1], uvs[i * 2] = positions[i * 3 - 2] / 128, positions[i * 3 - 1] / 128
  end
  local normals = solid.rounded and positions or nil
  local description = { positions = positions, triangles = triangles, normals = normals, uvs = uvs }
  description.texture, description.colour = texture, 0xB09070
  return host.new(description)
end

local queue, frame = queues.new(), textures.new(WIDTH, HEIGHT)
queues.threads(2)

local function time(name, view, scene)
  local camera, times = { x = 0, y = 0, z = 0, yaw = 0, free = true }, {}
  for i = 1, FRAMES do
    local before = system.clock()
    camera.yaw = i / 8
    queue:clear()
    view:draw(queue, camera, WIDTH, HEIGHT, scene)
    queue:draw(frame)
    times[i] = system.clock() - before
  end
  table.sort(times)
  print(("%-52s %6.2f ms"):format(name, times[FRAMES // 2] * 1000))
end

local function time_mesh(name, mesh, distance)
  local placing = { mesh = mesh, x = 0, y = 0, z = -distance, yaw = 10, roll = 20 }
  time(("%s (%d triangles)"):format(name, mesh:count()), views.new(), function(view)
    view:mesh(placing)
  end)
end

local WALL = "block\nbox -900 -300 1800 100\ny -900 900\nfaces stone"
time("a textured wall", views.new(build(sheets.read(WALL, "wall", problems.new()))))
time("nothing", views.new())
time_mesh("a textured box, filling it", mesh_of(shapes.box(1800, 1800, 100), STONE), 250)
local rock = shapes.blob(200, 3, 0.1)
time_mesh("a faceted rock, filling it", mesh_of(rock), 250)
time_mesh("a smooth rock, filling it", mesh_of(rock:smooth()), 250)
time_mesh("a smooth textured rock, filling it", mesh_of(rock:smooth(), STONE), 250)

local profile = {}
for i = 0, 126 do
  profile[i * 2 + 1] = i % 126 == 0 and 0 or 200 * math.sin(i / 126 * math.pi)
  profile[i * 2 + 2] = -200 * math.cos(i / 126 * math.pi)
end
local ball = shapes.lathe(profile, 200)
time_mesh("a faceted ball, as tall", mesh_of(ball), 410)
time_mesh("a smooth ball, as tall", mesh_of(ball:smooth()), 410)
time_mesh("a smooth textured ball, as tall", mesh_of(ball:smooth(), STONE), 410)

local pebble, placing = mesh_of(shapes.blob(20, 2, 0.2)), {}
time("160 rocks (51200 triangles)", views.new(), function(view)
  for i = 0, 159 do
    placing.mesh, placing.yaw = pebble, i * 17
    placing.x, placing.y, placing.z = i % 16 * 50 - 375, i // 16 * 45 - 200, -420 - i % 7 * 10
    view:mesh(placing)
  end
end)

local stars = { positions = {}, wrap = 1000, size = 2 }
math.randomseed(1)
for i = 1, 3 * 10000 do
  stars.positions[i] = math.random() * 1000
end
time("10000 stars, all round", views.new(), function(view)
  view:points(stars)
end)
