local lu = require("luaunit")
local support = require("support")

local finishes = require("tools.figures.finishes")
local joint = require("tools.figures.joint")
local render = require("tools.figures.render")

---The area of a layer in pixels, and how far right of the origin its middle is.
local function measure(picture, layer)
  local area, moment = 0, 0
  for _, row in ipairs(picture.layers[layer]) do
    for x = 1, picture.width do
      local alpha = row:byte(layer == "team" and x * 4 - 1 or x * 4) / 255
      area, moment = area + alpha, moment + alpha * (picture.left + x - 0.5)
    end
  end
  return area, moment / area
end

TestFigures = {}

function TestFigures.test_a_box_covers_its_projected_area_from_any_side()
  for heading = 0, 350, 35 do
    local root = joint.root(1)
    root:scale(heading % 2 * 2 - 1, 1, 1):box(finishes.team, 40, 30, 20, 0.01)
    local area = measure(render.view(root.figure, { scale = 1, team = true }, heading), "team")
    local angle = math.rad(heading)
    lu.assertAlmostEquals(
      area,
      30 * (40 * math.abs(math.cos(angle)) + 20 * math.abs(math.sin(angle))),
      16
    )
  end
end

function TestFigures.test_a_quarter_turn_faces_the_left_of_the_screen()
  local root = joint.root(1)
  root:at(0, 0, 25):ball(finishes.team, 6)
  local _, middle = measure(render.view(root.figure, { scale = 1, team = true }, 90), "team")
  lu.assertAlmostEquals(middle, -25, 0.3)
end

function TestFigures.test_a_nearer_part_hides_the_team_colour()
  local root = joint.root(1)
  root:box(finishes.team, 20, 20, 2, 0.01):at(0, 0, 5):box(finishes.iron, 10, 10, 2, 0.01)
  lu.assertAlmostEquals(
    measure(render.view(root.figure, { scale = 1, team = true }, 0), "team"),
    300,
    2
  )
end

function TestFigures.test_a_slab_shadows_its_footprint()
  local root = joint.root(1)
  root:at(0, 20, 0):box(finishes.iron, 40, 0.1, 40, 0.01)
  local area =
    measure(render.view(root.figure, { scale = 1, elevation = 30, shadow = true }, 0), "shadow")
  lu.assertAlmostEquals(area, 800, 25)
end

support.run()
