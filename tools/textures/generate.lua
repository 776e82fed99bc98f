---Writes the engine's textures. From the project's root:
---
---    build/colonnade-lua tools/textures/generate.lua [NAME...]
---
---A recipe is a function that returns a texture, or a list of them with a `delay` in centiseconds
---for an animation. Each file in recipes/ returns a table of them by name.
local output = require("tools.textures.output")
local recipes = require("tools.recipes")

local GROUPS =
  { "masonry", "carving", "joinery", "nature", "ground", "ornament", "kit", "lights", "sky" }

output.write("textures", recipes.gather("tools.textures.recipes.", GROUPS), arg)
