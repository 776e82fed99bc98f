---Saves clips as WAV or Ogg Vorbis.
local files = require("host.files")
local synth = require("tools.sounds.synth")

local audio_file = {}

---@param channels Clip[] one, or left and right
---@param peak number the level that the loudest sample is brought to
---@return string bytes of a 16-bit WAV file
function audio_file.wav(channels, peak)
  local loudest, samples, count = 1e-9, {}, #channels
  for _, clip in ipairs(channels) do
    for i = 1, #clip do
      loudest = math.max(loudest, math.abs(clip[i]))
    end
  end
  for c, clip in ipairs(channels) do
    for i = 1, #clip do
      samples[(i - 1) * count + c] =
        string.pack("<i2", (clip[i] / loudest * peak * 32767 + 0.5) // 1)
    end
  end
  local format =
    string.pack("<I2I2I4I4I2I2", 1, count, synth.RATE, synth.RATE * count * 2, count * 2, 16)
  return string.pack(
    "<c4s4",
    "RIFF",
    string.pack("<c8s4c4s4", "WAVEfmt ", format, "data", table.concat(samples))
  )
end

---@param path string ending in .wav, or in .ogg, which needs oggenc
---@param channels Clip[]
---@param peak number
function audio_file.write(path, channels, peak)
  local bytes = audio_file.wav(channels, peak)
  assert(files.make_folder(path:match("^(.*)/")))
  if path:find("%.wav$") then
    assert(files.write(path, bytes))
    return
  end
  local quoted = path:gsub("'", "'\\''")
  local encoder = assert(io.popen(("oggenc -Q -q 2 --serial 1 -o '%s' -"):format(quoted), "w"))
  encoder:write(bytes)
  assert(encoder:close(), "oggenc failed")
end

return audio_file
