-- Image files of every kind, and skies of awkward shapes.
local lu = require("luaunit")
local picture = require("picture")
local support = require("support")

local function chunk(name, data)
  local crc = 0xFFFFFFFF
  for byte in (name .. data):gmatch(".") do
    crc = crc ~ byte:byte()
    for _ = 1, 8 do
      crc = crc >> 1 ~ (crc & 1) * 0xEDB88320
    end
  end
  return string.pack(">I4", #data) .. name .. data .. string.pack(">I4", crc ~ 0xFFFFFFFF)
end

local GREY, RGB, PALETTE, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6

-- An uncompressed PNG of one row of four texels.
local function png(kind, bits, samples, chunks)
  local row, low, high = "\0", 1, 1
  for _, sample in ipairs(samples) do
    row = row .. string.char(sample):rep(bits == 16 and 2 or 1)
  end
  for i = 2, #row do
    low = (low + row:byte(i)) % 65521
    high = (high + low) % 65521
  end
  local stored = string.pack("<I2I2", #row, #row ~ 0xFFFF) .. row .. string.pack(">I2I2", high, low)
  return "\x89PNG\r\n\x1A\n"
    .. chunk("IHDR", string.pack(">I4I4BBBBB", 4, 1, bits, kind, 0, 0, 0))
    .. (chunks or "")
    .. chunk("IDAT", "\x78\x01\x01" .. stored)
    .. chunk("IEND", "")
end

-- Each is opaque black, dark grey, a clear texel, and white.
local SAMPLES = { 0, 0, 0, 255, 85, 85, 85, 255, 170, 170, 170, 0, 255, 255, 255, 255 }
local GREYS = chunk("PLTE", "\0\0\0\85\85\85\170\170\170\255\255\255")
  .. chunk("tRNS", "\255\255\0")
local TWINS = {
  rgba = png(RGBA, 8, SAMPLES),
  rgba_16_bit = png(RGBA, 16, SAMPLES),
  grey_alpha = png(GREY_ALPHA, 8, { 0, 255, 85, 255, 170, 0, 255, 255 }),
  grey_keyed = png(GREY, 8, { 0, 85, 170, 255 }, chunk("tRNS", "\0\170")),
  grey_16_bit = png(GREY, 16, { 0, 85, 170, 255 }, chunk("tRNS", "\170\170")),
  rgb_keyed = png(
    RGB,
    8,
    { 0, 0, 0, 85, 85, 85, 170, 170, 170, 255, 255, 255 },
    chunk("tRNS", ("\0\170"):rep(3))
  ),
  paletted = png(PALETTE, 8, { 0, 1, 2, 3 }, GREYS),
  paletted_2_bit = png(PALETTE, 2, { 0x1B }, GREYS),
}

TestImages = {}

for name, bytes in pairs(TWINS) do
  TestImages["test_" .. name] = function()
    local folder = support.folder({
      ["level.sheet"] = "sky 0xFF0000\nblock\nbox -64 -9 128 1\ny -64 64\nsouth bars\nclear\n"
        .. "north sky\n",
      ["textures/bars.png"] = bytes,
    })
    local camera = { x = 2, y = 0, z = -6, width = 40, height = 10 }
    local image, seen = picture.shoot(folder .. "/level.sheet", camera, "--unlit"), {}
    for texel = 1, 4 do
      seen[texel] = image:pixel(texel * 10 - 5, 5)
    end
    lu.assertEquals(seen, { 0x000000, 0x555555, 0xFF0000, 0xFFFFFF })
  end
end

-- The sky grows redder from top to bottom, so any wrap or stray read breaks the order.
function TestImages.test_a_tall_narrow_sky_at_full_pitch()
  local rows = {}
  for row = 0, 599 do
    rows[row + 1] = string.char(row * 255 // 599, 40, 200, 255):rep(64)
  end
  local folder = support.folder({
    ["level.sheet"] = "sky tall\nblock\nbox 0 900 8 8\ny 0 8\n",
    ["textures/tall.png"] = require("host.texture").new(64, 600, table.concat(rows)):png(),
  })
  local middles = {}
  for _, pitch in ipairs({ 60, 0, -60 }) do
    local camera = { x = 0, y = 0, z = 0, pitch = pitch, fov = 140, width = 61, height = 200 }
    local image = picture.shoot(folder .. "/level.sheet", camera, "--unlit")
    for i = 0, camera.width - 1 do
      for j = 1, camera.height - 1 do
        lu.assertEquals(image:pixel(i, j) & 0xFFFF, 40 << 8 | 200)
        lu.assertTrue(image:pixel(i, j) >= image:pixel(i, j - 1))
      end
    end
    middles[#middles + 1] = image:pixel(30, 100)
  end
  lu.assertTrue(middles[1] < middles[3])
end

support.run()
