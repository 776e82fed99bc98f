-- Imports maps of Debian's freedoom package, and searches them for cracks. MAPS=all tries all 68.
local build = require("level.build")
local files = require("host.files")
local lu = require("luaunit")
local problem_lists = require("text.problems")
local sheets = require("level.sheet")
local support = require("support")
local texture = require("host.texture")
local views = require("view")

local WADS = "/usr/share/games/doom/"
local SPOTS, WIDTH, HEIGHT = 60, 320, 200

if not files.kind(WADS .. "freedoom2.wad") then
  support.skip("the freedoom package is not installed")
end

-- Everything that Doom would draw becomes black. The sky behind it all, and the block that the
-- rooms are carved from, become red: they show only through a crack.
local function painted(text)
  for _, keyword in ipairs({ "top", "bottom", "faces", "edge %d+" }) do
    text = text:gsub("(\n  " .. keyword .. ") %S+", "%1 0x000000")
  end
  text = text:gsub("\nsky [^\n]*", "\nsky 0xFF0000"):gsub("faces 0x000000", "faces 0xFF0000", 1)
  return (text:gsub("\npane\n.-\n\nspawn", "\nspawn"))
end

local function has_room(level, x, y, z)
  local spans = level:cell_at(x, z).stack.spans
  return #spans == 2 and spans[1].top < y and y < spans[2].bottom
end

local function find_cracks(file)
  local sheet = sheets.read(painted(support.read(file)), file, problem_lists.new())
  local level, cracks, seen = build(sheet), {}, 0
  local view, queue = views.new(level), require("host.queue").new()
  local frame, spots = texture.new(WIDTH, HEIGHT), { sheet.start, table.unpack(sheet.spawns) }
  math.randomseed(1)
  for _ = 1, SPOTS do
    local spot = spots[math.random(#spots)]
    local x, y, z = spot.x + math.random(0, 1) / 4, spot.y + 41, spot.z + math.random(0, 1) / 4
    for turn = 0, has_room(level, x, y, z) and 3 or -1 do
      local yaw = turn * 90 + (turn % 2 == 0 and 0 or math.random(89))
      queue:clear()
      view:draw(queue, { x = x, y = y, z = z, yaw = yaw, unlit = true }, WIDTH, HEIGHT)
      queue:draw(frame)
      seen = seen + 1
      if frame:rgba():find("\255\0\0\255", 1, true) then
        cracks[#cracks + 1] = ("%s --at=%g,%g,%g --yaw %d"):format(sheet.name, x, y, z, yaw)
      end
    end
  end
  lu.assertTrue(seen > SPOTS)
  return cracks
end

TestFreedoom = {}

function TestFreedoom.test_maps_pass_check_and_have_no_cracks()
  local imports = { { 1, "--map", "e1m6" }, { 2, "--map", "MAP01" }, { 2, "--map", "MAP12" } }
  local cracks = {}
  for _, import in ipairs(os.getenv("MAPS") == "all" and { { 1 }, { 2 } } or imports) do
    local folder, wad = support.folder(), WADS .. "freedoom" .. import[1] .. ".wad"
    lu.assertEquals(
      support.colonnade({ "import", wad, "-o", folder, table.unpack(import, 2) }).err,
      ""
    )
    lu.assertEquals(support.colonnade({ "check", folder }).err, "")
    for _, name in ipairs(files.list(folder .. "/levels")) do
      local found = find_cracks(folder .. "/levels/" .. name)
      table.move(found, 1, #found, #cracks + 1, cracks)
    end
  end
  lu.assertEquals(table.concat(cracks, "\n"), "")
end

support.run()
