--- Weapons, pickups and enemies as data: `local combat = require("combat")`. Each part starts work
--- only when something of its kind is defined. docs/combat.md is its guide.
local arsenal = require("combat.arsenal")
local effects = require("combat.effects")
local enemies = require("combat.enemies")
local hands = require("combat.hands")
local harm = require("combat.harm")
local inventory = require("combat.inventory")
local pickups = require("combat.pickups")
local player = require("combat.player")
local projectiles = require("combat.projectiles")
local rules = require("game.rules")
local senses = require("combat.senses")
local weapons = require("combat.weapons")

---@class combat
local combat = {
  -- At the top level of a script.
  arsenal = arsenal.define,
  item = inventory.define,
  effect = effects.define,
  projectile = projectiles.define,
  weapon = hands.define,
  pickup = pickups.define,
  player = player.define,
  enemy = enemies.define,

  -- What the player carries.
  count = inventory.count,
  give = inventory.give,
  take = inventory.take,
  select = hands.select,
  say = inventory.say,
  message = inventory.message,

  -- Fighting.
  fire = weapons.fire,
  explode = harm.explode,
  show = effects.show,
  noise = senses.noise,
  alert = senses.alert,
}

return setmetatable(combat, {
  __index = function(_, name)
    error(rules.unknown(combat, "combat function", name), 0)
  end,
})
