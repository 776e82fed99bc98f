-- Holds an unlit picture against the brute-force answer, pixel by pixel. A pixel may differ only
-- if it is right for a ray moved by NUDGE of a pixel, or for curves moved within their tolerance.
local brute_force = require("support.brute_force")
local lu = require("luaunit")
local picture = require("picture")
local random_sheet = require("support.random_sheet")
local support = require("support")
local texture = require("host.texture")

local compare = {}

local NUDGE = 1 / 64
local MAGNIFIED = 0.7 -- texels a pixel; beyond this a mipmap may be shown

-- In these images red is the column, green the row, and blue says which image it is.
local IMAGES = {
  odd = { width = 129, height = 130, blue = 250 },
  square = { width = 64, height = 64, blue = 230 },
  tiny = { width = 5, height = 3, blue = 210 },
}
compare.IMAGES = { "odd", "square", "tiny" }

local image_files = {}
for name, image in pairs(IMAGES) do
  local texels = {}
  for i = 0, image.width * image.height - 1 do
    texels[i + 1] = string.char(i % image.width, i // image.width, image.blue, 255)
  end
  image_files[name] = texture.new(image.width, image.height, table.concat(texels)):png()
end

-- Returns a function from a place in the picture to what its ray hits.
local function tracer(entries, camera, slack)
  local world, lines = brute_force.new(entries, slack), {}
  local f = camera.width / 2 / math.tan(math.rad(camera.fov or 90) / 2)
  local sin, cos = math.sin(math.rad(camera.yaw or 0)), math.cos(math.rad(camera.yaw or 0))
  local shear = math.tan(math.rad(camera.pitch or 0))
  return function(i, j)
    local right = (i + 0.5 - camera.width / 2) / f
    lines[i] = lines[i] or world:line(camera.x, camera.z, sin + cos * right, sin * right - cos)
    return lines[i]:cast(camera.y, (camera.height / 2 - j - 0.5) / f + shear)
  end
end

local function near(hit, other)
  return other
    and other.u
    and math.abs(other.u - hit.u) + math.abs(other.v - hit.v) < MAGNIFIED * NUDGE
end

local function shows(trace, i, j, colour)
  local hit = trace(i, j)
  if not hit then
    return colour == random_sheet.SKY
  end
  for _, material in ipairs(hit.materials) do
    local image = IMAGES[material]
    if image and math.abs((colour & 255) - image.blue) <= 2 then
      local exact = hit.u and near(hit, trace(i + NUDGE, j)) and near(hit, trace(i, j + NUDGE))
      return not exact
        or colour >> 8 == math.floor(hit.u) % image.width << 8 | math.floor(hit.v) % image.height
    elseif material == colour then
      return true
    end
  end
  return false
end

local function shows_nearly(trace, i, j, colour)
  for _, di in ipairs({ 0, -NUDGE, NUDGE }) do
    for _, dj in ipairs({ 0, -NUDGE, NUDGE }) do
      if shows(trace, i + di, j + dj, colour) then
        return true
      end
    end
  end
  return false
end

-- The true level first; then the level with all its curves moved, and with each entry's alone.
local function tracers(entries, camera)
  local list = { tracer(entries, camera) }
  for _, part in ipairs({ -1, -0.75, -0.5, -0.25, -0.1, 0.5, 1 }) do
    local all, slack = {}, part * brute_force.CURVE_TOLERANCE
    for index, entry in ipairs(entries) do
      if entry.circle or entry.arcs then
        all[index] = slack
        list[#list + 1] = tracer(entries, camera, { [index] = slack })
      end
    end
    list[#list + 1] = next(all) and tracer(entries, camera, all) or nil
  end
  return list
end

local function describe(hit)
  if not hit then
    return "sky"
  end
  local material = hit.materials[1]
  material = math.type(material) and ("%06X"):format(material) or material
  return ("%s of e%d at %.3f,%.3f,%.3f"):format(material, hit.entry, hit.x, hit.y, hit.z)
end

-- A line of text for each pixel of `image` that is wrong.
function compare.wrong_pixels(entries, camera, image)
  local traces, wrong = tracers(entries, camera), {}
  for i = 0, camera.width - 1 do
    for j = 0, camera.height - 1 do
      local colour, n = image:pixel(i, j), 1
      while traces[n] and not shows_nearly(traces[n], i, j, colour) do
        n = n + 1
      end
      if not traces[n] then
        local expected = describe(traces[1](i, j))
        wrong[#wrong + 1] = ("pixel %d,%d is %06X, not %s"):format(i, j, colour, expected)
      end
    end
  end
  return wrong
end

local function files_of(entries)
  local contents = { ["level.sheet"] = random_sheet.text(entries) }
  for name, png in pairs(image_files) do
    contents["textures/" .. name .. ".png"] = png
  end
  return contents
end

function compare.shoot(entries, camera)
  return picture.shoot(support.folder(files_of(entries)) .. "/level.sheet", camera, "--unlit")
end

-- Fails with a command that shows the fault, unless every pixel is right.
function compare.check(name, entries, camera)
  local wrong = compare.wrong_pixels(entries, camera, compare.shoot(entries, camera))
  if #wrong > 0 then
    lu.fail(
      ("%d wrong pixels from\ncolonnade shot %s/level.sheet -o out.png --unlit %s\n%s"):format(
        #wrong,
        picture.keep(name, files_of(entries)),
        picture.options(camera),
        table.concat(wrong, "\n", 1, math.min(#wrong, 4))
      )
    )
  end
end

return compare
