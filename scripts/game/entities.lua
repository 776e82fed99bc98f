--- The life of an entity: spawning, finding, damage and removal.
local collide = require("host.collide")
local hooks = require("game.hooks")
local movement = require("game.movement")
local movers = require("game.movers")
local plain = require("game.plain")
local rules = require("game.rules")
local world = require("game.world")

---What follows an entity about, and is no part of the state: where it was as the last tick began.
---@class Trace
---@field x number
---@field y number
---@field z number
---@field layers integer its collision layers, but for those that depend on `solid`
---@field yaw? number the player's and meshes' only
---@field pitch? number
---@field roll? number
---@field eye? number

local entities = {
  ---@type table<integer, Entity> the living
  by_id = {},
  ---@type table<integer, Trace> by id
  traces = {},
}

local sim, by_id, traces = world.sim, entities.by_id, entities.traces
local BODY, SENSOR = collide.BODY, collide.SENSOR

local MOST = 200000
local FARTHEST = 1000000
local RESERVED = { "id", "type", "removed", "born" }

-- The numbers that the engine works with. Those that an entity lacks, its type supplies.
local NUMBERS = {
  "x",
  "y",
  "z",
  "vx",
  "vy",
  "vz",
  "yaw",
  "pitch",
  "roll",
  "radius",
  "height",
  "bounce",
  "scale",
  "forward",
  "strafe",
}
for _, key in ipairs(plain.keys(movement.defaults)) do
  NUMBERS[#NUMBERS + 1] = type(movement.defaults[key]) == "number" and key or nil
end
local LEAST =
  { radius = 0, height = 0, step = 0, air_step = 0, steepest = 0, yaw = -1e15, roll = -1e15 }

local any_removed = false

---Tells collision where an entity is and what it is like, and has it drawn there, at rest.
---@param entity Entity
function entities.place(entity)
  local types, x, y, z = rules.current.types, entity.x, entity.y, entity.z
  local layers = (types[entity.type] or types[""]).layers
    | (entity == sim.player and movers.OPENER or 0)
  traces[entity.id] = { x = x, y = y, z = z, layers = layers }
  layers = layers | (entity.solid and BODY or SENSOR)
  world.stage.solids:set_body(entity.id, x, y, z, entity.radius, entity.height, layers)
end

local function out_of_range(field, value)
  local least = LEAST[field] or -FARTHEST
  local most = least < -FARTHEST and -least or FARTHEST
  if type(value) ~= "number" or not (value >= least and value <= most) then
    local shown = value ~= value and "NaN" or type(value) == "number" and value or type(value)
    return ("%s is %s, not a number from %d to %d"):format(field, shown, least, most)
  end
end

---Says which of an entity's fields the engine cannot work with, if any.
---@param entity table
---@param fields? string[] which to look at; by default, all
---@return string? field
---@return string? message
function entities.bad_field(entity, fields)
  fields = fields or NUMBERS
  for i = 1, #fields do
    local why = out_of_range(fields[i], entity[fields[i]])
    if why then
      return fields[i], why
    end
  end
end

local function true_id(entity)
  for id, known in next, by_id do
    if known == entity then
      return id
    end
  end
end

---Reports the fields that the engine cannot work with, and gives them values that it can.
---@param entity Entity
---@return boolean any
function entities.mend(entity)
  local field, why = entities.bad_field(entity)
  local id = by_id[entity.id] ~= entity and true_id(entity)
  if id then
    field, why = "id", "its id was changed; that field is the engine's own"
  elseif not field then
    return false
  end
  hooks.report({ message = ("an entity of type '%s' is broken: %s"):format(entity.type, why) })
  entity[field] = id or nil
  if entity[field] == nil then -- the type has no default for a place
    entity[field] = traces[entity.id] and traces[entity.id][field] or 0.0
  end
  entities.mend(entity)
  return true
end

---Gives an entity its own copy of each table that its type has and it lacks.
---@param entity Entity
function entities.furnish(entity)
  local kind = rules.current.types[entity.type]
  for key, value in next, kind and kind.tables or {} do
    entity[key] = entity[key] == nil and plain.copy(value) or entity[key]
  end
end

---Says why some fields could not be a new entity's, if they could not.
---@param fields table
---@return string? why
function entities.unfit(fields)
  for _, field in ipairs(RESERVED) do
    if fields[field] ~= nil then
      return ("`%s` is the engine's own field; choose another name"):format(field)
    end
  end
  for _, field in ipairs(NUMBERS) do
    local why = fields[field] ~= nil and out_of_range(field, fields[field])
    if why then
      return why
    end
  end
end

---Adds an entity of any type, known or not, from fields that are fit. It calls no hook.
---@param type_name string
---@param fields table
---@return Entity
function entities.add(type_name, fields)
  if #sim.entities >= MOST then
    error(("there are already %d entities, which is the limit"):format(MOST), 0)
  end
  local entity = { x = 0.0, y = 0.0, z = 0.0 }
  for key, value in next, fields do
    entity[key] = plain.copy(value)
  end
  entity.id, entity.type, entity.born, entity.removed = sim.last_id + 1, type_name, sim.tick, false
  setmetatable(entity, rules.metatable(type_name))
  entities.furnish(entity)
  entities.place(entity)
  sim.last_id, sim.entities[#sim.entities + 1], by_id[entity.id] = entity.id, entity, entity
  return entity
end

---Adds an entity and calls its `spawn` hook. It first thinks on the next tick.
---@param type_name string given to `game.entity`
---@param fields? table x, y, z, yaw and any other plain data
---@return Entity
function entities.spawn(type_name, fields)
  world.must_be_playing("spawn")
  rules.expect("spawn", "a type", type_name, "string")
  rules.expect("spawn", "fields such as { x = 0, y = 0, z = 0 }", fields or {}, "table")
  type_name = type_name:lower()
  rules.find(rules.current.types, "entity type", type_name)
  local fault = plain.fault(fields, type_name)
  if fault then
    error(fault, 0)
  end
  fields = fields or {}
  local why = entities.unfit(fields)
  if why then
    error("game.spawn: " .. why, 0)
  end
  local entity = entities.add(type_name, fields)
  hooks.tell("spawn", entity)
  return entity
end

---Takes an entity out of the game. Tables that still refer to it see `removed`.
---@param entity Entity
function entities.remove(entity)
  world.must_be_playing("remove")
  rules.expect("remove", "what to remove", entity, "entity")
  if by_id[entity.id] == entity then
    entity.removed, by_id[entity.id], traces[entity.id], any_removed = true, nil, nil, true
    world.stage.solids:remove(entity.id)
  end
end

---Drops the removed from the list, which must not be in use.
function entities.sweep()
  if not any_removed then
    return
  end
  local list, kept = sim.entities, 0
  for i = 1, #list do
    local entity = list[i]
    list[i] = nil
    if not entity.removed then
      kept = kept + 1
      list[kept] = entity
    end
  end
  any_removed = false
end

---Rebuilds all that follows from the list, after it or the stage was replaced.
function entities.attach()
  for id in next, by_id do
    world.stage.solids:remove(id)
    by_id[id], traces[id] = nil, nil
  end
  any_removed = true
  entities.sweep()
  for _, entity in ipairs(sim.entities) do
    by_id[entity.id] = entity
    entities.mend(entity)
    entities.place(entity)
  end
end

---Moves an entity at once, with no motion drawn between the two places.
---@param entity Entity
---@param x number
---@param y number
---@param z number
function entities.teleport(entity, x, y, z)
  world.must_be_playing("teleport")
  rules.expect("teleport", "what to move", entity, "entity")
  local why = out_of_range("x", x) or out_of_range("y", y) or out_of_range("z", z)
  if why then
    error("game.teleport: " .. why, 0)
  end
  entity.x, entity.y, entity.z, entity.ground, entity.lag = x, y, z, nil, nil
  if not entity.removed then
    entities.place(entity)
  end
end

---The first living entity with this name.
---@param name string|integer a name, or an id
---@return Entity?
function entities.find(name)
  if type(name) == "number" then
    return by_id[name]
  end
  rules.expect("find", "a name", name, "string")
  for _, entity in ipairs(sim.entities) do
    if entity.name == name and not entity.removed then
      return entity
    end
  end
end

---A new list of the living entities, oldest first.
---@param type_name? string only those of this type
---@return Entity[]
function entities.all(type_name)
  if type_name ~= nil then
    rules.expect("all", "a type", type_name, "string")
    type_name = type_name:lower()
    rules.find(rules.current.types, "entity type", type_name)
  end
  local list = {}
  for _, entity in ipairs(sim.entities) do
    if not entity.removed and (not type_name or entity.type == type_name) then
      list[#list + 1] = entity
    end
  end
  return list
end

local function adjust(handler, entity, amount, source)
  local changed = hooks.call(handler, entity, amount, source)
  return type(changed) == "number" and changed or amount
end

---Takes from an entity's `health`, after `damage` hooks have had their say. At 0 it dies: `death`
---hooks run, and it is removed unless one of them returns true.
---@param entity Entity
---@param amount number
---@param source? Entity who did it
function entities.damage(entity, amount, source)
  world.must_be_playing("damage")
  rules.expect("damage", "what to hurt", entity, "entity")
  rules.expect("damage", "an amount", amount, "number")
  if entity.removed or entity.dead then
    return
  end
  local kind = rules.current.types[entity.type]
  for _, handler in ipairs(rules.current.hooks.damage or {}) do
    amount = adjust(handler, entity, amount, source)
  end
  amount = adjust(kind and kind.hooks.damage, entity, amount, source)
  if not entity.health or entity.dead or entity.removed then
    return
  end
  entity.health = entity.health - amount
  if entity.health <= 0 then
    entity.dead = true
    if not hooks.tell("death", entity, source) then
      entities.remove(entity)
    end
  end
end

return entities
