--- Things that are thrown or fired. Each tick's flight is an exact cast, so none is too fast to
--- hit a thin wall, and they rebound from a surface of any slope.
local catalogue = require("combat.catalogue")
local collide = require("host.collide")
local define = require("game.define")
local effects = require("combat.effects")
local entities = require("game.entities")
local harm = require("combat.harm")
local space = require("game.space")
local world = require("game.world")

local projectiles = {}

local sim = world.sim

local TICK = 1 / world.TICKS_PER_SECOND
local CLEARANCE = 0.5 -- kept from surfaces, so that neither the next cast nor a blast starts inside
local MOST_BOUNCES = 4 -- a tick
local GRIP = 0.25 -- the share of its speed along a surface that a bounce takes
local AUDIBLE = 60 -- the speed into a surface that makes a sound
local TRAIL_TICKS = 3
local EDGE = 999000

local FIELDS = {
  speed = { 600, 0, 1e5 },
  gravity = { 0, -1e5, 1e5 },
  lift = { 0, -90, 90 },
  bounce = { 0, 0, 1 },
  fuse = { 10, 0, 3600 },
  damage = { 0, 0, 1e6 },
  bounce_sound = "string",
  trail = { among = "effect" },
  burst = "function",
}
for name, field in next, harm.BLAST do
  FIELDS[name] = field
end

local function burst(self, projectile, other)
  entities.remove(self)
  if other then
    harm.deal(other, projectile.damage, self.owner)
  end
  harm.blast(self, projectile, self.owner)
  if projectile.burst then
    projectile.burst(self, other)
  end
end

local function rebound(self, projectile, nx, ny, nz)
  local into = self.dx * nx + self.dy * ny + self.dz * nz
  local kept, away = 1 - GRIP, -into * projectile.bounce
  self.dx = (self.dx - into * nx) * kept + away * nx
  self.dy = (self.dy - into * ny) * kept + away * ny
  self.dz = (self.dz - into * nz) * kept + away * nz
  if -into > AUDIBLE then
    effects.sound(projectile.bounce_sound, self)
  end
end

---Flies for one tick.
---@return integer? tag of what it bursts on
local function fly(self, projectile)
  local solids, time, owner = world.stage.solids, TICK, self.owner and self.owner.id
  self.dy = self.dy - projectile.gravity * TICK
  for _ = 1, MOST_BOUNCES do
    local dx, dy, dz = self.dx, self.dy, self.dz
    local speed = math.sqrt(dx * dx + dy * dy + dz * dz)
    if speed == 0 then
      break
    end
    local distance, tag, nx, ny, nz =
      solids:cast(self.x, self.y, self.z, dx, dy, dz, speed * time, collide.BLOCKING, owner)
    local flown = distance and math.max(distance - CLEARANCE, 0) / speed or time
    self.x, self.y, self.z = self.x + dx * flown, self.y + dy * flown, self.z + dz * flown
    if not distance then
      break
    elseif tag > 0 or projectile.bounce == 0 then
      return tag
    elseif distance == 0 then -- a door or lift has moved into it
      local x, y, z = solids:free_spot(self.x, self.y, self.z, 1, 1, 64, collide.SCENERY)
      self.x, self.y, self.z = x or self.x, y and y + CLEARANCE or self.y, z or self.z
      return not x and tag or nil
    end
    rebound(self, projectile, nx, ny, nz)
    time = time - flown
  end
  local radius = self.radius
  return solids:overlap(self.x, self.y - radius, self.z, radius, 2 * radius, collide.BODY, owner)
end

---Defines something for weapons to fire.
---@param name string
---@param definition table see docs/combat.md; other fields are its entity's
function projectiles.define(name, definition)
  local kind = { radius = 4, height = 4, dx = 0.0, dy = 0.0, dz = 0.0 }
  local projectile = catalogue.define("projectile", name, definition, FIELDS, kind)
  local fuse, think = catalogue.ticks(projectile.fuse), kind.think
  function kind.think(self)
    local age, tag = sim.tick - self.born, fly(self, projectile)
    if math.max(math.abs(self.x), math.abs(self.y), math.abs(self.z)) > EDGE then
      return entities.remove(self)
    elseif tag or age >= fuse then
      return burst(self, projectile, entities.by_id[tag])
    elseif age % TRAIL_TICKS == 0 then
      effects.show(projectile.trail, self.x, self.y, self.z)
    end
    return think and think(self)
  end
  define.entity(name, kind)
end

---@param name string
---@param owner Entity which it passes through
---@param y number the height that it starts at
---@param yaw number
---@param pitch number
function projectiles.launch(name, owner, y, yaw, pitch)
  local projectile = catalogue.find("projectile", name)
  local speed, dx, dy, dz = projectile.speed, space.direction(yaw, pitch + projectile.lift)
  local start = { x = owner.x, y = y, z = owner.z, yaw = yaw, owner = owner }
  start.dx, start.dy, start.dz = dx * speed, dy * speed, dz * speed
  -- It starts at the rim of its owner, where there is room, and so does not fill the view.
  local clear =
    world.stage.solids:cast(owner.x, y, owner.z, dx, dy, dz, owner.radius, nil, owner.id)
  local out = math.max((clear or owner.radius) - CLEARANCE, 0)
  start.x, start.y, start.z = owner.x + dx * out, y + dy * out, owner.z + dz * out
  entities.spawn(name, start)
end

---The pitch to fire at, for the lower of the two arcs through a point; out of reach, the longest.
---@param name string
---@param across number
---@param up number
---@return number pitch
function projectiles.aim(name, across, up)
  local projectile = catalogue.find("projectile", name)
  local square, gravity = projectile.speed ^ 2, projectile.gravity
  local root = square ^ 2 - gravity * (gravity * across ^ 2 + 2 * up * square)
  local angle = gravity <= 0 and math.atan(up, across)
    or root >= 0 and math.atan(square - math.sqrt(root), gravity * across)
    or math.pi / 4
  return math.deg(angle) - projectile.lift
end

return projectiles
