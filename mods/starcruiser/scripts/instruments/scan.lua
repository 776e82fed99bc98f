-- The sector scan: a tilted disc round the ship, with a stalk up or down to each thing.
local palette = require("palette")
local pen = require("instruments.pen")
local ships = require("rules.ship")

local scan = {}

local RANGE, SQUASH = 3200, 0.56
local RELIEF = 0.12 -- in stereo, near marks stand out by this share of the frame's depth
local MARKS = {
  asteroid = { icon = "glow", size = 0.16, colour = 0xA09888 },
  fighter = { icon = "enemy_mark", size = 0.2, colour = palette.RED },
  starbase = { icon = "base_mark", size = 0.24, colour = palette.GREEN },
  torpedo = { icon = "glow", size = 0.12, colour = palette.AMBER },
}

---@param canvas Canvas
---@param x number
---@param y number
---@param radius number
---@param ticks integer
local function draw_disc(canvas, x, y, radius, ticks)
  local high = radius * SQUASH
  for ring = 1, 3 do
    pen.ellipse(
      canvas,
      x,
      y,
      radius * ring / 3,
      high * ring / 3,
      ring == 3 and palette.CYAN or palette.DIM
    )
  end
  canvas:line(x - radius, y, x + radius, y, palette.GRID)
  for side = -1, 1, 2 do -- the edges of the fore view
    canvas:line(x, y, x + side * 0.59 * radius, y - 0.81 * high, palette.DIM)
  end
  for trail = 0, 5 do
    local angle = ticks * 0.04 - trail * 1.5 / radius
    canvas:line(
      x,
      y,
      x + math.sin(angle) * radius,
      y - math.cos(angle) * high,
      palette.CYAN,
      1,
      0.6 - trail / 10
    )
  end
end

---@param canvas Canvas
---@param frame string the path of the frame to fill
---@param mission Mission
function scan.draw(canvas, frame, mission)
  local left, top, width, height, depth = canvas:frame(frame)
  if not left then
    return
  end
  local x, y, radius = left + width / 2, top + height / 2, width / 2
  local icon_scale = math.min(radius, 260 * pen.unit(canvas))
  canvas.depth = depth
  if mission.ship.broken.scan then
    pen.text(canvas, "DAMAGED", x, y, 28 * pen.unit(canvas), palette.RED)
    return
  end
  draw_disc(canvas, x, y, radius, mission.ticks)
  pen.icon(canvas, "ship_mark", x, y, icon_scale * 0.13, palette.WHITE)
  for _, object in ipairs(mission.objects) do
    local mark, right, up, ahead = MARKS[object.kind], ships.sees(mission.ship, object)
    if mark then
      -- A square root spreads out what is near, and what is beyond range stays on the rim.
      local distance = math.sqrt(right * right + up * up + ahead * ahead) + 1
      local scale = math.sqrt(math.min(distance / RANGE, 1)) / distance
      local mark_x, foot = x + right * scale * radius, y - ahead * scale * radius * SQUASH
      local mark_y = foot - up * scale * radius * 0.35
      canvas.depth = depth * (1 - RELIEF * (1 - ahead * scale) / 2)
      canvas:line(mark_x, foot, mark_x, mark_y, mark.colour, 1, 0.6)
      pen.icon(canvas, mark.icon, mark_x, mark_y, icon_scale * mark.size, mark.colour)
      if object == mission.target then
        pen.brackets(canvas, mark_x, mark_y, icon_scale * 0.14, palette.WHITE, 0.8)
      end
    end
  end
end

return scan
