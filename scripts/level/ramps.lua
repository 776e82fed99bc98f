-- Ramps: blocks whose tops slope. Like doors they stay out of the tree, so carves do not cut them.

local arguments = require("text.arguments")
local tokens = require("text.tokens")

local ramps = {}

---@class Ramp
---@field bearing number the way it rises
---@field low? number the height of its low end; the block's bottom if left out
---@field file string
---@field line integer
---@field column integer

local COMPASS = { north = 0, east = 90, south = 180, west = 270 }

function arguments.types.bearing(word, line, index)
  local bearing = COMPASS[word:lower()] or line.numbers[index]
  if not bearing then
    return nil, "must be north, east, south, west or a compass bearing, not " .. tokens.show(word)
  end
  return bearing
end

---@type Keyword[]
ramps.keywords = {
  {
    name = "ramp",
    on = { "block" },
    arguments = "TOWARD:bearing [LOW]",
    help = "Slopes its top, which rises toward a compass name or bearing from the height LOW (by "
      .. "default its bottom) to its full height",
    read = function(entry, line, bearing, low)
      if line.frame then
        bearing, low = line.frame:bearing(bearing), low and low + line.frame.y
      end
      entry.ramp = {
        bearing = bearing,
        low = low,
        file = line.file,
        line = line.number,
        column = line.columns[1],
      }
    end,
  },
}

---@param entry Entry
---@param problems Problems
---@return boolean sound
function ramps.check(entry, problems)
  local ramp = entry.ramp
  if not (ramp and ramp.low) or ramp.low >= entry.bottom and ramp.low <= entry.top then
    return true
  end
  local message = "LOW must lie between the block's bottom and top, %g and %g"
  problems:error(ramp.file, ramp.line, ramp.column, message:format(entry.bottom, entry.top))
  return false
end

---The plane of a ramp's top. It is at its full height where the footprint reaches furthest.
---@param entry Entry
---@return RampPlane
function ramps.plane(entry)
  local bearing, low = entry.ramp.bearing % 360, entry.ramp.low or entry.bottom
  local east = bearing % 180 == 0 and 0 or math.sin(math.rad(bearing))
  local south = bearing % 180 == 90 and 0 or -math.cos(math.rad(bearing))
  local outline, first, last = entry.rings[1], math.huge, -math.huge
  for i, x in ipairs(outline.x) do
    local along = x * east + outline.z[i] * south
    first, last = math.min(first, along), math.max(last, along)
  end
  local rise = (entry.top - low) / (last - first)
  return { height = low - first * rise, east = east * rise, south = south * rise, low = low }
end

return ramps
