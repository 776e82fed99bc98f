---Writes the trees, heather and spray of Highlands. It needs pngquant. From the project's root:
---
---    build/colonnade-lua tools/highlands/plants.lua
local colour = require("tools.textures.colour")
local finishes = require("tools.figures.finishes")
local noise = require("tools.textures.noise")
local reel = require("tools.figures.reel")
local relief = require("tools.textures.relief")

local FOLDER = "mods/highlands/textures"
local BARK, SILVER = finishes.new(0x5C4030, { wear = 0.15 }), finishes.new(0xDCD8C8, { wear = 0.3 })

local draws = 0

local function random(low, high)
  draws = draws + 1
  return low + (high - low) * noise.hash(5, draws)
end

---Gives a function that picks one of some leaf colours.
local function foliage(...)
  local shades = {}
  for i, hex in ipairs({ ... }) do
    shades[i] = finishes.new(hex, { gloss = 0, wear = 0.1 })
  end
  return function()
    return shades[math.floor(random(1, #shades + 1))]
  end
end

---Drooping boughs in a spiral, each feathered with sprigs.
local function conifer(height, spread, needles)
  return function(root)
    root:rod(BARK, height / 42, height * 0.95, 0.5)
    root:at(0, height * 0.2, 0):rod(needles(), spread * 0.4, height * 0.83, 0)
    for bough = 1, 110 do
      local up = bough / 112
      local length = spread * (1.06 - up) * random(0.75, 1.15)
      local arm = root:at(0, height * (0.23 + 0.75 * up), 0):yaw(bough * 137.5):pitch(118 - up * 45)
      for along = length * 0.3, length, 3 do
        local sprig = arm:at(0, along, 0):roll(random(-65, 65)):pitch(random(-10, 35))
        sprig:rod(needles(), 3.2, random(10, 18) * (1.2 - up * 0.6), 0)
      end
    end
  end
end

local function add_leaves(joint, radius, leaves)
  for _ = 1, radius ^ 2 // 5 do
    local twig = joint:yaw(random(0, 360)):pitch(random(0, 135)):at(0, radius * random(0.5, 1.1), 0)
    twig:pitch(random(0, 90)):ball(leaves(), 3.4, 1.6, 2.6)
  end
end

local function birch(root)
  local leaves = foliage(0xE0A828, 0xC88820, 0xECC440, 0xA89828)
  root:rod(SILVER, 5, 170, 1)
  for limb = 1, 18 do
    local length = 18 + 40 * math.sin(limb / 19 * math.pi) * random(0.7, 1.1)
    local arm = root:at(0, 52 + limb * 6.5, 0):yaw(limb * 137.5):pitch(72 - limb * 3)
    arm:rod(SILVER, 1.6, length, 0.6)
    add_leaves(arm:at(0, length, 0), 20, leaves)
  end
end

local function gorse(root)
  local leaves = foliage(0x3C6428, 0x50782C, 0x345424, 0x48702C, 0xF0CC30)
  for clump in root:around(6) do
    add_leaves(clump:at(0, random(10, 20), random(8, 24)), 17, leaves)
  end
end

local function write(name, model, scale, shadow)
  reel.write(
    FOLDER,
    name,
    { model = model, camera = { scale = scale, elevation = 4 }, shadow = shadow }
  )
end

write("pine", conifer(340, 80, foliage(0x2C5430, 0x38663A, 0x467440, 0x24482C)), 0.8, 50)
write("fir", conifer(230, 66, foliage(0x3C6C38, 0x4C7E3C, 0x5C8C44, 0x305C34)), 0.7, 42)
write("birch", birch, 0.7, 42)
write("gorse", gorse, 0.4, 34)

require("tools.textures.output").write(FOLDER, {
  heather = function()
    local field = noise.fields(31, 256, 256)
    local clumps, sprigs = field(9, 9, 3), field(64, 64, 2)
    local ramp = colour.ramp(0x44582C, 0x5C6238, 0x6C5450, 0x84587C, 0xAC7CA4)
    return relief.render(256, 256, function(x, y)
      return ramp(0.48 + clumps(x, y) * 0.2 + sprigs(x, y) * 0.28)
    end)
  end,
  spray = function()
    local frames, drops = { delay = 9 }, noise.fields(9, 64, 48)(12, 9, 2)
    for frame = 1, 8 do
      frames[frame] = relief.render(64, 48, function(x, y)
        local away = math.sqrt((x - 31.5) ^ 2 + ((y - 40) * 1.3) ^ 2) / (12 + frame * 2.4)
        local mist = noise.step(1, 0.2, away + drops(x, y + frame * 2) * 0.3)
          * noise.step(47, 40, y)
        return colour.hex(0xF4FAFF), nil, nil, mist * (0.62 - frame * 0.07)
      end, true)
    end
    return frames
  end,
}, {})
