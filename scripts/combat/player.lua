--- A player who can be hurt: wounds, death and restart, keys for doors, and the HUD's figures.
local catalogue = require("combat.catalogue")
local define = require("game.define")
local effects = require("combat.effects")
local hands = require("combat.hands")
local hud = require("hud")
local input = require("game.input")
local inventory = require("combat.inventory")
local scenery = require("game.scenery")
local simulation = require("game.simulation")
local world = require("game.world")

local player = {}

local sim = world.sim

local FIELDS = { pain_sound = "string", death_sound = "string", locked_sound = "string" }
local HURT_TICKS, AIM_TICKS, MOURNING_TICKS = 20, 30, 45
local FALLEN_EYE, FALL = 8, 1.5 -- units, and units a tick
local BLOOD, HURT_ALPHA = 0xB01008, 0.3

local function sounds()
  return catalogue.get().player.player
end

local function publish()
  local kit, weapon = inventory.kit(), hands.weapon()
  for _, name in ipairs(catalogue.get().names) do
    hud.stat(name, inventory.count(name))
  end
  hud.stat("health", math.ceil(inventory.count("health")))
  hud.stat("max_health", inventory.most("health"))
  hud.stat("weapon", weapon and (weapon.title or weapon.name) or "")
  hud.stat("slot", weapon and weapon.slot or 0)
  hud.stat("ammo", weapon and weapon.ammo and inventory.count(weapon.ammo) or "")
  hud.stat("message", inventory.message() or "")
  hud.stat("dead", kit.died ~= nil)
end

---The state of the player's sprite, for the cameras that show it.
---@param kit Kit
---@param body Entity
---@return string
local function pose(kit, body)
  return body.dead and "die"
    or not body.seated and body.vx ^ 2 + body.vz ^ 2 > 1 and "walk"
    or kit.fired and sim.tick - kit.fired < AIM_TICKS and "attack"
    or "idle"
end

local function tick()
  local kit, body = inventory.kit(), sim.player
  if kit.died and not body.dead then -- a script has revived or replaced the player
    kit.died, body.eye = nil, nil
  elseif kit.died then
    body.eye = math.max(FALLEN_EYE, body.eye - FALL)
    if
      sim.tick - kit.died >= MOURNING_TICKS and (input.pressed("fire") or input.pressed("use"))
    then
      simulation.restart()
    end
  end
  if body.sprite then
    scenery.pose(body, pose(kit, body))
  end
  publish()
end

local function on_damage(entity, amount)
  local kit = inventory.kit()
  if entity == sim.player and amount > 0 and kit.hurt ~= sim.tick then
    kit.hurt = sim.tick
    effects.sound(amount < inventory.count("health") and sounds().pain_sound or nil, entity)
  end
end

local function on_death(entity)
  if entity == sim.player then
    inventory.kit().died = sim.tick
    effects.sound(sounds().death_sound, entity)
    return true
  end
end

local function on_mover(block, event, entity)
  if event ~= "locked" or entity ~= sim.player then
    return
  end
  local movers = assert(world.stage.movers)
  local door = assert(movers:find(-block.index))
  local key = catalogue.get().item[tostring(door.state.locked):lower()]
  if key and inventory.count(key.name) > 0 then
    movers:lock(door, false)
    movers:open(door)
  else
    effects.sound(sounds().locked_sound, entity)
    inventory.say(key and "You need the " .. key.name:gsub("_", " ") or "It is locked")
  end
end

local function draw(canvas)
  local kit = inventory.kit()
  local since = kit.hurt and sim.tick - 1 + canvas.fraction - kit.hurt or HURT_TICKS
  local strength = kit.died and 1 or math.min(1, 1 - since / HURT_TICKS)
  if strength > 0 and not sim.cinematic then
    canvas:box(0, 0, canvas.width, canvas.height, BLOOD, HURT_ALPHA * strength)
  end
end

local function install()
  catalogue.need(inventory.install)
  define.on("start", publish)
  define.on("tick", tick)
  define.on("damage", on_damage)
  define.on("death", on_death)
  define.on("mover", on_mover)
  define.on("foreground", draw)
  define.command("give", {
    arguments = "ITEM:word [COUNT]",
    help = "Gives the player an item, a weapon or health",
    run = function(name, count)
      inventory.give(name:lower(), count or inventory.most(name:lower()))
    end,
  })
end

---Lets the player be wounded, die and start again, open doors with keys, and feed the HUD.
---@param definition? table `pain_sound`, `death_sound`, `locked_sound`, and any entity fields
function player.define(definition)
  local kind = {}
  catalogue.define("player", "player", definition or {}, FIELDS, kind)
  catalogue.need(install)
  define.entity("player", kind)
end

return player
