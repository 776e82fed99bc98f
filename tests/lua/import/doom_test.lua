-- Imports a small WAD that is made here, and looks at the result.
local lu = require("luaunit")
local support = require("support")
local texture = require("host.texture")

local function records(format, rows)
  local parts = {}
  for index, row in ipairs(rows) do
    parts[index] = format:pack(table.unpack(row))
  end
  return table.concat(parts)
end

local function wad(lumps)
  local body, directory = "", ""
  for _, lump in ipairs(lumps) do
    directory = directory .. ("<I4I4c8"):pack(12 + #body, #(lump[2] or ""), lump[1])
    body = body .. (lump[2] or "")
  end
  return "PWAD" .. ("<I4I4"):pack(#lumps, 12 + #body) .. body .. directory
end

-- Palette index i is the colour i, and the patch's texel (u, v) is 16 v + u.
local function art()
  local palette, flat, offsets, columns = "", "", "", ""
  for i = 0, 255 do
    palette = palette .. string.char(0, 0, i)
  end
  for i = 0, 4095 do
    flat = flat .. string.char(i // 64 % 16 * 16 + i % 16)
  end
  for u = 0, 15 do
    offsets, columns = offsets .. ("<I4"):pack(72 + #columns), columns .. "\0\16\0"
    for v = 0, 15 do
      columns = columns .. string.char(16 * v + u)
    end
    columns = columns .. "\0\255"
  end
  local patch = ("<i2i2i2i2"):pack(16, 16, 8, 16) .. offsets .. columns
  return {
    { "PLAYPAL", palette },
    { "PNAMES", ("<I4c8"):pack(1, "grid") },
    { "TEXTURE1", ("<I4I4c8I4I2I2I4I2i2i2I2I4"):pack(1, 8, "SKY", 0, 16, 16, 0, 1, 0, 0, 0, 0) },
    { "GRID", patch },
    { "S_START" },
    { "BAR1A0", patch },
    { "BAR1B0", patch },
    { "S_END" },
    { "F_START" },
    { "../FLOOR", flat },
    { "F_END" },
  }
end

-- A room from x 0 to 100, and to its east one with a higher floor and a lower ceiling.
local function map(flags, changes)
  local wall, step = { 3, 5, "-", "-", "SKY" }, { 3, 5, "SKY", "SKY", "-" }
  local function side(textures, sector)
    return { textures[1], textures[2], textures[3], textures[4], textures[5], sector }
  end
  local parts = {
    THINGS = { { 50, 50, 0, 1, 7 }, { 20, 80, 0, 2035, 7 } },
    VERTEXES = { { 0, 0 }, { 0, 101 }, { 100, 101 }, { 100, 0 }, { 200, 101 }, { 200, 0 } },
    SIDEDEFS = { side(wall, 0), side(wall, 1), side(step, 0), side(step, 1) },
    SECTORS = {
      { 2, 99, "../FLOOR", "../FLOOR", 255, 0, 0 },
      { 23, 70, "../FLOOR", "../FLOOR", 255, 0, 0 },
    },
    LINEDEFS = { { 2, 3, flags | 4, 0, 0, 2, 3 } },
  }
  for _, line in ipairs({
    { 0, 1, 0 },
    { 1, 2, 0 },
    { 3, 0, 0 },
    { 2, 4, 1 },
    { 4, 5, 1 },
    { 5, 3, 1 },
  }) do
    table.insert(parts.LINEDEFS, { line[1], line[2], flags, 0, 0, line[3], 0xFFFF })
  end
  if changes then
    changes(parts)
  end
  return {
    { "MAP01" },
    { "THINGS", records("<i2i2i2i2i2", parts.THINGS) .. (parts.extra or "") },
    { "LINEDEFS", records("<I2I2I2I2I2I2I2", parts.LINEDEFS) },
    { "SIDEDEFS", records("<i2i2c8c8c8I2", parts.SIDEDEFS) },
    { "VERTEXES", records("<i2i2", parts.VERTEXES) },
    { "SECTORS", records("<i2i2c8c8i2i2i2", parts.SECTORS) },
  }
end

local function import(bytes, iwad)
  local folder = support.folder({ ["a.wad"] = bytes, ["game.wad"] = iwad or wad(art()) })
  local words = { "import", "a.wad", "--iwad", "game.wad", "-o", "out" }
  return support.colonnade(words, { folder = folder }), folder
end

local function imported(lumps)
  local result, folder = import(wad(lumps))
  lu.assertEquals({ result.status, result.err }, { 0, "" })
  lu.assertEquals(support.colonnade({ "check", folder .. "/out" }).err, "")
  return folder, result.out
end

-- The texel, as u and v, straight ahead of an eye.
local function texel(folder, at, yaw, pitch)
  local words = { "shot", "out", "-o", "a.png", "--unlit", "--size", "1x1", "--fov", "1" }
  table.move({ "--at", at, "--yaw", yaw, "--pitch", pitch or 0 }, 1, 6, #words + 1, words)
  lu.assertEquals(support.colonnade(words, { folder = folder }).err, "")
  local colour = texture.decode(support.read(folder .. "/a.png")):pixel(0, 0)
  return { colour % 16, colour // 16 }
end

TestDoom = {}

function TestDoom.test_textures_are_pegged_as_in_doom()
  for flags, pegs in pairs({ [0] = { 99, 23, 70 }, [24] = { 2, 99, 99 } }) do
    local folder = imported(map(flags))
    local function row(peg, y)
      return (peg - y - 1 + 5) % 16
    end
    lu.assertEquals(texel(folder, "50,40.5,-30.5", 270), { (3 + 30) % 16, row(pegs[1], 40) })
    lu.assertEquals(texel(folder, "50,10.5,-30.5", 90), { (3 + 70) % 16, row(pegs[2], 10) })
    lu.assertEquals(texel(folder, "50,80.5,-30.5", 90), { (3 + 70) % 16, row(pegs[3], 80) })
  end
end

function TestDoom.test_flats_and_things_keep_their_places()
  local folder = imported(map(0))
  lu.assertEquals(texel(folder, "50.5,12,-30.5", 90, -45), { 60 % 16, -31 % 16 })
  lu.assertEquals(texel(folder, "22.5,6.5,-50", 0), { 10, 11 })
end

function TestDoom.test_a_door_opens_when_it_is_used()
  local folder = imported(map(0, function(parts)
    parts.LINEDEFS[1][4], parts.SECTORS[2][1], parts.SECTORS[2][2] = 1, 2, 2
  end))
  for input, expected in pairs({ ["0 +forward"] = 84, ["0 +forward\n30 +use"] = 184 }) do
    support.write(folder, { input = input })
    local result = support.colonnade(
      { "run", "out", "--ticks", "180", "--input", "input" },
      { folder = folder }
    )
    lu.assertAlmostEquals(require("dkjson").decode(result.out).player.x, expected, 0.1)
  end
end

function TestDoom.test_untidy_sectors_are_mended()
  local folder, said = imported(map(0, function(parts)
    table.remove(parts.LINEDEFS)
  end))
  lu.assertStrContains(said, "1  gaps in sectors' outlines")
  lu.assertEquals(texel(folder, "150.5,33,-30.5", 90, -45), { 160 % 16, -31 % 16 })
  imported(map(0, function(parts)
    parts.VERTEXES[5], parts.VERTEXES[6] = parts.VERTEXES[6], { 333, 101 }
  end))
end

function TestDoom.test_a_sector_of_no_width_is_looked_through()
  local folder = imported(map(0, function(parts)
    parts.SECTORS[3] = parts.SECTORS[1]
    parts.SIDEDEFS[5], parts.SIDEDEFS[6] =
      { 3, 5, "-", "-", "-", 0 }, { 3, 5, "SKY", "SKY", "-", 2 }
    parts.LINEDEFS[1] = { 2, 3, 4, 0, 0, 4, 5 }
    table.insert(parts.LINEDEFS, { 2, 3, 4, 0, 0, 5, 3 })
  end))
  lu.assertEquals(texel(folder, "50,10.5,-30.5", 90), { (3 + 70) % 16, (23 - 11 + 5) % 16 })
end

function TestDoom.test_damage_names_the_lump()
  local function damaged(changes)
    return wad(map(0, changes))
  end
  local torn, whole = art(), damaged()
  torn[4][2] = torn[4][2]:sub(1, -9)
  for _, case in ipairs({
    { "lump THINGS of MAP01 is damaged", damaged(function(parts)
      parts.extra = "x"
    end) },
    {
      "lump LINEDEFS of MAP01 is damaged: it names vertex 77",
      damaged(function(parts)
        parts.LINEDEFS[2][1] = 77
      end),
    },
    {
      "lump SIDEDEFS of MAP01 is damaged: it names sector 9",
      damaged(function(parts)
        parts.SIDEDEFS[1][6] = 9
      end),
    },
    { "lump SECTORS is cut short", whole:sub(1, -13) .. ("<I4c8"):pack(9999, "SECTORS") },
    { "the file is cut short", whole:sub(1, 100) },
    { "lump GRID is cut short or damaged in column 15", whole, wad(torn) },
    { "there is no lump PLAYPAL", whole, wad({}) },
  }) do
    local result, folder = import(case[2], case[3])
    lu.assertStrContains(result.err, case[1])
    lu.assertEquals({ result.status, (require("host.files").kind(folder .. "/out")) }, { 1 })
  end
end

support.run()
