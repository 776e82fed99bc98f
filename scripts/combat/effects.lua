--- What is only seen and heard: sparks, smoke, blasts.
local catalogue = require("combat.catalogue")
local define = require("game.define")
local entities = require("game.entities")
local sound = require("sound")
local world = require("game.world")

local effects = {}

local sim = world.sim

local FIELDS = { seconds = { 0.3, 0, 3600 }, sound = "string" }

---Plays a sound where something is; the player's own have no place.
---@param name? string
---@param source Point|Entity
function effects.sound(name, source)
  if name then
    sound.play(name, source ~= sim.player and { at = source } or nil)
  end
end

---Defines a short-lived entity, for weapons and projectiles to leave behind.
---@param name string
---@param definition table `seconds` (0.3), `sound`, and any entity fields, such as `sprite`
function effects.define(name, definition)
  local kind = { radius = 0, height = 0 }
  local effect = catalogue.define("effect", name, definition, FIELDS, kind)
  local ticks, think = catalogue.ticks(effect.seconds), kind.think
  function kind.think(self)
    if sim.tick - self.born >= ticks then
      entities.remove(self)
    elseif think then
      think(self)
    end
  end
  define.entity(name, kind)
end

---Shows an effect at a place, and plays its sound.
---@param name? string
---@param x number
---@param y number
---@param z number
---@return Entity?
function effects.show(name, x, y, z)
  if name then
    local effect = catalogue.find("effect", name)
    local entity = entities.spawn(effect.name, { x = x, y = y, z = z })
    effects.sound(effect.sound, entity)
    return entity
  end
end

return effects
