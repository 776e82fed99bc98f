-- The hovercraft. Boarding gives the player its movement figures, and the hull then goes wherever
-- the player does. So steering, collision, weapons and cameras all work as they do on foot.
local camera = require("camera")
local combat = require("combat")
local game = require("game")
local hero = require("hero")
local hud = require("hud")
local maths = require("maths")
local sound = require("sound")

local HOVER = {
  speed = 900,
  acceleration = 750,
  air_acceleration = 300,
  friction = 450,
  jump_speed = 0,
  steepest = 42,
  floats = true,
  radius = 42,
  eye = 52,
}
local REACH = 130 -- how near the player must be to board
local STEP_OFF, SIDES = 72, { -90, 90, 180, 0 }
local EASE = 0.14 -- the share of a turn or a lean that the hull makes each tick
local BANK = 0.3 -- degrees of roll for each degree still to turn

combat.effect("spray", { sprite = "spray", seconds = 0.7, vy = 24 })

game.entity("hovercraft", { mesh = "hovercraft", solid = true, radius = HOVER.radius, height = 30 })

---The point some way from the craft, at an angle from its nose.
---@param craft Entity
---@param angle number
---@param distance number
---@return number x
---@return number z
local function beside(craft, angle, distance)
  local dx, _, dz = game.direction(craft.yaw + angle)
  return craft.x + dx * distance, craft.z + dz * distance
end

---The height of the terrain or block at a point near the craft, if there is any close by.
---@param craft Entity
---@param x number
---@param z number
---@return number?
local function floor_at(craft, x, z)
  local hit = game.cast(x, craft.y + 60, z, 0, -1, 0, 120, game.player())
  return hit and hit.block and hit.y
end

---The degrees by which the ground or water under the craft rises toward one side.
---@param craft Entity
---@param angle number from its nose
---@return number
local function rise(craft, angle)
  local near = floor_at(craft, beside(craft, angle, HOVER.radius)) or craft.y
  local far = floor_at(craft, beside(craft, angle, -HOVER.radius)) or craft.y
  local water = game.water()
  return math.deg(math.atan(math.max(near, water) - math.max(far, water), 2 * HOVER.radius))
end

---@param craft Entity
---@param heading number
local function lean(craft, heading)
  local turn = maths.turn(craft.yaw, heading)
  craft.yaw = (craft.yaw + turn * EASE) % 360
  craft.pitch = craft.pitch + (rise(craft, 0) - craft.pitch) * EASE
  craft.roll = craft.roll + (rise(craft, -90) + turn * BANK - craft.roll) * EASE
end

---@param player Entity
---@param craft? Entity nil puts the player back on foot
local function seat(player, craft)
  player.craft, player.seated = craft, craft ~= nil
  for figure, value in pairs(HOVER) do
    player[figure] = craft and value or nil -- nil goes back to the type's own
  end
  if camera.mode() == "third" then
    hero.follow()
  end
end

---@param player Entity
---@param craft Entity
local function board(player, craft)
  craft.solid = false
  game.teleport(player, craft.x, craft.y, craft.z)
  seat(player, craft)
end

---Steps off on the first side that has room and a footing.
---@param player Entity
---@param craft Entity
local function leave(player, craft)
  for _, angle in ipairs(SIDES) do
    local x, z = beside(craft, angle, STEP_OFF)
    local y = floor_at(craft, x, z)
    local dx, dz = x - craft.x, z - craft.z
    local wall = game.cast(craft.x, craft.y + 50, craft.z, dx, 0, dz, STEP_OFF + 16, player)
    if y and not wall and not hero.out_of_depth(y) then
      seat(player, nil)
      game.teleport(player, x, y, z)
      player.vx, player.vz, craft.solid = 0, 0, true
      sound.stop("fans")
      return
    end
  end
  combat.say("Nowhere to step off")
end

game.on("tick", function()
  local player, craft = game.player(), game.find("hovercraft")
  local free = camera.mode() ~= "cinematic" and not player.dead
  local near = free and craft and not player.craft and game.distance(player, craft) < REACH
  hud.visible("Hud/Board", near)
  hud.visible("Hud/Speed", player.craft)
  if free and player.craft and game.pressed("use") then
    leave(player, player.craft)
  elseif craft and near and game.pressed("use") then
    board(player, craft)
  end
end)

game.on("moved", function()
  local player = game.player()
  local craft = player.craft
  if craft then
    craft.x, craft.y, craft.z = player.x, player.y, player.z
    lean(craft, player.yaw)

    local pace = math.min(1, math.sqrt(player.vx ^ 2 + player.vz ^ 2) / HOVER.speed)
    hud.stat("pace", pace)
    sound.play("fans", { loop = true, volume = 0.3 + 0.6 * pace })
    if pace > 0.2 and craft.y < game.water() + 1 then
      local x, z = beside(craft, game.ticks() % 2 == 0 and 140 or -140, 50)
      combat.show("spray", x, craft.y + 4, z)
    end
  end
end)
