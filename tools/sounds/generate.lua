---Writes the sounds of the engine and of Citadel. Music needs oggenc. From the project's root:
---
---    build/colonnade-lua tools/sounds/generate.lua [NAME...]
---
---A recipe returns a clip and its peak level; for music, the left and right clips in a list.
package.path = "tools/?.lua;" .. package.path

local audio_file = require("sounds.audio_file")

local GROUPS = {
  weapons = "sounds/%s.wav",
  creatures = "mods/citadel/sounds/%s.wav",
  castle = "mods/citadel/sounds/%s.wav",
  music = "mods/citadel/sounds/%s.ogg",
}

-- Those of Citadel's that every game may use.
local SHARED = "pickup health key door level_end player_pain player_death"
  .. " knight_alert knight_attack knight_pain knight_death"

local recipes, paths, names = {}, {}, {}
for group, path in pairs(GROUPS) do
  for name, recipe in pairs(require("sounds.recipes." .. group)) do
    recipes[name], paths[name], names[#names + 1] = recipe, path:format(name), name
  end
end
for name in SHARED:gmatch("%S+") do
  paths[name] = GROUPS.weapons:format(name)
end
table.sort(names)

for _, name in ipairs(#arg > 0 and arg or names) do
  local made, peak = assert(recipes[name], "there is no recipe named " .. name)()
  local channels = paths[name]:find("%.ogg$") and made
    or { made:highpass(25):envelope(0.0005, 0.02) }
  audio_file.write(paths[name], channels, peak)
  print(paths[name])
end
