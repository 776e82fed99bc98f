---Writes the sounds of the engine and of Citadel. Music needs oggenc. From the project's root:
---
---    build/colonnade-lua tools/sounds/generate.lua [NAME...]
---
---A recipe returns a clip and its peak level; for music, the left and right clips in a list.
local audio_file = require("tools.sounds.audio_file")
local recipes = require("tools.recipes")

local GROUPS = { "weapons", "creatures", "castle", "music" }

-- Every game may use these and the weapons. The rest are Citadel's.
local SHARED = " pickup health key door level_end player_pain player_death"
  .. " knight_alert knight_attack knight_pain knight_death "

local all, group_of = recipes.gather("tools.sounds.recipes.", GROUPS)
recipes.each(all, arg, function(recipe, name)
  local shared = group_of[name] == "weapons" or SHARED:find(" " .. name .. " ", 1, true)
  local music, made, peak = group_of[name] == "music", recipe()
  local path = (shared and "sounds/" or "mods/citadel/sounds/")
    .. name
    .. (music and ".ogg" or ".wav")
  audio_file.write(path, music and made or { made:highpass(25):envelope(0.0005, 0.02) }, peak)
  print(path)
end)
