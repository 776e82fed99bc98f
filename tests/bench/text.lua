-- A page of text at 1920x1080: queueing its glyphs, and drawing them.
local font = require("host.font")
local queues = require("host.queue")
local system = require("host.system")
local textures = require("host.texture")

local REPEATS = 100

local line = ("The quick brown fox jumps over a lazy dog; AVATAR, Türen → 1,234. "):rep(3)
local page = { text = (line .. "\n"):rep(54), x = 8, y = 8, size = 16 }
local queue, frame = queues.new(), textures.new(1920, 1080)
queues.threads(1)

local function time(repeats, work)
  local start = system.clock()
  for _ = 1, repeats do
    work()
  end
  return (system.clock() - start) * 1000 / repeats
end

local function enqueue()
  queue:clear()
  font.draw(queue, page)
end

local first, again = time(1, enqueue), time(REPEATS, enqueue)
local drawn = time(REPEATS, function()
  queue:draw(frame)
end)
local format = "%d characters: queued in %.2f ms (%.2f ms the first time), drawn in %.2f ms"
print(format:format(utf8.len(page.text), again, first, drawn))
