-- Collision alone: building a large world, then crowds that walk, look about and shoot in it.
local collide = require("host.collide")
local movement = require("game.movement")
local system = require("host.system")

local SIDE, CELL = 158, 128 -- about 25,000 platforms, and as many walls

-- The least of a few timings, in seconds.
local function time(work)
  local best = math.huge
  for _ = 1, 3 do
    local start = system.clock()
    work()
    best = math.min(best, system.clock() - start)
  end
  return best
end

-- Paving of uneven heights, with a pillar or a step on every fourth slab.
local function make_world()
  math.randomseed(1)
  local world, p = collide.new(), {}
  for i = 0, SIDE * SIDE - 1 do
    local west, north = i % SIDE * CELL, i // SIDE * CELL
    local east, south = west + CELL, north + CELL
    local top = i % 2 + i // SIDE % 2 == 0 and (math.random(3) == 1 and 16 or 128) or 0
    p[1], p[2], p[3], p[4], p[5], p[6], p[7], p[8] =
      west, north, east, north, east, south, west, south
    world:add_platform(p, -16, top, -1, -1)
    for k = 1, top > 0 and 7 or 0, 2 do
      world:add_wall(p[k], p[k + 1], p[(k + 1) % 8 + 1], p[(k + 2) % 8 + 1], 0, top, -1)
    end
  end
  world:build()
  return world
end

print(("build 25,000 walls and 25,000 platforms  %7.2f ms"):format(time(make_world) * 1e3))

for _, count in ipairs({ 1000, 10000 }) do
  local world, bodies, across = make_world(), {}, math.ceil(math.sqrt(count))
  for id = 1, count do
    local x, z = (id % across + 20) * CELL + 64, (id // across + 20) * CELL + 64
    bodies[id] =
      { id = id, x = x, y = 128, z = z, vx = 0, vy = 0, vz = 0, radius = 16, height = 56 }
    bodies[id].forward, bodies[id].yaw = 1, math.random() * 360
    world:set_body(id, x, 128, z, 16, 56)
  end
  for _ = 1, 40 do -- long enough to land and get up to speed
    for _, body in ipairs(bodies) do
      movement.step(world, body, body)
    end
  end
  local function measure(name, each)
    local seconds = time(function()
      for _ = 1, 5 do
        for id = 1, count do
          each(bodies[id])
        end
      end
    end) / 5
    local row = "%6d bodies: %-25s %7.2f ms a tick, %4.0f ns each"
    print(row:format(count, name, seconds * 1e3, seconds * 1e9 / count))
  end
  local near = {}
  measure("walk and turn", function(body)
    body.yaw = body.yaw + (movement.step(world, body, body) and 17 or 0.5)
  end)
  measure("move call", function(b)
    world:move(b.id, b.x, b.y, b.z, 16, 56, b.vx / 60, -0.1, b.vz / 60, 24, 24)
  end)
  measure("list touches", function(body)
    world:bodies_near(near, body.id, 0)
  end)
  measure("cast up to 4,096", function(b)
    world:cast(b.x, b.y + 41, b.z, b.vx, 0, b.vz, 4096, nil, b.id)
  end)
end
