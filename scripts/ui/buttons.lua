-- Lets the player work the buttons on a game's own layers by mouse, keyboard or gamepad. Choosing
-- one runs its console command, so a recording replays it.
local navigation = require("ui.navigation")

---@class Buttons
---@field session Session
---@field focused? string a button's path
local Buttons = {}
Buttons.__index = Buttons

---@param session Session
---@return Buttons
function Buttons.new(session)
  return setmetatable({ session = session }, Buttons)
end

---@param button? Button
function Buttons:focus(button)
  self.focused = button and button.path
  self.session.hud:highlight(self.focused)
end

---The button that has the focus, which goes to the first if none has it.
---@return Button? button nothing when the game shows none
function Buttons:current()
  local buttons = self.session.hud:buttons()
  for i = 1, #buttons do
    if buttons[i].path == self.focused then
      return buttons[i]
    end
  end
  self:focus(buttons[1])
  return buttons[1]
end

---@param x number
---@param y number
---@return Button?
function Buttons:point(x, y)
  local button = self.session.hud:button_at(x, y)
  if button then
    self:focus(button)
  end
  return button
end

---@param key string
---@param x number where the pointer is
---@param y number
---@return boolean used otherwise the key is the game's
---@return string? command to run
function Buttons:key(key, x, y)
  local current, move = self:current(), navigation.MOVES[key]
  if current and key == "Mouse1" then
    local button = self:point(x, y)
    return true, button and button.command
  elseif not current or not move or move == "back" or key == "Tab" then
    return false
  elseif move == "choose" then
    return true, current.command
  end
  self:focus(navigation.neighbour(self.session.hud:buttons(), current, move --[[@as any]]))
  return true
end

return Buttons
