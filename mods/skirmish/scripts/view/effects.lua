-- Shots, blasts and their sounds. The battle has none of these: they follow from changes of pose.
local kinds = require("kinds")
local maths = require("maths")
local sound = require("sound")
local state = require("view.state")

local effects = {}

local TICKS_A_STEP = 2.5
local LENGTHS = { explosion = 14, sparks = 6 } -- of the animations, in steps
local TRAIL = 0.18 -- a tracer's length, as a share of its flight
local EARSHOT = 2200

local SHOTS = {
  trooper = { colour = 0xFFE070, width = 1.2, burst = "sparks", sound = "machinegun" },
  strider = { colour = 0x70FFE0, width = 2.5, burst = "sparks", sound = "beam" },
  tank = { colour = 0xFFB050, width = 4, burst = "explosion", sound = "launcher", arc = 0.35 },
  wasp = { colour = 0xFF90FF, width = 1.8, burst = "sparks", sound = "sting" },
  turret = { colour = 0x70FFE0, width = 3, burst = "sparks", sound = "beam" },
}

---A burst at a place. If it has a `shooter`, a tracer flies there first.
---@class ViewEffect
---@field x number
---@field y number
---@field z number
---@field bursts integer a step
---@field animation string
---@field shooter? {kind: string, x: number, y: number, z: number}

---@param actor Actor
---@param share number of its height
---@return table point with the actor's `kind`; an effect adds its own fields
local function point_on(actor, share)
  local y = actor.y + kinds[actor.kind].height * share
  return { kind = actor.kind, x = actor.x, y = y, z = actor.z }
end

---Plays a sound, a few at a time of each name, so that a crowd does not drown out the rest.
local function play(name, at, volume)
  sound.play(name, { at = at, range = EARSHOT, volume = volume, id = name .. state.step % 4 })
end

---@param actor Actor
---@param target Actor
function effects.shot(actor, target)
  local style, weapon = SHOTS[actor.kind], kinds[actor.kind].weapon
  if style and weapon then
    local from, effect = point_on(actor, 0.72), point_on(target, 0.5)
    local dx, dz = from.x - effect.x, from.z - effect.z
    local inward = math.min(kinds[target.kind].radius / math.sqrt(dx * dx + dz * dz), 1)
    effect.x, effect.z = effect.x + dx * inward, effect.z + dz * inward
    effect.shooter, effect.animation, effect.bursts = from, style.burst, state.step + weapon.flight
    table.insert(state.effects, effect)
    play(style.sound, from, 0.45)
  end
end

---Machines blow up: the larger, the longer.
---@param actor Actor
function effects.death(actor)
  local radius = kinds[actor.kind].radius
  for index = 0, radius // 4 - 4 do
    local effect, out = point_on(actor, 0.3 + index % 3 * 0.2), math.min(index * 12, radius)
    effect.x, effect.z =
      effect.x + math.sin(index * 2.4) * out, effect.z + math.cos(index * 2.4) * out
    effect.animation, effect.bursts = "explosion", state.step + index * 3
    table.insert(state.effects, effect)
  end
  if radius >= 16 then
    play("explosion", point_on(actor, 0.5), 0.8)
  end
end

---Forgets the effects that are over.
function effects.update()
  local list = state.effects
  for index = #list, 1, -1 do
    if state.step > list[index].bursts + LENGTHS[list[index].animation] then
      list[index] = list[#list]
      list[#list] = nil
    end
  end
end

---@param effect ViewEffect
---@param share number of the way
---@param arc number
local function along(effect, share, arc)
  local from = effect.shooter --[[@as table]]
  local dx, dz = effect.x - from.x, effect.z - from.z
  local rise = arc * share * (1 - share) * math.sqrt(dx * dx + dz * dz)
  return from.x + dx * share, from.y + (effect.y - from.y) * share + rise, from.z + dz * share
end

---@param view View
---@param effect ViewEffect
---@param remaining number steps
local function draw_tracer(view, effect, remaining)
  local name = effect.shooter.kind
  local style, head = SHOTS[name], 1 - remaining / kinds[name].weapon.flight
  if head > 0 then
    local x, y, z = along(effect, head, style.arc or 0)
    local _, _, pixels = view:project(x, y, z)
    local tail_x, tail_y, tail_z = along(effect, math.max(head - TRAIL, 0), style.arc or 0)
    local width = maths.clamp(style.width * (pixels or 0), 1, 5)
    view:line(tail_x, tail_y, tail_z, x, y, z, style.colour, width, 0.85, "screen")
  end
end

---@param view View
---@param now number in steps
function effects.draw(view, now)
  for _, effect in ipairs(state.effects) do
    local age = now - effect.bursts
    if age >= 0 then
      view
        :figure(effect.animation, nil, age * TICKS_A_STEP)
        :draw(view.array, effect.x, effect.y, effect.z, 0)
    elseif effect.shooter then
      draw_tracer(view, effect, -age)
    end
  end
end

return effects
