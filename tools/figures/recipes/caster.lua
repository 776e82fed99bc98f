---The robed caster, and the hero who comes to stop it.
local biped = require("tools.figures.biped")
local f = require("tools.figures.finishes")
local guns = require("tools.figures.recipes.guns")

local VIOLET, BLUE = f.new(0x5A3A9C, { gloss = 0.2 }), f.new(0x2C5CA8)
local SKIN, CANVAS = f.new(0xE0A47C), f.new(0xB8A684)

---Cloth that hangs in folds, with a band of gold at the height `hem`.
local function draped(cloth, hem)
  return f.painted(cloth, function(x, y, z)
    local angle, above = math.atan(x, z), y - hem
    local band = above < 1.2 or math.abs(above - 3 - math.abs(angle * 2.55 % 1 - 0.5) * 3) < 0.4
    return band and f.gold or nil, 0.92 + 0.2 * math.sin(angle * 11 + math.sin(y * 0.2))
  end)
end

local ROBE, MANTLE, SLEEVE = draped(VIOLET, -29), draped(f.new(0x35245E), 9), draped(VIOLET, -8)
local COAT = draped(BLUE, -11)

local function halo(head, light)
  local wheel = head:at(0, 6, -5):pitch(90):ring(f.brass, 9.5, 0.7)
  for spoke, number in wheel:around(8) do
    spoke:at(0, 0, 9.5):pitch(90):rod(f.brass, 1.1, number % 2 == 1 and 5 or 3, 0):ball(light, 1.2)
  end
end

---There is nobody inside: instead of falling, the robe sinks into a heap.
local function caster(root, pose)
  local sunk = (pose.fall or 0) / 77
  if pose.fall then
    local arm = { 60 - sunk * 40, 20, 75 - sunk * 20 }
    pose = { lean = sunk * 30 - 8, nod = sunk * 45 - 25, dark = pose.dark, arms = { arm, arm } }
    root = root:scale(1 + sunk * 0.15, 1 - sunk * 0.45, 1 + sunk * 0.15)
  end
  local body = biped.skeleton(root, { leg = 13, hip = 3, spine = 15, shoulder = 7, arm = 8 }, pose)
  local light, heap = pose.dark and f.iron or f.arcane, 1 - sunk * 0.78
  local skirt = body.hips
    :pitch((pose.lean or 0) * 0.5 * (1 - sunk))
    :yaw((pose.twist or 0) * 2)
    :roll((pose.twist or 0) * 0.3)
  skirt
    :scale(1 + sunk * 0.5, heap, 0.88 + sunk * 0.5)
    :lathe(ROBE, { 0, -28, 11.5, -29, 9, -20, 6.6, -8, 4.6, 2, 5.6, 9, 5, 15 })
  skirt
    :scale(1, heap, 1 + sunk * 0.6)
    :at(0, -12, 7)
    :pitch(-12)
    :plate(f.crimson, { 0, -14, 2.8, -11, 1.6, 12, -1.6, 12, -2.8, -11 }, 1)
    :at(0, -7, 0.6)
    :gear(f.gold, 2, 6, 0.6)
  body.chest:at(0, 1.5, 0):ring(f.brass, 4.8, 1):at(0, 0, 5):ball(light, 1.5)
  body.chest:scale(1, 1, 0.72):lathe(MANTLE, { 0, 10, 10.4, 9, 9.6, 13, 6.5, 16.2, 0, 17.5 })
  local head = body.head
  head:pitch(-12):lathe(VIOLET, { 3.6, -1.5, 5.3, 2, 5.2, 5.5, 3.4, 9.5, 1.4, 13, 0, 16 })
  head
    :at(0, 3.4, 2.6)
    :ball(f.soot, 3.5, 4.2, 2.8)
    :at(0, 0, 1.3)
    :pitch(84)
    :scale(1, 1, 1.2)
    :ring(f.gold, 3.5, 0.5)
  head:at(0, 1.4, 4.8):pitch(125):rod(f.brass, 1.6, 5, 0)
  for side in head:both() do
    side:at(1.4, 4.2, 5.1):roll(20):ball(light, 1, 0.6, 0.6)
  end
  halo(head, light)
  for _, arm in ipairs(body.arms) do
    arm.upper:rod(VIOLET, 2.4, -8.5)
    arm.fore:ball(VIOLET, 2.5):lathe(SLEEVE, { 0, -6, 4, -8, 2.4, 0 })
    for finger in arm.hand:ball(f.brass, 1.5):around(3) do
      finger:pitch(-32):rod(f.brass, 0.8, -4.4, 0.2)
    end
    if not pose.dark then
      local power = pose.power or 0
      arm.hand
        :at(0, -5, 0)
        :ball(light, 1.3 + power * 1.8)
        :flare(light, 5 + power * 7, pose.flash and 7 or 0)
    end
  end
  root:settle()
