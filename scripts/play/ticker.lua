-- Shares out real time as ticks of fixed length.

local TICKS_A_SECOND = 60
local MOST_OWED = 6 -- after a longer stall the game carries on rather than racing to catch up

---@class Ticker
---@field owed number ticks of real time not yet simulated
local Ticker = {}
Ticker.__index = Ticker

---@return Ticker
function Ticker.new()
  return setmetatable({ owed = 0 }, Ticker)
end

---@param seconds number since the last call
---@return integer ticks how many to run now
---@return number fraction how far the present lies past the last of them, 0 to 1
function Ticker:advance(seconds)
  local owed = math.min(self.owed + seconds * TICKS_A_SECOND, MOST_OWED)
  local ticks = math.floor(owed)
  self.owed = owed - ticks
  return ticks, self.owed
end

return Ticker
