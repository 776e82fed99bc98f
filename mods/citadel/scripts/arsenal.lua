-- What the player fights with, and finds lying about.
local combat = require("combat")
local cues = require("cues")
local tally = require("tally")

local arsenal = {}

combat.player({
  sprite = "hero",
  pain_sound = "player_pain",
  death_sound = "player_death",
  locked_sound = "locked",
})

combat.item("bullets", { most = 240 })
combat.item("grenades", { most = 20 })

combat.effect("puff", { sprite = "puff" })
combat.effect("sparks", { sprite = "sparks", seconds = 0.25, sound = "hit", glow = 1 })
combat.effect("explosion", { sprite = "explosion", seconds = 0.6, sound = "explosion", glow = 1 })

-- It needs no ammunition, so the game can always be finished.
combat.weapon("pistol", {
  slot = 1,
  start = 1,
  title = "Pistol",
  picture = "pistol",
  delay = 0.28,
  damage = 16,
  impact = "puff",
  wound = "sparks",
  sound = "pistol",
  raise_sound = "raise",
  noise = 600,
})

combat.weapon("machinegun", {
  slot = 2,
  title = "Machine gun",
  picture = "machinegun",
  automatic = true,
  ammo = "bullets",
  delay = 0.1,
  damage = 10,
  spread = 1.5,
  recoil = 10,
  impact = "puff",
  wound = "sparks",
  sound = "machinegun",
  empty_sound = "empty",
  raise_sound = "raise",
  noise = 700,
})

combat.projectile("grenade", {
  sprite = "grenade",
  speed = 720,
  gravity = 700,
  lift = 8,
  bounce = 0.5,
  fuse = 1.6,
  damage = 30,
  splash = 90,
  splash_radius = 150,
  push = 260,
  effect = "explosion",
  bounce_sound = "bounce",
})

combat.weapon("launcher", {
  slot = 3,
  title = "Launcher",
  picture = "launcher",
  ammo = "grenades",
  projectile = "grenade",
  delay = 0.8,
  recoil = 40,
  sound = "launcher",
  empty_sound = "empty",
  raise_sound = "raise",
})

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
