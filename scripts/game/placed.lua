--- Keeps entities in step with the sheet's `spawn` lines. When the sheet is edited, each line is
--- paired with what it was, so that only the entities of changed lines are disturbed.
local entities = require("game.entities")
local hooks = require("game.hooks")
local plain = require("game.plain")
local world = require("game.world")

local placed = {}

local sim = world.sim

---A spawn line as last applied.
---@class Placed
---@field type string
---@field fields table
---@field entity? Entity

local function fields_of(spawn)
  local fields = plain.copy(spawn.properties)
  fields.x, fields.y, fields.z, fields.yaw = spawn.x, spawn.y, spawn.z, spawn.yaw
  fields.name = spawn.name or fields.name
  return fields
end

-- Ways to know a line again, the surest first.
local LIKENESSES = {
  function(line)
    return plain.encode({ line.type, line.fields })
  end,
  function(line)
    return line.fields.name and plain.encode({ line.type, line.fields.name })
  end,
  function(line)
    return plain.encode({ line.type, line.fields.x, line.fields.y, line.fields.z })
  end,
  function(line)
    return line.type
  end,
}

---@return table<Placed, Placed> partners both ways
local function pair_up(old, new)
  local partners = {}
  for _, likeness in ipairs(#old > 0 and LIKENESSES or {}) do
    local waiting = {}
    for i = #old, 1, -1 do
      local key = not partners[old[i]] and likeness(old[i])
      if key then
        waiting[key] = waiting[key] or {}
        table.insert(waiting[key], old[i])
      end
    end
    for _, line in ipairs(new) do
      local candidates = not partners[line] and waiting[likeness(line) or false]
      local partner = candidates and table.remove(candidates)
      if partner then
        partners[line], partners[partner] = partner, line
      end
    end
  end
  return partners
end

local function amend(entity, old, new)
  for key in next, old do
    if new[key] == nil then
      entity[key] = nil
    end
  end
  for key, value in next, new do
    if old[key] == nil or plain.encode(old[key]) ~= plain.encode(value) then
      entity[key] = plain.copy(value)
    end
  end
  entities.furnish(entity)
  if old.x ~= new.x or old.y ~= new.y or old.z ~= new.z then
    entities.teleport(entity, new.x, new.y, new.z)
  end
end

---Adds, moves and removes entities to match the lines. A dead entity stays dead.
---@param spawns Spawn[]
function placed.apply(spawns)
  local old, new, added = sim.placed, {}, {}
  for index, spawn in ipairs(spawns) do
    new[index] = { type = spawn.type, fields = fields_of(spawn) }
  end
  local partners = pair_up(old, new)
  for _, line in ipairs(old) do
    if not partners[line] then
      entities.remove(line.entity)
    end
  end
  for _, line in ipairs(new) do
    local partner = partners[line]
    if partner then
      line.entity = partner.entity
      amend(line.entity, partner.fields, line.fields)
    else
      line.entity = entities.add(line.type, line.fields)
      added[#added + 1] = line.entity
    end
  end
  sim.placed = new
  for _, entity in ipairs(added) do -- only now, so that each can find the others
    if not entity.removed then
      hooks.tell("spawn", entity)
    end
  end
end

return placed
