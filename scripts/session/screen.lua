--- A session's HUD: keeps it in step with the game and its files, and files what is wrong with it.
local check = require("ui.layout.check")
local faults = require("session.faults")
local game_hud = require("ui.game_hud")
local problem_lists = require("text.problems")

local screen = {}

---Starts the HUD, before any script runs. Where faults are fatal, missing art is only a warning.
---@param session Session
function screen.open(session)
  session.hud = game_hud.open({ debug = session.options.debug_layout, lenient = session.fatal })
  session.hud_filed = { count = 0, warned = problem_lists.new() }
end

---The engine's own screens need no checking, which would only slow every launch.
---@param session Session
---@return boolean
local function has_layouts(session)
  for _, module in ipairs(session.modules) do
    if module.mount:list("ui", true)[1] then
      return true
    end
  end
  return false
end

---Sends the view whatever has changed.
---@param session Session
function screen.settle(session)
  local hud, filed = session.hud, session.hud_filed
  hud:update()
  if hud.problems ~= filed.problems and not session.fatal and has_layouts(session) then
    check(hud.library) -- the overlay shows mistakes in layers that are not yet on show, too
  end
  if hud.problems ~= filed.problems or #hud.problems.list ~= filed.count then
    filed.problems, filed.count = hud.problems, #hud.problems.list
    local news = problem_lists.new()
    for _, problem in ipairs(hud.problems.list) do
      local warnings = filed.warned.warnings
      filed.warned:add(problem)
      if problem.severity == "error" or filed.warned.warnings > warnings then
        news:add(problem)
      end
    end
    faults.set_problems(session, "layout", news)
  end
end

---@param session Session
---@param changes {path: string}[]
function screen.reload(session, changes)
  for _, change in ipairs(changes) do
    local path = change.path:lower()
    if not (path:find("^scripts/") or path:find("%.sheet$")) then
      return session.hud:reload(#changes == 1 and path ~= "mod.lua" and path or nil)
    end
  end
end

return screen
