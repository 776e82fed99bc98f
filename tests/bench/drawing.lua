-- Frames of the showcase, and what else a frame may hold: billboards, blends, lamps, the `columns`
-- view. Each pair to be compared is timed back to back.
local json = require("dkjson")
local support = require("support")

local ROOM = [[
start 512 0 512
block
  box -32 -32 1088 1088
  y -16 208
  faces stone
carve
  box 0 0 1024 1024
  y 0 192
  bottom flagstone
block
  circle 300 300 48
  y 0 192
  faces brick
block
  box 640 700 96 96
  y 0 192
  faces brick
]]

local function ring(count, line)
  local lines = {}
  for i = 1, count do
    lines[i] = line(math.sin(i * 2 * math.pi / count), math.cos(i * 2 * math.pi / count), i)
  end
  return table.concat(lines)
end

local function around(radius, material, more)
  local a, b = 512 - radius, 512 + radius
  local points = table.concat({ a, a, b, a, b, b, a, b, a, a }, " ")
  return ("pane\npoints %s\ny 0 192\nfaces %s\n%s\n"):format(points, material, more)
end

local folder = support.folder({
  ["room.sheet"] = ROOM,
  ["lamps.sheet"] = ROOM .. "ambient 0.2\n" .. ring(8, function(x, z)
    return ("lamp %f 90 %f 500 0xFFC080 0.4\n"):format(512 + x * 380, 512 + z * 380)
  end),
  ["crowd.sheet"] = ROOM .. ring(500, function(x, z, i)
    local radius = 200 + i * 37 % 290
    return ("spawn decoration %f 0 %f\nset sprite flame\n"):format(
      512 + x * radius,
      512 + z * radius
    )
  end),
  ["glass.sheet"] = ROOM .. around(100, "glass", "clear 0.5"),
  ["grate.sheet"] = ROOM .. around(100, "grate", ""),
  ["close/mod.lua"] = 'return { name = "close" }',
  ["close/scripts/main.lua"] = [[
local picture = { texture = require("host.texture").new(64, 64, ("\200\90\30\255"):rep(4096)) }
require("game").on("strips", function(array, canvas)
  local eye, yaw = canvas.camera, math.rad(canvas.camera.yaw)
  picture.x, picture.z = eye.x + 30 * math.sin(yaw), eye.z - 30 * math.cos(yaw)
  picture.y = eye.y - 32
  array:billboard(picture)
end)]],
})

for _, case in ipairs({
  { "showcase, 1 thread", "showcase", "--threads=1" },
  { "showcase", "showcase" },
  { "showcase, 3840x2160", "showcase", "--size=3840x2160" },
  { "showcase, 640x400", "showcase", "--size=640x400" },
  { "a room", "room.sheet" },
  { "  with 8 lamps", "lamps.sheet" },
  { "  with 500 billboards", "crowd.sheet" },
  { "  behind one billboard", "room.sheet", "--mod=close" },
  { "  behind glass", "glass.sheet" },
  { "  behind a grate", "grate.sheet" },
  { "  with ripple", "room.sheet", "--mod=ripple" },
  { "  with columns, 480x272", "room.sheet", "--mod=columns", "--size=480x272" },
}) do
  if case[1]:find(arg[1] or "") then
    local result = support.colonnade(
      { "bench", "--json", "--frames=256", table.unpack(case, 2) },
      { folder = folder }
    )
    local got = json.decode(result.out) or error(result.err)
    print(
      ("%-26s %6.2f ms (scripts %5.2f)  load %4.0f ms %3.0f MB  garbage %.0f B, %d mallocs"):format(
        case[1],
        got.ms_per_frame,
        got.script_ms,
        got.load_ms,
        got.peak_mb,
        got.lua_bytes_per_frame,
        got.host_allocations
      )
    )
  end
end
