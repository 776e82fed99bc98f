-- Load time against a level's size: a town of turned houses, and ten times as much town.
local json = require("dkjson")
local support = require("support")

local function town(blocks)
  math.randomseed(blocks)
  local side = math.sqrt(blocks) * 200
  local lines = {
    ("start -50 0 -50\nblock\nbox -99 -99 %f %f\ny -16 0\nfaces grass"):format(
      side + 200,
      side + 200
    ),
  }
  for _ = 2, blocks do
    local x, z, turn =
      math.random() * side, math.random() * side, math.random(0, 1) * math.random() * math.pi
    local a, b = math.random(20, 60) * math.cos(turn), math.random(20, 60) * math.sin(turn)
    lines[#lines + 1] = ("block\npoints %f %f %f %f %f %f %f %f\ny 0 %d\nfaces brick"):format(
      x + a + b,
      z + b - a,
      x + a - b,
      z + b + a,
      x - a - b,
      z - b + a,
      x - a + b,
      z - b - a,
      math.random(20, 200)
    )
  end
  return table.concat(lines, "\n")
end

local before
for _, blocks in ipairs({ 200, 2000, 20000 }) do
  local sheet = support.folder({ ["town.sheet"] = town(blocks) }) .. "/town.sheet"
  local result = support.colonnade({ "bench", sheet, "--json", "--size=64x40", "--frames=1" })
  local got = json.decode(result.out) or error(result.err)
  local growth = before and ("  %.1fx"):format(got.load_ms / before) or ""
  print(("%6d blocks %6.0f ms %4.0f MB%s"):format(blocks, got.load_ms, got.peak_mb, growth))
  before = got.load_ms
end
