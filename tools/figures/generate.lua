---Writes the sprites of the engine and of Citadel. It needs pngquant. From the project's root:
---
---    build/colonnade-lua tools/figures/generate.lua [NAME...]
---
---Each file in recipes/ returns a table by name. A recipe is a Reel, or a function that is given a
---folder and its name and writes its own files.
package.path = "tools/?.lua;tools/textures/?.lua;" .. package.path
collectgarbage("generational")

local reel = require("figures.reel")

local GROUPS = {
  ["textures"] = { "weapons", "effects" },
  ["mods/citadel/textures"] = { "knight", "caster", "gunner", "items", "props", "panels" },
}

-- Those of Citadel's that every game may use.
local SHARED = "hero knight health bullets grenades icon_health icon_bullets icon_grenades"

local recipes, folders, names = {}, {}, {}
for folder, groups in pairs(GROUPS) do
  for _, group in ipairs(groups) do
    for name, recipe in pairs(require("figures.recipes." .. group)) do
      recipes[name], folders[name], names[#names + 1] = recipe, folder, name
    end
  end
end
for name in SHARED:gmatch("%S+") do
  folders[name] = "textures"
end
table.sort(names)

for _, name in ipairs(#arg > 0 and arg or names) do
  local recipe = assert(recipes[name], "there is no recipe named " .. name)
  if type(recipe) == "function" then
    recipe(folders[name], name)
  else
    reel.write(folders[name], name, recipe)
  end
  print(folders[name] .. "/" .. name)
end
