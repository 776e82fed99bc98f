-- Lesson: a screen effect on the draw array. The world sways and turns green, as if under water.
--
--   colonnade play --mod ripple
local game = require("game")

local SWAY = 2.5 -- texels
local WAVES = 9 -- across the screen
local SPEED = 0.06 -- radians a tick
local WATER = 0x70D8C8

local slot = {} -- reused, so that a frame makes no garbage

-- Each slot is one strip of one column. This runs after the view has filled them, and before they
-- are drawn.
game.on("strips", function(array, canvas)
  local phase = (game.ticks() + canvas.fraction) * SPEED
  local radians_a_column = WAVES * 2 * math.pi / canvas.width
  for index = 1, array:count() do
    array:get(index, slot)
    -- A row shows texel row vw / w, so adding a multiple of w slides the texture by that much.
    local slide = SWAY * math.sin(slot.column * radians_a_column + phase)
    slot.vw = slot.vw + slide * slot.w
    slot.vw_step = slot.vw_step + slide * slot.w_step
    slot.tint = WATER
    array:set(index, slot)
  end
end)
