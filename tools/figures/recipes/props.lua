---Furniture.
local f = require("tools.figures.finishes")

local STAVES = f.painted(f.oak, function(x, y, z)
  local stave = math.atan(x, z) * 8 / math.pi
  local grain = math.sin(stave * 23 + math.sin(y * 0.4)) * 0.07 + math.sin(stave // 1 * 5) * 0.1
  return nil, stave % 1 < 0.1 and 0.45 or 1 + grain
end)
local FLAME, LAMPLIGHT = f.new(0xFF8418, { glow = 0.45 }), f.new(0xFFC060, { glow = 0.4 })

local function barrel(root)
  root:lathe(
    STAVES,
    { 0, 0, 10.4, 0, 12.4, 8, 13, 17, 12.4, 26, 10.4, 34, 9.2, 34, 9.2, 32.6, 0, 32.6 }
  )
  for _, hoop in ipairs({ { 2.5, 11.3 }, { 10, 12.9 }, { 24, 12.9 }, { 31.5, 11.3 } }) do
    for rivet in root:at(0, hoop[1] - 1, 0):rod(f.iron, hoop[2], 2):around(10) do
      rivet:at(0, 1, hoop[2]):ball(f.brass, 0.6)
    end
  end
end

local function brazier(root, phase)
  root
    :lathe(f.iron, { 0, 0, 9, 0, 8, 2, 3, 4.5, 1.8, 9, 1.8, 24, 4, 27 })
    :at(0, 15, 0)
    :ball(f.brass, 3.2)
  local bowl = root:at(0, 26, 0):lathe(f.brass, { 0, 0, 6, 1, 11, 4.5, 12.4, 9, 0, 8 }):at(0, 9, 0)
  for side, number in bowl:ring(f.iron, 12.2, 0.9):around(9) do
    side:at(0, 0, 12):pitch(15):rod(f.iron, 1, 4.5, 0)
    local lick = math.sin((phase + number * 0.37) * 2 * math.pi)
    side
      :at(0, 0, 5.5)
      :pitch(-8)
      :roll(lick * 9)
      :scale(1, 1 + lick * 0.35, 1)
      :lathe(FLAME, { 2.6, 0, 3.6, 3, 2.6, 7, 0.9, 11, 0, 16 })
  end
  bowl:roll(math.sin(phase * 2 * math.pi) * 8):lathe(LAMPLIGHT, { 4, 0, 4.6, 7, 2, 15, 0, 23 })
  bowl:at(0, 6, 10):flare(FLAME, 17)
end

local function lamp(root)
  root
    :ball(f.brass, 1.2)
    :lathe(f.brass, { 0, 0, 2, 2, 6, 4.5, 0, 4.5 })
    :at(0, 4.5, 0)
    :rod(LAMPLIGHT, 5, 12, 6.6)
  for side in root:yaw(30):around(6) do
    side:at(0, 4.5, 5.4):pitch(7.5):rod(f.iron, 0.6, 12.2)
  end
  root:lathe(f.verdigris, { 0, 16.4, 8.6, 16.4, 4, 20, 1.2, 24, 0, 24 })
  for link = 0, 6 do
    root
      :at(0, 25.5 + link * 3.3, 0)
      :yaw(link * 90)
      :scale(0.7, 1, 1)
      :pitch(90)
      :ring(f.iron, 1.8, 0.5)
  end
  root:at(0, 10, 7):flare(LAMPLIGHT, 10)
end

---The engine that drives the castle: a crystal in turning rings.
local function heart(root, phase)
  root:lathe(f.iron, { 0, 0, 24, 0, 24, 4, 17, 8, 10, 12, 7, 22, 11, 26, 0, 26 })
  root:at(0, 9, 0):yaw(phase * 22.5):pitch(90):gear(f.brass, 22, 16, 3)
  root:at(0, 18, 0):ring(f.rune, 8.2, 0.8):at(0, 8, 0):ring(f.brass, 10.5, 1.4)
  local core = root:at(0, 52, 0):ball(f.rune, 10):flare(f.rune, 28)
  for number, radius in ipairs({ 24, 19, 14.5 }) do
    local hoop = core:roll(number * 55 - 55):yaw(phase * 180 + number * 50):pitch(90)
    for stud in hoop:ring(number == 2 and f.steel or f.gold, radius, 1.3):around(6) do
      stud:at(0, 0, radius):ball(f.rune, 1.8)
    end
  end
end

local function turning(frames, delay)
  local state = { name = "idle", loop = true, delay = delay }
  for frame = 1, frames do
    state[frame] = frame / frames
  end
  return { state }
end

local CAMERA = { scale = 0.36, elevation = 7 }

return {
  barrel = { model = barrel, camera = CAMERA },
  brazier = { model = brazier, camera = CAMERA, glow = 0.9, states = turning(5, 9) },
  lamp = { model = lamp, camera = CAMERA, glow = 0.9 },
  heart = { model = heart, camera = CAMERA, glow = 1, states = turning(10, 9) },
}
