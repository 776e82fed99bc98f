---The guns in the player's hands, and the grenade. A held gun is drawn for a screen 720 pixels
---high, and its anchor is the middle of that screen's bottom edge.
local f = require("tools.figures.finishes")
local guns = require("tools.figures.recipes.guns")

local SLEEVE = f.new(0x2C5CA8)
local GLOVE = f.new(0x4A3020, { gloss = 0.25, wear = 0.12 })

---A gloved hand closed round an upright grip, and its forearm.
local function fist(grip)
  grip:at(1, 0, 0.9):box(GLOVE, 2.4, 4.6, 4.2, 1.1)
  for finger = 0, 3 do
    local row = grip:at(0, 1.7 - finger * 1.15, 0)
    row:at(0, 0, -1.6):box(GLOVE, 3.8, 1.2, 1.5, 0.55)
    row:at(-1.4, 0, -0.8):box(GLOVE, 1.2, 1.15, 2.2, 0.5)
    row:at(2, 0, -1):ball(f.brass, 0.5)
  end
  grip
    :at(0, 1.5, 2)
    :ball(GLOVE, 1.9, 1.4, 1.5)
    :at(-1.3, 0.6, -1.4)
    :pitch(12)
    :box(GLOVE, 1.3, 1.35, 4, 0.62)
  for plate = 0, 2 do
    grip:at(0.5, 2 - plate * 0.7, 2.3 + plate * 0.55):pitch(40):box(f.steel, 2.9, 0.6, 1.5, 0.28)
  end
  local arm = grip:at(0.8, -0.6, 2.4):yaw(22):pitch(125)
  arm:lathe(GLOVE, { 1.8, 0, 1.9, 2, 2.6, 4, 0, 4 }):rod(SLEEVE, 1.2, 7, 3)
  arm:at(0, 2, 0):ring(f.brass, 1.95, 0.3)
end

local function held(gun, x, y, z, fire)
  return {
    model = function(root, pose)
      local kick = pose.kick or 0
      local hold = root:at(x, y + kick * 0.2, z + kick * 1.2):yaw(9):pitch(2 + kick * 5):roll(-3)
      gun(hold, pose)
      fist(hold:at(0, -3.2, 1.5):pitch(-18))
    end,
    camera = { scale = -z / 700, focus = 700, bottom = 400 },
    anchor = 360,
    states = { { name = "idle", {} }, fire },
  }
end

local function fire(delay, ...)
  return { name = "fire", next = "idle", delay = delay, ... }
end

return {
  pistol = held(
    guns.pistol,
    6.5,
    -8.4,
    -23,
    fire(6, { flash = true, kick = 0.7 }, { kick = 1.6, spin = 20 }, { kick = 0.6, spin = 45 })
  ),
  machinegun = held(
    guns.machinegun,
    7.5,
    -11,
    -23,
    fire(5, { flash = true, kick = 0.4, spin = 20 }, { kick = 0.2, spin = 40 })
  ),
  launcher = held(
    guns.launcher,
    8,
    -11.5,
    -23,
    fire(9, { flash = true, kick = 0.9 }, { kick = 1.6, spin = 20 }, { kick = 0.6, spin = 45 })
  ),
  grenade = {
    model = function(root, roll)
      local shell = root:roll(roll):pitch(25):ball(f.verdigris, 3.6):ring(f.brass, 3.5, 0.5)
      shell
        :at(0, 3.2, 0)
        :rod(f.brass, 1.2, 1.2)
        :at(0, 1.6, 0)
        :ball(f.ember, 0.8)
        :flare(f.ember, 3.5, 5)
    end,
    camera = { scale = 0.2 },
    anchor = "centre",
    glow = 0.6,
    states = { { name = "fly", loop = true, delay = 6, 0, 60, 120, 180, 240, 300 } },
  },
}
