---Writes Skirmish's art, sound and land. It needs pngquant. From the project's root:
---
---    build/colonnade-lua tools/skirmish/generate.lua [NAME...]
---
---Each group is a table of recipes by name. A recipe is given the module's folder and a name.
local recipes = require("tools.recipes")

local GROUPS = { "units", "buildings", "land", "icons", "sounds", "ambush" }

collectgarbage("generational")
recipes.each(recipes.gather("tools.skirmish.", GROUPS), arg, function(recipe, name)
  recipe("mods/skirmish", name)
end)
