-- Turns each step's sightings into actors, which stand on the ground and move smoothly.
local effects = require("view.effects")
local game = require("game")
local kinds = require("kinds")
local maths = require("maths")
local seam = require("seam")
local state = require("view.state")

local scene = {}

local DEGREES = 360 / seam.HEADINGS
local CLIMB, FALL = 4, 9 -- units a step, for fliers

---@param kind UnitKind
---@param x number
---@param z number
---@return number ground
local function ground_at(kind, x, z)
  local height = game.ground(x, z) or 0
  return kind.altitude and math.max(height, game.water() or height) or height
end

---@return Actor
local function enter(id, name, x, z)
  local kind = kinds[name]
  local lift = state.step == 0 and kind.altitude or 0
  local actor = { id = id, x = x, y = ground_at(kind, x, z) + lift, z = z, lift = lift }
  actor.dx, actor.dy, actor.dz = 0, 0, 0
  table.insert(state.actors, actor)
  state.by_id[id] = actor
  return actor
end

---@type Sighting
local function see(id, name, owner, x, z, heading, pose, health, target)
  local kind, actor = kinds[name], state.by_id[id] or enter(id, name, x, z)
  local dx, dz, y = x - actor.x, z - actor.z, actor.y
  if kind.altitude then
    -- It climbs and sinks gently, whatever the ground does.
    local ground, dead = ground_at(kind, x, z), pose == "die"
    y = dead and y - FALL or y + maths.clamp(ground + kind.altitude - y, -CLIMB, CLIMB)
    y = math.max(y, ground)
    actor.lift = y - ground
  elseif dx ~= 0 or dz ~= 0 then
    y = ground_at(kind, x, z)
  end
  actor.dx2, actor.dy2, actor.dz2 = actor.dx, actor.dy, actor.dz
  actor.dx, actor.dy, actor.dz, actor.x, actor.y, actor.z = dx, y - actor.y, dz, x, y, z
  actor.kind, actor.owner, actor.yaw = name, owner, heading * DEGREES
  actor.health, actor.seen = health, state.step
  if pose ~= actor.pose then
    local is_new = not actor.pose
    actor.pose, actor.posed = pose, state.step
    if pose == "attack" and state.by_id[target] then
      effects.shot(actor, state.by_id[target])
    elseif pose == "die" and not is_new then
      effects.death(actor)
    end
  end
end

---Takes in what a source shows now.
---@param source BattleSource
function scene.update(source)
  source.look(see)
  local actors, kept = state.actors, 0
  for index = 1, #actors do
    local actor = actors[index]
    actors[index] = nil
    if actor.seen == state.step then
      kept = kept + 1
      actors[kept] = actor
    else
      state.by_id[actor.id] = nil
    end
  end
  effects.update()
end

---@param actor? Actor
---@return boolean
function scene.is_alive(actor)
  return actor ~= nil and actor.seen == state.step and actor.pose ~= "die"
end

---How much of the latest two steps has yet to be shown. Frames, ticks and steps all come at
---different rates, so a frame can fall in either.
---@param fraction number of the way from the tick before to the latest
---@return number latest 0 to 1
---@return number before
function scene.lag(fraction)
  local behind = 1 - (state.clock - (1 - fraction) * state.rate) * game.TICK
  return math.min(behind, 1), math.max(behind - 1, 0)
end

---@param actor Actor
---@param latest number as `scene.lag` gives them
---@param before number
---@return number x
---@return number y
---@return number z
function scene.place(actor, latest, before)
  return actor.x - actor.dx * latest - actor.dx2 * before,
    actor.y - actor.dy * latest - actor.dy2 * before,
    actor.z - actor.dz * latest - actor.dz2 * before
end

return scene
