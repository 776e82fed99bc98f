-- Things that stand about. The light of a brazier or a torch is a `lamp` in levels/parts.sheet.
local combat = require("combat")
local cues = require("cues")
local game = require("game")

local BLAST = { splash = 90, splash_radius = 170, push = 300, effect = "explosion" }

game.entity("tree", { sprite = "tree", scale = 0.55, solid = true, radius = 14, height = 160 })
game.entity("spire", { sprite = "spire" })
game.entity("flame", { sprite = "flame", scale = 0.4, glow = 1.1 })
game.entity("lantern", { sprite = "lamp", glow = 1 })
game.entity("brazier", { sprite = "brazier", glow = 1, solid = true, radius = 13, height = 56 })
game.entity("statue", { sprite = "statue", solid = true, radius = 18, height = 88 })

game.entity("barrel", {
  sprite = "barrel",
  solid = true,
  radius = 13,
  height = 34,
  health = 15,
  death = function(self, source)
    game.after(0.1, "burst", self, source) -- the pause makes a row of them ripple
    return true
  end,
})

game.handler("burst", function(barrel, source)
  game.remove(barrel)
  combat.explode(barrel, BLAST, source)
end)

game.entity("heart", {
  sprite = "heart",
  glow = 1.1,
  solid = true,
  radius = 24,
  height = 80,
  health = 150,
  damage = function(_, amount)
    return game.status("shield") == "closed" and 0 or amount
  end,
  death = function(self)
    cues.fire(self.cue)
    game.every(0.2, "shatter", { x = self.x, y = self.y, z = self.z })
  end,
})

game.handler("shatter", function(place)
  place.blasts = (place.blasts or 0) + 1
  if place.blasts <= 16 then
    local x, z = place.x + math.random(-70, 70), place.z + math.random(-70, 70)
    combat.show("explosion", x, place.y + math.random(20, 30 + 14 * place.blasts), z)
  end
end)
