--- How enemies come to know of someone: by sight, by noise, or by being told.
local catalogue = require("combat.catalogue")
local effects = require("combat.effects")
local maths = require("maths")
local rules = require("game.rules")
local space = require("game.space")
local world = require("game.world")

local senses = {}

local sim = world.sim

local MUFFLED = 0.5 -- the share of its range that a noise keeps through walls
local ELBOW_ROOM = 24 -- someone this close is noticed from any side

---Whether an entity is there to be hunted. The player is not, while a script has the camera.
---@param target Entity
---@return boolean
function senses.fair_game(target)
  local away = target == sim.player and sim.cinematic
  return not (target.dead or target.removed or target.unnoticed or away)
end

---Sets an enemy on a target, which it hunts until it has had no sign of it for `memory` seconds.
---@param enemy Entity
---@param target? Entity the player, if left out
function senses.alert(enemy, target)
  world.must_be_playing("alert")
  rules.expect("alert", "an enemy", enemy, "entity")
  target = target or sim.player
  local definition = catalogue.get().enemy[enemy.type]
  local foe = target ~= enemy and target.team ~= enemy.team
  if definition and foe and not enemy.dead and senses.fair_game(target) then
    local news = not enemy.target
    enemy.target, enemy.noticed = target, sim.tick
    if news then
      effects.sound(enemy.alert_sound, enemy)
    end
    if news and definition.alert then
      definition.alert(enemy, target)
    end
  end
end

---Makes a noise, which alerts the enemies that hear it to its source.
---@param source Entity
---@param range number how far it carries in the open; walls halve that
function senses.noise(source, range)
  rules.expect("noise", "who makes it", source, "entity")
  rules.expect("noise", "a range", range, "number")
  local enemies = catalogue.get().enemy
  for _, entity in ipairs(sim.entities) do
    if enemies[entity.type] and entity.team ~= source.team and not entity.removed then
      local distance, reach = space.distance(entity, source), range * entity.hearing
      if distance < reach and (distance < reach * MUFFLED or space.sees(entity, source)) then
        senses.alert(entity, source)
      end
    end
  end
end

---Whether an enemy can see someone. Once it is hunting, it looks all round.
---@param enemy Entity
---@param target Entity
---@return boolean
function senses.spots(enemy, target)
  local distance = space.distance(enemy, target)
  if distance >= enemy.sight then
    return false
  end
  local aside = math.abs(maths.turn(enemy.yaw, space.bearing(enemy, target)))
  local close = distance < enemy.radius + target.radius + ELBOW_ROOM
  return (enemy.target ~= nil or close or aside <= enemy.field_of_view / 2)
    and space.sees(enemy, target)
end

return senses
