-- From the title to the ending: which of the layouts in ui/ is on show, and where the camera is.
local arsenal = require("arsenal")
local camera = require("camera")
local combat = require("combat")
local cues = require("cues")
local films = require("films")
local game = require("game")
local hud = require("hud")
local sound = require("sound")
local tally = require("tally")

local SCREENS = { "Title", "Film", "Hud", "Tally" }
local FIRST_LEVEL = "gate"
local BANNER_SECONDS = 3

local story = game.state("story", {}) ---@type { next_level?: string }

---@return string
local function level_title()
  return select(2, game.level()).name
end

---@param name string one of scripts/films.lua
---@param done string the handler that follows it
local function play_film(name, done)
  local film = films[name]
  hud.show_only("Film", SCREENS)
  camera.fly(film.path, { skippable = film.skippable, done = done })
  for i, caption in ipairs(film.captions) do
    game.after((i - 1) * films.CAPTION_SECONDS, "caption", caption)
  end
end

---@param span "level"|"game"
---@param heading string
local function show_tally(span, heading)
  hud.show_only("Tally", SCREENS)
  hud.text("Tally/Card/Heading", heading)
  hud.text("Tally/Card/Onward", span == "game" and "Play again" or "Onward")
  for name, text in pairs(tally.report(span)) do
    hud.text(("Tally/Card/%s/Value"):format(name), text)
  end
end

local function play()
  story.next_level = nil
  hud.show_only("Hud", SCREENS)
  hud.hide("Hud/Warden")
  hud.text("Hud/Banner", level_title())
  game.after(BANNER_SECONDS, "banner")
end

game.handler("play", play)

game.handler("banner", function()
  hud.text("Hud/Banner", "")
end)

game.handler("caption", function(text)
  hud.text("Film/Below/Caption", text)
end)

game.handler("credits", function()
  story.next_level = FIRST_LEVEL
  camera.fly(films.afterwards, { loop = true })
  show_tally("game", "The Heart is still")
end)

game.on("start", play)

game.on("tick", function()
  hud.visible("Hud/Death", game.player().dead)
  hud.visible("Hud/Message", combat.message())
  hud.visible("Hud/Red", combat.count("red_key") > 0)
  hud.visible("Hud/Blue", combat.count("blue_key") > 0)
  hud.visible("Hud/Gold", combat.count("gold_key") > 0)
end)

-- The window runs this as it opens. `run`, `shot` and tests start in play.
game.command("title", {
  help = "Shows the title screen",
  run = function()
    if game.level() == FIRST_LEVEL then
      hud.show_only("Title", SCREENS)
      sound.music("theme")
      camera.fly(films.title, { loop = true })
    end
  end,
})

game.command("begin", {
  help = "Plays the opening, from the title screen",
  run = function()
    if game.level() == FIRST_LEVEL then
      sound.music("ramparts")
      play_film("opening", "play")
    end
  end,
})

game.command("onward", {
  help = "Leaves the score card, for the next level or a new game",
  run = function()
    if story.next_level == FIRST_LEVEL then
      arsenal.empty()
      tally.reset("game")
    end
    if story.next_level then
      game.change_level(story.next_level)
    end
  end,
})

cues.effect("exit", function(level)
  story.next_level = level
  sound.play("level_end")
  camera.cinematic()
  show_tally("level", level_title())
end)

cues.effect("ending", function()
  sound.music("theme")
  play_film("ending", "credits")
end)
