---Things to pick up, and their icons.
local f = require("tools.figures.finishes")
local guns = require("tools.figures.recipes.guns")
local joint = require("tools.figures.joint")
local reel = require("tools.figures.reel")
local render = require("tools.figures.render")

local ELIXIR = f.new(0xE82438, { gloss = 1, metal = 0.4, wear = 0 })
local GLASS = f.new(0xB8E0E8, { gloss = 1, metal = 0.6, wear = 0 })
local WHITE = f.new(0xFFF4E8, { glow = 0, wear = 0 })

local models = {}

function models.health(root)
  local flask = root:at(0, 8, 0):ball(ELIXIR, 7.4)
  flask
    :lathe(GLASS, { 5.4, 5.2, 3.4, 7, 2.2, 8.5, 2.2, 11.5, 0, 11.5 })
    :at(0, 11.4, 0)
    :ring(f.gold, 2.4, 0.8)
    :rod(f.oak, 1.7, 3, 2)
  flask:at(0, 0, 7):box(WHITE, 7, 2.2, 1.2):box(WHITE, 2.2, 7, 1.2)
  root:lathe(f.gold, { 0, 0, 5.6, 0, 4.6, 1.4, 5.6, 3, 0, 3 })
end

function models.bullets(root)
  local case = root:yaw(-24):at(0, 4.5, 0):box(f.new(0x34507C, { gloss = 0.5 }), 19, 9, 10, 0.8)
  case:at(0, 4, 0):box(f.brass, 19.8, 1.4, 10.8):at(0, -8, 0):box(f.brass, 19.8, 1.4, 10.8)
  case:at(0, 0, 5):gear(f.brass, 2.8, 8, 1):ball(f.rune, 1.2)
  for i = 0, 9 do
    case
      :at(i % 5 * 3.5 - 7, 4, i // 5 * 4.4 - 2.2)
      :rod(f.gold, 1.5, 6)
      :lathe(f.copper, { 1.4, 6, 1.1, 8, 0, 10 })
  end
end

function models.grenades(root)
  for _, place in ipairs({ { -4.8, 4.6, 1 }, { 4.8, 4.6, 1 }, { 0, 12, -1 } }) do
    local shell = root:at(table.unpack(place)):roll(-place[1] * 5):pitch(15)
    shell
      :ball(f.verdigris, 4.6)
      :ring(f.brass, 4.5, 0.6)
      :at(0, 4.1, 0)
      :rod(f.brass, 1.6, 1.6)
      :at(0, 2, 0)
      :ball(f.ember, 1.1)
  end
end

function models.treasure(root)
  root:lathe(f.gold, { 0, 0, 6, 0, 5, 1.4, 1.5, 3, 1.2, 8, 5, 11, 7, 15, 7.4, 20, 6.6, 20, 0, 14 })
  root:at(0, 6, 0):ball(f.gold, 2.3):at(0, 14, 0):ring(f.gold, 7.2, 0.6)
  for side, number in root:at(0, 15.6, 0):around(8) do
    side:at(0, 0, 6.8):ball(number % 2 == 1 and ELIXIR or f.rune, 1.4, 1.9, 1)
  end
  for side in root:both() do
    side:at(8.4, 15, 0):pitch(90):ring(f.gold, 3, 0.7)
    side:at(9, 0, 2):rod(f.gold, 2.4, 0.9):at(-0.6, 1, 0):rod(f.gold, 2.4, 0.9)
  end
  root:at(-4, 19, 8):flare(WHITE, 4, 4)
end

for name, hex in pairs({ red = 0xF03030, blue = 0x3C80FF, gold = 0xFFC830 }) do
  local metal, light = f.new(hex, { metal = 0.6, gloss = 0.9 }), f.new(hex, { glow = 0.6 })
  models["key_" .. name] = function(root)
    local bow = root:at(0, 21, 0):roll(-18):gear(metal, 6.4, 8, 2):ball(light, 2.8)
    bow:at(0, 0, 1):pitch(90):ring(f.steel, 3.3, 0.6)
    bow:rod(metal, 1.3, -20):at(0, -7.5, 0):ring(f.steel, 1.5, 0.7)
    bow:at(3, -18.4, 0):box(metal, 5, 2, 1.6):at(-0.4, 3.6, 0):box(metal, 4.2, 2, 1.6)
    bow:at(0, 0, -2):flare(light, 12)
  end
end

local recipes = {}

for name, model in pairs(models) do
  recipes[name] = { model = model, camera = { scale = 0.25, elevation = 12 }, glow = 0.8 }
  recipes["icon_" .. name] = function(folder, icon)
    local root = joint.root(4)
    model(root)
    local trial = render.view(root.figure, { scale = 0.25, elevation = 12 }, 0)
    local scale = 0.25 * math.max(trial.width, trial.height) / 92
    local picture = render.view(root.figure, { scale = scale, elevation = 12 }, 0)
    local left, top =
      picture.left - (96 - picture.width) // 2, picture.top - (96 - picture.height) // 2
    local box = { left = left, top = top, right = left + 96, bottom = top + 96 }
    reel.save({ [("%s/%s.png"):format(folder, icon)] = reel.mount(picture, "colour", box) })
  end
end

for _, name in ipairs({ "machinegun", "launcher" }) do
  recipes[name .. "_pickup"] = {
    model = function(root)
      guns[name](root:scale(1.3):roll(14):yaw(-100):at(0, 0, 6), {})
    end,
    camera = { scale = 0.25, elevation = 12 },
    glow = 0.8,
  }
end

return recipes
