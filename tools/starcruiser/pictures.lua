-- Paints Star Cruiser's textures: build/colonnade-lua tools/starcruiser/pictures.lua [NAME...]
local output = require("tools.textures.output")
local recipes = require("tools.recipes")

local FOLDER = require("boot").root .. "/mods/starcruiser/textures"

output.write(FOLDER, recipes.gather("tools.starcruiser.", { "space", "cabin" }), arg)
