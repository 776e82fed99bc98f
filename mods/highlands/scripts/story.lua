-- The trial: break every target, and the fort opens; light its beacon, and the game is won.
local camera = require("camera")
local combat = require("combat")
local flights = require("flights")
local game = require("game")
local hud = require("hud")
local sound = require("sound")
local targets = require("targets")

local SCREENS = { "Film", "Hud", "Tally" }

local trial = game.state("trial", { seconds = 0, broken = 0, won = false })

---@param title string
---@param caption string
local function show_film(title, caption)
  hud.show_only("Film", SCREENS)
  hud.text("Film/Title", title)
  hud.text("Film/Below/Caption", caption)
end

local function show_goal()
  local left = #targets.left()
  local goal = ("Break the targets: %d of %d"):format(trial.broken, trial.broken + left)
  hud.text("Hud/Goal/Text", left > 0 and goal or "Light the beacon on the keep")
end

game.on("start", function()
  hud.show_only("Hud", SCREENS)
  show_goal()
  sound.music("glen", { volume = 0.6, fade = 2 })
end)

game.on("tick", function()
  if camera.mode() ~= "cinematic" then
    trial.seconds = trial.seconds + game.TICK
  end
  hud.visible("Hud/Death", game.player().dead)
  hud.visible("Hud/Message", combat.message())
end)

-- The window runs this as it opens. `run`, `shot` and tests start in play.
game.command("title", {
  help = "Flies over the glen",
  run = function()
    show_film("HIGHLANDS", "Break the targets round the loch, and the fort will open its gate.")
    camera.fly(flights.opening, { skippable = true, done = "landed" })
  end,
})

game.handler("landed", function()
  hud.show_only("Hud", SCREENS)
end)

game.handler("target_broken", function()
  trial.broken = trial.broken + 1
  show_goal()
  sound.play("key")
  if #targets.left() == 0 then
    game.open("gate")
    sound.play("door")
    combat.say("The fort's gate is open")
  end
end)

game.entity("beacon", {
  mesh = "beacon",
  solid = true,
  radius = 36,
  height = 60,
  touch = function(self, other)
    if other == game.player() and not trial.won then
      trial.won = true
      game.spawn("flame", { x = self.x, y = self.y + 50, z = self.z })
      sound.play("level_end")
      show_film("", "The beacon burns, and the whole glen knows who lit it.")
      camera.fly(flights.ending, { done = "tally" })
    end
  end,
})

game.handler("tally", function()
  local seconds = math.floor(trial.seconds)
  hud.text("Tally/Card/Time/Value", ("%d:%02d"):format(seconds // 60, seconds % 60))
  hud.text("Tally/Card/Targets/Value", tostring(trial.broken))
  hud.show_only("Tally", SCREENS)
  camera.fly(flights.afterwards, { loop = true })
end)
