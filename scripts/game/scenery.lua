--- What scripts can do to the level's blocks: work its doors and lifts, and switch its animations.
local plain = require("game.plain")
local rules = require("game.rules")
local world = require("game.world")

local scenery = {}

local sim = world.sim

local function movers_for(caller, name)
  rules.expect(caller, "a block's name", name, "string")
  local stage = world.stage_for(caller)
  if not stage.movers:status(name) then
    local known = {}
    for _, entry in ipairs(stage.level.loose) do
      known[entry.moves and entry.name or ""] = true
    end
    error(rules.unknown(known, "moving block", name), 0)
  end
  return stage.movers
end

---Sends a door or lift to its far stop, locked or not.
---@param name string the block's
function scenery.open(name)
  world.must_be_playing("open")
  movers_for("open", name):open(name)
end

---Sends a door or lift back to where the sheet has it.
---@param name string
function scenery.close(name)
  world.must_be_playing("close")
  movers_for("close", name):close(name)
end

---Stops players from opening a door or lift, or lets them again.
---@param name string
---@param locked boolean|string a string says which key it wants
function scenery.lock(name, locked)
  world.must_be_playing("lock")
  if type(locked) ~= "string" then
    rules.expect("lock", "whether it is locked", locked, "boolean")
  end
  movers_for("lock", name):lock(name, locked)
end

---@param name string a door or lift
---@return string? status "closed", "opening", "open" or "closing"
---@return boolean|string? locked
function scenery.status(name)
  return movers_for("status", name):status(name)
end

---Starts a state of a Filmation animation from its first frame, unless it is showing already.
---@param target Entity|string an entity, a block's name, or an animation's name for all its faces
---@param state? string nil gives the choice back to the animation's conditions
function scenery.pose(target, state)
  world.must_be_playing("pose")
  rules.expect("pose", "a state", state or "", "string")
  state = state and state:lower()
  if plain.is_entity(target) then
    if target.pose ~= state then
      target.pose, target.posed = state, sim.tick
    end
    return
  end
  rules.expect("pose", "an entity or a name", target, "string")
  local shown = sim.looks[target:lower()]
  if not shown or shown.state ~= state then
    sim.looks[target:lower()] = state and { state = state, since = sim.tick }
  end
end

---Sets a condition that Filmation sheets test with `when`.
---@param name string
---@param value boolean
function scenery.flag(name, value)
  world.must_be_playing("flag")
  rules.expect("flag", "a name", name, "string")
  name = name:lower()
  sim.flags[name] = value and (sim.flags[name] or sim.tick) or nil
end

---The block that an entity stands on.
---@param entity Entity
---@return Entry?
function scenery.under(entity)
  rules.expect("under", "who stands", entity, "entity")
  local tag = entity.ground
  return tag and world.stage.sheet.entries[-tag] or nil
end

return scenery
