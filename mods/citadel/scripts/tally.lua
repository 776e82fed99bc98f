-- The score, of this level and of the whole game.
local camera = require("camera")
local game = require("game")

local tally = {}

local FIGURES = { "ticks", "kills", "enemies", "secrets", "hoards" }

local scores = game.state("tally", { level = {}, game = {} })

---@param figure string
---@param amount? integer default 1
function tally.add(figure, amount)
  scores.level[figure] = (scores.level[figure] or 0) + (amount or 1)
  scores.game[figure] = (scores.game[figure] or 0) + (amount or 1)
end

---@param span "level"|"game"
function tally.reset(span)
  for _, figure in ipairs(FIGURES) do
    scores[span][figure] = 0
  end
end

---@param span "level"|"game"
---@return table<string, string> lines by their names in the layout
function tally.report(span)
  local score = scores[span]
  local seconds = math.floor(score.ticks * game.TICK)
  return {
    Time = ("%d:%02d"):format(seconds // 60, seconds % 60),
    Kills = ("%d / %d"):format(score.kills or 0, score.enemies),
    Secrets = ("%d / %d"):format(score.secrets or 0, score.hoards),
  }
end

game.on("start", function()
  tally.reset("level")
  tally.add("hoards", #game.all("treasure"))
  for _, entity in ipairs(game.all()) do
    if entity.team == "enemies" or entity.type == "arrival" then
      tally.add("enemies")
    end
  end
end)

game.on("tick", function()
  if camera.mode() ~= "cinematic" then
    tally.add("ticks")
  end
end)

return tally
