---The three guns, as held and as found. Each points along -z, from the top of its grip.
local f = require("tools.figures.finishes")

local guns = {}

local BLUED = f.new(0x465470, { metal = 0.85, gloss = 0.85, wear = 0.06 })

---Brass with bands of chevrons cut into it.
local ENGRAVED = f.painted(f.brass, function(x, y, z)
  local along = (z + y) * 0.6 % 1
  local chevron = along < 0.4 and (along * 5 + math.abs(x * 1.6 % 1 - 0.5) * 2) % 1 < 0.3
  return nil, (chevron or math.abs(along - 0.45) < 0.04 or along > 0.92) and 0.62 or 1
end)

local function grip(gun)
  gun
    :at(0, -3.4, 1.6)
    :pitch(-18)
    :box(f.oak, 2.1, 7, 3, 0.9)
    :at(0, -3.5, 0)
    :ball(f.brass, 1.4, 0.9, 1.9)
  gun:at(0, -1.6, -1.8):roll(90):ring(f.brass, 1.5, 0.22)
end

local function screws(gun, half_width, y, ...)
  for _, z in ipairs({ ... }) do
    for side in gun:both() do
      side:at(half_width, y, z):ball(f.steel, 0.18, 0.3, 0.3)
    end
  end
end

---@param gun Joint
---@param pose { flash?: boolean, spin?: number }
function guns.pistol(gun, pose)
  grip(gun)
  gun:at(0, 0.9, 0.4):box(ENGRAVED, 2.3, 3.4, 3.6, 0.7)
  gun:at(0, -0.3, -3):box(f.brass, 1.6, 1, 6):at(0, 3.3, 0):box(f.brass, 1.1, 0.5, 6)
  gun
    :at(0, 2.6, 2)
    :pitch(pose.flash and -10 or 35)
    :box(BLUED, 0.6, 2, 0.7)
    :at(0, 1, 0.2)
    :box(f.steel, 0.9, 0.4, 1.1)
  local bore = gun:at(0, 1.3, -1.5):pitch(-90)
  for chamber in bore:rod(BLUED, 1.6, 3.8):yaw(pose.spin or 0):around(6) do
    chamber:at(0, 0, 1.3):rod(f.steel, 0.66, 3.8):ball(f.rune, 0.42, 0.2, 0.42)
    chamber:yaw(30):at(0, 1.9, 1.56):box(f.rune, 0.26, 2.6, 0.26)
  end
  local barrel = bore:at(0, 3.8, 0.7)
  barrel:lathe(BLUED, { 1.15, 0, 1.15, 2, 0.85, 2.6, 0.8, 9 })
  barrel
    :at(0, 8, 0)
    :lathe(f.brass, { 0.8, 0, 1.1, 0.4, 1.2, 1.8, 0.6, 1.8 })
    :at(0, 1, 1.4)
    :box(f.gold, 0.25, 1, 0.9)
  barrel:at(0, 0, -1.4):rod(f.copper, 0.5, 7)
  for coil = 1, 3 do
    barrel:at(0, 2.2 + coil * 1.1, 0):ring(coil == 2 and f.rune or f.brass, 0.9, 0.22)
  end
  screws(gun, 1.15, 0.3, -0.5, 1.3)
  if pose.flash then
    barrel:at(0, 13, 0):flare(f.ember, 7.5, 7)
  end
end

---@param gun Joint
---@param pose { flash?: boolean, spin?: number }
function guns.machinegun(gun, pose)
  grip(gun)
  gun:at(0, 1.5, -1.5):box(BLUED, 4, 4, 10, 0.8):at(0, 2, 0):box(ENGRAVED, 2.8, 0.9, 8.4, 0.35)
  gun:at(0, 0.2, 6.5):pitch(10):box(f.oak, 2.4, 3.4, 8, 1)
  gun:at(0, 4.6, 1):pitch(90):ring(f.brass, 0.7, 0.18)
  screws(gun, 2, 2.6, -5.4, 2.4, 0.4)
  for side in gun:both() do
    side
      :at(2.1, 1.2, -2.8)
      :yaw(90)
      :roll(pose.spin or 0)
      :gear(f.brass, 2.1, 10, 0.6)
      :ball(f.rune, 0.7)
    side:at(2, 1.2, 0.8):box(f.rune, 0.2, 0.4, 2.6)
  end
  local bore = gun:at(0, 1.6, -6.5):pitch(-90)
  bore
    :lathe(f.brass, { 0, 0, 2.8, 0, 3, 0.6, 3, 2.8, 2.4, 3.6, 0, 3.6 })
    :at(0, 1.7, 0)
    :ring(f.rune, 2.9, 0.22)
  bore:at(0, -2.6, -4.4):rod(f.copper, 3, 3.4):ring(f.brass, 2.9, 0.3)
  for barrel in bore:yaw(pose.spin or 0):around(6) do
    barrel:at(0, 3, 1.55):rod(f.steel, 0.62, 13)
  end
  for _, along in ipairs({ 8, 14 }) do
    bore:at(0, along, 0):lathe(f.brass, { 0, 0, 2.3, 0, 2.5, 0.5, 2.3, 1, 0, 1 })
  end
  bore:at(0, 14.5, 2.9):box(f.gold, 0.25, 0.8, 1.2)
  if pose.flash then
    bore:at(0, 20, 0):flare(f.ember, 10, pose.spin == 20 and 6 or 9)
  end
end

---@param gun Joint
---@param pose { flash?: boolean, spin?: number }
function guns.launcher(gun, pose)
  grip(gun)
  gun:at(0, 0.2, 6):pitch(10):box(f.oak, 2.6, 3.8, 9, 1.1)
  local bore = gun:at(0, 1.6, 2):pitch(-90)
  bore
    :lathe(BLUED, { 0, -1, 1.6, -0.6, 2.2, 0.6, 2.3, 3, 0, 3 })
    :at(0, 0.7, 0)
    :ring(f.brass, 2.2, 0.25)
  bore:at(0, 2.2, 0):pitch(90):gear(f.brass, 2.9, 12, 0.7)
  for shell in bore:at(0, 3, 0):rod(f.iron, 2.8, 6):yaw(pose.spin or 0):around(6) do
    shell
      :at(0, 0, 2.8)
      :lathe(f.verdigris, { 0, 0, 1.2, 0, 1.45, 0.6, 1.45, 5.4, 0, 6 })
      :ball(f.ember, 0.6, 0.3, 0.6)
      :at(0, 1.2, 0)
      :ring(f.brass, 1.4, 0.2)
      :at(0, 3.4, 0)
      :ring(f.brass, 1.4, 0.2)
  end
  local barrel = bore:at(0, 9, 1)
  barrel:lathe(f.copper, { 0, 0, 2.7, 0, 2.5, 3, 2.5, 9, 3, 11.5, 4, 13.5, 3.3, 13.5, 0, 8 })
  barrel:at(0, 13.4, 0):ring(f.brass, 3.8, 0.5)
  for _, along in ipairs({ 2, 8 }) do
    barrel:at(0, along, 0):ring(BLUED, 2.6, 0.45)
  end
  barrel:at(0, 8, 4):ring(f.brass, 0.9, 0.16):at(0, 0, -1.2):box(f.brass, 0.3, 0.4, 0.8)
  barrel:at(0, 5, -2.6):box(f.oak, 3.4, 8, 2.4, 1)
  if pose.flash then
    barrel:at(0, 17, 0):flare(f.ember, 12, 11)
  end
end

return guns
