-- The title, help and debriefing screens, and the commands that their buttons run.
local cockpit = require("cockpit")
local difficulties = require("rules.difficulties")
local game = require("game")
local hud = require("hud")
local rank = require("rules.rank")
local rules = require("rules")
local sound = require("sound")
local state = require("state")

local screens = {}

local LAYERS = { title = "Title", flight = "Cockpit", help = "Help", debrief = "Debrief" }
local HEADINGS =
  { won = "MISSION COMPLETE", aborted = "MISSION ABORTED", destroyed = "SHIP DESTROYED" }
local DEBRIEF_AFTER_TICKS = 150

---@param screen "title"|"flight"|"help"|"debrief"
local function show(screen)
  hud.hide(LAYERS[state.screen])
  hud.show(LAYERS[screen])
  state.screen = screen
end

---Begins the mission that was last chosen.
function screens.launch()
  math.randomseed(state.seed)
  state.mission, state.chart, state.ended_ticks = rules.new(state.difficulty), nil, 0
  cockpit.update(state.mission)
  sound.music()
  sound.stop("warp")
  show("flight")
end

---@param difficulty string
---@param seed? integer by default, the moment at which the player chose
local function choose(difficulty, seed)
  state.difficulty, state.seed = difficulty, seed or game.ticks()
  game.change_level("space")
end

---@param mission Mission
local function debrief(mission)
  local score = rank.score(mission)
  hud.text("Debrief/Panel/Heading", HEADINGS[mission.outcome])
  hud.text("Debrief/Panel/Rank", rank.title(score))
  hud.text(
    "Debrief/Panel/Figures",
    ("%s\n%d\n%d\n%.0f\n%d:%02d\n%d"):format(
      difficulties[mission.difficulty].name,
      mission.kills,
      mission.bases_lost + mission.bases_shot,
      mission.ship.energy_used,
      mission.seconds // 60,
      mission.seconds % 60,
      score
    )
  )
  sound.music("starlight", { fade = 2 })
  show("debrief")
end

local function toggle_help()
  if state.screen == "help" then
    show(state.behind_help)
  elseif state.screen ~= "debrief" then
    state.behind_help = state.screen --[[@as "title"|"flight"]]
    show("help")
  end
end

---@return boolean flying whether the mission's time is passing
function screens.in_flight()
  return state.screen == "flight" or state.screen == "debrief"
end

function screens.tick()
  if game.pressed("manual") then
    toggle_help()
  end
  if state.screen == "flight" and state.mission.outcome then
    state.chart, state.ended_ticks = nil, state.ended_ticks + 1
    if state.ended_ticks == DEBRIEF_AFTER_TICKS then
      debrief(state.mission)
    end
  end
end

game.command("title", {
  help = "Shows the title screen",
  run = function()
    sound.music("starlight")
    show("title")
  end,
})

for name, difficulty in pairs(difficulties) do
  game.command(name, {
    arguments = "[SEED:whole]",
    help = ("Starts a %s mission"):format(difficulty.name),
    run = function(seed)
      choose(name, seed)
    end,
  })
end

game.command("again", {
  help = "Starts another mission of the same difficulty",
  run = function()
    choose(state.difficulty)
  end,
})

game.command("manual", { help = "Shows or hides the help screen", run = toggle_help })

return screens
