-- Builds every top-level frame of a library, for the sake of what that reports.
local expand = require("ui.layout.expand")
local flatten = require("ui.layout.flatten")

---A template is placed only where it is used, since its anchors may name what lies around it there.
---@param library Library
return function(library)
  for _, top in ipairs(library.tops) do
    expand.top(library, top)
  end
  for _, top in ipairs(library.tops) do
    if not (top.used or top.failed or top.flat) then
      flatten(library, top.node, top.name:lower() ~= expand.ROOT:lower())
    end
  end
end
