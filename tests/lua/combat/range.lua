-- The game tests' yard, with `combat`, `camera` and `navigation` as globals.
local support = require("support")
local yard = dofile(support.root .. "/tests/lua/game/yard.lua")

local range = {}

local PRELUDE = [[
combat, camera, navigation = require("combat"), require("camera"), require("navigation")
game.entity("dummy", { solid = true, height = 56, health = 1000 })
function health(name) return game.find(name).health end
]]

for _, name in ipairs({ "open", "live", "folder" }) do
  range[name] = function(script, sheet, more)
    return yard[name](PRELUDE .. (script or ""), sheet, more)
  end
end

function range.script(script)
  return yard.script(PRELUDE .. script)
end

-- A pistol, a grenade launcher, and a guard with claws and a gun.
range.ARMS = [[
combat.item("bullets", { start = 20, most = 50 })
combat.effect("spark", { sprite = 0xFFFF00, seconds = 0.5 })
combat.effect("blood", { sprite = 0xFF0000, seconds = 0.5 })
combat.projectile("grenade", { gravity = 700, bounce = 0.5, fuse = 2, lift = 10, splash = 100 })
combat.weapon("pistol", { slot = 1, start = 1, ammo = "bullets",
  impact = "spark", wound = "blood" })
combat.weapon("launcher", { slot = 3, start = 1, projectile = "grenade" })
combat.weapon("claw", { range = 40, damage = 7 })
combat.weapon("rifle", { damage = 3, spread = 1, delay = 0.1 })
combat.pickup("clip", { gives = { bullets = 10 }, message = "Bullets" })
combat.enemy("brute", { memory = 60, drops = "clip", attacks = { { weapon = "claw" } } })
combat.enemy("guard", { keep_away = 200,
  attacks = { { weapon = "rifle", range = 400, burst = 3 } } })
combat.player()
]]

return range
