---The four kinds of unit.
local biped = require("tools.figures.biped")
local f = require("tools.figures.finishes")
local strips = require("tools.skirmish.strips")

local TEAM = f.new(0xFFFFFF, { gloss = 0.6, team = true, wear = 0.03 })
local ARMOUR = f.new(0xC4C8CC, { metal = 0.35, gloss = 0.5 })
local DARK = f.new(0x3C424C, { metal = 0.4, gloss = 0.4, wear = 0.08 })
local CHARRED = f.new(0x34302E, { wear = 0.25, gloss = 0 })
local SCORCHED = f.new(0x707070, { team = true, wear = 0.25, gloss = 0 })
local AMBER = f.new(0xE08818, { glow = 0.3, wear = 0 })
local TEAL = f.new(0x18B0A0, { glow = 0.3, wear = 0 })

---@return Finish team
---@return Finish armour
---@return Finish light
local function finishes(pose, light)
  if pose.wreck then
    return SCORCHED, CHARRED, f.soot
  end
  return TEAM, ARMOUR, pose.dark and f.soot or light
end

local function trooper(root, pose)
  local team, armour, light = finishes(pose, AMBER)
  local body =
    biped.skeleton(root, { leg = 8, hip = 3.6, spine = 13, shoulder = 7.6, arm = 6 }, pose)
  body.hips:box(DARK, 8.5, 5, 6, 2)
  for _, leg in ipairs(body.legs) do
    leg.thigh:rod(armour, 2.9, -7.5, 2.4)
    leg.shin:ball(DARK, 2.6):lathe(team, { 0, -8, 3.3, -8, 2.9, -4, 2.6, -1 })
    leg.foot:at(0, -1, 1.2):box(DARK, 5.2, 3, 8.4, 1.2)
  end
  body.chest
    :rod(DARK, 3.6, 5)
    :at(0, 9, 0)
    :box(team, 12, 10, 9, 3.4)
    :at(0, -1, 4)
    :box(armour, 6, 5, 2, 0.9)
  for side in body.chest:at(0, 10, -6):box(armour, 9, 9, 4.5, 1.4):both() do
    side:at(3, 1, -1.6):rod(DARK, 1.7, 6):rod(DARK, 1.7, -6, 2.2)
  end
  body.head:at(0, 1.4, 0.6):ball(armour, 4.2):at(0, 0, 1.9):ball(light, 3.1, 2, 2.7)
  for _, arm in ipairs(body.arms) do
    arm.upper:ball(team, 4.2, 3.8, 4.2):rod(DARK, 1.9, -6)
    arm.fore:rod(armour, 2.2, -5.5):at(0, -6, 0):ball(DARK, 1.9)
  end
  local gun = body.arms[2].hand:at(0, -2, 1.6):box(DARK, 2.8, 13, 4.2, 0.8):rod(f.steel, 0.9, -12)
  if pose.flash then
    gun:at(0, -15, 0):flare(f.ember, 7, 6)
  end
  root:settle()
end

local function trooper_states()
  local carry, braced = { { 38, 50, -28 }, { 4, 66, 2 } }, { { 22, 26, 8 }, { -4, 18, 8 } }
  local aim = { lean = 6, legs = braced, arms = { { 66, 26, -32 }, { 24, 72, -6 } } }
  local fire = { lean = 1, flash = true, legs = braced, arms = { { 60, 30, -32 }, { 14, 78, -6 } } }
  local idle, walk, _, _, die = table.unpack(biped.states(carry, { aim }, 9))
  table.remove(die, 1)
  return { idle, walk, { name = "attack", delay = 6, fire, aim, fire, aim }, die }
end

local function strider(root, pose)
  local team, armour, light = finishes(pose, TEAL)
  local hips = pose.wreck and root:roll(24):pitch(18) or root:roll(math.cos(pose.phase or 1.57) * 3)
  hips:box(DARK, 17, 8, 12, 3)
  for index, side in ipairs({ 1, -1 }) do
    local phase = pose.phase and pose.phase + index * math.pi
    local ahead, lifted =
      phase and math.cos(phase) or 0, phase and math.max(0, -math.sin(phase)) or 0
    local back, bend = 32 - ahead * 24 + lifted * 12, -62 - lifted * 36
    if pose.wreck then
      back, bend = 60 + index * 8, -150
    end
    local thigh = hips:scale(side, 1, 1):at(11, 0, 0):ball(DARK, 5):pitch(back)
    local shin =
      thigh:at(1, -9, 0):box(team, 6, 21, 10, 2.2):at(0, -10, 0):ball(f.steel, 4):pitch(bend)
    local foot = shin:rod(armour, 3, -22, 2):at(0, -22, 0):ball(DARK, 3.2):pitch(-back - bend)
    for toe in foot:at(0, -2, 0):around(3) do
      toe:at(0, 0, 5):box(DARK, 4.4, 3.4, 10, 1.4)
    end
  end
  local cab = hips:rod(f.steel, 4, 7):at(0, 16, pose.flash and -1 or 1):pitch(pose.flash and 0 or 6)
  cab:box(team, 22, 18, 27, 6):at(0, 9, -4):box(armour, 13, 5, 17, 2)
  cab:at(0, -5, 10):box(armour, 15, 8, 12, 3)
  cab:at(0, 2.5, 12):box(light, 13, 4, 4.4, 1.6)
  cab:at(6, 9, -10):rod(f.steel, 0.5, 14)
  for side in cab:both() do
    local gun = side:at(15.5, -2, 0):box(armour, 8, 10, 18, 2.4):pitch(90)
    gun:rod(DARK, 2.2, 25):at(0, 20, 0):rod(f.steel, 3, 5)
    if pose.flash then
      gun:at(0, 30, 0):flare(f.rune, 10, 5)
    end
  end
  root:settle()
