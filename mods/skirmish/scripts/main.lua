-- Skirmish: stand inside a strategy game. battle/ is the game, and knows nothing of being watched.
-- view/ shows it. They meet only at seam.lua, so stream/ can stand in for the battle.
local battle = require("battle")
local field = require("field")
local game = require("game")
local stream = require("stream")
local tape = require("stream.tape")
local view = require("view")

game.hash_only("battle")
game.hash_only("stream")

---@return BattleSource
local function source()
  return stream.is_open() and stream.source or battle.source
end

view.attach(source, tape.note)

game.on("start", function()
  local _, sheet = game.level()
  battle.begin(field.survey(sheet.properties))
  stream.close()
  if sheet.properties.stream then
    stream.open(sheet.properties.stream)
  end
  view.begin()
end)

game.command("replay", {
  arguments = "NAME:word",
  help = "Watches streams/NAME.units, or a tape that you saved",
  run = function(name)
    stream.open(name)
    view.begin()
  end,
})

game.command("tape", {
  arguments = "[NAME:word]",
  help = "Starts writing down what the view is shown; with NAME, stops and saves it for `replay`",
  run = function(name)
    return name and tape.save(name) or tape.start(source())
  end,
})
