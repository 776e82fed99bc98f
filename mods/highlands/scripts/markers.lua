-- A mark over each thing that the player should make for, since the glen is a large place.
local camera = require("camera")
local game = require("game")
local targets = require("targets")

local GOLD, BLUE = 0xFFD060, 0x90E0FF

local style = { align = "centre" }

---@param canvas Canvas
---@param entity? Entity
---@param colour integer
local function mark(canvas, entity, colour)
  if entity then
    local x, y = canvas:project(entity.x, entity.y + entity.height + 30, entity.z)
    if x and y then
      style.size, style.colour = canvas.height / 40, colour
      canvas:text("▼", x, y - style.size, style)
    end
  end
end

game.on("draw", function(canvas)
  if camera.mode() == "cinematic" then
    return
  end
  local left = targets.left()
  for _, target in ipairs(left) do
    mark(canvas, target, GOLD)
  end
  if #left == 0 then
    mark(canvas, game.find("beacon"), GOLD)
  end
  if not game.player().craft then
    mark(canvas, game.find("hovercraft"), BLUE)
  end
end)
