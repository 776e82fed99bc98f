-- The screen that lists what can be played: the user's modules, the bundled ones and the engine's
-- own levels.
local assets = require("module.assets")
local finder = require("module.finder")
local targets = require("module.target")

local DROP = "Drop a zip or a sheet on the window to play it."

---@param app App
---@param name string
---@param kind string
---@param detail string
---@param choice SessionOptions
---@return Row
local function game_row(app, name, kind, detail, choice)
  local function choose()
    app:switch(choice)
  end
  return { name = name, value = kind, detail = detail .. "\n" .. DROP, choose = choose }
end

---Games first, then the engine's levels, then add-ons: modules with no level to start in.
---@param app App
---@return Row[]
local function game_rows(app)
  local rows, add_ons = {}, {}
  for _, module in ipairs(finder.installed()) do
    local path, name = module.mount:shown(""), module.title or module.name:gsub("^%l", string.upper)
    local resolved, found = pcall(targets.resolve, path)
    if resolved and not found.level then
      local detail = "Plays the showcase with this add-on."
      add_ons[#add_ons + 1] = game_row(app, name, "add-on", detail, { mods = { path } })
    else
      local detail = "The module "
        .. module.name
        .. (module.version and " " .. module.version or "")
      rows[#rows + 1] = game_row(app, name, "game", detail .. ".", { target = path })
    end
  end
  for _, file in ipairs(assets.engine:list("levels")) do
    local name = file:match("^(.*)%.sheet$")
    if name then
      local choice = { target = assets.engine:shown("levels/" .. file) }
      local detail = "A walk through levels/" .. file .. "."
      rows[#rows + 1] = game_row(app, name:gsub("^%l", string.upper), "level", detail, choice)
    end
  end
  return table.move(add_ons, 1, #add_ons, #rows + 1, rows)
end

---@param app App
---@return Screen
return function(app)
  local rows = game_rows(app)
  local function options()
    app.menu:push(require("ui.screens.options")(app))
  end
  local function quit()
    app.done = true
  end
  rows[#rows + 1] = { name = "Options", detail = DROP, choose = options }
  rows[#rows + 1] = { name = "Quit", detail = DROP, choose = quit }
  return {
    layer = "EngineLauncher",
    heading = "Choose a game",
    title = "Colonnade",
    stays = app.backdrop,
    rows = function()
      return rows
    end,
  }
end
