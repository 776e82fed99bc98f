-- The player on foot.
local camera = require("camera")
local combat = require("combat")
local game = require("game")

local hero = {}

local WADING_DEPTH = 30

combat.arsenal()
combat.weapon("machinegun", { start = 1 })
combat.weapon("launcher", { start = 1 })
combat.item("bullets", { start = 90 })
combat.item("grenades", { start = 8 })
combat.projectile("grenade", { speed = 900, fuse = 2 }) -- for the open air

combat.pickup("health", { sprite = "health", sound = "health", gives = { health = 50 } })
combat.pickup("bullets", { sprite = "bullets", sound = "pickup", gives = { bullets = 60 } })
combat.pickup("grenades", { sprite = "grenades", sound = "pickup", gives = { grenades = 6 } })

---Whether feet at this height would be too far under the water.
---@param y number
---@return boolean
function hero.out_of_depth(y)
  return y < game.water() - WADING_DEPTH
end

game.on("moved", function()
  local player = game.player()
  if not hero.out_of_depth(player.y) then
    local bed = game.ground(player.x, player.z)
    if player.ground or bed and not hero.out_of_depth(bed) then
      player.safe_x, player.safe_y, player.safe_z = player.x, player.y, player.z
    end
  elseif player.safe_x then
    game.teleport(player, player.safe_x, player.safe_y, player.safe_z)
    player.vx, player.vy, player.vz = 0, 0, 0
    combat.say("Too deep to wade")
  end
end)

---Looks over the player's shoulder, from further back when there is a craft to see.
function hero.follow()
  local aboard = game.player().craft
  camera.third_person(aboard and { distance = 250, lift = 36 } or { distance = 130, lift = 14 })
end

game.action("view", { keys = { "V", "Pad Y" }, help = "First or third person" })

game.on("tick", function()
  if game.pressed("view") and camera.mode() == "first" then
    hero.follow()
  elseif game.pressed("view") and camera.mode() == "third" then
    camera.first_person()
  end
end)

return hero
