-- Draws the images of the `hud` add-on. Run it with build/colonnade-lua.
local files = require("host.files")
local maths = require("maths")
local picture = require("tools.textures.picture")

local FOLDER = require("boot").root .. "/mods/hud/ui/"

local clamp = picture.unit

-- `shade(x, y)` is given a texel's centre, from the image's centre; it returns r, g, b, a in 0..1.
local function write(name, width, height, shade)
  local image = picture.paint(width, height, function(x, y)
    local red, green, blue, alpha = shade(x, y)
    return { red, green, blue }, alpha
  end)
  assert(files.write(FOLDER .. name, image:png()))
end

-- Smoked glass with cut corners and a brass rim.
write("panel.png", 48, 48, function(x, y)
  x, y = math.abs(x), math.abs(y)
  local inside = math.min(24 - x, 24 - y, (37 - x - y) / math.sqrt(2))
  local rim = clamp(2.7 - inside)
  return 0.05 + 0.73 * rim, 0.06 + 0.58 * rim, 0.09 + 0.27 * rim, clamp(inside + 0.5) * (0.88 + rim)
end)

-- One slanted cell of a bar, to be tiled and tinted.
write("cell.png", 20, 22, function(x, y)
  local across = (x + y * 0.35) % 20
  local light = 0.88 - y / 50
  return light, light, light, clamp(math.min(across - 1, 19 - across))
end)

write("cross.png", 44, 44, function(x, y)
  x, y = math.abs(x), math.abs(y)
  return 1, 1, 1, clamp(maths.clamp(7 - x, math.min(20 - x, 7 - y), 20 - y) + 0.5)
end)

write("chevrons.png", 44, 44, function(x, y)
  local along = x + math.abs(y) * 0.8
  local band = math.max(5 - math.abs(along + 2), 5 - math.abs(along - 15))
  return 1, 1, 1, clamp(math.min(band, 17 - math.abs(y)) + 0.5)
end)

write("sight.png", 32, 32, function(x, y)
  local radius = math.sqrt(x * x + y * y)
  return 1, 1, 1, clamp(math.max(2.5 - radius, (1.5 - math.abs(radius - 13)) * 0.6))
end)
