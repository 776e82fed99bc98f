-- The scene behind the title: fighters circle a starbase. It is worked out from the time alone.
local dust = require("scene.dust")
local game = require("game")
local models = require("scene.models")
local sky = require("scene.sky")
local vector = require("vector")

local title = {}

local SKY_LOOK, ORBIT, STILL = 35, 400, vector.new()

local function prop(kind, x, y, z, radius, look)
  return { kind = kind, x = x, y = y, z = z, radius = radius, look = look, velocity = vector.new() }
end

local base = prop("starbase", 330, -130, -980, 240, 0)
local props = {
  base,
  prop("asteroid", 470, -300, -640, 105, 3),
  prop("asteroid", -60, -330, -950, 50, 4),
  prop("asteroid", 40, 420, -1500, 60, 8),
  prop("fighter", 0, 0, 0, 46, 2),
  prop("fighter", 0, 0, 0, 46, 3),
  prop("fighter", 0, 0, 0, 46, 4),
}

---@param camera Camera
---@param seconds number
function title.aim(camera, seconds)
  camera.x, camera.y, camera.z = math.sin(seconds * 0.2) * 50, math.sin(seconds * 0.13) * 25, 0
  camera.forward_x, camera.forward_y, camera.forward_z =
    game.direction(math.sin(seconds * 0.2) * -2)
  camera.up_x, camera.up_y, camera.up_z = 0, 1, 0
end

---@param fighter Object
---@param angle number
local function circle(fighter, angle)
  local sin, cos, heading = math.sin(angle), math.cos(angle), fighter.velocity
  fighter.x, fighter.z = base.x - ORBIT * sin, base.z + ORBIT * cos * 1.3
  fighter.y = base.y + 60 * sin - 40 * fighter.look + 130
  heading.x, heading.y, heading.z = -ORBIT * cos, 60 * cos, -ORBIT * sin * 1.3
end

---@param canvas Canvas
---@param seconds number
function title.draw(canvas, seconds)
  for index, each in ipairs(props) do
    each.age = seconds + 1
    if each.kind == "fighter" then
      circle(each, index * 0.75 + seconds * 0.3 - 4.5)
    end
    models.draw(canvas.view, each, 0, canvas.camera)
  end
  sky.draw(canvas, SKY_LOOK, 0)
  dust.draw(canvas, STILL)
end

return title
