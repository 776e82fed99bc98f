---Paints mountains under clouds, in any palette, for `sky NAME 2 496`.
local colour = require("tools.textures.colour")
local noise = require("tools.textures.noise")
local relief = require("tools.textures.relief")

local step = noise.step

local WIDTH, HEIGHT, HORIZON = 2048, 512, 496
local DEPTH = 520

---@class SkyPalette
---@field haze Colour at the horizon: give `fog` the same
---@field distance Colour that the mountains fade toward
---@field forest fun(lit: number): Colour
---@field rock fun(lit: number): Colour
---@field snow fun(lit: number): Colour
---@field air fun(height: number): Colour
---@field cloud fun(lit: number): Colour
---@field stars? boolean

---Clouds lie on a dome over the viewer, so that they shrink and crowd toward the horizon.
---@param palette SkyPalette
---@return fun(air: Colour, x: integer, rise: number): Colour
local function clouds(palette)
  local field = noise.fields(118, WIDTH, 512)
  local banks, wisps = field(7, 14, 2), field(32, 32, 4)
  local billows = noise.fields(119, 16, 16)(48, 48, 3)
  local function density(x, rise)
    local far, bearing = 800 / (rise + 190), x / WIDTH * 2 * math.pi
    local east, north = math.sin(bearing) * far, math.cos(bearing) * far
    local cover = banks(x, far * 110) * 0.75
      + billows(east, north) * 0.3
      + wisps(x, far * 110) * 0.3
    return cover - step(370, 520, rise) * 0.9 - 0.12
  end
  return function(air, x, rise)
    local here = density(x, rise)
    if here <= 0 then
      return air
    end
    local lit = here - density(x - 4, rise + 3 + rise * 0.025)
    local cloud = palette.cloud(0.76 + lit * 1.15 - here * 0.62):mix(air, step(150, 0, rise) * 0.6)
    return air:mix(cloud, step(0, 0.26, here) * step(496, 440, rise))
  end
end

---The height of the land `far` texels beyond the shore: sharp ridges, each size of them roughest
---on the crests of the size above, that grow from foothills into peaks.
---@return Field
local function landscape()
  local field, ridges = noise.fields(123, WIDTH, 2048), {}
  for i = 1, 6 do
    ridges[i] = field(7 << (i - 1), 7 << (i - 1), 1)
  end
  return function(x, far)
    local sum, weight, crest = 0, 0.58, 1
    for _, ridge in ipairs(ridges) do
      crest = math.max(0, 1 - math.abs(ridge(x, far))) ^ 2 * math.min(1, 0.35 + crest)
      sum, weight = sum + crest * weight, weight * 0.47
    end
    return sum * 175 * step(-60, 330, far) * step(DEPTH, DEPTH - 90, far)
  end
end

---Walks the land from near to far, colouring what shows above all that is nearer.
---@param palette SkyPalette
---@return Colour[][] columns for each x, the colours from the horizon up
local function mountains(palette)
  local height, columns, nearer = landscape(), {}, {}
  for far = 0, DEPTH do
    local row = {}
    for x = 0, WIDTH - 1 do
      row[x] = height(x, far)
    end
    for x = 0, WIDTH - 1 do
      local column, here = columns[x] or {}, row[x]
      local across, away = row[(x + 1) % WIDTH] - here, here - (nearer[x] or here)
      local steep = math.sqrt(1 + across * across + away * away)
      local lit = step(0.1, 0.95, (across * 0.85 + away * 0.2 + 0.5) / steep)
      local ground = palette.forest(lit):mix(palette.rock(lit), step(25, 70, here))
      ground = ground:mix(palette.snow(lit), step(0, 12, here - 48 - steep * 30))
      for rise = #column + 1, math.floor(here + far * 0.17) do
        column[rise] = ground
          :mix(palette.distance, 0.34 - far / DEPTH * 0.08)
          :mix(palette.haze, step(70, -1, rise) ^ 3)
      end
      columns[x] = column
    end
    nearer = row
  end
  return columns
end

---@param palette SkyPalette
---@return Texture
return function(palette)
  local cloudy, land = clouds(palette), mountains(palette)
  return relief.render(WIDTH, HEIGHT, function(x, y)
    local rise = HORIZON - y
    local air = palette.air(rise / HORIZON)
    if palette.stars and noise.hash(7, x, y) < 0.002 then
      air = air:mix(colour.hex(0xFFFFFF), step(150, 400, rise) * noise.hash(8, x, y))
    end
    return rise < 1 and palette.haze or land[x][rise] or cloudy(air, x, rise)
  end, true)
end
