local lu = require("luaunit")
local soak = require("soak")
local support = require("support")

function test_reloads_and_changes_of_level_keep_memory_flat()
  local held = soak(10, 12)
  lu.assertAlmostEquals(held[10], held[4], 30000)
end

support.run()
