-- The console commands that belong to the window. They are no part of the simulation.
local files = require("host.files")
local paths = require("module.paths")
local textures = require("host.texture")
local window = require("host.window")

---Saves the game's picture, without the engine's own interface, under a name not yet taken.
---@param app App
---@return string reply
local function screenshot(app)
  local picture, number = textures.new(window.frame():size()), 0
  local path
  app.picture:draw(app.session, picture, app.settings.render_scale, true)
  repeat
    number = number + 1
    path = paths.user_data(("screenshots/%04d.png"):format(number))
  until not files.kind(path)
  local written, why = files.write(path, picture:png())
  return written and "Saved " .. path or error(why, 0)
end

---@param app App
return function(app)
  local function add(name, help, run)
    app.session:add_command({ name = name, help = help, run = run })
  end
  add("clear", "Empties the console", function()
    app.console.lines = {}
  end)
  add("fps", "Shows or hides the frame rate", function()
    app.meter.shown = not app.meter.shown
  end)
  add("screenshot", "Saves the picture as a PNG file", function()
    return screenshot(app)
  end)
end
