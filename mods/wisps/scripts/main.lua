-- Lesson: a new entity. Wisps drift about any level and shy away from you; catch them.
--
--   colonnade play --mod wisps
--
-- A sheet can place its own with `spawn wisp X Y Z`, and the console with `spawn wisp`.
local game = require("game")

local COUNT = 8
local SHY_DISTANCE = 128
local RETURN_SECONDS = 5
local ICON_STYLE = { width = 32, height = 32 }
local SCORE_STYLE = { size = 24, colour = 0xC0F0FF, align = "right" }

local score = game.state("wisps", { caught = 0 })

game.entity("wisp", {
  -- Defaults, which each wisp has until it is given its own.
  sprite = "wisp", -- textures/wisp.png
  scale = 0.5,
  blend = "add",
  glow = 1,
  radius = 12,
  height = 32,
  speed = 60,

  -- Every tick. Setting a velocity is enough: the engine moves it, and walls stop it.
  think = function(self)
    local player, speed = game.player(), self.speed
    if game.distance(self, player) < SHY_DISTANCE then
      self.yaw, speed = game.bearing(player, self), speed * 3
    else
      self.yaw = self.yaw + math.random(-6, 6)
    end
    local dx, _, dz = game.direction(self.yaw)
    self.vx, self.vz = dx * speed, dz * speed
    self.vy = 12 * math.cos(game.ticks() / 20 + self.id)
  end,

  blocked = function(self)
    self.yaw = math.random(360)
  end,

  touch = function(self, other)
    if other == game.player() then
      score.caught = score.caught + 1
      game.remove(self)
      game.after(RETURN_SECONDS, "release_wisp")
    end
  end,
})

-- Puts a wisp somewhere ahead of the player, short of any wall.
local function release_wisp()
  local player = game.player()
  local y, yaw = player.y + player.eye, player.yaw + math.random(-60, 60)
  local dx, _, dz = game.direction(yaw)
  local hit = game.cast(player.x, y, player.z, dx, 0, dz, 400, player)
  local reach = (hit and hit.distance or 400) * (0.5 + 0.3 * math.random())
  game.spawn(
    "wisp",
    { x = player.x + dx * reach, y = y - 20, z = player.z + dz * reach, yaw = yaw }
  )
end

-- A timer names its handler, and so survives reloads and saves.
game.handler("release_wisp", release_wisp)

game.on("start", function()
  for _ = 1, COUNT do
    release_wisp()
  end
end)

game.on("draw", function(canvas)
  canvas:box(canvas.width - 112, 12, 100, 40, 0x000000, 0.6)
  canvas:image("wisp", canvas.width - 108, 16, ICON_STYLE)
  canvas:text(score.caught, canvas.width - 22, 18, SCORE_STYLE)
end)
