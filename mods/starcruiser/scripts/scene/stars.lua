-- The fixed stars. They are kept in patches of sky, so that those out of view cost nothing.
local paint = require("scene.paint")
local palette = require("palette")
local vector = require("vector")

local stars = { BAND_TILT = math.rad(17) }

local DISTANCE, COUNT, BRIGHT_COUNT = 600000, 5000, 36
local COLOURS = { 0xFFFFFF, 0xFFFFFF, 0xC0D4FF, 0x9CB8FF, 0xFFE8C0, 0xFFC09C }
local PATCH_REACH = math.rad(14) -- from a patch's centre to its farthest star

local patches, bright, patch_at = {}, {}, {}

---@param way Vector of length 1
---@return Points
local function patch_for(way)
  local x, y, z = math.floor(way.x * 4), math.floor(way.y * 4), math.floor(way.z * 4)
  local key = x * 100 + y * 10 + z
  if not patch_at[key] then
    local centre = vector.resize(vector.new(x + 0.5, y + 0.5, z + 0.5), 1)
    patch_at[key] = { centre = centre, positions = {}, colours = {}, sizes = {}, blend = "add" }
    table.insert(patches, patch_at[key])
  end
  return patch_at[key]
end

for index = 1, COUNT do
  local way, level, colour = vector.random(1), math.random() ^ 3, COLOURS[index % #COLOURS + 1]
  if index % 2 == 0 then -- half lie along the nebula's band
    way.y = way.y * 0.25 - way.x * math.tan(stars.BAND_TILT)
  end
  local patch = patch_for(vector.resize(way, 1))
  vector.resize(way, DISTANCE)
  table.move({ way.x, way.y, way.z }, 1, 3, #patch.positions + 1, patch.positions)
  table.insert(patch.colours, palette.dimmed(colour, 0.4 + 0.6 * level))
  table.insert(patch.sizes, level > 0.6 and 2 or 1)
  if index <= BRIGHT_COUNT then
    bright[index] = { at = way, size = DISTANCE * (0.02 + index % 4 * 0.01), colour = colour }
  end
end

---@param canvas Canvas
function stars.draw(canvas)
  local camera = canvas.camera
  local corner = math.tan(math.rad(camera.fov) / 2)
    * math.sqrt(1 + (canvas.height / canvas.width) ^ 2)
  local least = math.cos(math.atan(corner) + PATCH_REACH)
  for _, patch in ipairs(patches) do
    local x, y, z = patch.centre.x, patch.centre.y, patch.centre.z
    if x * camera.forward_x + y * camera.forward_y + z * camera.forward_z > least then
      canvas.view:points(patch)
    end
  end
  for _, star in ipairs(bright) do
    paint.light(canvas.view, "flare", star.at, star.size, star.colour)
  end
end

return stars
