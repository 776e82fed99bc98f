--- What a game shows on its layouts. A path is a top-level frame's name and then its children's,
--- such as "Hud/Ammo". Whatever is set here outlives reloads, and is saved with the game.
local game_hud = require("ui.game_hud")

local hud = {}

---Shows a top-level frame, as a layer over those already on show, or a frame inside one.
---@param path string
function hud.show(path)
  return game_hud.get():show(path)
end

---Hides a layer, or a frame inside one.
---@param path string
function hud.hide(path)
  return game_hud.get():hide(path)
end

---Shows one of some layers or frames, and hides the others: a title, the game, a score card.
---@param path string
---@param among string[]
function hud.show_only(path, among)
  for _, other in ipairs(among) do
    hud.hide(other)
  end
  return hud.show(path)
end

---Makes a frame visible or not.
---@param path string
---@param visible any
function hud.visible(path, visible)
  return game_hud.get():visible(path, visible)
end

---Gives a label or button its text, which is shown exactly as it is.
---@param path string
---@param text? string|number nil goes back to the layout's
function hud.text(path, text)
  return game_hud.get():text(path, text)
end

---Sets a property of a frame, over what its layout says.
---@param path string
---@param property string as in a layout, such as "Color" or "Texture"
---@param value any nil goes back to the layout's
function hud.set(path, property, value)
  return game_hud.get():set(path, property, value)
end

---Makes a label, bar or minimap follow a stat.
---@param path string
---@param stat? string
---@param max_stat? string the stat at which a bar is full
function hud.bind(path, stat, max_stat)
  return game_hud.get():bind(path, stat, max_stat)
end

---Gives a stat a value, cheaply enough to do on every tick.
---@param name string
---@param value? number|string|boolean|table
function hud.stat(name, value)
  return game_hud.get():stat(name, value)
end

return hud
