-- Things that only stand about. Each wears the file of its name in meshes/.
local game = require("game")

game.entity("boulder", { mesh = "boulder", solid = true, radius = 36, height = 44 })
game.entity("menhir", { mesh = "menhir", solid = true, radius = 26, height = 160 })
game.entity("spire", { mesh = "spire" })
game.entity("flame", { sprite = "flame", glow = 1.2, scale = 2 })
