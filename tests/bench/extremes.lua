-- How long extreme inputs take to be drawn or refused.
local clock = require("host.system").clock

local status = 0
for _, case in ipairs(require("hardening.extremes")) do
  local started = clock()
  local result = case.try()
  local right = result.status == (case.refusal and 1 or 0)
    and result.err:find(case.refusal or "", 1, true)
  local outcome = not right and "WRONG: " .. result.err or case.refusal and "refused" or "drawn"
  print(("%-30s %5.1f s  %s"):format(case.name, clock() - started, outcome))
  status = right and status or 1
end
return status
