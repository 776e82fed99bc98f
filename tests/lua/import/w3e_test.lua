local files = require("host.files")
local game = require("game")
local lu = require("luaunit")
local sessions = require("session")
local support = require("support")

local function import(bytes)
  local folder = support.folder({ ["war3map.w3e"] = bytes })
  return support.colonnade({ "import", "war3map.w3e", "-o", "out" }, { folder = folder }), folder
end

-- Opens the imported module, and returns its terrain.
local function play(bytes)
  local result, folder = import(bytes)
  lu.assertEquals({ result.status, result.err }, { 0, "" })
  sessions.open({ target = folder .. "/out", fatal = true })
  return select(2, game.level()).terrain, folder
end

-- `point(i, j)` gives ground, layer, tile and, where it is wet, water.
local function assemble(version, columns, rows, point)
  local parts = { ("<c4I4c1I4I4c12"):pack("W3E!", version, "L", 0, 3, "LdrtLgrsW\n#!") }
  parts[2] = ("<I4c4I4I4ff"):pack(1, "CLdi", columns, rows, -256, 1024)
  for index = 0, columns * rows - 1 do
    local ground, layer, tile, water = point(index % columns, index // columns)
    local flags = tile | (water and (version == 11 and 0x40 or 0x100) or 0)
    local format = version == 11 and "<I2I2BBB" or "<I2I2I2BB"
    parts[index + 3] = format:pack(ground, (water or 0) | 0x4000, flags, 0xFF, 0xF0 | layer)
  end
  return table.concat(parts)
end

local function rough(i, j)
  return (i * 7919 + j * 104729) % 16384, (i + j * 3) % 16, (i + j) % 3
end

TestW3e = {}

function TestW3e.test_every_height_is_exact_up_to_the_largest_map()
  for version, size in pairs({ [11] = { 9, 5 }, [12] = { 481, 481 } }) do
    local field = play(assemble(version, size[1], size[2], rough)).field
    for index = 0, size[1] * size[2] - 1 do
      local i, j = index % size[1], index // size[1]
      local ground, layer = rough(i, j)
      if field:at(-256 + 128 * i, -1024 - 128 * j) ~= (ground - 8192) / 4 + (layer - 2) * 128 then
        lu.fail(("point %d, %d of version %d"):format(i, j, version))
      end
    end
  end
end

function TestW3e.test_cells_part_from_north_west_to_south_east()
  play(assemble(11, 2, 2, function(i, j)
    return i == 1 and j == 1 and 8592 or 8192, 2, 0 -- the north-east corner is 100 high
  end))
  lu.assertEquals({ game.ground(-192, -1088), (game.ground(-160, -1120)) }, { 0, 50 })
end

function TestW3e.test_tiles_and_water_are_carried_over()
  for version = 11, 12 do
    local terrain, folder = play(assemble(version, 4, 4, function(i, j)
      return 8192, j == 0 and 0 or 2, i == 3 and 1 or 0, j == 0 and 8192 or nil
    end))
    lu.assertAlmostEquals(game.water(), -89.6, 1e-9)
    lu.assertEquals(game.player().y, 0)
    local by_paint = {}
    for _, ground in ipairs(terrain.grounds) do
      by_paint[ground.paint or false] = ground.material.name
    end
    lu.assertEquals(by_paint[terrain.paint:pixel(0, 0)], "dirt")
    lu.assertEquals(by_paint[terrain.paint:pixel(3, 0)], "meadow")
    lu.assertEquals(support.colonnade({ "check", folder .. "/out" }).err, "")
  end
end

function TestW3e.test_a_damaged_file_is_refused_at_its_place()
  local good = assemble(11, 9, 5, rough)
  local function with(offset, bytes)
    return good:sub(1, offset) .. bytes .. good:sub(offset + #bytes + 1)
  end
  for bytes, expected in pairs({
    [""] = "at byte 0: the file ends before its signature",
    [with(0, "MPQ")] = "at byte 0: this is no Warcraft 3 terrain",
    [with(4, "\13")] = "at byte 4: the version is 13, but must be from 11 to 12",
    [with(13, "\255\255\255\255")] = "at byte 13: the number of ground tiles is 4294967295",
    [with(37, "\226\1")] = "at byte 37: the number of points in a row is 482",
    [with(45, "\0\0\192\127")] = "at byte 45: the western edge is",
    [good:sub(1, 20)] = "at byte 20: the file ends before the end of the ground tiles",
    [good:sub(1, -9)] = "the file ends in point 7, 4 of its 9 by 5",
    [good .. "x"] = "the file goes on after the last",
  }) do
    local result, folder = import(bytes)
    lu.assertStrContains(result.err, "war3map.w3e: error: ")
    lu.assertStrContains(result.err, expected)
    lu.assertEquals({ result.status, (files.kind(folder .. "/out")) }, { 1 })
  end
end

-- Columns, rows, the sum of all heights, then i, j and height of three points.
local KNOWN = {
  translator_v12 = { 65, 65, -6824.25, 32, 32, 0, 42, 42, -335.75, 30, 43, 275.5 },
  translator_v11_cliffs = { 65, 65, 245632, 0, 0, 256, 22, 5, -128, 32, 32, -128 },
  translator_v11_large = { 129, 129, 7394825.75, 64, 64, 0, 30, 1, -128, 1, 46, 1585.5 },
  war3net_v11_tall = { 65, 161, 0, 0, 0, 0, 32, 80, 0, 64, 160, 0 },
}

function TestW3e.test_real_maps_give_their_known_heights()
  local folder = support.root .. "/../shared/samples/w3e/"
  lu.skipIf(not files.kind(folder), "there is no ../shared/samples")
  for name, known in pairs(KNOWN) do
    local terrain, sum = play(support.read(folder .. name .. ".w3e")), 0
    local function height(i, j)
      return (game.ground(terrain.west + i * 128, terrain.south - j * 128))
    end
    for index = 0, known[1] * known[2] - 1 do
      sum = sum + height(index % known[1], index // known[1])
    end
    lu.assertEquals({ terrain.field:size() }, { known[1], known[2] })
    lu.assertEquals(sum, known[3])
    for at = 4, #known, 3 do
      lu.assertEquals(height(known[at], known[at + 1]), known[at + 2])
    end
  end
end

support.run()
