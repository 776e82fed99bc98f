-- Outlines of what bodies collide with near the eye: walls, doors, triggers and other bodies.
local paint = require("ui.paint")
local survey = require("workbench.survey")
local tree = require("level.tree")
local world = require("game.world")

local collision = {}

local REACH = 640
local FORWARD = 0.98 -- of the way from the eye, so that lines lie before their walls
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

---@param canvas Canvas
---@param colour integer
local function line(canvas, x1, y1, z1, x2, y2, z2, colour)
  local eye, back = canvas.camera, 1 - FORWARD
  local x, y, z = eye.x * back, eye.y * back, eye.z * back
  -- stylua: ignore
  canvas.view:line(
    x + x1 * FORWARD, y + y1 * FORWARD, z + z1 * FORWARD,
    x + x2 * FORWARD, y + y2 * FORWARD, z + z2 * FORWARD, colour, 2
  )
end

---Outlines an upright rectangle.
---@param canvas Canvas
---@param colour integer
---@param post boolean whether to draw its upright edge at the first end
local function panel(canvas, x1, z1, x2, z2, bottom, top, colour, post)
  line(canvas, x1, bottom, z1, x2, bottom, z2, colour)
  line(canvas, x1, top, z1, x2, top, z2, colour)
  if post then
    line(canvas, x1, bottom, z1, x1, top, z1, colour)
  end
end

---Whether a rectangle on the map comes within reach of the eye.
---@param eye Camera
---@return boolean
local function near(eye, x1, z1, x2, z2)
  return min(x1, x2) < eye.x + REACH
    and max(x1, x2) > eye.x - REACH
    and min(z1, z2) < eye.z + REACH
    and max(z1, z2) > eye.z - REACH
end

---@param canvas Canvas
---@param border Border
local function draw_border(canvas, border)
  local x1, z1, x2, z2, eye = border.x1, border.z1, border.x2, border.z2, canvas.camera
  local from_front = (eye.x - x1) * (z2 - z1) > (eye.z - z1) * (x2 - x1)
  for index, face in ipairs(border.faces) do
    if face.front == from_front then
      panel(canvas, x1, z1, x2, z2, face.bottom, face.top, WALL, false)
      -- Only a side's own corners get posts, and not each place where the tree cut it.
      local x, z, other_x, other_z = tree.ends(border[index])
      for _ = 1, 2 do
        if min(abs(x - x1) + abs(z - z1), abs(x - x2) + abs(z - z2)) < 0.01 then
          line(canvas, x, face.bottom, z, x, face.top, z, WALL)
        end
        x, z = other_x, other_z
      end
    end
  end
end

---@param canvas Canvas
---@param entry Entry
---@param kind string of line on the plan
local function draw_entry(canvas, entry, kind)
  local dx, dy, dz = world.stage.movers:offset(entry)
  if near(canvas.camera, entry.west + dx, entry.north + dz, entry.east + dx, entry.south + dz) then
    local bottom, top, colour = entry.bottom + dy, entry.top + dy, survey.LINES[kind].colour
    survey.each_side(entry, function(x1, z1, x2, z2)
      panel(canvas, x1 + dx, z1 + dz, x2 + dx, z2 + dz, bottom, top, colour, true)
    end)
  end
end

---@param canvas Canvas
---@param entity Entity
local function draw_body(canvas, entity)
  local x, y, z, radius = entity.x, entity.y, entity.z, entity.radius
  local colour = entity.solid and SOLID_BODY or SOFT_BODY
  for side = 1, ROUND do
    local from, to = 2 * math.pi * (side - 1) / ROUND, 2 * math.pi * side / ROUND
    local x1, z1 = x + radius * math.sin(from), z + radius * math.cos(from)
    local x2, z2 = x + radius * math.sin(to), z + radius * math.cos(to)
    panel(canvas, x1, z1, x2, z2, y, y + entity.height, colour, side % 3 == 0)
  end
end

---Adds the outlines to the world, once it is filled.
---@param canvas Canvas
function collision.outline(canvas)
  local eye, level = canvas.camera, canvas.level
  for _, border in ipairs(level.borders) do
    if near(eye, border.x1, border.z1, border.x2, border.z2) then
      draw_border(canvas, border)
    end
  end
  for _, entry in ipairs(level.loose) do
    if entry.solid then
      draw_entry(canvas, entry, survey.kind_of(entry))
    end
  end
  for _, entry in ipairs(level.sheet.others.trigger or {}) do
    draw_entry(canvas, entry, "trigger")
  end
  for _, entity in ipairs(world.sim.entities) do
    if entity ~= world.sim.player and near(eye, entity.x, entity.z, entity.x, entity.z) then
      draw_body(canvas, entity)
    end
  end
end

---Draws the key to their colours.
---@param canvas Canvas
function collision.draw(canvas)
  local size = paint.text_size(canvas.width, canvas.height)
  local x, y = size, canvas.height - 2 * size
  paint.box(canvas.queue, 0, y, canvas.width, 2 * size, paint.INK, 0.8)
  for _, item in ipairs(KEY) do
    x = x + paint.text(canvas.queue, item[1], x, y + size * 0.4, size, "sans", item[2]) + 1.5 * size
  end
end

return collision
