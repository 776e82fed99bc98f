-- Lesson: changing the rules. Low gravity, and a second jump in mid-air.
--
--   colonnade play --mod moonjump
--
-- Change a number and save while you play: it takes effect at once.
local game = require("game")

local AIR_JUMPS = 1

-- Naming a type that exists changes only the fields given.
game.entity("player", { gravity = 300, jump_speed = 220 })

-- Whatever changes during play goes in game.state or on an entity, so that it outlives a reload.
local jumps = game.state("moonjump", { left = AIR_JUMPS })

game.on("tick", function()
  local player = game.player()
  if player.ground then
    jumps.left = AIR_JUMPS
  elseif game.pressed("jump") and jumps.left > 0 then
    jumps.left = jumps.left - 1
    player.vy = player.jump_speed
  end
end)
