-- Computes WAV files.
local wave = {}

local RATE = 22050
local BATCH = 200

---@param seconds number
---@param sample fun(time: number): number the level, which is clipped to -1 to 1
---@return string bytes of a 16-bit mono WAV file
function wave.compute(seconds, sample)
  local count, batches, levels = math.floor(seconds * RATE), {}, {}
  for first = 0, count - 1, BATCH do
    local length = math.min(BATCH, count - first)
    for i = 1, length do
      local time = (first + i - 1) / RATE
      local level = sample(time)
      if type(level) ~= "number" or level ~= level then
        error(
          ("sound: the level at %g s must be a number, not %s"):format(time, tostring(level)),
          3
        )
      end
      levels[i] = (level > 1 and 1 or level < -1 and -1 or level) * 32767 // 1
    end
    batches[#batches + 1] = string.pack("<" .. ("h"):rep(length), table.unpack(levels, 1, length))
  end
  local format = string.pack("<I2I2I4I4I2I2", 1, 1, RATE, 2 * RATE, 2, 16)
  local chunks = string.pack("<c4s4c4s4", "fmt ", format, "data", table.concat(batches))
  return string.pack("<c4s4", "RIFF", "WAVE" .. chunks)
end

return wave