end

local function hero(root, pose)
  local body =
    biped.skeleton(root, { leg = 12.5, hip = 3.4, spine = 16, shoulder = 7.4, arm = 8.5 }, pose)
  for _, leg in ipairs(body.legs) do
    leg.thigh:rod(CANVAS, 3.2, -12.5, 2.5)
    leg.shin:ball(CANVAS, 2.6):lathe(f.leather, { 2, -13, 2.5, -5, 3.1, -2, 0, -2 })
    leg.foot:at(0, -1.4, 1.6):box(f.leather, 4.2, 3.2, 8, 1.4)
  end
  body.hips:at(0, 0, -0.8):scale(1, 1, 0.85):lathe(COAT, { 9.8, -11, 8, -3, 5.6, 3 })
  body.chest
    :scale(1, 1, 0.74)
    :lathe(BLUE, { 5.6, 2, 6.8, 9, 7.2, 14, 4, 16.6, 0, 17 })
    :at(0, 2.6, 0)
    :ring(f.leather, 5.8, 1.1)
  body.chest:at(0, 10, 2.6):ball(f.steel, 5.4, 5.4, 3.6)
  body.chest:at(0, 17, 0):ring(f.crimson, 3, 1.5)
  local pack = body.chest:at(0, 10, -6.4):box(f.leather, 9, 9, 4.4, 1.5)
  pack:at(0, -0.5, -2.2):gear(f.brass, 2.8, 8, 1):ball(f.rune, 1.3)
  pack:at(-6, 5.6, 0):roll(-90):rod(f.crimson, 2.1, 12)
  body.head:at(0, 3.4, 0.4):ball(SKIN, 3.3, 4, 3.5):at(0, 0.2, -1.2):ball(f.leather, 3.5)
  body.head:at(0, 5, 0):lathe(f.steel, { 0, 0, 6, -0.4, 4, 1, 3.4, 3, 1.8, 4.3, 0, 4.6 })
  for side in body.head:both() do
    side:at(1.4, 3.8, 3.3):ball(f.iron, 1)
  end
  for _, arm in ipairs(body.arms) do
    arm.upper:ball(f.steel, 3.2):rod(BLUE, 2.3, -8.5)
    arm.fore:ball(BLUE, 2.3):rod(f.leather, 2.3, -8, 1.7)
    arm.hand:ball(f.leather, 1.9)
  end
  if not pose.fall then
    guns.machinegun(body.chest:at(0, 8.5, 10):scale(0.75):yaw(180), pose)
  end
  root:settle()
end

local AIM = { { 35, 55, -32 }, { 35, 55, -32 } }
local SHOT, RECOIL = { lean = -2, flash = true, arms = AIM }, { lean = 1, arms = AIM }
local CAST = {
  { lean = -3, power = 0.5, arms = { { 50, 70, 40 }, { 50, 70, 40 } } },
  { lean = -10, nod = -12, power = 1, arms = { { 130, 35, 35 }, { 130, 35, 35 } } },
  { lean = 14, power = 1, flash = true, arms = { { 92, 6, -12 }, { 92, 6, -12 } } },
}
CAST[4] = CAST[1]

local function reel(model, states)
  local camera = { scale = 0.42, elevation = 7 }
  return {
    model = model,
    camera = camera,
    directions = 8,
    mirrored = true,
    glow = 0.4,
    shadow = 17,
    states = states,
  }
end

return {
  caster = reel(caster, biped.states({ { 8, 75, 30 }, { 8, 75, 30 } }, CAST, 12)),
  hero = reel(hero, biped.states(AIM, { SHOT, RECOIL, RECOIL, RECOIL, RECOIL, RECOIL }, 8)),
}
