---A small synthesiser. A clip is a list of levels. Its methods change it in place, and chain:
---
---    synth.noise(0.3):lowpass(synth.glide(4000, 200, 0.1)):decay(0.05):reverb(0.3, 1)
local synth = {}

local RATE = 32000
local TAU = 2 * math.pi
local sin, exp, floor = math.sin, math.exp, math.floor

synth.RATE = RATE

---A number, or a function of the time in seconds.
---@alias Control number|fun(time: number): number

---@class Clip
---@field [integer] number
local Clip = {}
Clip.__index = Clip

---@param control Control
---@return fun(time: number): number
local function varying(control)
  return type(control) == "function" and control
    or function()
      return control --[[@as number]]
    end
end

---A control that moves from one value toward another, two thirds of the way in `seconds`.
---@return Control
function synth.glide(from, to, seconds)
  return function(time)
    return to + (from - to) * exp(-time / seconds)
  end
end

---@param seconds number
---@param level? fun(time: number): number silence if absent
---@return Clip
function synth.clip(seconds, level)
  local clip = {}
  for i = 1, floor(seconds * RATE + 0.5) do
    clip[i] = level and level((i - 1) / RATE) or 0
  end
  return setmetatable(clip, Clip)
end

---A sawtooth whose jump is rounded, so that it does not alias.
local function saw(phase, step)
  local edge = phase < step and -(1 - phase / step) ^ 2
    or phase > 1 - step and (1 + (phase - 1) / step) ^ 2
    or 0
  return 2 * phase - 1 - edge
end

local WAVES = {
  saw = saw,
  sine = function(phase)
    return sin(phase * TAU)
  end,
  square = function(phase, step)
    return saw(phase, step) - saw((phase + 0.5) % 1, step)
  end,
}

---@param wave "sine"|"saw"|"square"
---@param hertz Control
---@param seconds number
---@return Clip
function synth.tone(wave, hertz, seconds)
  local shape, pitch, phase = WAVES[wave], varying(hertz), 0
  return synth.clip(seconds, function(time)
    local step = pitch(time) / RATE
    phase = (phase + step) % 1
    return shape(phase, step)
  end)
end

---White noise, the same each time for one seed.
---@param seconds number
---@param seed? integer
---@return Clip
function synth.noise(seconds, seed)
  local state = (seed or 0) + 1
  return synth.clip(seconds, function()
    state = state * 0x5851F42D4C957F2D + 0x14057B7EF767814F
    return (state >> 40) / 0x800000 - 1
  end)
end

---Something struck: partials at multiples of a pitch, the higher ones fading sooner.
---@param hertz number
---@param ratios number[]
---@param seconds number
---@return Clip
function synth.struck(hertz, ratios, seconds)
  local clip = synth.clip(seconds)
  for number, ratio in ipairs(ratios) do
    local turn, level, keep =
      hertz * ratio * TAU / RATE, 1 / number, exp(-(4 + number * 1.5) / #clip)
    for i = 1, turn < math.pi and #clip or 0 do
      clip[i], level = clip[i] + sin(i * turn) * level, level * keep
    end
  end
  return clip:envelope(0.001, seconds / 8)
end

---Mixes another clip in, growing to hold it.
---@param other Clip
---@param gain? number
---@param start? number seconds
---@return Clip
function Clip:add(other, gain, start)
  local before = floor((start or 0) * RATE + 0.5)
  gain = gain or 1
  for i = #self + 1, before + #other do
    self[i] = 0
  end
  for i = 1, #other do
    self[before + i] = self[before + i] + other[i] * gain
  end
  return self
end

---@param gain Control
---@return Clip
function Clip:gain(gain)
  local level = varying(gain)
  for i = 1, #self do
    self[i] = self[i] * level((i - 1) / RATE)
  end
  return self
end

---Fades in over `attack` seconds, and out over the last `release`.
---@return Clip
function Clip:envelope(attack, release)
  local rise, fall = attack * RATE, release * RATE
  for i = 1, math.min(#self, floor(rise)) do
    self[i] = self[i] * (i - 1) / rise
  end
  for i = 0, math.min(#self - 1, floor(fall)) do
    self[#self - i] = self[#self - i] * i / fall
  end
  return self
end

---Dies away, to a third every `seconds`.
---@return Clip
function Clip:decay(seconds)
  return self:gain(synth.glide(1, 0, seconds)):envelope(0.0005, 0.01)
end

---A state-variable filter, whose three outputs are mixed.
---@return Clip
local function filter(clip, hertz, resonance, lows, bands, highs)
  local cutoff, damping, first, second, g, k = varying(hertz), 1 / (resonance or 0.7), 0, 0, 0, 0
  for i = 1, #clip do
    if i % 16 == 1 then
      g = math.tan(math.pi * math.min(0.45, cutoff(i / RATE) / RATE))
      k = 1 / (1 + g * (g + damping))
    end
    local high = (clip[i] - (damping + g) * first - second) * k
    local band = g * high + first
    local low = g * band + second
    first, second = g * high + band, g * band + low
    clip[i] = low * lows + band * damping * bands + high * highs
  end
  return clip
end

---@param hertz Control
---@param resonance? number
---@return Clip
function Clip:lowpass(hertz, resonance)
  return filter(self, hertz, resonance, 1, 0, 0)
end

---@param hertz Control
---@param resonance? number
---@return Clip
function Clip:bandpass(hertz, resonance)
  return filter(self, hertz, resonance, 0, 1, 0)
end

---@param hertz Control
---@return Clip
function Clip:highpass(hertz)
  return filter(self, hertz, nil, 0, 0, 1)
end

---Amplifies into a soft limit.
---@return Clip
function Clip:drive(amount)
  for i = 1, #self do
    local level = self[i] * amount
    self[i] = level / math.sqrt(1 + level * level)
  end
  return self
end

---Adds a hall's echoes, which take `seconds` to die and lengthen the clip by as much.
---@param wet number
---@param seconds number
---@param size? number scales the hall; give each ear its own for width
---@return Clip
function Clip:reverb(wet, seconds, size)
  local echoes = synth.clip(#self / RATE + seconds)
  for _, length in ipairs({ 953, 1123, 1301, 1447, 1637 }) do
    local delay, line, soft = floor(length * (size or 1)), {}, 0
    local feedback = 0.001 ^ (delay / RATE / seconds)
    for i = 1, #echoes do
      local slot = i % delay + 1
      soft = soft + ((line[slot] or 0) - soft) * 0.55
      line[slot], echoes[i] = (self[i] or 0) + soft * feedback, echoes[i] + soft
    end
  end
  for _, delay in ipairs({ 331, 113 }) do
    local line = {}
    for i = 1, #echoes do
      local slot = i % delay + 1
      local old = line[slot] or 0
      line[slot] = echoes[i] + old * 0.6
      echoes[i] = old - line[slot] * 0.6
    end
  end
  return self:add(echoes, wet / 3)
end

---Folds whatever rings on after `seconds` back onto the start, so that the clip loops unbroken.
---@return Clip
function Clip:loop(seconds)
  local length = floor(seconds * RATE + 0.5)
  for i = #self, length + 1, -1 do
    self[i - length], self[i] = self[i - length] + self[i], nil
  end
  return self
end

return synth
