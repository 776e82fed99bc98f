--- Enemies as data: they wait, notice, hunt, attack, flinch and die. All that one knows is in its
--- entity's fields: `target`, `noticed`, `in_sight`, `strike`, `rested` and `reeling`.
local catalogue = require("combat.catalogue")
local collide = require("host.collide")
local define = require("game.define")
local effects = require("combat.effects")
local entities = require("game.entities")
local fields = require("game.fields")
local movement = require("game.movement")
local navigation = require("navigation")
local projectiles = require("combat.projectiles")
local random = require("game.random")
local scenery = require("game.scenery")
local senses = require("combat.senses")
local space = require("game.space")
local weapons = require("combat.weapons")
local world = require("game.world")

local enemies = {}

local sim, ticks = world.sim, catalogue.ticks

local GLANCE_TICKS = 6 -- each looks this often, and not all on the same tick
local AIM_HEIGHT = 0.7 -- of the target's
local AIM_TICKS = 8 -- the aim is fixed this long before a shot, so that it can be dodged
local RECOVERY_TICKS = 12

-- These become the entity's fields, so that a sheet can set them for one spawn.
local TRAITS = {
  sight = { 1500, 0, 1e6 },
  field_of_view = { 180, 0, 360 },
  hearing = { 1, 0, 1e3 },
  memory = { 10, 0, 1e6 },
  keep_away = { 0, 0, 1e6 },
  flinch = { 0.25, 0, 3600 },
  flinch_chance = { 1, 0, 1 },
  drops = { among = "pickup" },
  wound = { among = "effect" },
  alert_sound = "string",
  pain_sound = "string",
  death_sound = "string",
}

---@type table<string, FieldRule>
local FIELDS = { attacks = "table" }
for hook in ("alert attack think damage death"):gmatch("%S+") do
  FIELDS[hook] = "function"
end
for name, field in next, TRAITS do
  FIELDS[name] = field
end

local ATTACK = {
  weapon = { among = "weapon" },
  range = { nil, 0, 1e6 },
  windup = { 0.3, 0, 3600 },
  burst = { 1, 1, 1000, whole = true },
  rest = { 0.6, 0, 3600 },
  pose = "string",
}

---The line from an enemy's eye to its target's chest.
local function line_to(self, target)
  local y = movement.eye(self, self)
  return y, target.x - self.x, target.y + target.height * AIM_HEIGHT - y, target.z - self.z
end

---How far a shot would go before it hit the target; nil if something else is in the way.
local function clear_shot(self, target)
  local y, dx, dy, dz = line_to(self, target)
  local reach = math.sqrt(dx * dx + dy * dy + dz * dz)
  if reach == 0 then
    return 0
  end
  local distance, tag =
    world.stage.solids:cast(self.x, y, self.z, dx, dy, dz, reach, collide.BLOCKING, self.id)
  return not distance and reach or tag == target.id and distance or nil
end

local function take_aim(self, weapon)
  local _, dx, dy, dz = line_to(self, self.target)
  local across = math.sqrt(dx * dx + dz * dz)
  self.yaw = space.bearing(self, self.target)
  self.strike.pitch = weapon.projectile and projectiles.aim(weapon.projectile, across, dy)
    or math.deg(math.atan(dy, across))
end

local function begin_attack(self, enemy)
  local distance = clear_shot(self, self.target)
  for index, attack in ipairs(enemy.attacks) do
    local weapon = catalogue.find("weapon", attack.weapon)
    if distance and distance <= (attack.range or weapon.range) then
      navigation.stop(self)
      self.strike = { attack = index, due = sim.tick + ticks(attack.windup), left = attack.burst }
      self.pose, self.posed = (attack.pose or "attack"):lower(), sim.tick
      take_aim(self, weapon)
      return true
    end
  end
end

local function go_on_attacking(self, enemy)
  local strike = self.strike
  local attack = enemy.attacks[strike.attack]
  if not attack or strike.left == 0 and sim.tick >= strike.due then
    local rest = attack and attack.rest * (0.75 + random.next() / 2) or 0
    self.strike, self.rested = nil, sim.tick + ticks(rest)
    return
  end
  local weapon = catalogue.find("weapon", attack.weapon)
  if strike.due - sim.tick >= AIM_TICKS then
    take_aim(self, weapon)
  elseif sim.tick >= strike.due then
    strike.left = strike.left - 1
    strike.due = sim.tick + (strike.left > 0 and ticks(weapon.delay) or RECOVERY_TICKS)
    local target, yaw, pitch = self.target, self.yaw, strike.pitch
    take_aim(self, weapon)
    if not (enemy.attack and enemy.attack(self, target, weapon.name)) then
      weapons.fire(self, weapon.name, yaw, pitch)
    end
  end
