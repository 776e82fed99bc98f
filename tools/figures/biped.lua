---A skeleton that walks on two legs, and the poses that all such figures share.
local biped = {}

---Lengths in units.
---@class BipedBuild
---@field leg number of the thigh, and of the shin
---@field hip number from the middle to a leg
---@field spine number from the hips to the shoulders
---@field shoulder number from the middle to an arm
---@field arm number of the upper arm, and of the forearm

---Angles in degrees, all optional. Of each pair, the first is the figure's left.
---@class BipedPose
---@field fall? number of the whole body, backward
---@field lean? number of the chest, forward
---@field twist? number of the chest, to the left
---@field nod? number
---@field legs? number[][] { forward, knee's bend, outward }
---@field arms? number[][] { forward, elbow's bend, outward, wrist's bend }
---@field dark? boolean its lights are out
---@field power? number 0 to 1: how far its attack has charged
---@field flash? boolean

---Limbs hang down y, and the right ones are mirrored, so x is always outward.
---@class Skeleton
---@field hips Joint
---@field chest Joint
---@field head Joint
---@field legs { thigh: Joint, shin: Joint, foot: Joint }[]
---@field arms { upper: Joint, fore: Joint, hand: Joint }[]

local STAND = { { 8, 14, 5 }, { 8, 14, 5 } }

---Follow the model with `root:settle()` to stand it on the ground.
---@param root Joint
---@param build BipedBuild
---@param pose BipedPose
---@return Skeleton
function biped.skeleton(root, build, pose)
  local fall, twist = pose.fall or 0, pose.twist or 0
  local hips = root:pitch(-fall)
  local chest = hips:pitch(pose.lean or 0):yaw(twist)
  local head = chest:at(0, build.spine + 2, 0):yaw(-twist * 0.7):pitch(pose.nod or 0)
  local skeleton = { hips = hips, chest = chest, head = head, legs = {}, arms = {} }
  for i, side in ipairs({ 1, -1 }) do
    local swing, knee, splay = table.unpack((pose.legs or STAND)[i])
    local thigh = hips:scale(side, 1, 1):at(build.hip, 0, 0):roll(splay or 3):pitch(-swing)
    local shin = thigh:at(0, -build.leg, 0):pitch(knee)
    local foot = shin:at(0, -build.leg, 0):pitch((swing - knee) * 0.7):yaw(8)
    skeleton.legs[i] = { thigh = thigh, shin = shin, foot = foot }
    local raise, elbow, spread, wrist = table.unpack(pose.arms[i])
    local upper =
      chest:scale(side, 1, 1):at(build.shoulder, build.spine - 2, 0):pitch(-raise):roll(spread)
    local fore = upper:at(0, -build.arm, 0):pitch(-elbow)
    local hand = fore:at(0, -build.arm, 0):pitch(-(wrist or 0))
    skeleton.arms[i] = { upper = upper, fore = fore, hand = hand }
  end
  return skeleton
end

---@param arms number[][] as it carries them
---@param delay integer
---@return ReelState
local function walk(arms, delay)
  local state = { name = "walk", loop = true, delay = delay }
  for frame = 1, 6 do
    local pose, phase = { lean = 7, legs = {}, arms = {} }, frame * math.pi / 3
    pose.twist = math.cos(phase) * 9
    for i, side in ipairs({ 1, -1 }) do
      local ahead, lifted = math.cos(phase) * side, math.max(0, -math.sin(phase) * side)
      pose.legs[i] = { 8 + ahead * 27 + lifted * 24, 14 + lifted * 62 }
      pose.arms[i] = { arms[i][1] - ahead * 12, table.unpack(arms[i], 2) }
    end
    state[frame] = pose
  end
  return state
end

local FLINCH = {
  lean = -17,
  twist = 14,
  nod = -20,
  legs = { { 22, 24, 7 }, { -6, 22, 7 } },
  arms = { { 20, 70, 38 }, { 5, 60, 32 } },
}
local BUCKLE = {
  fall = 18,
  lean = -12,
  nod = -28,
  legs = { { 30, 75, 12 }, { 12, 70, 10 } },
  arms = { { 60, 40, 60 }, { 40, 30, 55 } },
}
local TOPPLE = {
  fall = 55,
  lean = 6,
  nod = 10,
  dark = true,
  legs = { { 18, 65, 14 }, { 0, 45, 12 } },
  arms = { { 50, 25, 55, -40 }, { 40, 20, 65, -40 } },
}
local CORPSE = {
  fall = 77,
  lean = -9,
  nod = 20,
  dark = true,
  legs = { { 28, 62, 18 }, { 0, 12, 14 } },
  arms = { { -8, 25, 40, -80 }, { -8, 10, 55, -80 } },
}

---The states idle, walk, attack, flinch, die and dead.
---@param arms number[][] as it carries them
---@param attack BipedPose[] played in 0.6 seconds
---@param pace integer centiseconds for a sixth of a stride
---@return ReelState[]
function biped.states(arms, attack, pace)
  return {
    { name = "idle", { lean = 2, arms = arms } },
    walk(arms, pace),
    { name = "attack", next = "idle", delay = 60 // #attack, table.unpack(attack) },
    { name = "flinch", delay = 25, FLINCH },
    { name = "die", delay = 12, FLINCH, BUCKLE, TOPPLE, CORPSE },
    { name = "dead", CORPSE },
  }
end

return biped
