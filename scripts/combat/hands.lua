--- The weapon in the player's hands: choosing it, pulling the trigger, and its picture.
local catalogue = require("combat.catalogue")
local define = require("game.define")
local effects = require("combat.effects")
local figures = require("view.figures")
local input = require("game.input")
local inventory = require("combat.inventory")
local weapons = require("combat.weapons")
local world = require("game.world")

local hands = {}

local sim = world.sim

local SLOTS = 9
local DRAW_TICKS, FLASH_TICKS, RECOIL_TICKS = 10, 4, 12
local BOB_TICKS = 42 -- two paces
local SWAY_EASE = 0.15
local LEAST_LIGHT = 0.4

local sprite = {}

local function loaded(weapon)
  return not weapon.ammo or inventory.count(weapon.ammo) >= weapon.cost
end

---The next weapon that the player has, going round the slots from one of them.
---@param from integer
---@param direction integer
---@param wanted? fun(weapon: Weapon): boolean
---@return Weapon?
local function next_owned(from, direction, wanted)
  local own = catalogue.get()
  for step = 1, SLOTS do
    local slot = (from + step * direction - 1) % SLOTS + 1
    for _, name in ipairs(own.names) do
      local weapon = own.weapon[name]
      if weapon and weapon.slot == slot and inventory.count(name) > 0 then
        if not wanted or wanted(weapon) then
          return weapon
        end
      end
    end
  end
end

---The weapon in the player's hands.
---@return Weapon?
function hands.weapon()
  local weapon = catalogue.get().weapon[inventory.kit().weapon]
  return weapon and weapon.slot and inventory.count(weapon.name) > 0 and weapon or next_owned(0, 1)
end

---Takes a weapon in hand, if the player has it.
---@param which string|integer its name or slot
---@return boolean held
function hands.select(which)
  world.must_be_playing("select")
  local name = type(which) ~= "number" and catalogue.find("weapon", which).name
  local weapon = next_owned(0, 1, function(owned)
    return owned.name == name or owned.slot == which
  end)
  if weapon and weapon ~= hands.weapon() then
    local kit = inventory.kit()
    kit.weapon, kit.drawn, kit.fired, kit.wanted = weapon.name, sim.tick, nil, nil
    effects.sound(weapon.raise_sound, sim.player)
  end
  return weapon ~= nil
end

local function pull_trigger(kit, weapon)
  kit.wanted, kit.weapon = nil, weapon.name
  kit.ready = sim.tick + math.max(1, catalogue.ticks(weapon.delay))
  if loaded(weapon) then
    if weapon.ammo then
      inventory.take(weapon.ammo, weapon.cost)
    end
    kit.fired = sim.tick
    weapons.fire(sim.player, weapon.name)
  else
    effects.sound(weapon.empty_sound, sim.player)
    hands.select((next_owned(weapon.slot, -1, loaded) or weapon).name)
  end
end

local function armed()
  return input.in_control() and not sim.player.unarmed
end

local function tick()
  local kit, player, weapon = inventory.kit(), sim.player, hands.weapon()
  local pace = player.ground and math.sqrt(player.vx ^ 2 + player.vz ^ 2) or 0
  local sway = kit.sway or 0
  kit.sway = sway + (math.min(1, pace / math.max(player.speed, 1)) - sway) * SWAY_EASE
  kit.wanted = weapon and armed() and (kit.wanted or input.pressed("fire")) or nil
  if weapon and armed() and sim.tick >= (kit.ready or 0) then
    if kit.wanted or weapon.automatic and input.held("fire") then
      pull_trigger(kit, weapon)
    end
  end
end

local function place(canvas, material, state, age, scale, x, y)
  local texture, anchor_x, anchor_y = figures.sprite(material, state, age, 0, 0, sim.flags)
  local width, height = texture:size()
  sprite.texture, sprite.width, sprite.height = texture, width * scale, height * scale
  sprite.x = canvas.width / 2 + (x - anchor_x) * scale
  sprite.y = canvas.height + (y - anchor_y) * scale
  canvas.queue:sprite(sprite)
end

---The light where the player stands, as a tint that never hides the picture.
---@param view? View
---@return integer?
local function shade(view)
  if view then
    local light, tint = view:light_at(sim.player.x, sim.player.y, sim.player.z)
    local mixed = 0
    for shift = 0, 16, 8 do
      local level = 255 * LEAST_LIGHT + math.max(light, 0) * (tint >> shift & 255)
      mixed = mixed | math.floor(math.min(level, 255)) << shift
    end
    return mixed
  end
end

---The picture only ever moves down from where it rests, so its cut edge never shows.
local function draw(canvas)
  local kit, weapon = inventory.kit(), hands.weapon()
  if not (weapon and weapon.picture and armed()) or sim.third_person then
    return
  end
  local now = sim.tick - 1 + canvas.fraction
  local since = kit.fired and math.max(now - kit.fired, 0) or math.huge
  local phase, bob = 2 * math.pi * now / BOB_TICKS, weapon.bob * (kit.sway or 0)
  local kick = math.max(0, 1 - since / RECOIL_TICKS) ^ 2 * weapon.recoil
  local lowered = kit.drawn and math.max(0, 1 - (now - kit.drawn) / DRAW_TICKS) ^ 2 or 0
  local x = weapon.shift + bob * math.sin(phase)
  local y = bob * math.cos(phase) ^ 2 + kick + lowered * weapon.screen_height / 3
  local scale = canvas.height / weapon.screen_height
  sprite.tint = since >= FLASH_TICKS and shade(canvas.view) or nil
  if weapon.flash and since < FLASH_TICKS then
    sprite.blend = "add"
    place(canvas, weapon.flash, nil, since, scale, x, y)
  end
  local firing = since < math.max(catalogue.ticks(weapon.delay), RECOIL_TICKS)
  sprite.blend = nil
  place(canvas, weapon.picture, firing and "fire" or nil, firing and since or now, scale, x, y)
end

local TURNS = { next_weapon = 1, last_weapon = -1 }

local function on_input(action, down)
  local held = down and input.in_control() and hands.weapon()
  local slot = held and tonumber(action:match("^weapon(%d)$"))
  if slot then
    hands.select(slot)
  elseif held and TURNS[action] then
    hands.select(assert(next_owned(held.slot, TURNS[action])).name)
  end
end

local function install()
  define.on("tick", tick)
  define.on("input", on_input)
  define.on("foreground", draw)
  define.action("next_weapon", { keys = { "Wheel Down", "Pad RB" }, help = "Next weapon" })
  define.action("last_weapon", { keys = { "Wheel Up", "Pad LB" }, help = "Previous weapon" })
  define.command("weapon", {
    arguments = "SLOT:whole",
    help = "Takes a weapon in hand",
    run = function(slot)
      return not hands.select(slot) and ("You have no weapon %d"):format(slot) or nil
    end,
  })
end

---Defines a weapon. One with a `slot` is also an item that the player can carry.
---@param name string
---@param definition table any fields of a `Weapon`; see docs/combat.md
function hands.define(name, definition)
  local weapon = catalogue.define("weapon", name, definition, weapons.FIELDS)
  if weapon.slot then
    inventory.define(name, { start = weapon.start, most = 1 })
    catalogue.need(install)
    local key = ("%d"):format(weapon.slot)
    define.action("weapon" .. key, { keys = { key }, help = weapon.title or ("Weapon " .. key) })
  end
end

return hands
