-- The plan at the height of the player's head, over the game.
local paint = require("ui.paint")
local survey = require("workbench.survey")
local world = require("game.world")

local automap = {}

local UNITS_DOWN = 2048 -- that the screen shows
local STOREY = 64 -- the plan is cut again when the eye has moved this far up or down

---@type table<Level, {plan: Survey, cut: number}>
local plans = setmetatable({}, { __mode = "k" })
local tile = { alpha = 0.8 }

---@param canvas Canvas
function automap.draw(canvas)
  local queue, camera, width, height = canvas.queue, canvas.camera, canvas.width, canvas.height
  local known = plans[canvas.level]
  if not known or math.abs(known.cut - camera.y) > STOREY then
    known = { plan = survey.new(canvas.level, camera.y), cut = camera.y }
    plans[canvas.level] = known
  end
  local zoom, side = height / UNITS_DOWN, known.plan.look.tile
  local x, y = math.floor(width / 2 - camera.x * zoom), math.floor(height / 2 - camera.z * zoom)
  paint.box(queue, 0, 0, width, height, paint.INK, 0.55)
  for row = -y // side, (height - y) // side do
    for column = -x // side, (width - x) // side do
      tile.texture, tile.x, tile.y =
        known.plan:tile(zoom, column, row), x + column * side, y + row * side
      if tile.texture then
        queue:sprite(tile)
      end
    end
  end
  local size = paint.text_size(width, height)
  for _, entity in ipairs(world.sim.entities) do
    local across, down = x + entity.x * zoom, y + entity.z * zoom
    if
      entity ~= world.sim.player
      and across > 0
      and across < width
      and down > 0
      and down < height
    then
      survey.mark(queue, across, down, size * 2 // 3, entity.solid and paint.RED or paint.GOLD)
    end
  end
  survey.mark(queue, width / 2, height / 2, 2 * size, survey.START, camera.yaw)
end

return automap
