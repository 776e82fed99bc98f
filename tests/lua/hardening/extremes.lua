-- Small files that ask for great amounts of work. Each has the message that refuses it; those with
-- none must load. `try` returns the command's result, under a cap on processor time.
local support = require("support")

local GROUND = "start 0 0 0\nblock\nbox -3000 -3000 6000 6000\ny -8 0\n"

local function case(name, refusal, contents, ...)
  local words = { "sh", "-c", 'ulimit -t 120; exec "$0" "$@"', support.executable, ... }
  local function try()
    return support.execute(words, { folder = support.folder(contents) })
  end
  return { name = name, refusal = refusal, try = try }
end

local function sheet(name, text, refusal)
  local module = {
    ["mod.lua"] = 'return { name = "a" }',
    ["scripts/main.lua"] = 'require("game").entity("thing", {})',
    ["levels/a.sheet"] = text,
  }
  return case(name, refusal, module, "shot", ".", "--size", "64x48", "-o", "a.png")
end

-- The sample WAD, with its one texture made of 60,000 patches of 4,096 by 4,096.
local function patchwork()
  local wad = support.read(support.root .. "/tests/lua/hardening/seeds/map.wad")
  local count, at = ("<I4I4"):unpack(wad, 5)
  local list = ("<I4I4c8I4I2I2I4I2"):pack(1, 8, "SKY", 0, 64, 64, 0, 60000) .. ("\0"):rep(600000)
  local added = ("<I4I4c8"):pack(at, #list, "TEXTURE1") .. ("<I4I4c8"):pack(at + #list, 8, "GRID")
  local lumps = wad:sub(13, at) .. list .. ("<I2I2I4"):pack(4096, 4096, 0)
  return ("<c4I4I4"):pack("PWAD", count + 2, 12 + #lumps) .. lumps .. wad:sub(at + 1) .. added
end

local function blocks(count, lines)
  return ("repeat %d as i\nblock\n%s\nend\n"):format(count, lines)
end

local function comb(teeth)
  local points = { "block\ny 0 9\npoints 0 -9" }
  for tooth = 0, teeth do
    points[#points + 1] = ("points %d %d"):format(tooth, tooth % 2 * 900)
  end
  return table.concat(points, "\n") .. ("\npoints %d -9\n"):format(teeth)
end

local SCATTERED = "box i%141*40+i*7%13 floor(i/141)*40+i*11%17 20 20\ny 0 9+i%50"
return {
  case(
    "huge patches",
    "200,000,000 texels",
    { ["a.wad"] = patchwork() },
    "import",
    "a.wad",
    "-o",
    "b"
  ),
  sheet("20,000 blocks", GROUND .. blocks(20000, SCATTERED)),
  sheet(
    "20,000 turned blocks",
    GROUND
      .. "repeat 20000 as i\ngroup i%141*40 0 floor(i/141)*40 turn i*7\n"
      .. "block\nbox 0 0 20 20\ny 0 9\nend\nend\n"
  ),
  sheet("a circle of radius 1,000,000", "block\ncircle 0 0 1000000\ny -8 0\n"),
  sheet("a comb of 20,000 points", comb(20000), "too intricate"),
  sheet("many such circles", blocks(20000, "circle 0 0 999999-i\ny 0 9"), "500,000 points"),
  sheet("some such circles", blocks(60, "circle i*9 0 990000\ny 0 9+i"), "too intricate"),
  sheet(
    "a lattice",
    blocks(3000, "box i*9 0 4 27000\ny 0 9\nblock\nbox 0 i*9 27000 4\ny 0 20"),
    "too intricate"
  ),
  sheet(
    "edges that all cross",
    "repeat 3000 turn 0.059\nblock\nbox -9000 50 18000 2\ny 0 9\nend\n",
    "too intricate"
  ),
  sheet("a pile", blocks(20000, "box 0 0 9 9\ny i*2 i*2+1"), "too intricate"),
  sheet("the same block", blocks(20000, "box 0 0 9 9\ny 0 9")),
  sheet("nested blocks", blocks(20000, "box -i -i 2*i+1 2*i+1\ny 0 9"), "too intricate"),
  sheet("a sliding row", blocks(20000, "box i 0 20000 9\ny 0 9"), "too intricate"),
  sheet(
    "a pile over a town",
    blocks(500, "box 0 0 6000 6000\ny 99+i*2 100+i*2") .. blocks(5000, SCATTERED),
    "too intricate"
  ),
  sheet(
    "doors in one place",
    blocks(20000, "box i/9 0 9000 9\ny 0 9\nmove 0 9 0"),
    "too intricate"
  ),
  sheet("glass in one place", blocks(3000, "box 0 -99 9 9\ny 0 9\nclear 0.5")),
  sheet("far-reaching lamps", GROUND .. "repeat 5000 as i\nlamp i 50 0 4000\nend\n", "lamps"),
  sheet(
    "lamps over a town",
    GROUND .. blocks(20000, SCATTERED) .. "repeat 20000 as i\nlamp i*9 9000 0 9\nend\n",
    "lamps"
  ),
  sheet("spawns in one place", GROUND .. "repeat 50000\nspawn thing 99 0 0\nend\n"),
}