end

local function tank(root, pose)
  local team, armour, light = finishes(pose, AMBER)
  local tread = f.painted(DARK, function(_, y, z)
    return nil, (z + y + (pose.roll or 0)) % 6 < 3 and 0.6 or 1.3
  end)
  for side in root:both() do
    side:at(17, 6.5, 0):box(tread, 12, 13, 56, 5.5)
    side:at(17.5, 14, -1):box(team, 14, 4.4, 44, 1.8)
    for wheel = -2, 2 do
      side:at(22, 6.2, wheel * 10):roll(-90):rod(armour, 4, 1.8, 3)
    end
    side:at(8, 14, 25):box(light, 4, 2.4, 2, 0.6)
    side:at(6, 19, -21):pitch(-60):rod(DARK, 2.6, 7)
  end
  root:at(0, 12.5, 0):box(armour, 27, 13, 50, 4.5)
  local turret = root:at(0, 25, pose.flash and -5 or -3)
  turret = pose.wreck and turret:at(0, -3, 0):yaw(35):pitch(16) or turret
  turret:box(team, 27, 13, 30, 5):at(-5, 6, -4):rod(armour, 5, 2.6, 4)
  turret:at(8, 6, -11):rod(f.steel, 0.5, 13)
  local barrel =
    turret:at(0, 1, 14):box(armour, 12, 9, 8, 2.4):pitch(78):at(0, pose.flash and -6 or 0, 0)
  barrel:rod(DARK, 2.6, 28):rod(armour, 3.6, 13):at(0, 25, 0):rod(f.steel, 3.8, 6)
  if pose.flash then
    barrel:at(0, 40, 0):flare(f.ember, 15, 7)
  end
end

local function wasp(root, pose)
  local team, armour, light = finishes(pose, TEAL)
  local hull = root:at(0, 12, 0):pitch(pose.lean or 3):roll(pose.wreck and 25 or 0)
  hull:ball(team, 7.5, 6.5, 17):at(0, 2.6, 8):ball(light, 4.4, 4, 7)
  hull:at(0, 1, -12):pitch(-82):rod(armour, 3.8, 18, 1.4)
  hull:at(0, 7, -27):yaw(90):plate(team, { -4, -4, 4, -4, 6, 7, 2, 7 }, 1.4)
  for side in hull:both() do
    side:at(10, 2, 0):roll(8):box(armour, 14, 2.6, 10, 1)
    local duct = side:at(22, 4, 0):roll(8):ring(team, 8.5, 2.3):ball(DARK, 2.6)
    for blade in duct:yaw(pose.spin or 0):around(3) do
      blade:at(0, 0, 4):box(DARK, 3, 0.7, 8, 0.3)
    end
    local gun = side:at(8, -5, 3):pitch(95):rod(DARK, 2.4, 9):rod(f.steel, 1, 16)
    if pose.flash then
      gun:at(0, 19, 0):flare(f.arcane, 7, 5)
    end
  end
  root:settle()
end

---The states of a machine, which blows up and leaves a wreck.
---@param idle table[]
---@param walk table[]
---@param pace integer centiseconds
---@return ReelState[]
local function machine(idle, walk, pace)
  return {
    { name = "idle", loop = true, delay = pace, table.unpack(idle) },
    { name = "walk", loop = true, delay = pace, table.unpack(walk) },
    { name = "attack", delay = 14, { flash = true }, idle[1] },
    { name = "die", { wreck = true } },
  }
end

local stride = {}
for frame = 1, 6 do
  stride[frame] = { phase = frame * math.pi / 3 }
end
local tracks = { { roll = 0 }, { roll = 4 }, { roll = 2 } }

return {
  trooper = strips({
    model = trooper,
    scale = 0.42,
    shadow = 15,
    states = trooper_states(),
    portrait = { span = 34, middle = 27 },
  }),
  strider = strips({
    model = strider,
    scale = 0.6,
    shadow = 26,
    states = machine({ {} }, stride, 12),
    portrait = { span = 66, middle = 46 },
  }),
  tank = strips({
    model = tank,
    scale = 0.55,
    shadow = 38,
    feet = 4,
    states = machine({ tracks[1] }, tracks, 6),
    portrait = { span = 78, middle = 16 },
  }),
  wasp = strips({
    model = wasp,
    scale = 0.55,
    shadow = 24,
    states = machine({ {}, { spin = 60 } }, { { lean = 14 }, { lean = 14, spin = 60 } }, 5),
    portrait = { span = 64, middle = 7 },
  }),
}
