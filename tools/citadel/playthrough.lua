-- Records the playthrough that tests/lua/citadel/ replays. Run it from the project's root after a
-- change to the game's rules or levels, or to the engine's physics:
--
--     build/colonnade-lua tools/citadel/playthrough.lua

local combat = require("combat")
local game = require("game")
local record = require("tools.bot")

local REACH = 750 -- foes further off are left for later
local WEAPONS = { "pistol", "machinegun", "launcher" }

local function is_foe(entity)
  local exposed = entity.type == "heart" and game.status("shield") == "open"
  local hunting = entity.target and game.distance(entity, game.player()) < REACH
  return not entity.dead and (hunting or exposed)
end

local function needs(entity)
  return entity.type == "health" and game.player().health <= 70
end

local function arm(bot, foe, distance)
  local tough = foe.type == "gunner" or foe.type == "warden"
  local lobbing = tough and distance > 280 and distance < 520 and combat.count("grenades") > 0
  local slot = lobbing and combat.count("launcher") > 0 and 3
    or combat.count("bullets") > 0 and combat.count("machinegun") > 0 and 2
    or 1
  if WEAPONS[slot] ~= (game.state("colonnade.combat").weapon or "pistol") then
    bot:command("weapon " .. slot)
  end
  return slot == 3 and distance / 26 - 8 or 0
end

local function fired(cue)
  return function()
    return game.find(cue).fired
  end
end

local function is(block, status)
  return function()
    return game.status(block) == status
  end
end

---Walks round a circle, from one bearing to another.
local function round(bot, x, z, radius, from, to)
  local steps = math.ceil(math.abs(to - from) / 15)
  for step = 0, steps do
    local dx, _, dz = game.direction(from + (to - from) * step / steps)
    bot:go(x + dx * radius, z + dz * radius)
  end
end

local function onward(bot)
  bot:wait(2)
  bot:command("onward")
  bot:wait(1)
end

local function gate(bot)
  bot:go(50, 1440, 0, 1380, 0, 1292)
  bot:wait(is("ferry", "open"))
  bot:go(0, 790, -200, 690, -440, 680)
  round(bot, -600, 560, 150, 130, 375)
  bot:go(-590, 490, -610, 570, -620, 610, -590, 572)
  bot:use(-544, 234, 580)
  bot:go(-590, 490)
  round(bot, -600, 560, 150, 375, 130)
  bot:go(-440, 680, -200, 690, 0, 560, 0, 100, 0, -330)
  bot:wait(3)
  bot:go(0, -460, 380, -480, 464, -480)
  bot:wait(is("lift", "open"))
  bot:go(545, -480, 550, -260, 545, -624, -560, -624, -750, -624, -660, -724, -660, -624)
  bot:go(-550, -624, -550, -760, -440, -760, -360, -760, -360, -860, -360, -940, -240, -940)
  bot:go(-250, -1000, -256, -1270, -400, -1270, -410, -1080, -360, -1040, -400, -1270, -256, -1270)
  bot:go(-250, -1000, -230, -790, 0, -790, 0, -1000, 0, -1280)
  onward(bot)
end

local function cistern(bot)
  bot:go(-70, 990, 70, 990, 0, 970, 0, 640, -170, 570)
  round(bot, 0, 0, 585, 200, 240)
  round(bot, 0, 0, 775, 240, 240.1)
  round(bot, 0, 0, 550, 240, 275)
  bot:go(-640, -110, -960, -40, -1000, -150, -1000, -350, -1090, -460, -1076, -400)
  bot:use(-1124, 42, -400)
  bot:wait(3)
  bot:go(-1000, -350, -1000, -150, -1090, -120, -1096, -256)
  bot:wait(is("hoist", "open"))
  bot:go(-330, -256)
  bot:wait(is("ferry", "closing"))
  bot:wait(is("ferry", "closed"))
  bot:go(-236, -256)
  bot:wait(is("ferry", "open"))
  bot:go(760, -256)
  bot:wait(fired("shrine_beaten"))
  bot:go(640, -406, 700, -86, 590, -150, 580, 0)
  round(bot, 0, 0, 576, 95, 155)
  bot:go(230, 580, 0, 580, 0, 400, 150, 370, 0, 380, 0, 200)
  bot:wait(fired("ebb_beaten"))
  bot:go(0, 0)
  onward(bot)
end

local function crown(bot)
  bot:go(-50, 1350, 0, 1320, 0, 900)
  round(bot, 0, 0, 900, 190, 232)
  bot:go(-680, 470, -740, 400, -800, 370)
  bot:use(-800, 202, 320)
  bot:go(-740, 400, -650, 450)
  round(bot, 0, 0, 900, 230, 128)
  bot:go(780, 480, 810, 400)
  bot:wait(2)
  bot:go(890, 470, 780, 350, 755, 250, 780, 180, 755, 215)
  bot:command("+jump")
  bot:go(755, 300)
  bot:command("-jump")
  bot:go(720, 350, 760, 480)
  round(bot, 0, 0, 900, 128, 180)
  bot:go(0, 200)
  bot:wait(fired("warden_beaten"))
  bot:wait(fired("heart"))
  bot:wait(10)
end

local OUTPUT = "tests/lua/citadel/playthrough.input"
local OPTIONS = { target = "citadel", output = OUTPUT, is_foe = is_foe, needs = needs, arm = arm }

record(OPTIONS, function(bot)
  for _, level in ipairs({ gate, cistern, crown }) do
    level(bot)
    local score = game.state("tally").game
    print(("tick %d: %d kills, %d secrets"):format(game.ticks(), score.kills, score.secrets or 0))
  end
end)
