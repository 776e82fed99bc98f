-- Paints the picture of the wisps add-on: build/colonnade-lua tools/wisp.lua
local files = require("host.files")
local texture = require("host.texture")

local SIZE = 64

local texels = {}
for index = 0, SIZE * SIZE - 1 do
  local x, y = (index % SIZE + 0.5) / SIZE * 2 - 1, (index // SIZE + 0.5) / SIZE * 2 - 1
  local halo = math.max(0, 1 - math.sqrt(x * x + y * y))
  local core, rays = math.exp(-(x * x + y * y) * 22), halo * math.exp(-math.abs(x * y) * 70)
  local white, alpha =
    math.min(1, core * 1.4 + rays * 0.4), math.min(1, halo ^ 2 + core + rays * 0.7)
  texels[index + 1] = string.char(
    math.floor(60 + 195 * white),
    math.floor(190 + 65 * white),
    255,
    math.floor(255 * alpha)
  )
end

local path = require("boot").root .. "/mods/wisps/textures/wisp.png"
assert(files.write(path, texture.new(SIZE, SIZE, table.concat(texels)):png()))
