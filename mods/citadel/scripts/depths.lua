-- A fall into the lake is the end of an enemy. The player is hurt, and put back on firm ground.
local combat = require("combat")
local game = require("game")

local depths = {}

local DAMAGE = 10
local STRIDE = 48 -- how far apart footholds are noted

game.keyword("depths", { arguments = "Y", help = "Whoever falls below this height is lost" })

---@param entity Entity
---@return boolean
local function is_lost(entity)
  local _, sheet = game.level()
  return entity.y < (sheet.properties.depths or -math.huge)
end

---Kills an enemy that has fallen.
---@param enemy Entity
function depths.claim(enemy)
  if is_lost(enemy) then
    game.damage(enemy, enemy.health)
  end
end

-- The last foothold may be the very brink, so the one before it is kept too.
game.on("tick", function()
  local player = game.player()
  local ground, last = game.under(player), player.foothold
  if is_lost(player) then
    local safe = player.earlier_foothold
    if safe and not player.dead then
      game.teleport(player, safe.x, safe.y, safe.z)
      player.vx, player.vy, player.vz, player.foothold = 0, 0, 0, safe
      combat.say("You scramble back")
      game.damage(player, DAMAGE)
    end
  elseif ground and not ground.moves and (not last or game.distance(player, last) > STRIDE) then
    player.foothold = { x = player.x, y = player.y, z = player.z }
    player.earlier_foothold = last or player.foothold
  end
end)

return depths
