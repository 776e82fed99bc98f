-- What the player fights with, and finds lying about.
local combat = require("combat")
local cues = require("cues")
local tally = require("tally")

local arsenal = {}

combat.arsenal()
combat.player({ locked_sound = "locked" })

---Defines a pickup that looks like the animation of the same name.
---@param name string
---@param message string
---@param sound string
---@param gives table<string, number>
local function pickup(name, message, sound, gives)
  combat.pickup(name, {
    sprite = name,
    glow = 0.9,
    radius = 24,
    message = message,
    sound = sound,
    gives = gives,
    taken = function(self)
      cues.fire(self.cue)
    end,
  })
end

pickup("health", "Health", "health", { health = 25 })
pickup("bullets", "Bullets", "pickup", { bullets = 30 })
pickup("grenades", "Grenades", "pickup", { grenades = 3 })
pickup("machinegun_pickup", "The machine gun", "pickup", { machinegun = 1, bullets = 50 })
pickup("launcher_pickup", "The grenade launcher", "pickup", { launcher = 1, grenades = 5 })

for _, colour in ipairs({ "red", "blue", "gold" }) do
  combat.item(colour .. "_key", { most = 1, keep = false })
  pickup("key_" .. colour, ("The %s key"):format(colour), "key", { [colour .. "_key"] = 1 })
end

combat.pickup("treasure", {
  sprite = "treasure",
  glow = 1,
  sound = "treasure",
  message = "A secret hoard!",
  taken = function()
    tally.add("secrets")
  end,
})

---Leaves the player with the pistol alone, for a new game.
function arsenal.empty()
  for _, item in ipairs({ "machinegun", "launcher", "bullets", "grenades" }) do
    combat.take(item, combat.count(item))
  end
end

return arsenal
