-- Launch to a finished first frame, of the showcase as a folder, a zip and a standalone game. The
-- three take turns, so that noise falls on all alike.
local assets = require("module.assets")
local support = require("support")
local system = require("host.system")

local ROUNDS = 21

local contents = { ["game/mod.lua"] = 'return { name = "game", level = "showcase" }' }
for _, folder in ipairs({ "levels", "textures" }) do
  for _, name in ipairs(assets.engine:list(folder, true)) do
    contents["game/" .. folder .. "/" .. name] = assets.engine:read(folder .. "/" .. name)
  end
end
local options = { folder = support.folder(contents) }

local function time(words)
  local started = system.clock()
  local result = support.execute(words, options)
  assert(result.status == 0, result.err)
  return (system.clock() - started) * 1000
end

time({ support.executable, "pack", "game", "-o", "game.zip" })
time({ support.executable, "pack", "game", "--standalone", "-o", "standalone" })

-- A small frame, so that the time is not the PNG writer's.
local shot = { "--size", "160x90", "-o", "/dev/null" }
local ways = {
  { name = "folder", words = { support.executable, "shot", "game", table.unpack(shot) } },
  { name = "zip", words = { support.executable, "shot", "game.zip", table.unpack(shot) } },
  { name = "standalone", words = { "./standalone", "shot", table.unpack(shot) } },
  { name = "no work", words = { support.executable, "--version" } },
}
for round = 1, ROUNDS do
  for _, way in ipairs(ways) do
    way[round] = time(way.words)
  end
end
for _, way in ipairs(ways) do
  table.sort(way)
  way.median = way[(ROUNDS + 1) // 2]
  print(("%-10s %6.1f ms  %.2fx"):format(way.name, way.median, way.median / ways[1].median))
end
