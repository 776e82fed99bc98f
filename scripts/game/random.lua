--- Seeded random numbers (SplitMix64) whose generator is one integer of the simulation. Drawing
--- and loading happen any number of times between ticks, so they each draw on another.
local world = require("game.world")

local random = {}

local sim = world.sim
local spare = { loading = { random = 0 }, drawing = { random = 0 } }

---The generator that drawing uses, which a second eye winds back so as to see what the first saw.
random.drawing = spare.drawing

---As `math.random`: from 0 up to 1, or a whole number from 1 to `low`, or from `low` to `high`.
---@param low? integer
---@param high? integer
---@return number
function random.next(low, high)
  local source = spare[world.phase] or sim
  local bits = source.random + 0x9E3779B97F4A7C15
  source.random = bits
  bits = (bits ~ (bits >> 30)) * 0xBF58476D1CE4E5B9
  bits = (bits ~ (bits >> 27)) * 0x94D049BB133111EB
  bits = bits ~ (bits >> 31)
  if low == nil then
    return (bits >> 11) * 0x1p-53
  elseif high == nil then
    if low == 0 then
      return bits
    end
    low, high = 1, low
  end
  low, high = low | 0, high | 0 -- which refuses what is not a whole number, as Lua's own does
  if low > high then
    error("bad argument to 'random' (interval is empty)", 2)
  end
  local count = high - low + 1 -- wraps only for spans of 2^63 and more
  return low + (count > 0 and (bits >> 1) % count or bits >> 1)
end

---As `math.randomseed`, except that no seed means 0: the simulation sees no clock.
---@param seed? number
function random.seed(seed)
  seed = seed or 0
  local source = spare[world.phase] or sim
  source.random = math.tointeger(seed) or string.unpack("<i8", string.pack("<d", seed))
end

return random
