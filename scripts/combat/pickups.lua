--- Things that the player takes by walking over them.
local catalogue = require("combat.catalogue")
local define = require("game.define")
local effects = require("combat.effects")
local entities = require("game.entities")
local fields = require("game.fields")
local hands = require("combat.hands")
local inventory = require("combat.inventory")
local plain = require("game.plain")
local world = require("game.world")

local pickups = {}

local FIELDS = { gives = "table", sound = "string", message = "string", taken = "function" }
local COUNT = { nil, 0, 1e9 }

---Defines a pickup. It stays where it is while the player has no room for anything that it gives.
---@param name string
---@param definition table `gives`, `sound`, `message`, `taken`, and any entity fields
function pickups.define(name, definition)
  local kind, counts = { radius = 16, height = 24 }, { health = COUNT }
  local pickup = catalogue.define("pickup", name, definition, FIELDS, kind)
  for item in next, catalogue.get().item do
    counts[item] = COUNT
  end
  local gives = fields.read(("combat.pickup(%q): `gives`"):format(name), pickup.gives or {}, counts)
  local items = plain.keys(gives)
  function kind.touch(self, other)
    if other ~= world.sim.player or other.dead then
      return
    end
    local wanted = not items[1]
    for _, item in ipairs(items) do
      local given = inventory.give(item, gives[item]) > 0
      if given and catalogue.get().weapon[item] then
        hands.select(item)
      end
      wanted = wanted or given
    end
    if wanted then
      entities.remove(self)
      effects.sound(pickup.sound, other)
      if pickup.message then
        inventory.say(pickup.message)
      end
      return pickup.taken and pickup.taken(self, other)
    end
  end
  catalogue.need(inventory.install)
  define.entity(name, kind)
end

return pickups
