--- Weapons as data, and what one shot does, whoever fires it.
local catalogue = require("combat.catalogue")
local effects = require("combat.effects")
local harm = require("combat.harm")
local movement = require("game.movement")
local projectiles = require("combat.projectiles")
local random = require("game.random")
local rules = require("game.rules")
local senses = require("combat.senses")
local space = require("game.space")
local world = require("game.world")

local weapons = {}

---@class Weapon
---@field name string
---@field slot? integer its number key; without one, it is not the player's
---@field start number 1 if the player begins with it
---@field title? string
---@field automatic? boolean it fires for as long as the trigger is held
---@field delay number seconds between shots
---@field ammo? string
---@field cost number
---@field damage number of each pellet
---@field pellets integer
---@field spread number degrees that a pellet may stray
---@field range number
---@field projectile? string fired in place of each pellet
---@field impact? string the effect on scenery
---@field wound? string the effect on a body that has none of its own
---@field sound? string
---@field empty_sound? string
---@field raise_sound? string
---@field noise number how far away enemies hear it
---@field picture? string|integer
---@field flash? string|integer
---@field screen_height number texels of the picture that fill the screen's height
---@field shift number texels to the right
---@field bob number texels
---@field recoil number texels
---@field fired? fun(shooter: Entity)
---@field hit? fun(shooter: Entity, hit: Hit)

weapons.FIELDS = {
  slot = { nil, 1, 9, whole = true },
  start = { 0, 0, 1, whole = true },
  title = "string",
  automatic = "boolean",
  delay = { 0.25, 0, 3600 },
  ammo = { among = "item" },
  cost = { 1, 0, 1e9 },
  damage = { 10, 0, 1e6 },
  pellets = { 1, 1, 1000, whole = true },
  spread = { 0, 0, 90 },
  range = { 8192, 1, 1e6 },
  projectile = { among = "projectile" },
  impact = { among = "effect" },
  wound = { among = "effect" },
  sound = "string",
  empty_sound = "string",
  raise_sound = "string",
  noise = { 1200, 0, 1e6 },
  picture = "material",
  flash = "material",
  screen_height = { 720, 1, 1e4 },
  shift = { 0, -1e4, 1e4 },
  bob = { 12, 0, 1e3 },
  recoil = { 24, 0, 1e3 },
  fired = "function",
  hit = "function",
}

local STAND_OFF = 3 -- an effect is this far out from the surface, so that it is not cut by it

local function shoot(shooter, weapon, y, yaw, pitch)
  local dx, dy, dz = space.direction(yaw, pitch)
  local hit = space.cast(shooter.x, y, shooter.z, dx, dy, dz, weapon.range, shooter)
  if not hit then
    return
  end
  local victim = hit.entity
  local effect = victim and victim.health and (victim.wound or weapon.wound) or weapon.impact
  local x, z = hit.x + hit.nx * STAND_OFF, hit.z + hit.nz * STAND_OFF
  effects.show(effect, x, hit.y + hit.ny * STAND_OFF, z)
  if victim then
    harm.deal(victim, weapon.damage, shooter)
  end
  if weapon.hit then
    weapon.hit(shooter, hit)
  end
end

---Fires one shot from an entity's eye, with no regard to ammunition or delay.
---@param shooter Entity
---@param name string a weapon
---@param yaw? number the shooter's own, if left out
---@param pitch? number
function weapons.fire(shooter, name, yaw, pitch)
  world.must_be_playing("fire")
  rules.expect("fire", "who shoots", shooter, "entity")
  local weapon, y = catalogue.find("weapon", name), movement.eye(shooter, shooter)
  effects.sound(weapon.sound, shooter)
  for _ = 1, weapon.pellets do
    local aim, tilt = yaw or shooter.yaw, pitch or shooter.pitch
    if weapon.spread > 0 then
      local stray, angle = weapon.spread * math.sqrt(random.next()), 2 * math.pi * random.next()
      aim, tilt = aim + stray * math.cos(angle), tilt + stray * math.sin(angle)
    end
    if weapon.projectile then
      projectiles.launch(weapon.projectile, shooter, y, aim, tilt)
    else
      shoot(shooter, weapon, y, aim, tilt)
    end
  end
  if shooter == world.sim.player then
    senses.noise(shooter, weapon.noise)
  end
  if weapon.fired then
    weapon.fired(shooter)
  end
end

return weapons
