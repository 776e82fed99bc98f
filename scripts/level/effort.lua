-- Counts the steps of building one tree and its level. Edges that all cross, or entries that all
-- overlap, make work that grows with the square of their number; counting, unlike a clock,
-- refuses the same sheets on every machine.

local failure = require("module.failure")

local effort = {}

local MOST_STEPS = 40000000
local TOO_INTRICATE = "it is too intricate (over 40,000,000 steps): "
  .. "let fewer long edges cross, and fewer entries overlap on the plan"

local left = MOST_STEPS

function effort.begin()
  left = MOST_STEPS
end

---Raises a Failure once the steps are used up.
---@param steps number each about as long as a turn of a small loop
function effort.spend(steps)
  left = left - steps
  if left < 0 then
    failure.raise(TOO_INTRICATE)
  end
end

return effort
