-- Gather the sparks. Save this file while the game runs, and the change shows at once.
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
  canvas:text("Sparks: " .. score.sparks, canvas.width - 24, 20, { size = 28, align = "right" })
end)
