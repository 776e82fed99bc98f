-- The screen on which actions are bound to keys.
local window = require("host.window")

---@param keys string[]
---@return string
local function labels(keys)
  local shown = {}
  for i, key in ipairs(keys) do
    shown[i] = window.key_label(key)
  end
  return shown[1] and table.concat(shown, "  ·  ") or "not bound"
end

---@param app App
---@return Screen
return function(app)
  local waiting ---@type string? the action that the next key goes to

  ---@param binding KeyBinding
  ---@return Row
  local function row_for(binding)
    local function bind(key)
      waiting = nil
      if not app.input.RESERVED[key] then
        app.controls:rebind(binding.name, key)
      end
    end
    local asked = waiting == binding.name
    return {
      name = binding.name:gsub("^%l", string.upper):gsub("_", " "),
      value = asked and "Press a key or button…" or labels(binding.keys),
      detail = asked and "Escape leaves it as it is." or binding.help,
      choose = function()
        waiting, app.menu.capture = binding.name, bind
      end,
    }
  end

  local function reset()
    app.settings.bindings = {}
    app.controls:refresh()
  end
  local function back()
    app.menu:pop()
  end
  local function rows()
    local list = {}
    for i, binding in ipairs(app.controls.bindings) do
      list[i] = row_for(binding)
    end
    list[#list + 1] = { name = "Reset all", detail = "Use the game's own keys.", choose = reset }
    list[#list + 1] = { name = "Done", choose = back }
    return list
  end
  return { layer = "EngineControls", heading = "Options", title = "Controls", rows = rows }
end
