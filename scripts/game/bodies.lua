--- What every entity does in a tick: it thinks, moves, and touches others.
local collide = require("host.collide")
local entities = require("game.entities")
local guard = require("module.guard")
local hooks = require("game.hooks")
local kinds = require("game.kinds")
local movement = require("game.movement")
local rules = require("game.rules")
local walk = require("host.walk")
local world = require("game.world")

local bodies = {}

local sim, by_id, traces = world.sim, entities.by_id, entities.traces
local BODY, SENSOR, step = collide.BODY, collide.SENSOR, walk.step
local TICK = 1 / world.TICKS_PER_SECOND
local TOUCH_MARGIN = 0.25 -- a body that was stopped by another rests a little short of it

local touching = {}
local cursor = 0
local thinker ---@type Handler?

---Deals with an entity that the engine tripped over, so that the others can carry on.
local function recover(entity, fault)
  if not entities.mend(entity) then
    entities.remove(entity)
    hooks.report({
      message = ("an entity of type '%s' was removed: %s"):format(entity.type, fault.message),
    })
  end
end

---Runs a loop over the first `count` entities under one guard, which costs less than one each.
---The loop keeps `cursor` on the entity in hand, so that it can go on from the next.
local function each(loop, count)
  local depth = hooks.depth
  cursor = 0
  while cursor < count do
    local ok, fault = guard.call(loop, sim.entities, cursor + 1, count)
    hooks.depth = depth
    if ok then
      return
    elseif thinker then
      hooks.suspend(thinker, fault)
      thinker = nil
    else
      recover(sim.entities[cursor], fault)
    end
  end
end

local function remember(list, first, last)
  local solids = world.stage.solids
  local set_body = solids.set_body
  for i = first, last do
    cursor = i
    local entity = list[i]
    if not entity.removed then
      local id, x, y, z = entity.id, entity.x, entity.y, entity.z
      local trace = traces[id]
      local layers = trace.layers | (entity.solid and BODY or SENSOR)
      set_body(solids, id, x, y, z, entity.radius, entity.height, layers)
      trace.x, trace.y, trace.z = x, y, z
      if entity.mesh then
        trace.yaw, trace.pitch, trace.roll = entity.yaw, entity.pitch, entity.roll
      end
    else
      entities.remove(entity) -- in case a script only set the field
    end
  end
end

local function think(list, first, last)
  local types = rules.current.types
  hooks.depth = hooks.depth + 1
  for i = first, last do
    local entity = list[i]
    local kind = types[entity.type]
    local handler = kind and kind.hooks.think
    if handler and not handler.suspended and not entity.removed then
      cursor, thinker = i, handler
      handler.run(entity)
    end
  end
  thinker = nil
end

local function fly(solids, entity)
  local vx, vy, vz = entity.vx, entity.vy - entity.gravity * TICK, entity.vz
  local trace = traces[entity.id]
  if vx == 0 and vy == 0 and vz == 0 then
    if entity.x ~= trace.x or entity.y ~= trace.y or entity.z ~= trace.z then -- a script moved it
      solids:move(
        entity.id,
        entity.x,
        entity.y,
        entity.z,
        entity.radius,
        entity.height,
        0,
        0,
        0,
        0,
        0,
        0
      )
    end
    return nil
  end
  local x, y, z, floor, ceiling, wall, nx, nz, stuck = solids:move(
    entity.id,
    entity.x,
    entity.y,
    entity.z,
    entity.radius,
    entity.height,
    vx * TICK,
    vy * TICK,
    vz * TICK,
    0,
    0,
    kinds.mask(entity)
  )
  local rebound = -1 - entity.bounce
  if wall and nx == 0 and nz == 0 then
    vx, vz = vx + vx * rebound, vz + vz * rebound
  elseif wall then
    local into = math.min(0, vx * nx + vz * nz) * rebound
    vx, vz = vx + into * nx, vz + into * nz
  end
  local level = vy < 0 and floor or vy > 0 and ceiling or nil
  if level then
    vy = vy + vy * rebound
  end
  entity.x, entity.y, entity.z, entity.vx, entity.vy, entity.vz = x, y, z, vx, vy, vz
  return wall or level or stuck and 0
end

---Walks one that is not solid, and so passes through other bodies.
local function haunt(solids, entity)
  entity.mask = collide.SCENERY
  local blocker = movement.step(solids, entity, entity, entity)
  entity.mask = nil
  return blocker
end

local function move(list, first, last)
  local solids, types, anyone = world.stage.solids, rules.current.types, rules.current.hooks.blocked
  for i = first, last do
    cursor = i
    local entity = list[i]
    if not entity.removed then
      local blocker, buried
      if entity.motion ~= "walk" then
        blocker = fly(solids, entity)
      elseif entity.solid or entity.mask then
        blocker, buried = step(solids, entity, entity, entity)
      else
        blocker = haunt(solids, entity)
      end
      if buried then
        movement.rescue(solids, entity, buried)
      end
      local kind = blocker and types[entity.type]
      if kind and (anyone or kind.hooks.blocked) then
        hooks.tell("blocked", entity, by_id[blocker])
      end
    end
  end
end

local function touch(list, first, last)
  local solids, types, anyone = world.stage.solids, rules.current.types, rules.current.hooks.touch
  for i = first, last do
    local entity = list[i]
    local kind = types[entity.type]
    if kind and (anyone or kind.hooks.touch) and not entity.removed then
      cursor = i
      for found = 1, solids:bodies_near(touching, entity.id, TOUCH_MARGIN) do
        local other = by_id[touching[found]]
        if other and not entity.removed then
          hooks.tell("touch", entity, other)
        end
      end
    end
  end
end

local function anyone_feels()
  for _, kind in next, rules.current.types do
    if kind.hooks.touch then
      return true
    end
  end
  return rules.current.hooks.touch ~= nil
end

---Notes where everything is as a tick begins, for drawing between ticks, and brings collision up
---to date with whatever scripts have written since it last heard.
function bodies.remember()
  each(remember, #sim.entities)
  local player = sim.player
  local trace = traces[player.id]
  if trace then
    trace.yaw, trace.eye = player.yaw, movement.eye(player, player)
  end
end

---@param count integer how many entities there were when the tick began
function bodies.tick(count)
  each(think, count)
  each(move, count)
  if anyone_feels() then
    each(touch, count)
  end
end

return bodies
