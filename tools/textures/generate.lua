---Writes the engine's textures. From the project's root:
---
---    build/colonnade-lua tools/textures/generate.lua [NAME...]
---
---A recipe is a function that returns a texture, or a list of them with a `delay` in centiseconds
---for an animation. Each file in recipes/ returns a table of them by name.
package.path = "tools/textures/?.lua;" .. package.path

local GROUPS =
  { "masonry", "carving", "joinery", "nature", "ground", "ornament", "kit", "lights", "sky" }

local recipes = {}
for _, group in ipairs(GROUPS) do
  for name, recipe in pairs(require("recipes." .. group)) do
    recipes[name] = recipe
  end
end

require("output").write("textures", recipes, { table.unpack(arg) })
