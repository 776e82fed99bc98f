---Draws one view of a figure, with four samples to a pixel.
local compose = require("tools.figures.compose")
local lighting = require("tools.figures.lighting")
local raster = require("tools.figures.raster")
local scene = require("tools.figures.scene")

local render = {}

local sqrt, sin, floor, ceil = math.sqrt, math.sin, math.floor, math.ceil

---@class FigureCamera
---@field scale number units to a pixel; with `focus`, at the distance of the subject
---@field elevation? number degrees by which it looks down
---@field focus? number for perspective from the origin, the focal length in pixels
---@field bottom? number the last row to draw, in pixels below the origin
---@field team? boolean also make a layer of the parts whose finish is `team`
---@field lights? boolean also make a layer of the parts that glow
---@field livery? boolean also make a layer of the team's parts, lit, to tint and lay on top
---@field shadow? boolean also make a layer of the shadow on the ground

---Pixels round the figure's origin. Each layer lists rows of R, G, B, A bytes.
---@class FigurePicture
---@field left integer
---@field top integer
---@field width integer
---@field height integer
---@field layers table<string, string[]?> colour, and any of team, lights, livery and shadow

---Where occlusion is looked for, as x, y pairs in units of the nearest distance.
local PROBES = { 1, 0, -1, 0, 0, 1, 0, -1, 3, 2, -2, 3, -3, -2, 2, -3, 0, -6, 6, 3, -6, 3 }

---Projects points to samples, with a depth that is linear across the picture.
---@param camera FigureCamera
local function project(camera, xs, ys, zs)
  local across, down, depths, focus = {}, {}, {}, camera.focus
  for i = 1, #xs do
    local k = focus and -2 * focus / zs[i] or 2 / camera.scale
    across[i], down[i], depths[i] = xs[i] * k, -ys[i] * k, focus and -1 / zs[i] or zs[i]
  end
  return across, down, depths
end

---Where each vertex's shadow falls on the ground, under a high sun.
local function project_shadow(camera, seen)
  local tilt = math.rad(camera.elevation or 0)
  local up_y, up_z, xs, ys = math.cos(tilt), sin(tilt), {}, {}
  for i, x in ipairs(seen.x) do
    local height = seen.y[i] * up_y + seen.z[i] * up_z
    xs[i], ys[i] = x + height * 0.25, seen.y[i] - height * (up_y - up_z * 0.15)
  end
  return project(camera, xs, ys, seen.z)
end

