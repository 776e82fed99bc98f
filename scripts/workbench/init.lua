-- The level author's overlays. Each is a console command that switches it, and a file here that is
-- loaded when it is first shown. None is any part of the simulation.
local console = require("game.console")

local workbench = {}

-- In the order they are drawn.
local TOOLS = {
  { name = "collision", help = "Shows or hides what bodies collide with" },
  { name = "automap", help = "Shows or hides the level's plan" },
  {
    name = "inspect",
    help = "Shows or hides what is under the crosshair, and its line in the sheet",
  },
  { name = "graph", help = "Shows or hides where each frame's time goes" },
}

---@param session Session
function workbench.add_commands(session)
  for _, tool in ipairs(TOOLS) do
    local function switch()
      local shown = session.tools or {}
      shown[tool.name] = not shown[tool.name] or nil
      session.tools = next(shown) and shown or nil
      if tool.name == "graph" then
        require("workbench.profile").follow(session, shown.graph)
      end
    end
    console.define(session.commands, tool.name, { help = tool.help, run = switch }).passive = true
  end
end

---@param session Session that has some tool switched on
---@param canvas Canvas
function workbench.draw(session, canvas)
  for _, tool in ipairs(TOOLS) do
    if session.tools[tool.name] then
      require("workbench." .. tool.name).draw(canvas, session)
    end
  end
end

return workbench
