-- An hour of play, with 1,000 reloads and 100 changes of level.
local held = require("hardening.soak")(100, 216)
for _, round in ipairs({ 2, 10, 50, 100 }) do
  print(("after %4d reloads: %.2f MB held"):format(round * 10, held[round] / 2 ^ 20))
end
print(("peak: %.1f MB"):format(require("host.system").peak_memory() / 2 ^ 20))
