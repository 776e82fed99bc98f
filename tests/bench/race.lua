-- Colonnade beside dsda-doom on Freedoom's maps: the same spot, field of view and turn, each up to
-- a 32-bit frame. The two take turns, so that noise falls on both. An argument picks some maps.
local dsda = require("race.dsda")
local json = require("dkjson")
local support = require("support")

local SIZES = { { 1920, 1080 }, { 640, 400 } }

-- Doom's x and y. "open" is the spot among 60 things' places in that map that shows the most.
local SPOTS = {
  { "MAP01", -192, -160, "start" },
  { "MAP07", -640, -192, "ordinary" },
  { "MAP07", 544, 96, "open" },
  { "MAP12", 96, -584, "start" },
  { "MAP12", -2440, 1560, "ordinary" },
  { "MAP12", 720, 768, "open" },
  { "MAP15", 352, -1248, "start" },
  { "MAP15", -1256, -464, "open" },
  { "MAP20", 2867, 73, "ordinary" },
  { "MAP20", 96, 464, "open" },
  { "MAP28", -2452, 660, "ordinary" },
  { "MAP28", -2548, 516, "open" },
}
local IWAD = "/usr/share/games/doom/freedoom2.wad"

local function colonnade(...)
  local result = support.colonnade({ ... })
  assert(result.status == 0, result.err)
  return result.out
end

local folder, imported = support.folder(), {}
for _, size in ipairs(SIZES) do
  local name = ("%dx%d"):format(size[1], size[2])
  print(("%-26s  dsda ms  ours ms  scripts  speed  p99/median  load ms  MB"):format(name))
  local logs, count = 0, 0
  for _, spot in ipairs(SPOTS) do
    local map, x, y, kind = table.unpack(spot)
    if map:find(arg[1] or "") then
      imported[map] = imported[map]
        or colonnade("import", IWAD, "--map", map, "-o", folder .. "/" .. map)
      local theirs, eye, fov = dsda.time(IWAD, map, x, y, size[1], size[2])
      local ours = json.decode(
        colonnade(
          "bench",
          folder .. "/" .. map,
          "--bare",
          "--json",
          "--at=" .. eye,
          "--fov=" .. fov,
          "--size=" .. name
        )
      ) --[[@as table]]
      local speed = theirs / ours.ms_per_frame
      logs, count = logs + math.log(speed), count + 1
      print(
        ("%-26s %8.2f %8.2f %8.2f %5.1fx %11.2f %8.0f %3.0f"):format(
          ("%s %d,%d %s"):format(map, x, y, kind),
          theirs,
          ours.ms_per_frame,
          ours.script_ms,
          speed,
          ours.p99_over_median,
          ours.load_ms,
          ours.peak_mb
        )
      )
    end
  end
  print(("geometric mean %.2fx\n"):format(math.exp(logs / count)))
end
