-- Reading sheets: many small entries, one huge polygon, and an imported map. Best of three.
local clock = require("host.system").clock
local files = require("host.files")
local problems = require("text.problems")
local sheets = require("level.sheet")
local support = require("support")

local WAD = "/usr/share/games/doom/freedoom2.wad"

local function time_reading(name, text)
  local best = math.huge
  for _ = 1, 3 do
    collectgarbage()
    local found, start = problems.new(), clock()
    sheets.read(text, name, found)
    best = math.min(best, clock() - start)
    assert(found.errors == 0, found:text())
  end
  print(("read %-28s %7.1f ms"):format(name, best * 1000))
end

for _, count in ipairs({ 200, 2000, 20000 }) do
  local blocks, star = {}, { "block\ny 0 1" }
  for i = 1, count do
    blocks[i] = ("block\n  box %d %d 32 32\n  y 0 64\n  faces stone"):format(
      i % 100 * 40,
      i // 100 * 40
    )
    local radius, angle = i % 2 == 0 and 900000 or 9000, i / count * 2 * math.pi
    star[i + 1] = ("points %.2f %.2f"):format(radius * math.cos(angle), radius * math.sin(angle))
  end
  time_reading(count .. " blocks", table.concat(blocks, "\n"))
  time_reading("a star of " .. count .. " points", table.concat(star, "\n"))
end

if files.kind(WAD) then
  local folder, start = support.folder(), clock()
  assert(support.colonnade({ "import", WAD, "--map", "MAP12", "-o", folder }).status == 0)
  print(("import %-26s %7.1f ms"):format("Freedoom MAP12", (clock() - start) * 1000))
  time_reading("Freedoom MAP12", support.read(folder .. "/levels/map12.sheet"))
end
