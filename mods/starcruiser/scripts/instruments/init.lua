-- What is painted over the view, and inside the cockpit's frames. The layout says where they are.
local map = require("instruments.map")
local scan = require("instruments.scan")
local sights = require("instruments.sights")
local state = require("state")
local telescope = require("instruments.telescope")

local instruments = {}

local vignette = { blend = "add", depth = 2000 }

---@param canvas Canvas
local function draw_flash(canvas)
  vignette.width, vignette.height = canvas.width * 1.1, canvas.height -- spare for stereo
  vignette.tint, vignette.alpha = state.flash_colour, state.flash
  canvas:image("vignette", canvas.width * -0.05, 0, vignette)
end

---@param canvas Canvas
function instruments.draw(canvas)
  if state.screen ~= "flight" then
    return
  end
  local mission = state.mission
  if state.flash > 0 then
    draw_flash(canvas)
  end
  if not state.chart and not mission.outcome then
    sights.draw(canvas, mission)
  end
  scan.draw(canvas, "Cockpit/Console/Scan/Plot", mission)
  scan.draw(canvas, "Cockpit/Scan/Plot", mission)
  telescope.draw(canvas, "Cockpit/Console/Computer/Picture", mission)
  map.draw(canvas, "Cockpit/Map/Grid", mission)
end

return instruments
