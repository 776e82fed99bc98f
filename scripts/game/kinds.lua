--- Types of entity: the defaults that each lends its entities, and its hooks.
local collide = require("host.collide")
local entities = require("game.entities")
local movement = require("game.movement")
local plain = require("game.plain")
local rules = require("game.rules")

local kinds = {}

kinds.USABLE = 1 << 20 -- the collision layer of what `use` can reach without being solid

---A thing in the game: a table of plain data, to which scripts add what fields they like. Those it
---does not hold itself come from its type, so editing the type changes entities already alive.
---@class Entity: Body, Intent, Tuning
---@field type string
---@field name? string
---@field yaw number its heading, in compass degrees
---@field pitch number
---@field motion "fly"|"walk" fly moves by vx, vy, vz; walk steers by forward, strafe, jump and yaw
---@field solid boolean whether it blocks others and they block it
---@field bounce number the share of its speed that a flier keeps, away from what it hits
---@field health? number with none, damage cannot kill it
---@field dead? boolean
---@field removed? boolean it has left the game
---@field sprite? string the material of its billboard
---@field mesh? string the mesh that it wears, turned by its yaw, pitch and roll
---@field roll number lowers its right side
---@field pose? string which state of that Filmation animation shows
---@field posed? integer the tick when `game.pose` began it
---@field scale number units a texel, or a unit of its mesh
---@field hidden? boolean
---@field tint? integer
---@field team_colour? integer what shows through its sprite's team mask
---@field alpha? number
---@field blend? Blend
---@field glow? number the least light it is shown with
---@field mouse_look boolean as the player, whether the mouse turns it
---@field born integer the tick it was spawned
---@field [string] any

---@class Kind
---@field definition table as scripts gave it
---@field defaults table
---@field tables table defaults of which each entity needs its own copy
---@field hooks table<string, Handler>
---@field layers integer collision layers besides those that `solid` decides

kinds.HOOKS = { spawn = 1, think = 1, touch = 1, use = 1, damage = 1, death = 1, blocked = 1 }

local BASE = {
  vx = 0.0,
  vy = 0.0,
  vz = 0.0,
  yaw = 0.0,
  pitch = 0,
  roll = 0,
  radius = 16,
  height = 32,
  motion = "fly",
  solid = false,
  bounce = 0,
  scale = 1,
  forward = 0,
  strafe = 0,
  mouse_look = true,
}
for key, value in next, movement.defaults do
  BASE[key] = value
end

local PLAYER = { motion = "walk", solid = true, height = 56, health = 100 }
local MOTIONS = { fly = true, walk = true }
local EYE_SHARE = 41 / 56

local function build(name, definition)
  local kind = { definition = definition, defaults = plain.copy(BASE), tables = {}, hooks = {} }
  local defaults = kind.defaults
  for _, key in ipairs(plain.keys(definition)) do
    local value = definition[key]
    if type(value) == "function" then
      rules.find(kinds.HOOKS, "entity hook", key)
      kind.hooks[key] = { run = value }
    else
      local fault = plain.fault(value, ("%s.%s"):format(name, key))
      if fault then
        error(fault, 0)
      elseif BASE[key] ~= nil or kinds.HOOKS[key] and key ~= "damage" then
        local wanted = BASE[key] == nil and "function" or type(BASE[key])
        rules.expect("entity", "`" .. key .. "`", value, wanted)
      end
      (type(value) == "table" and kind.tables or defaults)[key] = value
    end
  end
  rules.find(MOTIONS, "motion", defaults.motion)
  defaults.eye = definition.eye or math.floor(defaults.height * EYE_SHARE + 0.5)
  defaults.gravity = definition.gravity or defaults.motion == "walk" and BASE.gravity or 0
  local why = entities.unfit(definition)
  if why then
    error(("game.entity(%q): %s"):format(name, why), 0)
  end
  kind.layers = kind.hooks.use and kinds.USABLE or 0
  return kind
end

---Defines a type, or changes the given fields of one that exists.
---@param name string
---@param definition table
function kinds.define(name, definition)
  local types, merged = rules.current.types, {}
  for _, source in ipairs({ types[name] and types[name].definition or {}, definition }) do
    for key, value in next, source do
      rules.expect("entity", "each field's name", key, "string")
      merged[key] = value
    end
  end
  types[name] = build(name, merged)
  rules.metatable(name)
end

---Gives a new set of rules the engine's types. The nameless one stands in for unknown ones.
---@param set Rules
function kinds.add_builtin(set)
  set.types[""], set.types.player = build("", {}), build("player", PLAYER)
  set.types.decoration = build("decoration", {})
end

---The layers that stop an entity.
---@param entity Entity
---@return integer
function kinds.mask(entity)
  return entity.mask or entity.solid and collide.BLOCKING or collide.SCENERY
end

return kinds
