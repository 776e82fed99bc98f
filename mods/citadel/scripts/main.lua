-- Citadel. The levels say what happens where; these scripts say what things are.
require("arsenal") -- weapons and pickups
require("garrison") -- enemies
require("props") -- scenery, and the Heart
require("cues") -- what levers, triggers and keys set off
require("depths") -- falling off the level
require("screens") -- the title, the HUD, and the end of each level
