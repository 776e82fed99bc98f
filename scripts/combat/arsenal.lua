--- A ready-made hero and weapons, for the engine's own pictures and sounds.
local effects = require("combat.effects")
local hands = require("combat.hands")
local inventory = require("combat.inventory")
local player = require("combat.player")
local projectiles = require("combat.projectiles")

local arsenal = {}

---Defines the player, the weapons `pistol`, `machinegun` and `launcher`, the items `bullets` and
---`grenades`, the projectile `grenade`, and the effects `puff`, `sparks` and `explosion`.
function arsenal.define()
  player.define({
    sprite = "hero",
    pain_sound = "player_pain",
    death_sound = "player_death",
  })

  inventory.define("bullets", { most = 240 })
  inventory.define("grenades", { most = 20 })

  effects.define("puff", { sprite = "puff" })
  effects.define("sparks", { sprite = "sparks", seconds = 0.25, sound = "hit", glow = 1 })
  effects.define(
    "explosion",
    { sprite = "explosion", seconds = 0.6, sound = "explosion", glow = 1 }
  )

  -- It needs no ammunition, so a game can always be finished.
  hands.define("pistol", {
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

  hands.define("machinegun", {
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

  projectiles.define("grenade", {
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

  hands.define("launcher", {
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
end

return arsenal
