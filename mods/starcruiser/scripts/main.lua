-- Star Cruiser. rules/ is the game itself; the other scripts give it keys, pictures and sound.
local announcer = require("announcer")
local cockpit = require("cockpit")
local controls = require("controls")
local game = require("game")
local instruments = require("instruments")
local rules = require("rules")
local scene = require("scene")
local screens = require("screens")
local sounds = require("sounds")
local state = require("state")

game.entity("player", { motion = "fly", mouse_look = false }) -- unused: the ship is plain data

-- Each mission is a visit to one empty level, so that `restart` flies the same mission again.
game.generator("space", function()
  return "name Deep space"
end)

game.on("start", screens.launch)

game.on("tick", function()
  screens.tick()
  if screens.in_flight() then
    controls.tick(state.mission)
    rules.tick(state.mission)
    announcer.tick(state.mission)
    cockpit.update(state.mission)
  end
  sounds.hum(state.screen == "flight" and state.mission.ship.speed or nil)
end)

game.on("camera", scene.aim)
game.view(scene.draw)
game.on("draw", instruments.draw)
