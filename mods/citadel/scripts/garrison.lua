-- The enemies. Each asks for a different answer: back away from a knight, sidestep a caster, and
-- put a wall between yourself and a gunner.
local combat = require("combat")
local cues = require("cues")
local depths = require("depths")
local game = require("game")
local hud = require("hud")
local tally = require("tally")

local WARDEN_HEALTH = 1500

combat.projectile("bolt", {
  sprite = "bolt",
  glow = 1,
  speed = 380,
  damage = 10,
  burst = function(self, victim)
    combat.show(not victim and "sparks" or nil, self.x, self.y, self.z)
  end,
})

combat.weapon("sword", { range = 72, damage = 14, sound = "knight_attack" })
combat.weapon("staff", { projectile = "bolt", sound = "caster_attack" })
combat.weapon("repeater", {
  delay = 0.13,
  damage = 4,
  spread = 3.5,
  impact = "puff",
  sound = "gunner_attack",
})
combat.weapon("fist", { range = 110, damage = 20, sound = "warden_attack" })
combat.weapon("volley", {
  projectile = "bolt",
  pellets = 3,
  spread = 12,
  sound = "warden_attack",
})

---@param self Entity
local function fall(self)
  tally.add("kills")
  cues.fallen(self)
end

---Defines an enemy whose animation and sounds are named after it.
---@param name string
---@param traits table
local function enemy(name, traits)
  traits.sprite, traits.memory = name, 60
  traits.think, traits.death = depths.claim, fall
  for _, event in ipairs({ "alert", "pain", "death" }) do
    traits[event .. "_sound"] = name .. "_" .. event
  end
  combat.enemy(name, traits)
end

enemy("knight", {
  health = 60,
  speed = 170,
  height = 58,
  flinch_chance = 0.4,
  attacks = { { weapon = "sword", range = 52, rest = 0.5 } },
})

enemy("caster", {
  health = 45,
  speed = 110,
  radius = 14,
  height = 60,
  keep_away = 380,
  flinch_chance = 0.6,
  attacks = { { weapon = "staff", range = 900, rest = 1.2 } },
})

enemy("gunner", {
  health = 160,
  speed = 80,
  radius = 22,
  height = 64,
  keep_away = 260,
  flinch_chance = 0.12,
  drops = "bullets",
  attacks = { { weapon = "repeater", range = 700, windup = 0.5, burst = 4, rest = 1.4 } },
})

enemy("warden", {
  health = WARDEN_HEALTH,
  speed = 110,
  radius = 32,
  height = 100,
  eye = 56, -- where its bolts start
  flinch_chance = 0.01,
  attacks = {
    { weapon = "fist", range = 80, rest = 1.2 },
    { weapon = "volley", range = 1000, rest = 1 },
  },
  alert = function(self)
    hud.stat("warden", self.health / WARDEN_HEALTH)
    hud.show("Hud/Warden")
  end,
})

game.on("damage", function(victim, amount)
  if victim.type == "warden" then
    local left = (victim.health - amount) / WARDEN_HEALTH
    hud.stat("warden", left)
    hud.visible("Hud/Warden", left > 0)
    if left < 0.5 then
      cues.fire("rally")
    end
  end
end)
