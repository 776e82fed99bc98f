-- The galactic map, as the radio last reported it. In stereo its marks float above the grid.
local galaxy = require("rules.galaxy")
local palette = require("palette")
local pen = require("instruments.pen")

local map = {}

local RAISED = 0.93 -- of the frame's depth
local backdrop =
  { source_x = 1120, source_width = 700, source_y = 35, source_height = 350, alpha = 0.4 }

---@param canvas Canvas
---@param left number
---@param top number
---@param cell number
local function draw_grid(canvas, left, top, cell)
  backdrop.width, backdrop.height = cell * galaxy.WIDTH, cell * galaxy.HEIGHT
  canvas:image("nebula", left, top, backdrop)
  for column = 0, galaxy.WIDTH do
    canvas:box(left + column * cell, top, 1, backdrop.height, palette.CYAN, 0.25)
  end
  for row = 0, galaxy.HEIGHT do
    canvas:box(left, top + row * cell, backdrop.width, 1, palette.CYAN, 0.25)
  end
end

---@param canvas Canvas
---@param sector GalaxySector
---@param x number
---@param y number
---@param cell number
local function draw_sector(canvas, sector, x, y, cell)
  if sector.base then
    local colour = sector.siege > 0 and palette.AMBER or palette.GREEN
    pen.icon(canvas, "glow", x, y, cell * 1.6, colour, 0.35)
    pen.icon(canvas, "base_mark", x, y, cell * 0.8, colour)
    if sector.siege > 0 then
      pen.text(canvas, galaxy.SIEGE_SECONDS - sector.siege, x, y, cell * 0.36, palette.WHITE)
    end
  elseif sector.enemies > 0 then
    canvas:box(
      x - cell / 2 + 1,
      y - cell / 2 + 1,
      cell - 1,
      cell - 1,
      palette.RED,
      0.07 * sector.enemies
    )
    pen.icon(canvas, "enemy_mark", x, y - cell * 0.14, cell * 0.62, palette.RED)
    pen.text(canvas, sector.enemies, x, y + cell * 0.28, cell * 0.3, palette.WHITE)
  end
end

---@param canvas Canvas
---@param frame string the path of the frame to fill
---@param mission Mission
function map.draw(canvas, frame, mission)
  local left, top, width, _, depth = canvas:frame(frame)
  if not left then
    return
  end
  local cell = width / galaxy.WIDTH
  local west, north = left - cell / 2, top - cell / 2 -- the centre of a sector at column and row 0
  canvas.depth = depth
  draw_grid(canvas, left, top, cell)
  canvas.depth = depth * RAISED
  local x, y = west + mission.sector.column * cell, north + mission.sector.row * cell
  local to_x, to_y = west + mission.course.column * cell, north + mission.course.row * cell
  canvas:line(x, y, to_x, to_y, palette.AMBER, cell / 26, 0.7)
  for _, sector in ipairs(mission.chart) do
    draw_sector(canvas, sector, west + sector.column * cell, north + sector.row * cell, cell)
  end
  pen.icon(canvas, "glow", x, y, cell * 1.6, palette.CYAN, 0.5)
  pen.icon(canvas, "ship_mark", x, y, cell * 0.6, palette.WHITE)
  pen.brackets(
    canvas,
    to_x,
    to_y,
    cell * (0.54 + 0.04 * math.sin(mission.ticks / 8)),
    palette.AMBER
  )
end

return map
