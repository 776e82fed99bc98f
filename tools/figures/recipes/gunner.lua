---The gunner, a boiler on legs with a gun for each arm, and the warden that is built on its plan.
local biped = require("tools.figures.biped")
local f = require("tools.figures.finishes")

local BUILD = { leg = 10.5, hip = 7.5, spine = 25, shoulder = 16, arm = 11 }
local GUNNER = { hull = f.verdigris, trim = f.copper, light = f.ember, size = 1 }
local WARDEN = {
  hull = f.new(0x3A3048, { metal = 0.6, gloss = 0.9 }),
  trim = f.gold,
  light = f.new(0xFF3030, { glow = 0.55, wear = 0 }),
  size = 1.5,
  crowned = true,
}

local function boiler(chest, look, light)
  chest:rod(f.iron, 6.5, 6)
  local hull = chest:scale(1, 1, 0.86)
  hull:lathe(look.hull, { 0, 3.5, 8, 4, 12, 9, 13.8, 16, 13, 23, 9, 27.5, 0, 29 })
  hull:at(0, 7, 0):ring(look.trim, 10.6, 1)
  for rivet in hull:at(0, 22, 0):ring(look.trim, 13.1, 1):around(12) do
    rivet:at(0, 0, 14):ball(f.steel, 0.7)
  end
  local grate = chest:at(0, 14.5, 11.2):ball(light, 5.2, 5.2, 1.6)
  grate:pitch(90):ring(look.trim, 5.6, 1.2)
  for bar = -1, 1 do
    grate:at(bar * 2.7, 0, 1.5):box(f.iron, 1.1, 10, 1)
  end
  if light.glow then
    grate:at(0, 0, 2):flare(light, 9)
  end
  chest:at(0, 14, -12):gear(look.trim, 6, 10, 2):ball(f.iron, 2.4)
  for side in chest:both() do
    side
      :at(7, 17, -9)
      :roll(-7)
      :pitch(-6)
      :ball(f.iron, 3.4)
      :lathe(f.iron, { 2.3, 0, 2.3, 17, 3.4, 20, 2.4, 20, 0, 17 })
      :at(0, 15, 0)
      :ring(look.trim, 2.4, 0.7)
  end
end

local function helm(head, look, light)
  head = head:at(0, 0, 4.5):lathe(look.trim, { 0, -1, 5.8, -1, 5.8, 3, 4.4, 6, 0, 7.6 })
  head:at(0, 3, 4):box(f.soot, 8, 2.8, 4)
  for side in head:both() do
    side:at(2, 3, 5.7):roll(14):ball(light, 1.5, 0.9, 0.8)
    if look.crowned then
      side
        :at(4.5, 4, 0)
        :roll(-62)
        :rod(f.marble, 2, 6, 1.5)
        :at(0, 6, 0)
        :ball(f.marble, 1.5)
        :roll(55)
        :rod(f.marble, 1.5, 8, 0)
    end
  end
  for point in head:at(0, 5, 0):around(look.crowned and 6 or 0) do
    point:at(0, 0, 3.4):pitch(12):rod(look.trim, 1.3, 7, 0)
  end
end

local function gun_arm(arm, look, light, pose)
  local shoulder = arm.upper:rod(f.iron, 2.8, -11):roll(-25)
  shoulder
    :lathe(look.hull, { 0, -2.5, 7, -2.5, 6.6, 1.5, 4.4, 4.8, 0, 6 })
    :at(0, -2.4, 0)
    :ring(look.trim, 6.9, 0.9)
  for spike in shoulder:around(look.crowned and 3 or 0) do
    spike:pitch(32):at(0, 5, 0):rod(look.trim, 1.8, 7, 0)
  end
  arm.fore:ball(f.iron, 4):lathe(look.trim, { 0, -9, 4.2, -9, 4.9, -7, 4.9, -2, 3, 0 })
  arm.fore:at(0, -5, 0):ring(pose.power and light or f.iron, 4.8, 0.7)
  for barrel in arm.fore:at(0, -9, 0):yaw((pose.power or 0) * 100):around(5) do
    barrel:at(0, 0, 2.5):rod(f.steel, 1.15, -11):at(0, -11, 0):ball(f.soot, 0.9, 0.3, 0.9)
  end
  arm.fore:at(0, -16.5, 0):rod(f.iron, 4.1, -1.8)
  if pose.flash then
    arm.fore:at(0, -24, 0):flare(f.ember, 12 * look.size, 7)
  end
end

local function gunner(root, pose, look)
  local body = biped.skeleton(root:scale(look.size), BUILD, pose)
  local light = pose.dark and f.soot or look.light
  body.hips:box(f.iron, 14, 7, 10, 2.5)
  for _, leg in ipairs(body.legs) do
    leg.thigh:ball(look.trim, 4.2):rod(f.iron, 3.2, -10)
    leg.shin:ball(look.trim, 4):lathe(look.hull, { 0, -11, 5.4, -11, 4.6, -6, 3.8, -2 })
    leg.foot:at(0, -2, 2):box(f.iron, 10, 4, 14, 1.6):at(0, 0.6, 4.6):box(look.trim, 8, 4, 5.6, 1.6)
  end
  boiler(body.chest, look, light)
  helm(body.head, look, light)
  for _, arm in ipairs(body.arms) do
    gun_arm(arm, look, light, pose)
  end
  if look.crowned then
    body.hips
      :at(0, -4, 6.5)
      :pitch(-12)
      :plate(f.crimson, { 0, -12, 4.5, -8, 4, 6, -4, 6, -4.5, -8 }, 1)
  end
  root:settle()
end

local BRACED = { { 22, 30, 9 }, { 0, 22, 9 } }
local AIM = { lean = 4, power = 0.3, legs = BRACED, arms = { { 30, 64, 6 }, { 30, 64, 6 } } }
local FIRE =
  { lean = -3, power = 1, flash = true, legs = BRACED, arms = { { 16, 74, 6 }, { 16, 74, 6 } } }

local function reel(look, scale, pace)
  return {
    model = function(root, pose)
      gunner(root, pose, look)
    end,
    camera = { scale = scale, elevation = 6 },
    directions = 8,
    mirrored = true,
    glow = 0.4,
    shadow = 24 * look.size,
    states = biped.states(
      { { 0, 52, 14 }, { 0, 52, 14 } },
      { AIM, AIM, AIM, FIRE, AIM, FIRE },
      pace
    ),
  }
end

return { gunner = reel(GUNNER, 0.46, 14), warden = reel(WARDEN, 0.56, 17) }
