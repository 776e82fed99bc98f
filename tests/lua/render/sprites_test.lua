-- Sprites, against the definition worked out a pixel at a time.
local lu = require("luaunit")
local queues = require("host.queue")
local texture = require("host.texture")

local function noise(width, height, alpha)
  local texels = {}
  for i = 1, width * height do
    texels[i] = (">I3B"):pack(math.random(0, 0xFFFFFF), alpha and math.random(0, 255) or 255)
  end
  return texture.new(width, height, table.concat(texels))
end

local function drawn(under, ...)
  local width, height = under:size()
  local target, queue = texture.new(width, height, under:rgba()), queues.new()
  for _, sprite in ipairs({ ... }) do
    queue:sprite(sprite)
  end
  queue:draw(target)
  return target
end

local function hard_light(over, under)
  return over < 0.5 and 2 * over * under or 1 - 2 * (1 - over) * (1 - under)
end

-- stylua: ignore
local BLENDS = {
  alpha = function(over) return over end,
  screen = function(over, under) return 1 - (1 - over) * (1 - under) end,
  multiply = function(over, under) return over * under end,
  hardlight = hard_light,
  overlay = function(over, under) return hard_light(under, over) end,
  dodge = function(over, under) return math.min(under / math.max(1 - over, 1 / 255), 1) end,
  average = function(over, under) return (over + under) / 2 end,
  add = function(over, under) return over + under end,
}

TestSprites = {}

function TestSprites.setUp()
  math.randomseed(7)
end

function TestSprites.test_every_blend_follows_its_formula()
  local under, over = noise(37, 9), noise(37, 9, true)
  for name, blend in pairs(BLENDS) do
    local result = drawn(under, { texture = over, x = 0, y = 0, blend = name })
    for i = 0, 37 * 9 - 1 do
      local x, y = i % 37, i // 37
      local top, alpha = over:pixel(x, y)
      for shift = 0, 16, 8 do
        local a, b = (top >> shift & 255) / 255, (under:pixel(x, y) >> shift & 255) / 255
        local expected = math.min(b + (blend(a, b) - b) * alpha / 255, 1) * 255
        lu.assertAlmostEquals(result:pixel(x, y) >> shift & 255, expected, 1.01, name)
      end
    end
  end
end

local function source_of(pixel, start, length, from, size, flipped, wrap)
  local share = (pixel + 0.5 - start) / length
  local texel = from + (flipped and 1 - share or share) * size
  if share >= 0 and share < 1 then
    return math.floor(texel) % wrap, math.abs(texel - (texel + 0.5) // 1) > 1e-3
  end
end

function TestSprites.test_scale_flip_clip_and_repeat()
  local under, image = noise(300, 40), noise(13, 7)
  for _ = 1, 25 do
    local s = { texture = image, x = math.random() * 200 - 40, y = math.random() * 30 - 10 }
    s.source_x, s.source_y = math.random(-20, 20), math.random(-5, 5)
    s.source_width, s.source_height = math.random(1, 40), math.random(1, 12)
    s.width, s.height =
      s.source_width * (0.3 + math.random() * 8), s.source_height * (1 + math.random() * 3)
    s.flip_x, s.flip_y = math.random(2) == 1, math.random(2) == 1
    s.clip_x, s.clip_y, s.clip_width, s.clip_height =
      math.random(0, 60), 3, math.random(50, 240), 30
    local result = drawn(under, s)
    for i = 0, 300 * 40 - 1 do
      local x, y = i % 300, i // 300
      local u, sure_u = source_of(x, s.x, s.width, s.source_x, s.source_width, s.flip_x, 13)
      local v, sure_v = source_of(y, s.y, s.height, s.source_y, s.source_height, s.flip_y, 7)
      if not (u and v and x >= s.clip_x and x < s.clip_x + s.clip_width and y >= 3 and y < 33) then
        assert(result:pixel(x, y) == under:pixel(x, y), "a pixel outside the sprite changed")
      elseif sure_u and sure_v then
        assert(result:pixel(x, y) == image:pixel(u, v), "the wrong texel shows")
      end
    end
  end
end

function TestSprites.test_white_takes_any_tint_exactly()
  for level = 0, 255 do
    local tint = level << 16 | (255 - level) << 8 | level // 2
    lu.assertEquals(drawn(texture.new(1, 1), { x = 0, y = 0, tint = tint }):pixel(0, 0), tint)
  end
end

function TestSprites.test_a_shrunken_sprite_shows_the_mean_of_what_is_not_clear()
  local image = texture.new(2, 2, "\200\0\0\255" .. "\100\0\0\255" .. ("\0\255\0\0"):rep(2))
  local result = drawn(texture.colour(0), { texture = image, x = 0, y = 0, width = 1, height = 1 })
  lu.assertEquals(result:pixel(0, 0), 75 << 16)
end

function TestSprites.test_layers_then_order()
  local function dot(tint, layer)
    return { x = 0, y = 0, tint = tint, layer = layer }
  end
  lu.assertEquals(drawn(texture.new(1, 1), dot(1, 5), dot(2, 5), dot(3, -1), dot(4)):pixel(0, 0), 2)
end

function TestSprites.test_nothing_is_dropped_from_a_long_queue()
  local queue, target = queues.new(), texture.new(400, 250)
  for i = 0, 99999 do
    queue:sprite({ x = i % 400, y = i // 400, tint = i, layer = i * 7 % 11 })
  end
  queue:draw(target)
  for i = 0, 99999 do
    assert(target:pixel(i % 400, i // 400) == i, "a sprite is missing")
  end
end

function TestSprites.test_a_texture_is_not_drawn_onto_itself()
  local queue, target = queues.new(), texture.new(4, 4)
  queue:sprite({ texture = texture.alias(target), x = 1, y = 1 })
  lu.assertErrorMsgContains("onto itself", queue.draw, queue, target)
end

require("support").run()
