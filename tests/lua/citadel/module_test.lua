local camera = require("camera")
local driver = require("support.window")
local game = require("game")
local lu = require("luaunit")
local support = require("support")

driver.restart_with({ SDL_VIDEODRIVER = "dummy", SDL_AUDIODRIVER = "dummy" })

TestCitadel = {}

function TestCitadel.test_check_finds_nothing_and_its_own_tests_pass()
  for _, command in ipairs({ "check", "test" }) do
    local result = support.colonnade({ command, "citadel" })
    lu.assertEquals(result.status, 0, result.out .. result.err)
    lu.assertNotStrContains(result.err, "warning:")
  end
end

function TestCitadel.test_a_gamepad_goes_from_the_title_to_the_fight()
  local window <close> = driver.open({ target = "citadel" })
  lu.assertEquals(camera.mode(), "cinematic")
  window:tap("Pad A") -- Begin
  window:frames(30)
  window:tap("Pad A") -- skips the opening
  window:frames(3)
  lu.assertEquals(camera.mode(), "first")

  local start = window:player().z
  window:send("axis", "lefty", -1)
  window:frames(20)
  window:send("axis", "righttrigger", 1)
  window:frames(2)
  lu.assertTrue(window:player().z < start - 50)
  lu.assertNotNil(game.state("colonnade.combat").fired)
end

support.run()
