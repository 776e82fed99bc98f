-- Highlands. levels/glen.sheet says where things are; these scripts say what they do.
require("hero") -- weapons, pickups, and the view
require("craft") -- the hovercraft
require("targets") -- what there is to shoot
require("forest") -- thousands of trees
require("props") -- rocks and roofs
require("story") -- from the fly-over to the beacon
require("markers") -- where to go next
