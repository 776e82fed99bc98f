local font = require("host.font")
local lu = require("luaunit")
local queues = require("host.queue")
local system = require("host.system")
local textures = require("host.texture")

local function paint(queue)
  local target = textures.new(200, 100)
  queue:draw(target)
  return target
end

local function queued(text)
  local queue = queues.new()
  queue:sprite({ x = 0, y = 0, width = 200, height = 100, tint = 0 })
  font.draw(queue, text)
  return queue
end

-- The first and last columns and rows that are not black.
local function ink(text)
  local picture, box = paint(queued(text)), { math.huge, math.huge, -1, -1 }
  for y = 0, 99 do
    for x = 0, 199 do
      if picture:pixel(x, y) ~= 0 then
        box = { math.min(box[1], x), math.min(box[2], y), math.max(box[3], x), y }
      end
    end
  end
  return table.unpack(box)
end

TestFont = {}

function TestFont.test_text_stands_on_its_baseline_within_its_measure()
  local width = font.measure("HEH", 30)
  local _, ascent = font.metrics(30)
  for align, start in pairs({ left = 100, centre = 100 - width / 2, right = 100 - width }) do
    local left, _, right, bottom = ink({ text = "HEH", x = 100, y = 10, size = 30, align = align })
    lu.assertAlmostEquals(left, start + 2, 2)
    lu.assertAlmostEquals(right, start + width - 3, 2)
    lu.assertEquals(bottom, 10 + ascent - 1)
  end
end

function TestFont.test_kerning_lines_and_tabs()
  lu.assertTrue(font.measure("AV", 40) < font.measure("A", 40) + font.measure("V", 40) - 1)
  local cell, line = font.measure("m", 20, "mono")
  lu.assertEquals({ font.measure("é\r\nab\tc\n", 20, "mono") }, { 5 * cell, 3 * line })
end

function TestFont.test_stray_bytes_are_replacement_characters()
  for _, stray in ipairs({ "\255", "\128", "\226\130", "\240" }) do
    lu.assertEquals(
      font.measure(stray .. "x" .. stray, 20),
      (font.measure("\u{FFFD}x\u{FFFD}", 20))
    )
  end
end

function TestFont.test_fit_keeps_characters_whole()
  local cell = font.measure("m", 20, "mono")
  lu.assertEquals(font.fit("aé→b", cell * 2.9, 20, "mono"), 3)
  lu.assertEquals(font.fit("aé→b", cell * 3.1, 20, "mono"), 6)
  lu.assertEquals(font.fit("ab\ncd", 1000, 20), 2)
  lu.assertEquals(font.fit("ab", -1, 20), 0)
end

function TestFont.test_colour_alpha_and_clip()
  local block = { text = "██", x = 0, y = 0, size = 80, colour = 0xFF0000, alpha = 0.5 }
  block.clip_x, block.clip_y, block.clip_width, block.clip_height = 10, 20, 30, 40
  lu.assertEquals({ ink(block) }, { 10, 20, 39, 59 })
  lu.assertAlmostEquals(paint(queued(block)):pixel(20, 30) / 0x10000, 128, 1)
end

function TestFont.test_the_cache_is_bounded_and_queued_text_outlives_it()
  local text = { text = "Colonnade", x = 3, y = 3, size = 24 }
  local early = queued(text)
  local expected, held, scratch = paint(early):rgba(), system.memory_held(), queues.new()
  for size = 100, 512, 6 do
    scratch:clear()
    font.draw(scratch, { text = "W@‱M", x = 0, y = 0, size = size, face = "bold" })
  end
  lu.assertTrue(system.memory_held() - held < 32 << 20)
  lu.assertEquals(paint(early):rgba(), expected)
  lu.assertEquals(paint(queued(text)):rgba(), expected)
end

function TestFont.test_wild_arguments()
  lu.assertErrorMsgContains("'x'", queued, { text = "a", x = 0 / 0, y = 0 })
  lu.assertErrorMsgContains("'text'", queued, { x = 0, y = 0 })
  lu.assertErrorMsgContains("sans", queued, { text = "a", x = 0, y = 0, face = "comic" })
  lu.assertEquals(ink({ text = "a", x = 1e15, y = -1e15, size = 1e15 }), math.huge)
end

require("support").run()
