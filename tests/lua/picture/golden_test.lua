-- The showcase's named views, lit, against the pictures in tests/golden. After a change that is
-- meant to show, renew them and look at the result:
--
--     build/colonnade-lua tests/lua/picture/golden_test.lua renew
local files = require("host.files")
local lu = require("luaunit")
local picture = require("picture")
local support = require("support")
local texture = require("host.texture")

local WIDTH, HEIGHT = 256, 144
-- Compilers round differently, which moves a few texel edges and the last bit of a colour.
local SHADE_TOLERANCE, PIXELS_ALLOWED = 3, WIDTH * HEIGHT // 500

local function path_of(view)
  return ("%s/tests/golden/%s.png"):format(support.root, view.name)
end

-- Returns how many pixels differ, and rows of bytes that show them in magenta.
local function difference(expected, actual)
  local count, marks = 0, {}
  for at = 1, #actual, 4 do
    local most = 0
    for channel = at, at + 2 do
      most = math.max(most, math.abs(expected:byte(channel) - actual:byte(channel)))
    end
    count = count + (most > SHADE_TOLERANCE and 1 or 0)
    marks[#marks + 1] = most > SHADE_TOLERANCE and "\255\0\255\255" or "\0\0\0\255"
  end
  return count, table.concat(marks)
end

TestGolden = {}

function TestGolden.test_the_showcase_looks_as_it_did()
  local changed, rows = {}, {}
  for _, view in ipairs(picture.showcase_views(WIDTH, HEIGHT)) do
    local expected = assert(texture.decode(support.read(path_of(view)))):rgba()
    local actual = picture.shoot(picture.SHOWCASE, view):rgba()
    local count, marks = difference(expected, actual)
    if count > PIXELS_ALLOWED then
      changed[#changed + 1] = ("%s (%d pixels)"):format(view.name, count)
      for from = 1, #actual, WIDTH * 4 do
        local to = from + WIDTH * 4 - 1
        rows[#rows + 1] = expected:sub(from, to) .. actual:sub(from, to) .. marks:sub(from, to)
      end
    end
  end
  if #changed > 0 then
    local contact_sheet = texture.new(WIDTH * 3, #rows, table.concat(rows)):png()
    local folder = picture.keep("golden", { ["differences.png"] = contact_sheet })
    local message = "changed: %s\n%s/differences.png shows each before, now, and the difference\n"
      .. "if the change is right: build/colonnade-lua tests/lua/picture/golden_test.lua renew"
    lu.fail(message:format(table.concat(changed, ", "), folder))
  end
end

if arg[1] == "renew" then
  for _, view in ipairs(picture.showcase_views(WIDTH, HEIGHT)) do
    assert(files.write(path_of(view), picture.shoot(picture.SHOWCASE, view):png()))
    print(path_of(view))
  end
else
  support.run()
end
