-- One input for each limit on work. `./dev bench extremes` tries the slower ones too.
local extremes = require("extremes")
local lu = require("luaunit")
local support = require("support")

local QUICK = {
  ["huge patches"] = true,
  ["a circle of radius 1,000,000"] = true,
  ["a comb of 20,000 points"] = true,
  ["many such circles"] = true,
  ["far-reaching lamps"] = true,
}

function test_extreme_inputs_load_or_are_refused_by_name()
  local tried = 0
  for _, case in ipairs(extremes) do
    if QUICK[case.name] then
      local result = case.try()
      lu.assertEquals(result.status, case.refusal and 1 or 0, case.name .. "\n" .. result.err)
      lu.assertStrContains(result.err, case.refusal or "")
      tried = tried + 1
    end
  end
  lu.assertEquals(tried, 5)
end

support.run()
