-- Draws sheets in this process, so that a test can reach the view and its draw array.
local lu = require("luaunit")
local queues = require("host.queue")
local texture = require("host.texture")

local scene = {}

require("module.target").open_folder(require("support").folder())

function scene.view(text, hurried)
  local problems = require("text.problems").new()
  local sheet = require("level.sheet").read(text, "test.sheet", problems)
  lu.assertEquals(problems.errors, 0, problems:text())
  return require("view").new(require("level.build")(sheet), hurried)
end

-- The camera also gives the width and height. `during` gets the view once it is filled.
function scene.picture(view, camera, during)
  local queue, target = queues.new(), texture.new(camera.width, camera.height)
  view:draw(queue, camera, camera.width, camera.height, during)
  queue:draw(target)
  return target
end

-- How many pixels differ by more than `slack` in some channel.
function scene.differences(a, b, slack)
  local count, width, height = 0, a:size()
  for i = 0, width * height - 1 do
    local p, q, worst = a:pixel(i % width, i // width), b:pixel(i % width, i // width), 0
    for shift = 0, 16, 8 do
      worst = math.max(worst, math.abs((p >> shift & 255) - (q >> shift & 255)))
    end
    count = count + (worst > (slack or 0) and 1 or 0)
  end
  return count
end

return scene
