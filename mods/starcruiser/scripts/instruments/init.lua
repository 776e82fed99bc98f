-- What is painted over the view, and inside the cockpit's frames. The layout says where they are.
local map = require("instruments.map")
local scan = require("instruments.scan")
local sights = require("instruments.sights")
local state = require("state")
local telescope = require("instruments.telescope")

local instruments = {}

local SHIELD_GLOW, SHIELD_COLOUR = 0.14, 0x2878FF
local vignette = { blend = "add", depth = 2000 }

---@param canvas Canvas
---@param ship Ship
local function draw_flash(canvas, ship)
  local shielded = ship.shields and not ship.broken.shields
  vignette.width, vignette.height = canvas.width, canvas.height
  vignette.tint = state.flash > SHIELD_GLOW and state.flash_colour or SHIELD_COLOUR
  vignette.alpha = math.max(state.flash, shielded and SHIELD_GLOW or 0)
  if vignette.alpha > 0 then
    canvas:image("vignette", 0, 0, vignette)
  end
end

---@param canvas Canvas
function instruments.draw(canvas)
  if state.screen ~= "flight" then
    return
  end
  local mission = state.mission
  draw_flash(canvas, mission.ship)
  if not state.chart and not mission.outcome then
    sights.draw(canvas, mission)
  end
  scan.draw(canvas, "Cockpit/Console/Scan/Plot", mission)
  scan.draw(canvas, "Cockpit/Scan/Plot", mission)
  telescope.draw(canvas, "Cockpit/Console/Computer/Picture", mission)
  map.draw(canvas, "Cockpit/Map/Grid", mission)
end

return instruments
