-- Trees on the high ground, where nobody fights. The battle never hears of them.
local game = require("game")

local SPAN, TRIES = 5400, 900
local LOWEST, HIGHEST, STEEPEST = 150, 430, 24

local woods = game.state("woods", { trees = {} })

game.on("start", function()
  woods.trees = {}
  for _ = 1, TRIES do
    local x, z = (math.random() - 0.5) * SPAN, (math.random() - 0.5) * SPAN
    local y, slope = game.ground(x, z)
    if y and y > LOWEST and y < HIGHEST and slope < STEEPEST then
      table.insert(woods.trees, { x = x, y = y, z = z, light = 0.7 + math.random() * 0.3 })
    end
  end
end)

game.on("strips", function(array, canvas)
  if not canvas.bare then
    local figure = canvas.view:figure("valley_tree", nil, 0)
    for _, tree in ipairs(woods.trees) do
      figure:draw(array, tree.x, tree.y, tree.z, 0, tree.y, tree.light)
    end
  end
end)
