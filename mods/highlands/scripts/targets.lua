-- Three kinds of target, each best met with a different weapon.
local combat = require("combat")
local game = require("game")

local targets = {}

local BALLOON = { altitude = 150, circle = 170, degrees_a_second = 24 }
local ARMOUR = 20 -- a sentry barely feels a blow smaller than this

---Those still standing.
---@return Entity[]
function targets.left()
  local left = {}
  for _, entity in ipairs(game.all()) do
    left[#left + 1] = entity.quarry and entity or nil
  end
  return left
end

---@param self Entity
local function burst(self)
  self.quarry = false
  combat.show("explosion", self.x, self.y + self.height * 0.6, self.z)
  game.after(0, "target_broken")
end

game.entity("bullseye", {
  mesh = "bullseye",
  quarry = true,
  solid = true,
  radius = 34,
  height = 96,
  health = 30,
  death = burst,
})

game.entity("balloon", {
  mesh = "balloon",
  quarry = true,
  solid = true,
  radius = 44,
  height = 140,
  health = 120,
  death = burst,
  spawn = function(self)
    self.post_x, self.post_z, self.yaw = self.x, self.z, math.random(360)
  end,
  think = function(self) -- circles its post, following the lie of the land
    self.yaw = (self.yaw + BALLOON.degrees_a_second * game.TICK) % 360
    local dx, _, dz = game.direction(self.yaw)
    self.x, self.z = self.post_x + dx * BALLOON.circle, self.post_z + dz * BALLOON.circle
    self.y = game.ground(self.x, self.z) + BALLOON.altitude
  end,
})

combat.projectile("bolt", { sprite = "bolt", glow = 1, scale = 1.5, speed = 560, damage = 8 })
combat.weapon("cannon", { projectile = "bolt", sound = "launcher" })

combat.enemy("sentry", {
  mesh = "sentry",
  quarry = true,
  radius = 32,
  height = 68,
  health = 90,
  speed = 0,
  sight = 1300,
  attacks = { { weapon = "cannon", range = 1300, rest = 1.6 } },
  damage = function(_, amount)
    return amount < ARMOUR and 2 or amount
  end,
  death = function(self)
    self.mesh = "wreck"
    burst(self)
  end,
})

return targets
