-- Sound is no part of the simulation, so the piece is kept in state: a loaded game then has it too.
local game = require("game")
local sound = require("sound")

local music = {}

local OPTIONS = { volume = 0.6, fade = 1 }

local wanted = game.state("music", {})
local playing

---@param name string
function music.play(name)
  wanted.name = name
end

game.on("tick", function()
  if wanted.name ~= playing then
    playing = wanted.name
    sound.music(playing, OPTIONS)
  end
end)

return music
