---Writes the sprites of the engine and of Citadel. It needs pngquant. From the project's root:
---
---    build/colonnade-lua tools/figures/generate.lua [NAME...]
---
---Each file in recipes/ returns a table by name. A recipe is a Reel, or a function that is given a
---folder and its name and writes its own files.
local recipes = require("tools.recipes")
local reel = require("tools.figures.reel")

local GROUPS = { "weapons", "effects", "knight", "caster", "gunner", "items", "props", "panels" }

-- The groups and recipes that every game may use. The rest are Citadel's.
local SHARED_GROUPS = { weapons = true, effects = true }
local SHARED = " hero knight health bullets grenades icon_health icon_bullets icon_grenades "

collectgarbage("generational")
local all, group_of = recipes.gather("tools.figures.recipes.", GROUPS)
recipes.each(all, arg, function(recipe, name)
  local shared = SHARED_GROUPS[group_of[name]] or SHARED:find(" " .. name .. " ", 1, true)
  local folder = shared and "textures" or "mods/citadel/textures"
  if type(recipe) == "function" then
    recipe(folder, name)
  else
    reel.write(folder, name, recipe)
  end
  print(folder .. "/" .. name)
end)
