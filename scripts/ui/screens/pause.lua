-- The screen that Escape brings up.
local boot = require("boot")

---@param app App
---@return Screen
return function(app)
  local function row(name, detail, choose)
    return { name = name, detail = detail, choose = choose }
  end
  local rows = {
    row("Resume", "Saved files reload while the game is paused, too.", function()
      app.menu:pop()
    end),
    row("Save", "Make the quick save. F5 does so during play.", function()
      app.menu:pop()
      app:quick("save")
    end),
    row("Load", "Go back to the quick save. F9 does so during play.", function()
      app.menu:pop()
      app:quick("load")
    end),
    row("Restart level", "Start this level afresh.", function()
      app.menu:pop()
      app:run("restart")
    end),
    row("Options", "Picture, sound and controls.", function()
      app.menu:push(require("ui.screens.options")(app))
    end),
    row("Quit", "Close the window.", function()
      app.done = true
    end),
  }
  if not boot.standalone then
    local launcher = row("Other games", "Choose another module or level.", function()
      app.menu:push(require("ui.screens.launcher")(app))
    end)
    table.insert(rows, #rows, launcher)
  end
  return {
    layer = "EnginePause",
    heading = app:name(),
    title = "Paused",
    rows = function()
      return rows
    end,
  }
end
