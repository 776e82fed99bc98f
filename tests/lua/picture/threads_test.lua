-- Uses threads. However many draw a frame, its pixels are the same.
local lu = require("luaunit")
local picture = require("picture")

TestThreads = {}

function TestThreads.test_any_count_gives_the_same_pixels()
  local views = picture.showcase_views(333, 187)
  for _, view in ipairs({ views[1], views[#views] }) do
    local alone = picture.shoot(picture.SHOWCASE, view, "--threads 1"):rgba()
    for _, count in ipairs({ 2, 3, 16 }) do
      local shared = picture.shoot(picture.SHOWCASE, view, "--threads " .. count):rgba()
      lu.assertTrue(shared == alone, ("%s differs on %d threads"):format(view.name, count))
    end
  end
end

require("support").run()
