-- No real file is at hand, so these are assembled here, around DDS files made by ImageMagick.
local lu = require("luaunit")
local support = require("support")
local texture = require("host.texture")

local scratch = support.folder({})

local function painted(width, height, paint)
  local texels = {}
  for index = 0, width * height - 1 do
    texels[index + 1] = (">I3B"):pack(paint(index % width, index // width))
  end
  return texture.new(width, height, table.concat(texels))
end

-- Returns the DDS file, and what ImageMagick itself decodes from it.
local function compress(picture, format)
  support.write(scratch, { ["in.png"] = picture:png() })
  local command = "cd '%s' && convert in.png -define dds:mipmaps=0 -define dds:compression=%s a.dds"
    .. " && convert a.dds PNG32:out.png"
  assert(os.execute(command:format(scratch, format)), "these tests need ImageMagick")
  return support.read(scratch .. "/a.dds"), texture.decode(support.read(scratch .. "/out.png"))
end

local function assert_alike(actual, expected, tolerance)
  lu.assertEquals({ actual:size() }, { expected:size() })
  local ours, theirs = actual:rgba(), expected:rgba()
  for index = 1, #ours do
    lu.assertAlmostEquals(ours:byte(index), theirs:byte(index), tolerance, "byte " .. index)
  end
end

local function header(scale, kind, count, names)
  local slots = {}
  for index = 1, 10 do
    slots[index] = ("c32"):pack(names[index] or "")
  end
  return ("<c4BBxxI2I2"):pack("ANIM", scale, kind, #names, count) .. table.concat(slots)
end

-- A sprite's record, frames and layers, to be put at `at`.
local function sprite(at, box, frames, layers)
  local table_at = at + 12 + 12 * #layers
  local parts, data = { ("<I2I2I2I2I4"):pack(#frames, 0xFFFF, box, box, table_at) }, ""
  for _, layer in ipairs(layers) do
    local offset = #layer[1] > 0 and table_at + 16 * #frames + #data or 0
    parts[#parts + 1] = ("<I4I4I2I2"):pack(offset, #layer[1], layer[2], layer[3])
    data = data .. layer[1]
  end
  for _, frame in ipairs(frames) do
    parts[#parts + 1] = ("<I2I2i2i2I2I2xxxx"):pack(table.unpack(frame))
  end
  return table.concat(parts) .. data
end

local function import(name, bytes, ...)
  local folder = support.folder({ [name] = bytes })
  local result = support.colonnade({ "import", name, "-o", "out", ... }, { folder = folder })
  result.module = folder .. "/out"
  function result.image(path)
    return assert(texture.decode(support.read(result.module .. "/textures/" .. path .. ".png")))
  end
  return result
end

local function noise(x, y)
  return math.random(0, 0xFFFFFF),
    (x // 4 + y // 4) % 3 == 0 and math.random(0, 1) * 255 or math.random(0, 255)
end

-- Eighteen frames of 16 x 16. The right half of each is white under the mask; the left half is
-- grey, by the frame's number, and its top gives off green.
local function soldier(scale)
  local function layer(format, paint)
    return { (compress(painted(16 * 18, 16, paint), format)), 16 * 18, 16 }
  end
  local diffuse = layer("dxt5", function(x)
    return x % 16 < 8 and 0x080808 * (x // 16) or 0xFFFFFF, 255
  end)
  local mask = layer("dxt1", function(x)
    return x % 16 < 8 and 0 or 0xFFFFFF, 255
  end)
  local emissive = layer("dxt1", function(x, y)
    return x % 16 < 8 and y < 4 and 0x00FF00 or 0, 255
  end)
  local frames, k = {}, scale == 2 and 2 or 1
  for index = 1, 18 do
    frames[index] = { (index - 1) * 16 * k, 0, 24 * k, 20 * k, 16 * k, 16 * k }
  end
  return header(scale, 2, 1, { "diffuse", "bright", "teamcolor", "emissive", "normal" })
    .. sprite(0x14C, 64 * k, frames, { diffuse, { "", 0, 0 }, mask, emissive, mask })
end

TestRemastered = {}

function TestRemastered.test_blocks_decode_as_imagemagick_decodes_them()
  math.randomseed(9)
  for _, format in ipairs({ "DXT1", "DXT5" }) do
    local dds, expected = compress(painted(37, 22, noise), format:lower())
    lu.assertEquals(dds:sub(85, 88), format)
    assert_alike(texture.from_blocks(37, 22, format, dds:sub(129)), expected, 1)
    -- Any bytes are valid blocks, and these reach the modes that the encoder never picks.
    local random = dds:sub(129):gsub(".", function()
      return string.char(math.random(0, 255))
    end)
    support.write(scratch, { ["b.dds"] = dds:sub(1, 128) .. random })
    assert(os.execute(("cd '%s' && convert b.dds PNG32:b.png"):format(scratch)))
    expected = texture.decode(support.read(scratch .. "/b.png"))
    assert_alike(texture.from_blocks(37, 22, format, random), expected, 1)
  end
end

function TestRemastered.test_an_anim_stands_turned_dyed_and_glowing()
  for _, scale in ipairs({ 4, 2 }) do
    local result = import("main_007.anim", soldier(scale))
    lu.assertEquals({ result.status, result.err }, { 0, "" })
    lu.assertStrContains(result.out, "1  'normal' layers")
    lu.assertEquals({ result.image("main_007/1_0_team"):size() }, { 16, 16 })
    lu.assertEquals(support.colonnade({ "check", result.module }).err, "")
    -- Facing east, seen from the south, it shows frame 8 as it is; facing west, mirrored.
    for yaw, side in pairs({ [90] = 1, [270] = -1 }) do
      local spawn =
        "sky 0x000000\nspawn decoration 0 0 0 %d\nset sprite main_007\nset team_colour 0x3070FF"
      support.write(result.module, { ["levels/gallery.sheet"] = spawn:format(yaw) })
      local at, shot = ("0,0,%g"):format(32 / scale), scratch .. "/shot.png"
      support.colonnade({ "shot", result.module, "--at", at, "--size", "64x64", "-o", shot })
      local picture = texture.decode(support.read(shot))
      lu.assertEquals(picture:pixel(32 + 4 * side, 24), 0x3070FF)
      lu.assertAlmostEquals(picture:pixel(32 - 4 * side, 24) & 255, 0x40, 4)
      lu.assertEquals(picture:pixel(32 - 4 * side, 17) >> 8 & 255, 255)
      lu.assertEquals(picture:pixel(32 + 4 * side, 31), 0x3070FF, "its last row is on the ground")
      lu.assertEquals(picture:pixel(32 + 4 * side, 32), 0)
    end
  end
end

function TestRemastered.test_a_file_of_many_sprites_follows_references()
  local dds, expected = compress(painted(10, 6, noise), "dxt5")
  local mask = "BMP " .. ("\0\255"):rep(30)
  local at = 0x14C + 8
  local bytes = header(1, 1, 2, { "diffuse", "teamcolor" })
    .. ("<I4I4I2I2i8"):pack(at, at + 12, 0, 1, 0)
    .. sprite(at + 12, 0, { { 2, 1, -3, 0, 7, 5 } }, { { dds, 10, 6 }, { mask, 10, 6 } })
  local result = import("mainSD.anim", bytes, "--sprite", "0")
  lu.assertEquals({ result.status, result.err }, { 0, "" })
  assert_alike(result.image("mainsd_001/0_0"), expected:crop(2, 1, 7, 5), 1)
  lu.assertEquals(result.image("mainsd_001/0_0_team"):pixel(1, 0), 0xFFFFFF)
  lu.assertStrContains(support.read(result.module .. "/textures/mainsd_000.film"), "mainsd_001/0_0")
  lu.assertEquals(support.colonnade({ "check", import("mainSD.anim", bytes).module }).err, "")
  lu.assertStrContains(import("mainSD.anim", bytes, "--sprite", "2").err, "there is no sprite 2")
end

local function tileset(flags, count, body)
  return ("<I4I2BB"):pack(8 + #body, count, flags, 0x10) .. body
end

function TestRemastered.test_tiles_become_materials()
  local dds, expected = compress(painted(64, 64, noise), "dxt1")
  local tile = ("<I4I2I2s4"):pack(0, 64, 64, dds)
  local result = import("Jungle.dds.vr4", tileset(2, 2, tile .. tile))
  assert_alike(result.image("jungle/1"), expected, 1)
  lu.assertEquals(support.colonnade({ "check", result.module }).err, "")
  local palette = "\0\0\0\0\10\20\30\0" .. ("\0"):rep(1016)
  result = import("old.dds.vr4", tileset(0x11, 2, "\2\0\1\0" .. palette .. "\0\0\0\1"))
  lu.assertEquals({ result.image("old/1"):pixel(1, 0) }, { 0x0A141E, 255 })
end

function TestRemastered.test_damage_is_named_and_nothing_is_written()
  local good = soldier(4)
  local function with(offset, format, value)
    return good:sub(1, offset) .. format:pack(value) .. good:sub(offset + format:packsize() + 1)
  end
  local frames_at, dds_at = 0x14C + 72, 0x14C + 72 + 18 * 16
  for _, case in ipairs({
    { "a.anim", "", "the header lies outside the file" },
    { "a.anim", with(0, "c4", "RIFF"), "does not begin with ANIM" },
    { "a.anim", with(8, "<I2", 11), "it has 11 layers" },
    { "a.anim", with(0x14C + 8, "<I4", 0xFFFFFFF0), "frame 0 of sprite 0 lies outside the file" },
    { "a.anim", with(0x14C + 12, "<I4", #good), "diffuse layer of sprite 0 lies outside the file" },
    { "a.anim", with(0x14C + 16, "<I4", 200), "too few blocks" },
    { "a.anim", good:sub(1, -2), "normal layer of sprite 0 lies outside the file" },
    { "a.anim", with(frames_at + 8, "<I2", 999), "frame 0 of sprite 0 lies outside its atlas" },
    { "a.anim", with(frames_at + 4, "<i2", -30000), "each side must be 1 to 16,384" },
    { "a.anim", with(dds_at + 12, "<I4", 0xFFFFFFFF), "each side must be 1 to 16,384" },
    { "a.anim", with(dds_at + 84, "c4", "DXT3"), "neither DXT1 nor DXT5" },
    { "a.dds.vr4", tileset(4, 1, ("<I4I2I2I4"):pack(0, 4, 4, 99)), "tile 0 lies outside the file" },
  }) do
    local result = import(case[1], case[2])
    lu.assertEquals(result.status, 1)
    lu.assertStrContains(result.err, case[1] .. ": error: ")
    lu.assertStrContains(result.err, case[3])
    lu.assertNil(require("host.files").kind(result.module))
  end
end

support.run()
