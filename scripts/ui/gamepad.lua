-- Turns a gamepad's axes into keys that can be pressed part of the way and bound like any other.

local DEAD_ZONE = 0.2
local FULL_LEAN = 0.95 -- worn sticks never reach 1

-- The keys that an axis presses when positive and when negative. The right stick looks around.
local KEYS = {
  leftx = { "Left Stick Right", "Left Stick Left" },
  lefty = { "Left Stick Down", "Left Stick Up" },
  lefttrigger = { "Pad LT" },
  righttrigger = { "Pad RT" },
}

---@class Gamepad
---@field lean table<string, number> each axis, -1 to 1, with the dead zone taken out
---@field press fun(key: string, amount: number)
local Gamepad = {}
Gamepad.__index = Gamepad

---@param press fun(key: string, amount: number) told of each change
---@return Gamepad
function Gamepad.new(press)
  local lean = { leftx = 0, lefty = 0, rightx = 0, righty = 0, lefttrigger = 0, righttrigger = 0 }
  return setmetatable({ lean = lean, press = press }, Gamepad)
end

---@param axis string
---@param value number
function Gamepad:axis(axis, value)
  local amount = math.min(1, math.max(0, math.abs(value) - DEAD_ZONE) / (FULL_LEAN - DEAD_ZONE))
  local keys = KEYS[axis]
  if keys and not keys[2] then
    amount = amount > 0 and 1 or 0
  end
  local old, new = self.lean[axis], value < 0 and -amount or amount
  self.lean[axis] = new
  for i = 1, keys and #keys or 0 do
    local sign = i == 1 and 1 or -1
    if math.max(0, new * sign) ~= math.max(0, old * sign) then
      self.press(keys[i], math.max(0, new * sign))
    end
  end
end

return Gamepad
