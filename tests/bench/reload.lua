-- From saving a file to the finished frame that shows it, in a level of 200 blocks.
local queues = require("host.queue")
local sessions = require("session")
local support = require("support")
local system = require("host.system")
local texture = require("host.texture")

local WIDTH, HEIGHT, SAVES = 1920, 1080, 9

local function sheet(version)
  math.randomseed(1)
  local lines = { "start 0 0 0 135\nblock\nbox -200 -200 3400 3400\ny -16 0\nfaces tile" }
  for index = 1, 199 do
    local x, z, size = math.random(100, 3000), math.random(100, 3000), math.random(32, 160)
    local shape = index % 10 == 0 and ("circle %d %d %d"):format(x, z, size // 2)
      or index % 3 == 0 and ("points %d %d %d %d %d %d"):format(
        x,
        z,
        x + size,
        z + 20,
        x + 30,
        z + size
      )
      or ("box %d %d %d %d"):format(x, z, size, math.random(32, 160))
    lines[#lines + 1] = ("block\n%s\ny 0 %d\nfaces tile"):format(shape, size + version)
    lines[#lines + 1] = index % 4 == 0 and ("spawn imp %d 300 %d"):format(x, z) or nil
  end
  return table.concat(lines, "\n")
end

local VERSIONS = {
  ["levels/town.sheet"] = sheet,
  ["scripts/main.lua"] = function(version)
    return ('require("game").entity("imp", { sprite = "tile", health = %d })'):format(version)
  end,
  ["textures/tile.png"] = function(version)
    return texture.new(256, 256, string.char(version, 99, 99, 255):rep(256 * 256)):png()
  end,
}

local folder = support.folder({ ["mod.lua"] = 'return { name = "town" }' })
for path, make in pairs(VERSIONS) do
  support.write(folder, { [path] = make(0) })
end
local session = sessions.open({ target = folder })
local queue, frame = queues.new(), texture.new(WIDTH, HEIGHT)

local function show()
  queue:clear()
  session:draw(queue, WIDTH, HEIGHT)
  queue:draw(frame)
end

show()
for _, path in ipairs({ "levels/town.sheet", "scripts/main.lua", "textures/tile.png" }) do
  local times = {}
  for version = 1, SAVES do
    support.write(folder, { [path] = VERSIONS[path](version) })
    local saved = system.clock()
    repeat
    until session:poll_reload()
    show()
    times[version] = (system.clock() - saved) * 1000
    assert(not session.errors[1], "the reload failed")
  end
  table.sort(times)
  print(
    ("%-18s %5.1f ms (median; budget 100), worst %.1f"):format(
      path,
      times[SAVES // 2 + 1],
      times[SAVES]
    )
  )
end
