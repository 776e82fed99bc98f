---A late-afternoon panorama: `sky daylight 2 496`.
local colour = require("tools.textures.colour")
local panorama = require("tools.textures.panorama")

local recipes = {}

function recipes.daylight()
  return panorama({
    haze = colour.hex(0xC6CCD2),
    distance = colour.hex(0x9DB4D4),
    forest = colour.ramp(0x1E3C50, 0x5A7850),
    rock = colour.ramp(0x34446A, 0xA08C80),
    snow = colour.ramp(0x7C94C8, 0xC8CCE0, 0xFFF0D8),
    air = colour.ramp(0xF2D6AE, 0xDAD2C2, 0x98B6CE, 0x76A2CA, 0x5C8EC4, 0x4C7EBA, 0x487AB8),
    cloud = colour.ramp(0x7C82A2, 0xA79FB0, 0xE6C8B2, 0xFFEBCC, 0xFFFAEA),
  })
end

return recipes
