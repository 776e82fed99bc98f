-- How each kind of object looks.
local asteroids = require("rules.asteroids")
local paint = require("scene.paint")
local palette = require("palette")
local vector = require("vector")

local models = {}

local FIGHTERS =
  { { mesh = "raider", exhaust = 0xFF8030 }, { mesh = "stinger", exhaust = 0x50FF80 } }
local ROCKS =
  { { near = "asteroid1", far = "asteroid1_far" }, { near = "asteroid2", far = "asteroid2_far" } }
local ROCK_TINTS = { 0xFFFFFF, 0xFFE0C8, 0xD0DCF0 }
local FAR_RADII = 13 -- an asteroid farther off than this is drawn with few triangles
local FIREBALLS, SHARDS, SPARKS = 7, 10, 36

local at, point = vector.new(), vector.new()
local ways = {} -- random directions, from which each blast takes a run
for index = 0, 63 do
  ways[index] = vector.random(0.45 + 0.55 * math.random())
end

---@type table<string, fun(view: View, object: Object, age: number, eye: Vector)>
local DRAW = {}

function DRAW.asteroid(view, rock, age, eye)
  local distance, shape = vector.distance(eye, at), ROCKS[rock.look % #ROCKS + 1]
  local grown = math.min(1, age + 0.01, math.max(0.01, (asteroids.FARTHEST - distance) / 300))
  local mesh = distance > rock.radius * FAR_RADII and shape.far or shape.near
  local item = paint.placing(mesh, at, rock.radius * grown)
  item.yaw, item.pitch, item.roll = rock.look + age * 9, rock.look * 7 + age * 5, rock.look * 3
  item.scale_y, item.tint = 0.7 + rock.look % 4 / 10, ROCK_TINTS[rock.look % #ROCK_TINTS + 1]
  view:mesh(item)
end

function DRAW.fighter(view, fighter, age)
  local shape, heading = FIGHTERS[fighter.look % #FIGHTERS + 1], fighter.velocity
  local item = paint.facing(paint.placing(shape.mesh, at), heading)
  local bank = math.sin((age + fighter.look) * 1.3) * 0.7
  item.up_x, item.up_y, item.up_z, item.glow = bank, 1, 0, 0.35
  view:mesh(item)
  vector.resize(vector.copy(point, heading), -38)
  paint.light(view, "glow", vector.add(point, at, 1), 110 + 14 * math.sin(age * 40), shape.exhaust)
end

function DRAW.starbase(view, _, age)
  local item = paint.placing("starbase", at)
  local sin, cos = math.sin(age * 0.12), math.cos(age * 0.12)
  item.up_x, item.up_y, item.up_z = 0.2, 0.91, 0.36
  item.forward_x, item.forward_y, item.forward_z = sin, -(0.2 * sin + 0.36 * cos) / 0.91, cos
  view:mesh(item)
  point.x, point.y, point.z = at.x + item.up_x * 232, at.y + item.up_y * 232, at.z + item.up_z * 232
  paint.light(view, "flare", point, 260, palette.CYAN, 1 - age % 1.5 / 1.5)
end

function DRAW.shuttle(view, shuttle)
  view:mesh(paint.facing(paint.placing("shuttle", at), shuttle.velocity))
  paint.light(
    view,
    "glow",
    vector.add(vector.copy(point, at), shuttle.velocity, -0.2),
    50,
    palette.CYAN
  )
end

function DRAW.torpedo(view, torpedo, age, eye)
  local colour = (torpedo --[[@as Torpedo]]).hostile and 0xFF4828 or 0x38A8FF
  local size = math.min(80, vector.distance(eye, at) * 0.16 + 1)
  for step = 1, 12 do
    vector.add(vector.copy(point, at), torpedo.velocity, -math.min(age, step * 0.005))
    paint.light(view, "glow", point, size * (0.75 - step * 0.045), colour, 0.7 - step * 0.04)
  end
  paint.light(view, "glow", at, size, colour)
  paint.light(view, "flare", at, size * (1.3 + 0.2 * math.sin(age * 50)), colour | 0x808080)
end

---@param view View
---@param blast Object
---@param reach number
---@param left number
local function draw_debris(view, blast, reach, left)
  for index = 1, SHARDS do
    vector.add(vector.copy(point, at), ways[(blast.look + index * 3) % 64], reach * 0.8)
    local shard = paint.placing("shard", point, blast.radius * 0.2 * math.min(1, left * 3) + 0.01)
    shard.yaw, shard.pitch, shard.tint = index * 50 + reach * 2, index * 80 + reach, 0xFFC8A0
    view:mesh(shard)
  end
  for index = 1, SPARKS do
    local way = ways[(blast.look + index) % 64]
    vector.add(vector.copy(point, at), way, reach * 1.5)
    local x, y, z = point.x, point.y, point.z
    vector.add(point, way, reach * 0.4 * left)
    view:line(x, y, z, point.x, point.y, point.z, 0xFFD890, 1.5, left, "add")
  end
end

function DRAW.blast(view, blast, age, eye)
  local radius, left = blast.radius, math.max(0, 1 - age / assert(blast.seconds))
  local spread = 1 - left ^ 4
  draw_debris(view, blast, radius * (0.4 + 2 * spread + 2 * age), left)
  -- Close up, one fireball already fills the view.
  for index = 1, math.min(FIREBALLS, 1 + vector.distance(eye, at) // (radius * 1.5)) do
    vector.add(vector.copy(point, at), ways[(blast.look + index * 5) % 64], radius * 1.3 * spread)
    paint.light(view, "fireball", point, radius * (1.2 + 2.2 * spread), 0xFFFFFF, left ^ 3 * 0.7)
  end
  local ring = paint.placing("shock", at, radius * (1 + 6 * spread))
  vector.resize(vector.between(point, eye, at), 0.35) -- it shows the eye its one face, at a slant
  point.y = point.y + (point.y < 0 and -1 or 1)
  ring.blend, ring.tint, ring.alpha = "add", 0x90C8FF, left ^ 3
  view:mesh(paint.facing(ring, point))
  paint.light(view, "flare", at, radius * 14, 0xFFE0B0, left ^ 8)
end

---@param view View
---@param object Object
---@param lag number seconds before the latest tick
---@param eye Vector
function models.draw(view, object, lag, eye)
  if not object.gone then
    vector.add(vector.copy(at, object), object.velocity, -lag)
    DRAW[object.kind](view, object, math.max(0, object.age - lag), eye)
  end
end

return models
