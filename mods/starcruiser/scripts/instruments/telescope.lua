-- The attack computer's picture: a second view, which keeps the target large wherever it is.
local models = require("scene.models")
local palette = require("palette")
local pen = require("instruments.pen")
local ships = require("rules.ship")
local vector = require("vector")

local telescope = {}

local RADII_AWAY = 5.6
local camera, way = { free = true, yaw = 0, fov = 34 }, vector.new()
local target ---@type Object?

---@param view View
local function draw_target(view)
  if target then
    models.draw(view, target, 0, camera)
  end
end

---@param canvas Canvas
---@param frame string the path of a View frame
---@param mission Mission
function telescope.draw(canvas, frame, mission)
  local ship = mission.ship
  target = ships.runs(ship, "computer") and mission.target or nil
  vector.copy(way, ship.forward)
  vector.copy(camera, ship)
  if target then
    vector.resize(vector.between(way, ship, target), 1)
    vector.add(vector.copy(camera, target), way, -target.radius * RADII_AWAY)
  end
  camera.forward_x, camera.forward_y, camera.forward_z = way.x, way.y, way.z
  camera.up_x, camera.up_y, camera.up_z = ship.up.x, ship.up.y, ship.up.z
  canvas:inset(frame, camera, draw_target)

  -- Two scales, each with a needle at the target's bearing: centre both, and it is dead ahead.
  local left, top, width, height, depth = canvas:frame(frame)
  if not left then
    return
  end
  local x, y, tick = left + width / 2, top + height / 2, 6 * pen.unit(canvas)
  canvas.depth = depth
  for step = -4, 4 do
    local length = step == 0 and tick * 2 or tick
    canvas:box(x + step * width / 9, top, 1, height, palette.CYAN, 0.1)
    canvas:box(left, y + step * height / 9, width, 1, palette.CYAN, 0.1)
    canvas:box(x + step * width / 9, top + height - length, 1, length, palette.CYAN, 0.7)
    canvas:box(left, y + step * height / 9, length, 1, palette.CYAN, 0.7)
  end
  if target then
    local right, up, ahead = ships.sees(ship, target)
    local across = math.atan(right, ahead) / math.pi
    local above = math.atan(up, math.sqrt(right * right + ahead * ahead)) / math.pi * 2
    canvas:box(
      x + across * width * 4 / 9 - tick / 3,
      top + height - tick * 3,
      tick * 2 / 3,
      tick * 3,
      palette.AMBER
    )
    canvas:box(left, y - above * height * 4 / 9 - tick / 3, tick * 3, tick * 2 / 3, palette.AMBER)
  end
end

return telescope