end

local function hunt(self, enemy, glancing)
  local target = self.target
  if
    glancing
    and self.in_sight
    and sim.tick >= (self.rested or 0)
    and begin_attack(self, enemy)
  then
    return
  end
  local near_enough = self.in_sight and space.distance(self, target) < self.keep_away
  if self.speed == 0 or near_enough and clear_shot(self, target) then
    navigation.stop(self)
  elseif navigation.walk_to(self, target) == "walking" then
    return scenery.pose(self, "walk")
  end
  if self.in_sight then
    self.yaw = space.bearing(self, target)
  end
  if self.vx == 0 and self.vz == 0 then
    scenery.pose(self, "idle")
  end
end

local function think(self, enemy)
  if self.dead or enemy.think and enemy.think(self) then
    return
  end
  local target, glancing = self.target, (sim.tick + self.id) % GLANCE_TICKS == 0
  if target and (not senses.fair_game(target) or sim.tick - self.noticed > ticks(self.memory)) then
    self.target, self.strike, self.in_sight, target = nil, nil, nil, nil
    navigation.stop(self)
    scenery.pose(self, "idle")
  end
  if glancing then
    self.in_sight = senses.spots(self, target or sim.player) or nil
    if self.in_sight then
      senses.alert(self, target)
    end
  end
  if self.reeling then
    self.reeling = sim.tick < self.reeling and self.reeling or nil
  elseif self.strike then
    go_on_attacking(self, enemy)
  elseif target then
    hunt(self, enemy, glancing)
  elseif self.pose == "flinch" then
    scenery.pose(self, "idle")
  end
end

local function wound(self, enemy, amount, source)
  local changed = enemy.damage and enemy.damage(self, amount, source)
  amount = type(changed) == "number" and changed or amount
  if source then
    senses.alert(self, source)
  end
  local survives = amount > 0 and amount < self.health
  if survives and not self.reeling and random.next() < self.flinch_chance then
    navigation.stop(self)
    self.strike, self.reeling = nil, sim.tick + ticks(self.flinch)
    self.pose, self.posed = "flinch", sim.tick
    effects.sound(self.pain_sound, self)
  end
  return amount
end

local function die(self, enemy, source)
  navigation.stop(self)
  self.solid, self.target, self.strike, self.reeling = false, nil, nil, nil
  entities.place(self)
  scenery.pose(self, "die")
  effects.sound(self.death_sound, self)
  if self.drops then
    entities.spawn(self.drops, { x = self.x, y = self.y, z = self.z, gravity = self.gravity })
  end
  if enemy.death then
    enemy.death(self, source)
  end
  return true
end

---Defines a type of enemy, for `spawn` lines and `game.spawn`.
---@param name string
---@param definition table see docs/combat.md; other fields and hooks are its entity's
function enemies.define(name, definition)
  local kind = { motion = "walk", solid = true, height = 56, health = 50, speed = 120 }
  kind.team, kind.pose, kind.opens_doors = "enemies", "idle", true
  local enemy = catalogue.define("enemy", name, definition, FIELDS, kind)
  for trait in next, TRAITS do
    kind[trait] = enemy[trait]
  end
  local attacks, groups = {}, catalogue.get() --[[@as table]]
  for index, attack in ipairs(enemy.attacks or {}) do
    local caller = ("combat.enemy(%q): attack %d"):format(name, index)
    attacks[index] = fields.read(caller, attack, ATTACK, groups)
    if not attacks[index].weapon then
      error(caller .. " needs a `weapon`", 0)
    end
  end
  enemy.attacks = attacks
  function kind.think(self)
    think(self, enemy)
  end
  function kind.damage(self, amount, source)
    return wound(self, enemy, amount, source)
  end
  function kind.death(self, source)
    return die(self, enemy, source)
  end
  define.entity(name, kind)
end

return enemies
