local driver = require("support.window")
local lu = require("luaunit")
local support = require("support")

driver.restart_with({ SDL_VIDEODRIVER = "dummy" })

TestCitadel = {}

function TestCitadel.test_check_finds_nothing_and_its_own_tests_pass()
  for _, command in ipairs({ "check", "test" }) do
    local result = support.colonnade({ command, "citadel" })
    lu.assertEquals(result.status, 0, result.out .. result.err)
    lu.assertNotStrContains(result.err, "warning:")
  end
end

support.run()
