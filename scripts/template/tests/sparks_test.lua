-- `colonnade test` runs each case in a newly started game.
local game = require("game")
local test = require("test")

local score = game.state("score")

test.case("walking into a spark gathers it", function()
  test.equal(score.sparks, 0)
  test.command("+forward")
  test.tick(40)
  test.equal(score.sparks, 1)
end)
