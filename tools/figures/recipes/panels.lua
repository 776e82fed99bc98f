---Flat things: the switch, the doors that need keys, and the title.
local f = require("tools.figures.finishes")
local files = require("host.files")
local joint = require("tools.figures.joint")
local reel = require("tools.figures.reel")
local render = require("tools.figures.render")

---Renders a model head on, and cuts a rectangle from about its origin.
---@return Texture
local function panel(width, height, scale, model)
  local root = joint.root(1 / scale)
  model(root)
  local picture = render.view(root.figure, { scale = scale, bottom = height // 2 }, 0)
  local left, top = -width // 2, -height // 2
  for y, row in ipairs(picture.layers.colour) do
    picture.layers.colour[y] = row:sub(1 + 4 * math.max(0, left - picture.left))
  end
  picture.left = math.max(left, picture.left)
  return reel.mount(picture, "colour", { left = left, top = top, right = -left, bottom = -top })
end

local function lever(root, on)
  local light = f.new(on and 0x40F070 or 0xF03828, { glow = 0.5 })
  root:box(f.iron, 33, 33, 2, 0.1):box(f.brass, 30, 30, 4, 1.6):box(f.iron, 24, 24, 4.6, 0.6)
  root:box(f.soot, 3.6, 19, 5):at(0, 0, 2.4):roll(90):at(0, -4, 0):rod(f.brass, 2.6, 8)
  for side in root:both() do
    side:at(13.4, 13.4, 2):ball(f.steel, 1):at(0, -26.8, 0):ball(f.steel, 1)
    side:at(7.6, 0, 2.4):box(light, 2.4, 16, 1):at(0, 0, 1):flare(light, 7)
  end
  root:at(0, 0, 3):pitch(on and 140 or 40):rod(f.steel, 1, 11):at(0, 11, 0):ball(f.crimson, 2.8)
end

local recipes = {}

function recipes.switch(folder)
  local images, lines = {}, { "anim switch", "  glow 0.6" }
  for _, state in ipairs({ "off", "on" }) do
    images[("%s/switch/%s.png"):format(folder, state)] = panel(64, 64, 0.5, function(root)
      lever(root, state == "on")
    end)
    lines[#lines + 1] = ("state %s\n  frame switch/%s.png"):format(state, state)
  end
  reel.save(images)
  assert(files.write(folder .. "/switch.film", table.concat(lines, "\n") .. "\n"))
end

local function door(root, hex)
  local enamel, light = f.new(hex, { gloss = 0.5, wear = 0.08 }), f.new(hex, { glow = 0.5 })
  root:box(f.iron, 66, 130, 2, 0.1)
  for side in root:both() do
    for _, leaf in ipairs({ { -46, 24 }, { -8, 44 }, { 38, 40 } }) do
      side:at(15, leaf[1], 0):box(f.brass, 24, leaf[2], 4, 1.4):box(enamel, 20, leaf[2] - 4, 5, 1)
    end
    side:at(15, 38, 2.6):gear(f.brass, 6.5, 8, 1.6):ball(f.iron, 2.4)
    side:at(30.5, 0, 1):box(f.iron, 4, 130, 4, 1)
    for rivet = -60, 60, 8 do
      side:at(30.2, rivet, 3):ball(f.brass, 1.1)
    end
  end
  root:box(f.soot, 1, 130, 2.4)
  local lock = root:at(0, -16, 5):gear(f.brass, 18, 12, 3)
  lock:at(0, 0, 1.5):ball(light, 11, 11, 2):pitch(90):ring(f.steel, 11.5, 1.3)
  lock
    :at(0, 2.5, 4)
    :ball(f.soot, 3.2, 3.2, 0.5)
    :plate(f.soot, { -2.8, -9, 2.8, -9, 0.8, 1, -0.8, 1 }, 1)
end

for name, hex in pairs({ red = 0xB82428, blue = 0x2858C0, gold = 0xE8B020 }) do
  recipes["door_" .. name] = function(folder, file)
    reel.save({
      [("%s/%s.png"):format(folder, file)] = panel(128, 256, 0.5, function(root)
        door(root, hex)
      end),
    })
  end
end

---Strokes as x, y, x, y... on a letter 10 high; the first number is the letter's width.
local LETTERS = {
  C = { 6, { 6, 8.2, 4.6, 10, 1.8, 10, 0, 7.6, 0, 2.4, 1.8, 0, 4.6, 0, 6, 1.8 } },
  I = { 2.4, { 1.2, 0, 1.2, 10 }, { 0, 0, 2.4, 0 }, { 0, 10, 2.4, 10 } },
  T = { 6, { 3, 0, 3, 10 }, { 0, 8.8, 0, 10, 6, 10, 6, 8.8 }, { 1.8, 0, 4.2, 0 } },
  A = {
    7,
    { 0.4, 0, 3.5, 10, 6.6, 0 },
    { 1.6, 3.2, 5.4, 3.2 },
    { -0.6, 0, 1.4, 0 },
    { 5.6, 0, 7.6, 0 },
  },
  D = { 6.4, { -0.4, 0, 4.2, 0, 6.4, 2.6, 6.4, 7.4, 4.2, 10, -0.4, 10 }, { 0.6, 0, 0.6, 10 } },
  E = {
    5.4,
    { 0.6, 0, 0.6, 10 },
    { -0.4, 10, 5.4, 10, 5.4, 8.8 },
    { -0.4, 0, 5.4, 0, 5.4, 1.2 },
    { 0.6, 5.2, 4, 5.2 },
  },
  L = { 5.4, { 0.6, 0, 0.6, 10 }, { -0.4, 10, 1.8, 10 }, { -0.4, 0, 5.4, 0, 5.4, 1.4 } },
}

local function stroke(pen, points)
  for i = 1, #points - 2, 2 do
    local x, y = points[i], points[i + 1]
    local dx, dy = points[i + 2] - x, points[i + 3] - y
    local middle = pen:at(x + dx / 2, y + dy / 2, 0):roll(math.deg(math.atan(dy, dx)))
    local long, wide =
      math.sqrt(dx * dx + dy * dy) / 2, math.abs(dy) > math.abs(dx) and 0.95 or 0.65
    middle
      :box(f.gold, long * 2 + 1.1, wide * 2, 1.6, 0.6)
      :at(0, 0, -1)
      :box(f.soot, long * 2 + 1.8, wide * 2 + 0.8, 1)
  end
end

local function logo(root)
  root
    :at(0, 0, -8)
    :gear(f.brass, 9.7, 16, 1)
    :at(0, 0, 0.6)
    :ball(f.iron, 6.6, 6.6, 0.4)
    :pitch(90)
    :ring(f.rune, 6.8, 0.25)
  root:at(0, 0, -5):box(f.brass, 60, 9, 1):box(f.new(0x7C1820), 59, 7.6, 1.2)
  for side in root:both() do
    side:at(13, 3.6, -9):gear(f.copper, 5, 10, 1):at(0, -7.2, 0):gear(f.steel, 4.6, 10, 0.6)
    side:at(30, 0, -4):plate(f.brass, { 0, -3, 1.7, 0, 0, 3, -1.7, 0 }, 1.6, 0):ball(f.rune, 0.85)
  end
  local pen = root:scale(0.96):at(-27.6, -5, 0)
  for letter in ("CITADEL"):gmatch(".") do
    for i = 2, #LETTERS[letter] do
      stroke(pen, LETTERS[letter][i])
    end
    pen = pen:at(LETTERS[letter][1] + 2.75, 0, 0)
  end
end

function recipes.logo(folder)
  reel.save({ [folder .. "/logo.png"] = panel(1024, 320, 1 / 16, logo) })
end

return recipes
