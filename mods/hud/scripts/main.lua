-- The layouts in ui/ say how the HUD looks. This script says only what it shows.
local game = require("game")
local hud = require("hud")

local TRAIL_MARKS = 12
local TICKS_PER_MARK = 45

-- Text that seldom changes is stamped on its frame.
hud.show("Explorer")
hud.text(
  "Explorer/Notice/Body",
  "Find the highest place you can stand, and look back the way you came."
)

local walk = game.state("hud.walk", { trail = {} })

-- What changes all the time is a stat: frames bound to one follow it, and nothing is sent again.
local function report()
  local player = game.player()
  hud.stat("health", player.health)
  hud.stat("speed", math.floor(math.sqrt(player.vx ^ 2 + player.vz ^ 2) + 0.5))
  hud.stat("trail", walk.trail)
end

game.on("start", function()
  walk.trail = {}
  report()
end)

game.on("tick", function()
  local player = game.player()
  if game.ticks() % TICKS_PER_MARK == 0 then
    table.insert(walk.trail, 1, { x = player.x, z = player.z, colour = 0x60C8F0 })
    walk.trail[TRAIL_MARKS + 1] = nil
  end
  report()
end)
