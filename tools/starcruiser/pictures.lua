-- Paints Star Cruiser's textures: build/colonnade-lua tools/starcruiser/pictures.lua [NAME...]
local ROOT = require("boot").root
package.path = ROOT .. "/tools/textures/?.lua;" .. package.path

local recipes = require("space")
for name, recipe in pairs(require("cabin")) do
  recipes[name] = recipe
end
require("output").write(ROOT .. "/mods/starcruiser/textures", recipes, { ... })
