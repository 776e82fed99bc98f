-- Outlines of what bodies collide with near the eye: walls, doors, triggers and other bodies.
local collide = require("host.collide")
local paint = require("ui.paint")
local survey = require("workbench.survey")
local tree = require("level.tree")
local world = require("game.world")

local collision = {}

local REACH = 640
local NEAR = 2 -- lines are cut off this far ahead of the eye
local ROUND = 12 -- sides to a body
local WALL, SOLID_BODY, SOFT_BODY = 0x7CFF8A, paint.RED, paint.GOLD
local KEY = {
  { "wall", WALL },
  { "door", survey.LINES.door.colour },
  { "ramp", survey.LINES.ramp.colour },
  { "see-through", survey.LINES.pane.colour },
  { "trigger", survey.LINES.trigger.colour },
  { "solid body", SOLID_BODY },
  { "other body", SOFT_BODY },
}

local abs, max, min = math.abs, math.max, math.min

---Draws a line on the screen as a staircase of boxes, one for each row or column that it crosses.
---@param canvas Canvas
local function stroke(canvas, x1, y1, x2, y2, colour)
  local steep = abs(y2 - y1) > abs(x2 - x1)
  if steep then
    x1, y1, x2, y2 = y1, x1, y2, x2
  end
  if y2 < y1 then
    x1, y1, x2, y2 = x2, y2, x1, y1
  end
  local run = (x2 - x1) / max(y2 - y1, 1e-9)
  for row = max(y1 // 1, 0), min(y2, steep and canvas.width or canvas.height) do
    local from = row <= y1 and x1 or x1 + (row - y1) * run
    local to = row + 1 >= y2 and x2 or x1 + (row + 1 - y1) * run
    local start, length = min(from, to) // 1, abs(to - from) // 1 + 1
    if steep then
      paint.box(canvas.queue, row, start, 1, length, colour)
    else
      paint.box(canvas.queue, start, row, length, 1, colour)
    end
  end
end

---Outlines an upright rectangle.
---@param canvas Canvas
---@param posts boolean whether to draw its upright edge at the first end
local function panel(canvas, x1, z1, x2, z2, bottom, top, colour, posts)
  local camera = canvas.camera
  local east, south = math.sin(math.rad(camera.yaw)), -math.cos(math.rad(camera.yaw))
  local a = (x1 - camera.x) * east + (z1 - camera.z) * south - NEAR
  local b = (x2 - camera.x) * east + (z2 - camera.z) * south - NEAR
  if a < 0 and b < 0 then
    return
  elseif a < 0 or b < 0 then
    local x, z = x1 + (x2 - x1) * a / (a - b), z1 + (z2 - z1) * a / (a - b)
    x1, z1, x2, z2 = a < 0 and x or x1, a < 0 and z or z1, b < 0 and x or x2, b < 0 and z or z2
  end
  local left, low_left, left_scale = canvas:project(x1, bottom, z1)
  local right, low_right, right_scale = canvas:project(x2, bottom, z2)
  if left and right and max(left, right) >= 0 and min(left, right) <= canvas.width then
    local high_left = low_left - (top - bottom) * left_scale
    stroke(canvas, left, low_left, right, low_right, colour)
    stroke(canvas, left, high_left, right, low_right - (top - bottom) * right_scale, colour)
    if posts and a >= 0 then
      stroke(canvas, left, low_left, left, high_left, colour)
    end
  end
end

---Whether a point is near, with no wall before it.
---@param camera Camera
---@param margin number how much nearer than the point a wall may be
---@return boolean
local function in_sight(camera, x, y, z, margin)
  local dx, dy, dz = x - camera.x, y - camera.y, z - camera.z
  local distance = math.sqrt(dx * dx + dy * dy + dz * dz)
  return distance <= margin
    or distance < REACH + margin
      and not world.stage.solids:cast(
        camera.x,
        camera.y,
        camera.z,
        dx,
        dy,
        dz,
        distance - margin,
        collide.SOLID
      )
end

---@param canvas Canvas
local function draw_walls(canvas)
  local camera = canvas.camera
  for _, border in ipairs(canvas.level.borders) do
    local x1, z1, x2, z2 = border.x1, border.z1, border.x2, border.z2
    local dx, dz, to_x, to_z = x2 - x1, z2 - z1, camera.x - x1, camera.z - z1
    local share = max(0.1, min(0.9, (to_x * dx + to_z * dz) / (dx * dx + dz * dz)))
    local x, z = x1 + dx * share, z1 + dz * share
    if abs(x - camera.x) < REACH and abs(z - camera.z) < REACH then
      for index, face in ipairs(border.faces) do
        local y = max(face.bottom + 0.1, min(face.top - 0.1, camera.y))
        if face.front == (to_x * dz - to_z * dx > 0) and in_sight(camera, x, y, z, 1) then
          -- Only a side's own corner gets a post, and not each place where the tree cut it.
          local corner_x, corner_z = tree.ends(border[index])
          local first = abs(corner_x - x1) + abs(corner_z - z1) < 0.01
          if abs(corner_x - x2) + abs(corner_z - z2) < 0.01 then
            panel(canvas, x2, z2, x1, z1, face.bottom, face.top, WALL, true)
          else
            panel(canvas, x1, z1, x2, z2, face.bottom, face.top, WALL, first)
          end
        end
      end
    end
  end
end

---@param canvas Canvas
---@param entry Entry
---@param kind string of line on the plan
local function draw_entry(canvas, entry, kind)
  local dx, dy, dz = world.stage.movers:offset(entry)
  local camera, bottom, top = canvas.camera, entry.bottom + dy, entry.top + dy
  local x = max(entry.west + dx, min(entry.east + dx, camera.x))
  local z = max(entry.north + dz, min(entry.south + dz, camera.z))
  if in_sight(camera, x, max(bottom, min(top, camera.y)), z, 32) then
    survey.each_side(entry, function(x1, z1, x2, z2)
      panel(
        canvas,
        x1 + dx,
        z1 + dz,
        x2 + dx,
        z2 + dz,
        bottom,
        top,
        survey.LINES[kind].colour,
        true
      )
    end)
  end
end

---@param canvas Canvas
---@param entity Entity
local function draw_body(canvas, entity)
  local x, y, z, radius = entity.x, entity.y, entity.z, entity.radius
  if
    entity ~= world.sim.player and in_sight(canvas.camera, x, y + entity.height / 2, z, radius)
  then
    for side = 1, ROUND do
      local from, to = 2 * math.pi * (side - 1) / ROUND, 2 * math.pi * side / ROUND
      local x1, z1 = x + radius * math.sin(from), z + radius * math.cos(from)
      local x2, z2 = x + radius * math.sin(to), z + radius * math.cos(to)
      local colour = entity.solid and SOLID_BODY or SOFT_BODY
      panel(canvas, x1, z1, x2, z2, y, y + entity.height, colour, side % 3 == 0)
    end
  end
end

---@param canvas Canvas
function collision.draw(canvas)
  paint.box(canvas.queue, 0, 0, canvas.width, canvas.height, paint.INK, 0.35)
  draw_walls(canvas)
  for _, entry in ipairs(canvas.level.loose) do
    if entry.solid then
      draw_entry(canvas, entry, survey.kind_of(entry))
    end
  end
  for _, entry in ipairs(canvas.level.sheet.others.trigger or {}) do
    draw_entry(canvas, entry, "trigger")
  end
  for _, entity in ipairs(world.sim.entities) do
    draw_body(canvas, entity)
  end
  local size = paint.text_size(canvas.width, canvas.height)
  local x, y = size, canvas.height - 2 * size
  paint.box(canvas.queue, 0, y, canvas.width, 2 * size, paint.INK, 0.8)
  for _, item in ipairs(KEY) do
    x = x + paint.text(canvas.queue, item[1], x, y + size * 0.4, size, "sans", item[2]) + 1.5 * size
  end
end

return collision
