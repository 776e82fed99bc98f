---Writes Skirmish's art, sound and land. It needs pngquant. From the project's root:
---
---    build/colonnade-lua tools/skirmish/generate.lua [NAME...]
---
---Each group is a table of recipes by name. A recipe is given the module's folder and a name.
package.path = "tools/?.lua;tools/textures/?.lua;tools/meshes/?.lua;" .. package.path
collectgarbage("generational")

local recipes, names = {}, {}
for _, group in ipairs({ "units", "buildings", "land", "icons", "sounds", "ambush" }) do
  for name, recipe in pairs(require("skirmish." .. group)) do
    recipes[name], names[#names + 1] = recipe, name
  end
end
table.sort(names)

for _, name in ipairs(#arg > 0 and arg or names) do
  assert(recipes[name], "there is no recipe named " .. name)("mods/skirmish", name)
end
