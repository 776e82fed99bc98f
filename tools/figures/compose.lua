---What is done to a figure's pixels after shading: outline, flares, and the layers as bytes.
local compose = {}

local floor, max, min = math.floor, math.max, math.min

---Colour is multiplied by alpha. Pixels are numbered from 1, row by row.
---@class FigureCanvas
---@field picture FigurePicture
---@field r number[]
---@field g number[]
---@field b number[]
---@field a number[]
---@field team table<integer, number> the share of a pixel that takes the team's colour
---@field lights table<integer, number> the share that glows

local CLEAR = "\0\0\0\0"

---@param picture FigurePicture
---@return FigureCanvas
function compose.canvas(picture)
  local r, g, b, a = {}, {}, {}, {}
  for i = 1, picture.width * picture.height do
    r[i], g[i], b[i], a[i] = 0, 0, 0, 0
  end
  return { picture = picture, r = r, g = g, b = b, a = a, team = {}, lights = {} }
end

---Puts a dark line behind the figure's edge.
---@param canvas FigureCanvas
function compose.outline(canvas)
  local width, r, g, b, a = canvas.picture.width, canvas.r, canvas.g, canvas.b, canvas.a
  local before = table.move(a, 1, #a, 1, {})
  for i = width + 1, #a - width do
    local own = before[i]
    if own < 1 then
      local near = before[i - 1] + before[i + 1] + before[i - width] + before[i + width]
      if near > 0 then
        local ink = min(1, near * 0.6 + own) * (1 - own)
        r[i], g[i], b[i], a[i] = r[i] + ink * 0.08, g[i] + ink * 0.06, b[i] + ink * 0.08, own + ink
      end
    end
  end
end

---@param canvas FigureCanvas
---@param samples Raster
function compose.flare(canvas, flare, samples)
  local picture, r, g, b, a = canvas.picture, canvas.r, canvas.g, canvas.b, canvas.a
  local cx, cy, radius = flare.x - picture.left - 0.5, flare.y - picture.top - 0.5, flare.pixels
  local tone, rays = flare.finish, flare.rays
  for y = floor(cy - radius), min(picture.height - 1, floor(cy + radius)) do
    for x = floor(cx - radius), floor(cx + radius) do
      local out = math.sqrt((x - cx) ^ 2 + (y - cy) ^ 2) / radius
      local behind = (samples.depth[y * 2 * samples.width + x * 2 + 1] - flare.z) / flare.radius
      local power = max(0, 1 - out) ^ 2
      if rays > 0 then
        local angle = math.atan(y - cy, x - cx)
        local point = (1 - math.abs(math.sin(angle * rays / 2 + 0.6))) ^ 1.5
        local reach = 0.42 + point * (0.43 + 0.15 * math.sin(angle * 3 + rays))
        power = power * 0.7 + max(0, 1 - out / reach) * 2.4
      end
      power = power * max(0, min(1, 1 - behind * (rays > 0 and 8 or 2.5)))
      if power > 0.03 then
        local i, cover, white = y * picture.width + x + 1, min(1, power), max(0, power - 0.7) * 0.7
        local kept = 1 - cover * 0.6
        r[i], g[i] = r[i] * kept + tone[1] * cover + white, g[i] * kept + tone[2] * cover + white
        b[i], a[i] = b[i] * kept + tone[3] * cover + white * 0.8, a[i] + cover * (1 - a[i])
      end
    end
  end
end

---@param texel fun(pixel: integer): string
---@return string[]
local function rows(width, height, texel)
  local all, row = {}, {}
  for y = 1, height do
    for x = 1, width do
      row[x] = texel((y - 1) * width + x)
    end
    all[y] = table.concat(row)
  end
  return all
end

---@param canvas FigureCanvas
---@param shares? table<integer, number> the part of each pixel to keep; all by default
---@return string[] rows
function compose.colour(canvas, shares)
  local r, g, b, a = canvas.r, canvas.g, canvas.b, canvas.a
  return rows(canvas.picture.width, canvas.picture.height, function(i)
    local alpha = (shares or a)[i] or 0
    if alpha == 0 then
      return CLEAR
    end
    local k = 255 / a[i]
    return string.char(
      min(255, r[i] * k // 1),
      min(255, g[i] * k // 1),
      min(255, b[i] * k // 1),
      (alpha * 255 + 0.5) // 1
    )
  end)
end

---White where the team's parts show, and black elsewhere.
---@param canvas FigureCanvas
---@return string[] rows
function compose.team(canvas)
  return rows(canvas.picture.width, canvas.picture.height, function(i)
    local grey = floor((canvas.team[i] or 0) * 255)
    return string.char(grey, grey, grey, 255)
  end)
end

---Black, as opaque as the samples are covered.
---@param samples Raster
---@return string[] rows
function compose.shadow(samples)
  local width, covered = samples.width, samples.nearest
  return rows(width // 2, samples.height // 2, function(pixel)
    local i = (pixel - 1) // (width // 2) * width + pixel * 2 - 1
    local count = (covered[i] and 1 or 0) + (covered[i + 1] and 1 or 0)
    count = count + (covered[i + width] and 1 or 0) + (covered[i + width + 1] and 1 or 0)
    return string.char(0, 0, 0, count * 255 // 4)
  end)
end

return compose
