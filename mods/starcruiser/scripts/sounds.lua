-- The sounds that the script computes: a key's blip, and an engine hum that follows the speed.
local sound = require("sound")

local sounds = {}

local TAU = 2 * math.pi
local LOOP_SECONDS = 0.2 -- every pitch below fits it a whole number of times, so no loop clicks
local PITCHES = { 45, 60, 80, 110 }
local TOP_SPEED = 430

sound.define("blip", 0.06, function(time)
  return 0.2 * math.sin(TAU * 1320 * time) * math.sin(math.pi * time / 0.06)
end)

local hums = {}
for index, hertz in ipairs(PITCHES) do
  hums[index] = { name = "hum" .. index, options = { loop = true } }
  sound.define(hums[index].name, LOOP_SECONDS, function(time)
    local throb = math.sin(TAU * (2 * hertz + 5) * time)
    return 0.6 * math.sin(TAU * hertz * time + 1.3 * throb) + 0.2 * math.sin(TAU * 4 * hertz * time)
  end)
end

---Keeps all the hums playing, and fades between the two nearest to the speed.
---@param speed? number nothing for silence
function sounds.hum(speed)
  local effort = math.sqrt((speed or 0) / TOP_SPEED)
  local loudness = speed and 0.12 + 0.25 * effort or 0
  for index, hum in ipairs(hums) do
    hum.options.volume = loudness * math.max(0, 1 - math.abs(1 + effort * (#hums - 1) - index))
    sound.play(hum.name, hum.options)
  end
end

return sounds
