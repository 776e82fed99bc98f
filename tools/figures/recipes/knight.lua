---The clockwork knight, and its likeness in stone.
local biped = require("tools.figures.biped")
local f = require("tools.figures.finishes")

local BUILD = { leg = 12.5, hip = 4.2, spine = 17, shoulder = 9.5, arm = 9 }
local BLADE = { -1.5, -12, 1.5, -12, 1.9, 9, 0, 15, -1.9, 9 }
local SHIELD = { 0, -12, 5.5, -4.5, 7, 6, 0, 8.5, -7, 6, -5.5, -4.5 }
local CREST = { -6, -4, -1, -2, 4, -1, 4.5, 2, 1, 4.2, -4, 3.6, -8, 0, -9, -6 }

local LIVING =
  { plate = f.steel, trim = f.brass, works = f.iron, cloth = f.crimson, light = f.rune }
local STONE = { plate = f.marble, trim = f.marble, works = f.marble, cloth = f.marble }

local function legs(body, look)
  for _, leg in ipairs(body.legs) do
    leg.thigh:rod(look.works, 1.6, -12):lathe(look.plate, { 2.3, -10, 3.3, -5, 3.3, -1, 0, 1 })
    leg.shin:ball(look.trim, 2.7):lathe(look.plate, { 1.7, -12, 2, -9, 3, -5, 2.4, -2 })
    leg.shin:at(0, 0, 2):pitch(70):rod(look.trim, 1.6, 2.6, 0)
    leg.foot:ball(look.works, 1.9):at(0, -1.8, 2):box(look.trim, 4.4, 2.8, 9, 1.2)
  end
  body.hips:scale(1, 1, 0.78):lathe(look.trim, { 8.8, -4, 8, 0, 4.6, 3, 0, 3 })
  local function raised(leg)
    return math.abs(leg.thigh[6] - body.hips[6])
  end
  local swing = math.max(raised(body.legs[1]), raised(body.legs[2])) ^ 2 * 55
  body.hips
    :at(0, 0, 5.2)
    :pitch(-6 - swing)
    :at(0, -6, 0)
    :plate(look.cloth, { 0, -8, 3, -5, 2.6, 6, -2.6, 6, -3, -5 }, 0.8)
end

local function torso(body, look, light)
  local chest = body.chest
  chest:rod(look.works, 3.2, 8):at(0, 4.4, 0):ring(look.works, 3.8, 0.8)
  chest
    :scale(1, 1, 0.76)
    :lathe(look.plate, { 0, 5.5, 4.6, 5.5, 7, 9, 8.4, 13, 7.6, 16, 4, 18, 0, 18 })
  chest:at(0, 12, 5.9):gear(look.trim, 4.2, 8, 1.6):at(0, 0, 0.6):ball(light, 2.1, 2.1, 1.2)
  chest:at(0, 17.6, 0):ring(look.trim, 3.8, 1)
  local back = look.light and not light.glow and 2 or -6 -- the fall drives the key in
  local key = chest:at(0, 12, back):gear(look.trim, 4.6, 8, 1.5):pitch(-90):rod(look.trim, 0.9, 6)
  for side in key:at(0, 7, 0):yaw(50):both() do
    side:at(2.9, 0, 0):pitch(90):ring(look.trim, 2.2, 0.8)
  end
  local head = body.head:lathe(look.plate, { 0, 0, 3.6, 0, 4.3, 2.5, 4.3, 6, 3.2, 8.4, 0, 9.6 })
  head:at(0, 6.2, 0):ring(look.trim, 4.2, 0.55)
  head
    :at(0, 4.5, 3)
    :box(look.light and f.soot or look.works, 6.4, 2, 3)
    :at(0, 0, 0.9)
    :box(light, 5.2, 1, 1.6)
  head:at(0, 2.2, 4):box(look.trim, 1.2, 3.6, 1.6)
  head:at(0, 10, 0):yaw(-90):plate(look.cloth, CREST, 2.8, 0.5)
  if light.glow then
    chest:at(0, 12, 7.6):flare(light, 5)
    head:at(0, 4.5, 5):flare(light, 4)
  end
end

local function arms(body, look, light)
  for _, arm in ipairs(body.arms) do
    arm.upper
      :rod(look.works, 1.6, -9)
      :at(0.8, -0.6, 0)
      :roll(-22)
      :lathe(look.trim, { 0, -2, 5, -2, 4.8, 0.8, 3.2, 3.3, 0, 4.2 })
      :lathe(look.plate, { 0, -4.2, 4.2, -4.2, 4.2, -2 })
      :at(0, 3.8, 0)
      :rod(look.plate, 1.2, 3.4, 0)
    arm.fore:ball(look.trim, 2.2):lathe(look.plate, { 1.7, -8, 2.7, -2.5, 0, -2 })
    arm.hand:ball(look.works, 2.2)
  end
  local sword = body.arms[2].hand:pitch(90)
  sword
    :at(0, -3.4, 0)
    :ball(look.trim, 1.3)
    :rod(look.works, 0.8, 6)
    :at(0, 6, 0)
    :box(look.trim, 8.5, 1.4, 1.8)
  sword:at(0, 15, 0):plate(look.plate, BLADE, 1.6, 0):at(0, -2, 0):box(light, 0.7, 18, 1.7)
  local shield = body.arms[1].hand:pitch(80):yaw(22):at(0, -1, 2.6)
  shield:plate(look.trim, SHIELD, 1.6):at(0, 0, 0.7):scale(0.82):plate(look.cloth, SHIELD, 1.4)
  shield:at(0, 0.8, 1.4):gear(look.trim, 3.2, 8, 1):ball(look.plate, 1.5)
end

local function knight(root, pose, look)
  local body = biped.skeleton(root, BUILD, pose)
  local light = not pose.dark and look.light or look.works
  legs(body, look)
  torso(body, look, light)
  arms(body, look, light)
  root:settle()
end

local GUARD = { { 10, 70, 12 }, { 5, 62, 16, -5 } }
local LUNGE = { { -14, 14, 6 }, { 42, 42, 6 } }
local ATTACK = {
  { twist = -22, lean = -4, arms = { { 25, 60, 10 }, { 95, 60, 30, -20 } } },
  { twist = -32, lean = -10, arms = { { 35, 55, 10 }, { 150, 45, 22, -35 } } },
  { twist = 18, lean = 18, legs = LUNGE, arms = { { 0, 80, 28 }, { 85, 12, -8, -55 } } },
  { twist = 34, lean = 24, legs = LUNGE, arms = { { -10, 85, 30 }, { 55, 10, -25, -62 } } },
}

return {
  knight = {
    model = function(root, pose)
      knight(root, pose, LIVING)
    end,
    camera = { scale = 0.42, elevation = 7 },
    directions = 8,
    glow = 0.4,
    shadow = 17,
    states = biped.states(GUARD, ATTACK, 10),
  },
  statue = {
    model = function(root)
      knight(root:scale(1.1), { arms = { { 0, 75, 14 }, { 10, 75, 14, 0 } } }, STONE)
      local plinth = root:at(0, -22, 0)
      plinth:lathe(f.marble, { 0, 0, 17, 0, 17, 4, 14, 6, 13, 8, 13, 17, 16, 19, 16, 22, 0, 22 })
      plinth:at(0, 12.5, 0):ring(f.brass, 13, 1.2)
      root:settle()
    end,
    camera = { scale = 0.42, elevation = 5 },
    directions = 8,
  },
}
