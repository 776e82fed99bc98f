--- Adds entities' billboards and meshes to a view, at the moment between the last two ticks.
local collide = require("host.collide")
local entities = require("game.entities")
local figures = require("view.figures")
local guard = require("module.guard")
local hooks = require("game.hooks")
local maths = require("maths")
local world = require("game.world")

local looks = {}

local sim, traces = world.sim, entities.traces
local NONE = {}
local LONGEST_DROP = 4096 -- from an entity to its shadow

local placing = {}
local cursor = 0 -- the latest entity added

---@param entity Entity
---@param fraction number
---@return number x
---@return number y
---@return number z
function looks.place(entity, fraction)
  local from, behind = traces[entity.id] or entity, 1 - fraction
  local x, y, z = entity.x, entity.y, entity.z
  return x + (from.x - x) * behind, y + (from.y - y) * behind, z + (from.z - z) * behind
end

---@param from? number
---@param to number
---@param fraction number
---@return number degrees
function looks.angle(from, to, fraction)
  return to + maths.turn(to, from or to) * (1 - fraction)
end

local function add_mesh(view, entity, x, y, z, fraction)
  local from = traces[entity.id] or NONE
  placing.mesh, placing.x, placing.y, placing.z = entity.mesh, x, y, z
  placing.yaw = looks.angle(from.yaw, entity.yaw, fraction)
  placing.pitch = looks.angle(from.pitch, entity.pitch, fraction)
  placing.roll = looks.angle(from.roll, entity.roll, fraction)
  placing.scale, placing.glow = entity.scale, entity.glow
  placing.tint, placing.alpha, placing.blend = entity.tint, entity.alpha, entity.blend
  view:mesh(placing)
end

local function add_billboard(view, entity, x, y, z, fraction)
  local age = sim.tick - 1 + fraction - (entity.posed or entity.born)
  local figure, shadowed =
    figures.figure(entity.sprite, entity.pose, age, entity.team_colour, sim.flags)
  local drop = shadowed
    and not entity.ground
    and world.stage.solids:cast(x, y + 1, z, 0, -1, 0, LONGEST_DROP, collide.SCENERY)
  local light, tint = view:light_at(x, y, z)
  figure:draw(
    view.array,
    x,
    y,
    z,
    entity.yaw,
    drop and y + 1 - drop or y,
    light,
    entity.tint or tint,
    entity.scale,
    entity.glow,
    entity.alpha,
    entity.blend
  )
end

local function add_after_cursor(view, viewer, fraction)
  local list, player, place, array = sim.entities, sim.player, looks.place, view.array
  local may_see, reach = array.may_see, figures.reach
  for i = cursor + 1, #list do
    local entity = list[i]
    local sprite = entity.sprite
    if (sprite or entity.mesh) and not entity.hidden and not entity.removed then
      cursor = i
      local x, y, z = place(entity, fraction)
      if entity ~= player or (x - viewer.x) ^ 2 + (z - viewer.z) ^ 2 > entity.radius ^ 2 then
        if entity.mesh then
          add_mesh(view, entity, x, y, z, fraction)
        end
        if sprite and (view.free or may_see(array, x, z, reach(sprite) * entity.scale)) then
          add_billboard(view, entity, x, y, z, fraction)
        end
      end
    end
  end
end

---An entity with a faulty look is reported, and the others are still drawn.
---@param view View filled
---@param viewer Camera
---@param fraction number
function looks.add(view, viewer, fraction)
  cursor = 0
  repeat
    local ok, fault = guard.call(add_after_cursor, view, viewer, fraction)
    if not ok then
      local type_name = sim.entities[cursor].type
      hooks.report({
        message = ("an entity of type '%s' cannot be drawn: %s"):format(type_name, fault.message),
      })
    end
  until ok
end

return looks
