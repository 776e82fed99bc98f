-- Records the playthrough that tests/lua/highlands/ replays. Run it from the project's root after a
-- change to the game's rules or level, or to the engine's physics:
--
--     build/colonnade-lua tools/highlands/playthrough.lua
local game = require("game")
local record = require("tools.bot")

local SLOTS = { bullseye = 1, balloon = 2, sentry = 3 }
local BRAKING = 900 -- twice the craft's friction

---Stands and shoots until every target of a kind is broken.
local function clear(bot, kind)
  bot:command("weapon " .. SLOTS[kind])
  for _, target in ipairs(game.all(kind)) do
    bot:repeat_until("shooting a " .. kind, function()
      local player = game.player()
      local across = math.sqrt((target.x - player.x) ^ 2 + (target.z - player.z) ^ 2)
      local pitch =
        math.deg(math.atan(target.y + target.height / 2 - player.y - player.eye, across))
      local lob = kind == "sentry" and across / 40 - 8 or 0
      local aimed = bot:turn(game.bearing(player, target), pitch + lob)
      bot:hold("fire", target.quarry and aimed and game.ticks() % 10 < 9)
      return not target.quarry
    end)
  end
end

---Steers for a place, and coasts to rest near it.
local function drive(bot, x, z)
  bot:repeat_until(("driving to %g %g"):format(x, z), function()
    local player = game.player()
    local goal = { x = x, y = player.y, z = z }
    local far, speed = game.distance(player, goal), math.sqrt(player.vx ^ 2 + player.vz ^ 2)
    local ahead = far > 100 and bot:turn(game.bearing(player, goal), -6)
    bot:hold("forward", ahead and speed ^ 2 < BRAKING * (far - 50))
    return far < 100 and speed < 10
  end)
end

local function press(bot, action)
  bot:command("+" .. action)
  bot:command("-" .. action)
  bot:wait(0.3)
end

record({ target = "highlands", output = "tests/lua/highlands/playthrough.input" }, function(bot)
  bot:command("title")
  bot:wait(15)
  clear(bot, "bullseye")
  bot:go(320, 5230, 250, 5200)
  press(bot, "use")
  press(bot, "view")
  drive(bot, 0, 3600)
  drive(bot, -2200, 1800)
  clear(bot, "balloon")
  drive(bot, 2250, 1700)
  clear(bot, "sentry")
  drive(bot, 700, 700)
  drive(bot, 700, -650)
  press(bot, "use")
  press(bot, "view")
  bot:go(630, -760, 700, -820, 700, -1180, 1068, -1180, 1068, -1665, 660, -1665, 555, -1665)
  bot:wait(9)
  print(("tick %d: won is %s"):format(game.ticks(), game.state("trial").won))
end)
