-- Gather the sparks. Save this file while the game runs, and the change shows at once.
local font = require("host.font")
local game = require("game")

-- State outlives reloads, and is part of saves.
local score = game.state("score", { sparks = 0 })

game.entity("spark", {
  sprite = "flame",
  scale = 0.35,
  radius = 12,
  touch = function(spark, other)
    if other == game.player() then
      score.sparks = score.sparks + 1
      game.remove(spark)
    end
  end,
})

game.on("draw", function(canvas)
  font.draw(canvas.queue, { text = "Sparks: " .. score.sparks, x = 24, y = 20, size = 28 })
end)