---@return FigurePicture picture with no layers, large enough for the points and the flares
local function frame(camera, point_sets, flares)
  local xs, ys = {}, {}
  local function include(left, right, top, bottom)
    xs[#xs + 1], xs[#xs + 2], ys[#ys + 1], ys[#ys + 2] = left, right, top, bottom
  end
  for _, points in ipairs(point_sets) do
    local left, right = scene.range(points[1])
    include(left / 2, right / 2, 0, 0)
    local top, bottom = scene.range(points[2])
    ys[#ys - 1], ys[#ys] = top / 2, bottom / 2
  end
  for _, flare in ipairs(flares) do
    local k = camera.focus and -camera.focus / flare.z or 1 / camera.scale
    flare.x, flare.y, flare.pixels = flare.x * k, -flare.y * k, flare.radius * k
    include(
      flare.x - flare.pixels,
      flare.x + flare.pixels,
      flare.y - flare.pixels,
      flare.y + flare.pixels
    )
  end
  local left, right = scene.range(xs)
  local top, bottom = scene.range(ys)
  left, top, bottom =
    floor(left) - 2, floor(top) - 2, math.min(bottom + 2, camera.bottom or math.huge)
  return {
    left = left,
    top = top,
    width = ceil(right) + 2 - left,
    height = ceil(bottom) - top,
    layers = {},
  }
end

---Moves the points into the picture, and fills the triangles.
local function fill(picture, points, triangles)
  local xs, ys, zs = table.unpack(points)
  for i = 1, #xs do
    xs[i], ys[i] = xs[i] - picture.left * 2 - 0.5, ys[i] - picture.top * 2 - 0.5
  end
  return raster.fill(picture.width * 2, picture.height * 2, xs, ys, zs, triangles, 1)
end

---@param seen FigureScene
---@param samples Raster with depths in units
---@return fun(sample: integer, triangle: integer): number, number, number, Finish
local function shader(camera, seen, picture, samples, xs, ys)
  local triangles, depth, width = seen.triangles, samples.depth, samples.width
  local nxs, nys, nzs, owners = seen.nx, seen.ny, seen.nz, seen.part
  local sunlight, shine = lighting.shadows(seen, 0.8 / camera.scale), lighting.shine
  local focus, left, top = camera.focus, picture.left * 2 + 0.5, picture.top * 2 + 0.5
  local stride = focus and 5 or 2
  local step = stride * camera.scale / 2
  return function(i, t)
    local a, b, c = triangles[t], triangles[t + 1], triangles[t + 2]
    local x, y, z = (i - 1) % width, (i - 1) // width, depth[i]
    local x1, y1 = xs[a], ys[a]
    local x2, y2, x3, y3 = xs[b] - x1, ys[b] - y1, xs[c] - x1, ys[c] - y1
    local area = x2 * y3 - x3 * y2
    local v, w = ((x - x1) * y3 - x3 * (y - y1)) / area, (x2 * (y - y1) - (x - x1) * y2) / area
    local u = 1 - v - w
    local nx, ny = nxs[a] * u + nxs[b] * v + nxs[c] * w, nys[a] * u + nys[b] * v + nys[c] * w
    local nz = nzs[a] * u + nzs[b] * v + nzs[c] * w
    local length = sqrt(nx * nx + ny * ny + nz * nz) + 1e-12
    nx, ny, nz = nx / length, ny / length, nz / length

    local owner = owners[a]
    local finish, own, before = owner.finish, owner.solid.vertices, owner.before + 1
    a, b, c = (a - before) * 6 + 1, (b - before) * 6 + 1, (c - before) * 6 + 1
    local px, py =
      own[a] * u + own[b] * v + own[c] * w, own[a + 1] * u + own[b + 1] * v + own[c + 1] * w
    local pz = own[a + 2] * u + own[b + 2] * v + own[c + 2] * w
    local shade = 1
    if finish.paint then
      local painted, darkened = finish.paint(px, py, pz)
      finish, shade = painted or finish, darkened or 1
    end
    shade = shade
      + finish.wear * sin(px * 1.3 + sin(py * 1.9 + pz) * 2) * sin(pz * 1.1 + py * 0.8 + px)

    local buried = 0
    for p = 1, #PROBES, 2 do
      local dx, dy = PROBES[p], PROBES[p + 1]
      local dz = ((depth[i + (dy * width + dx) * stride] or z) - z) / step
      if dz > -4 then
        local rise = (nx * dx - ny * dy + nz * dz) / sqrt(dx * dx + dy * dy + dz * dz)
        buried = rise > 0.2 and buried + rise - 0.2 or buried
      end
    end
    local k = focus and -z / focus / 2 or camera.scale / 2
    local sun = sunlight((x + left) * k, -(y + top) * k, z)
    local red, green, blue = shine(finish, shade, nx, ny, nz, sun, 1 / (1 + buried * 0.5))
    return red, green, blue, finish
  end
end

---Shades each smooth patch once in a pixel, and averages.
---@return FigureCanvas
local function resolve(seen, picture, samples, shade)
  local canvas = compose.canvas(picture)
  local reds, greens, blues, alphas, teams = canvas.r, canvas.g, canvas.b, canvas.a, canvas.team
  local nearest, triangles, width = samples.nearest, seen.triangles, samples.width
  local offsets, pixel = { 0, 1, width + 1, width }, 0
  for row = 1, #nearest, width * 2 do
    for corner = row, row + width - 1, 2 do
      local last, r, g, b, finish
      pixel = pixel + 1
      for s = 1, 4 do
        local i = corner + offsets[s]
        local t = nearest[i]
        if t then
          if triangles[t + 3] ~= last then
            r, g, b, finish = shade(i, t)
            r, g, b = r < 1 and r / 4 or 0.25, g < 1 and g / 4 or 0.25, b < 1 and b / 4 or 0.25
            last = not seen.part[triangles[t]].finish.paint and triangles[t + 3]
          end
          reds[pixel], greens[pixel], blues[pixel] =
            reds[pixel] + r, greens[pixel] + g, blues[pixel] + b
          alphas[pixel] = alphas[pixel] + 0.25
          teams[pixel] = finish.team and (teams[pixel] or 0) + 0.25 or teams[pixel]
          if finish.glow then
            canvas.lights[pixel] = (canvas.lights[pixel] or 0) + 0.25
          end
        end
      end
    end
  end
  return canvas
end

---@param figure JointedFigure
---@param camera FigureCamera
---@param heading number degrees the figure has turned clockwise, seen from above
---@return FigurePicture
function render.view(figure, camera, heading)
  local seen = scene.new(figure, heading, camera.elevation or 0)
  local points = { project(camera, seen.x, seen.y, seen.z) }
  local ground = camera.shadow and { project_shadow(camera, seen) } or nil
  local picture = frame(camera, { points, ground }, seen.flares)
  local samples = fill(picture, points, seen.triangles)
  if camera.focus then
    for i, inverse in ipairs(samples.depth) do
      samples.depth[i] = inverse > 0 and -1 / inverse or inverse
    end
  end
  local shade = shader(camera, seen, picture, samples, points[1], points[2])
  local canvas = resolve(seen, picture, samples, shade)
  picture.layers.team = camera.team and compose.team(canvas) or nil
  picture.layers.lights = camera.lights and compose.colour(canvas, canvas.lights) or nil
  picture.layers.livery = camera.livery and compose.colour(canvas, canvas.team) or nil
  picture.layers.shadow = ground and compose.shadow(fill(picture, ground, seen.triangles))
  compose.outline(canvas)
  for _, flare in ipairs(seen.flares) do
    compose.flare(canvas, flare, samples)
  end
  picture.layers.colour = compose.colour(canvas)
  return picture
end

return render
