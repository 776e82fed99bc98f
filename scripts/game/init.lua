--- The modding API: `local game = require("game")`. docs/modding.md is its guide.
local define = require("game.define")
local entities = require("game.entities")
local input = require("game.input")
local rules = require("game.rules")
local scenery = require("game.scenery")
local simulation = require("game.simulation")
local space = require("game.space")
local state = require("game.state")
local timers = require("game.timers")
local world = require("game.world")

local sim = world.sim

---@class game
local game = {
  TICK = 1 / world.TICKS_PER_SECOND, -- seconds

  -- At the top level of a script.
  state = state.get,
  on = define.on,
  entity = define.entity,
  handler = define.handler,
  sequence = define.sequence,
  command = define.command,
  action = define.action,
  keyword = define.keyword,
  generator = define.generator,
  view = define.view,
  hash_only = define.hash_only,

  -- Entities.
  spawn = entities.spawn,
  remove = entities.remove,
  damage = entities.damage,
  teleport = entities.teleport,
  find = entities.find,
  all = entities.all,

  -- Space.
  near = space.near,
  cast = space.cast,
  sees = space.sees,
  ground = space.ground,
  water = space.water,
  direction = space.direction,
  bearing = space.bearing,
  distance = space.distance,

  -- Time.
  after = timers.after,
  every = timers.every,
  begin = timers.begin,
  cancel = timers.cancel,

  -- Input.
  held = input.held,
  pressed = input.pressed,
  axis = input.axis,
  mouse = input.mouse,

  -- The level.
  change_level = simulation.change_level,
  restart = simulation.restart,
  open = scenery.open,
  close = scenery.close,
  lock = scenery.lock,
  status = scenery.status,
  under = scenery.under,
  pose = scenery.pose,
  flag = scenery.flag,
}

---The entity that the keys steer and the camera follows. Each level starts with a new one.
---@return Entity
function game.player()
  world.stage_for("player")
  return sim.player
end

---Makes any entity the player. The one that was stays in the game, standing still.
---@param entity Entity
function game.set_player(entity)
  world.must_be_playing("set_player")
  rules.expect("set_player", "the new player", entity, "entity")
  local old = sim.player
  old.forward, old.strafe, old.jump, sim.player = nil, nil, nil, entity
  for _, changed in ipairs({ old, entity }) do
    if not changed.removed then
      entities.place(changed)
    end
  end
end

---Ticks since the game began.
---@return integer
function game.ticks()
  return sim.tick
end

---The level in play.
---@return string? name nil in a module that has none
---@return Sheet sheet what its text says, to read and not to change
function game.level()
  return sim.level, world.stage_for("level").sheet
end

return setmetatable(game, {
  __index = function(_, name)
    error(rules.unknown(game, "game function", name), 0)
  end,
})
