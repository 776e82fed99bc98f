local lu = require("luaunit")
local picture = require("picture")
local support = require("support")

local ROOM =
  "block\nbox -99 -99 198 198\ny -9 99\ncarve\nbox -64 -64 128 128\ny 0 90\nfaces 0x0000FF\n"

local function look(lines)
  local camera = { x = 0, y = 41, z = 0, yaw = 45, fov = 150, width = 96, height = 32 }
  local folder = support.folder({ ["room.sheet"] = ROOM .. lines })
  return picture.shoot(folder .. "/room.sheet", camera, "--unlit"):png()
end

TestBands = {}

function TestBands.test_all_is_every_edge_with_no_line_of_its_own()
  local north, band = "edge north 0x00FF00 y 0 20\n", " 0xFF0000 y 30 60\n"
  local all = look(north .. "edge ALL" .. band)
  lu.assertTrue(all == look(north .. "edge 2" .. band .. "edge 3" .. band .. "edge 4" .. band))
  lu.assertFalse(all == look(north))
end

support.run()
