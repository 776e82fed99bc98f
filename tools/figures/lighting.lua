---The studio: a warm key light from the upper left that casts shadows, a cool rim light from
---behind on the right, and a sky and ground for metal to mirror.
local raster = require("tools.figures.raster")
local scene = require("tools.figures.scene")

local lighting = {}

local sqrt, floor = math.sqrt, math.floor

local KEY_X, KEY_Y, KEY_Z = -0.48, 0.64, 0.6
local HALF_X, HALF_Y, HALF_Z = -0.2683, 0.3578, 0.8944 -- between the key light and the viewer

---@param seen FigureScene
---@param detail number shadow samples to a unit
---@return fun(x: number, y: number, z: number): number how much of the key light reaches a point
function lighting.shadows(seen, detail)
  local flat = sqrt(KEY_X * KEY_X + KEY_Z * KEY_Z)
  local ux, uz = KEY_Z / flat * detail, -KEY_X / flat * detail
  local vx, vy, vz = -KEY_Y * uz, -flat * detail, KEY_Y * ux
  local us, vs, ws = {}, {}, {}
  for i, x in ipairs(seen.x) do
    local y, z = seen.y[i], seen.z[i]
    us[i], vs[i], ws[i] =
      x * ux + z * uz, x * vx + y * vy + z * vz, x * KEY_X + y * KEY_Y + z * KEY_Z
  end
  local left, right = scene.range(us)
  local top, bottom = scene.range(vs)
  left, top = left - 2, top - 2
  for i = 1, #us do
    us[i], vs[i] = us[i] - left, vs[i] - top
  end
  -- Only faces turned from the light are drawn, so that a lit face cannot shadow itself.
  local width = floor(right - left) + 4
  local depth = raster.fill(width, floor(bottom - top) + 4, us, vs, ws, seen.triangles, -1).depth
  local far = raster.FAR
  return function(x, y, z)
    local u, v = x * ux + z * uz - left, x * vx + y * vy + z * vz - top
    local i, w = floor(v) * width + floor(u) + 1, x * KEY_X + y * KEY_Y + z * KEY_Z + 0.7 / detail
    u, v = u % 1, v % 1
    local above = ((depth[i] or far) < w and 1 - u or 0) + ((depth[i + 1] or far) < w and u or 0)
    i = i + width
    local below = ((depth[i] or far) < w and 1 - u or 0) + ((depth[i + 1] or far) < w and u or 0)
    return above + (below - above) * v
  end
end

---The colour of a surface, which may exceed 1.
---@param finish Finish
---@param shade number multiplies the finish's colour
---@param sun number 0 in shadow, to 1
---@param open number 0 in a crevice, to 1
---@return number red
---@return number green
---@return number blue
function lighting.shine(finish, shade, nx, ny, nz, sun, open)
  local r, g, b = finish[1] * shade, finish[2] * shade, finish[3] * shade
  if finish.glow then
    local core = nz * nz * nz * nz * finish.glow
    return r + core, g + core, b + core
  end
  local key = nx * KEY_X + ny * KEY_Y + nz * KEY_Z
  key = key > 0 and key * sun * (0.6 + 0.4 * open) or 0
  local fill, metal, gloss = (0.47 + ny * 0.15) * open, finish.metal, finish.gloss
  if metal > 0 then
    local up = 2 * nz * ny + nx * nz * 0.25
    local mirrored = up > 0.12 and 0.98 - up * 0.4
      or up > -0.12 and 0.55 + up * 3.2
      or 0.12 - up * 0.4
    mirrored = mirrored * (0.88 + 0.34 * math.sin(nx * 7 + ny * 4))
    fill, key = fill + (mirrored * open - fill) * metal, key * (1 - metal * 0.3)
  end
  local rim, glint = nx * 0.84 + ny * 0.3 - nz * 0.45, nx * HALF_X + ny * HALF_Y + nz * HALF_Z
  rim = rim > 0 and rim * open * (0.25 + gloss * 0.5) or 0
  glint = glint > 0.7 and glint ^ (8 + gloss * 50) * gloss * sun * shade or 0
  return r * (fill * 0.94 + key * 0.86 + glint * metal) + rim * 0.6 + glint * 0.7,
    g * (fill * 0.96 + key * 0.78 + glint * metal) + rim * 0.82 + glint * 0.66,
    b * (fill * 1.1 + key * 0.62 + glint * metal) + rim + glint * 0.56
end

return lighting
