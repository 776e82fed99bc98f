--- The tables of `game.state`, and the simulation as a whole: its audit, hash and snapshots.
local plain = require("game.plain")
local rules = require("game.rules")
local world = require("game.world")

local state = {}

local sim = world.sim

local function lasting_copy(value)
  local copies = {}
  local copy = plain.copy(value, copies)
  for _, made in next, copies do
    world.lasting[made] = true
  end
  return copy
end

-- A default is offered once, so that a field which the game has since cleared stays cleared.
local function offer(values, defaults, offered)
  for key, default in next, defaults do
    if offered[key] == nil then
      offered[key] = plain.copy(default)
      if values[key] == nil then
        values[key] = lasting_copy(default)
      end
    elseif type(default) == "table" and #default == 0 and default ~= defaults then
      if type(values[key]) == "table" and type(offered[key]) == "table" then
        offer(values[key], default, offered[key])
      end
    end
  end
end

local function open(name, defaults)
  if not sim.states[name] then
    sim.states[name], sim.defaults[name] = lasting_copy({}), {}
  end
  offer(sim.states[name], defaults, sim.defaults[name])
  return sim.states[name]
end

---A table that outlives reloads and level changes, and is part of saves and of the hash.
---@generic T: table
---@param name string every script that gives this name gets the same table
---@param defaults? T fields it starts with; ones added later merge in on reload
---@return T
function state.get(name, defaults)
  rules.expect("state", "a name", name, "string")
  if defaults == nil and sim.states[name] then
    return sim.states[name]
  end
  if world.phase == "drawing" and not sim.states[name] then
    world.must_be_playing("state")
  end
  defaults = defaults or {}
  rules.expect("state", "defaults", defaults, "table")
  local fault = plain.fault(defaults, ("game.state(%q)"):format(name))
  if fault then
    error(fault, 0)
  end
  if world.phase == "loading" then
    table.insert(rules.current.states, { name = name, defaults = plain.copy(defaults) })
  end
  return open(name, defaults)
end

---Offers every state the defaults that today's scripts declare.
function state.merge_defaults()
  for _, declared in ipairs(rules.current.states) do
    open(declared.name, declared.defaults)
  end
end

-- A living entity is passed over until its own turn, so that it is reported under its own name.
local LIVING_ARE_SEEN = {
  __index = function(_, value)
    return plain.is_entity(value) and not value.removed
  end,
}

---Says where the states or some entities hold something that is not plain data, if they do.
---@param first integer the states are looked at along with the first entity
---@param last integer
---@return string? message
---@return table seen the tables that need no second look
function state.fault_among(first, last)
  local seen = setmetatable({ [sim.entities] = true }, LIVING_ARE_SEEN)
  for _, queue in next, sim.paths or {} do
    for _, request in ipairs(queue) do
      seen[request] = true -- the engine's own, and large
    end
  end
  local fault
  for _, name in ipairs(first == 1 and plain.keys(sim.states) or {}) do
    fault = fault or plain.fault(sim.states[name], ("game.state(%q)"):format(name), seen)
  end
  for index = first, math.min(last, #sim.entities) do
    local entity = sim.entities[index]
    seen[entity] = false
    fault = fault or plain.fault(entity, ("%s#%s"):format(entity.type, entity.id), seen)
  end
  return fault, seen
end

---Says where the simulation holds something that is not plain data, if it does.
---@return string? message
function state.fault()
  local fault, seen = state.fault_among(1, #sim.entities)
  return fault or plain.fault(sim, "game", seen)
end

---The whole simulation as bytes, which `state.restore` takes.
---@return string? bytes
---@return string? why
function state.snapshot()
  local fault = state.fault()
  if fault then
    return nil, fault
  end
  return plain.encode(sim)
end

---@param snapshot string of the simulation as it is now
---@return string digest
function state.hash(snapshot)
  local hashed = {}
  for _, name in ipairs(rules.current.hashed or {}) do
    hashed[name] = sim.states[name]
  end
  return plain.hash(next(hashed) and plain.encode(hashed) or snapshot)
end

local function decode(bytes, into)
  local root, entities = plain.decode(bytes, into, world.lasting)
  for _, entity in ipairs(entities) do
    setmetatable(entity, rules.metatable(entity.type))
  end
  return root, entities
end

---@param bytes string a snapshot
function state.restore(bytes)
  decode(bytes, sim)
  for key, empty in next, world.blank() do -- an older save lacks what the engine has gained since
    sim[key] = sim[key] == nil and empty or sim[key]
  end
  state.merge_defaults()
end

---Notes the states as a new level receives them, for `state.rewind`.
function state.carry()
  sim.carried = not state.fault() and plain.encode({ sim.states, sim.defaults }) or nil
end

---Puts the states back as they were when this level began, in the tables that scripts hold.
function state.rewind()
  local fresh = { {}, {} }
  if sim.carried then
    fresh = decode(sim.carried)
  end
  for name in next, sim.states do
    fresh[1][name], fresh[2][name] = fresh[1][name] or {}, fresh[2][name] or {}
  end
  for _, declared in ipairs(rules.current.states) do
    offer(fresh[1][declared.name], declared.defaults, fresh[2][declared.name])
  end
  local _, bygone = decode(plain.encode(fresh[1]), sim.states)
  for _, entity in ipairs(bygone) do
    entity.removed = true
  end
  sim.defaults = fresh[2]
end

return state
