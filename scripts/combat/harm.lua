--- Damage dealt by weapons: who may hurt whom, and how far a blast reaches.
local catalogue = require("combat.catalogue")
local collide = require("host.collide")
local effects = require("combat.effects")
local entities = require("game.entities")
local fields = require("game.fields")
local space = require("game.space")
local world = require("game.world")

local harm = {}

---@class Blast
---@field splash? number damage at the centre, which falls evenly to none at `splash_radius`
---@field splash_radius? number default 128
---@field push? number the speed that it gives a walker at the centre
---@field effect? string

harm.BLAST = {
  splash = { 0, 0, 1e6 },
  splash_radius = { 128, 1, 1e5 },
  push = { 0, 0, 1e4 },
  effect = { among = "effect" },
}

local function allies(victim, source)
  return source ~= nil and victim.team ~= nil and victim.team == source.team
end

---Damages an entity, unless it is on the source's `team`.
---@param victim Entity
---@param amount number
---@param source? Entity
function harm.deal(victim, amount, source)
  if amount > 0 and not allies(victim, source) then
    entities.damage(victim, amount, source)
  end
end

---How far a point is from the nearest part of a body.
local function distance_to_body(point, body)
  local across = math.sqrt((body.x - point.x) ^ 2 + (body.z - point.z) ^ 2) - body.radius
  local up = math.max(body.y - point.y, point.y - body.y - body.height, 0)
  return math.sqrt(math.max(across, 0) ^ 2 + up ^ 2)
end

---Whether the body's knees, middle or head are in the open, as seen from the point.
local function exposed(point, body)
  local solids, dx, dz = world.stage.solids, body.x - point.x, body.z - point.z
  for share = 0.1, 1, 0.4 do
    local dy = body.y + body.height * share - point.y
    local reach = math.sqrt(dx * dx + dy * dy + dz * dz)
    if
      reach == 0 or not solids:cast(point.x, point.y, point.z, dx, dy, dz, reach, collide.SCENERY)
    then
      return true
    end
  end
  return false
end

local function throw(body, point, speed)
  local dx, dy, dz = body.x - point.x, body.y + body.height / 2 - point.y, body.z - point.z
  local scale = speed / math.max(math.sqrt(dx * dx + dy * dy + dz * dz), 1)
  body.vx, body.vy, body.vz = body.vx + dx * scale, body.vy + dy * scale, body.vz + dz * scale
end

---@param point Point
---@param blast Blast with every number given
---@param source? Entity
function harm.blast(point, blast, source)
  point = { x = point.x, y = point.y, z = point.z }
  effects.show(blast.effect, point.x, point.y, point.z)
  if blast.splash == 0 and blast.push == 0 then
    return
  end
  for _, body in ipairs(space.near(point, blast.splash_radius)) do
    local share = body.health and 1 - distance_to_body(point, body) / blast.splash_radius or 0
    if share > 0 and not body.removed and exposed(point, body) then
      if body.motion == "walk" and body.speed > 0 then
        throw(body, point, blast.push * share)
      end
      harm.deal(body, math.ceil(blast.splash * share), source)
    end
  end
end

---Sets off a blast. It hurts whatever has `health` and is not behind a wall.
---@param point Point|Entity for an entity, its middle
---@param blast Blast
---@param source? Entity who is to blame
function harm.explode(point, blast, source)
  world.must_be_playing("explode")
  local groups = catalogue.get() --[[@as table]]
  local raised = { x = point.x, y = point.y + (point.height or 0) / 2, z = point.z }
  harm.blast(raised, fields.read("combat.explode", blast, harm.BLAST, groups), source)
end

return harm
