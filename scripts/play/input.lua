-- Takes the window's events and gives each to whoever has the player's attention: the console,
-- else the engine's menu, else the game's own buttons, else the game.
local Gamepad = require("ui.gamepad")
local files = require("host.files")
local navigation = require("ui.navigation")
local window = require("host.window")

local CONSOLE_KEY = "`"
local DEPTH_KEYS = { ["["] = -1, ["]"] = 1 } -- the game's own, unless stereo is on
local PRESSED = 0.5 -- how far a stick must lean to work a menu
local REPEAT_AFTER, REPEAT_EVERY = 0.4, 0.09 -- seconds, for a gamepad's directions

---@class Input
---@field app App
---@field gamepad Gamepad
---@field down table<string, boolean>
---@field x number where the pointer is, in pixels
---@field y number
---@field focused boolean
---@field captured boolean whether the mouse turns the view
---@field typing boolean whether text events are on
---@field settling integer frames for which the mouse's motion is not the player's aim
---@field repeating? string the gamepad direction that is held
---@field repeat_in number seconds
---@field latest? string the key that text would have come from
local Input = {}
Input.__index = Input

---Keys that cannot be bound.
Input.RESERVED = {
  Escape = true,
  ["Pad Start"] = true,
  [CONSOLE_KEY] = true,
  F2 = true,
  F5 = true,
  F9 = true,
  F10 = true,
  F11 = true,
}

-- The keys of the workbench's console commands.
local WORKBENCH = { F3 = "inspect", F4 = "collision", F6 = "automap", F7 = "graph", F8 = "fly" }
for key in next, WORKBENCH do
  Input.RESERVED[key] = true
end

---@param app App
---@return Input
function Input.new(app)
  local self = setmetatable({ app = app, down = {}, x = -1, y = -1, settling = 0 }, Input)
  self.focused, self.captured, self.typing, self.repeat_in = true, false, false, 0
  self.gamepad = Gamepad.new(function(key, amount)
    self:key(key, amount)
  end)
  return self
end

---Whether the player's keys reach the game. During playback they would change its outcome.
---@return boolean
function Input:steering()
  local app = self.app
  return not (app.console.open or app.menu:top() or app.session:playing() or app.replaying)
end

---@param key string
---@return boolean used
function Input:shortcut(key)
  local app, alt = self.app, self.down["Left Alt"] or self.down["Right Alt"]
  if key == "F11" or (alt and key == "Return") then
    app:set("fullscreen", not app.settings.fullscreen)
    app.menu:refresh()
  elseif key == "F10" then
    app:adjust_stereo(0)
  elseif DEPTH_KEYS[key] and app.settings.stereo ~= "off" and not app.console.open then
    app:adjust_stereo(DEPTH_KEYS[key])
  elseif key == "F2" then
    app.overlay.hidden = not app.overlay.hidden
  elseif (key == "F5" or key == "F9") and self:steering() then
    app:quick(key == "F5" and "save" or "load")
  elseif WORKBENCH[key] and (key ~= "F8" or self:steering()) then
    app:run(WORKBENCH[key])
  elseif key == CONSOLE_KEY or (key == "Escape" and app.console.open) then
    app.console.open = not app.console.open
  elseif (key == "Escape" or key == "Pad Start") and not app.menu:top() then
    app:pause()
  else
    return false
  end
  return true
end

---@param key string
---@param again? boolean it is being held, not newly pressed
---@return boolean used otherwise it is the game's
function Input:press(key, again)
  local app, move = self.app, navigation.MOVES[key]
  if not (again or app.menu.capture) and self:shortcut(key) then
    return true
  elseif app.console.open then
    app.console:key(key, self.down["Left Ctrl"] or self.down["Right Ctrl"] or false, app.session)
  elseif again and (not move or move == "choose" or move == "back" or app.menu.capture) then
    return true
  elseif app.menu:top() then
    app.menu:key(key, self.x, self.y)
  elseif self:steering() then
    local used, command = app.buttons:key(key, self.x, self.y)
    if command then
      app:run(command)
    end
    return used
  end
  return true
end

---@param key string
---@param amount number 0 is released, 1 fully pressed
function Input:key(key, amount)
  local app, was_down, down = self.app, self.down[key], amount >= PRESSED
  self.down[key], self.latest = down, key
  if down and not was_down then
    self.repeating, self.repeat_in = app.controls.is_pad(key) and key or nil, REPEAT_AFTER
    if self:press(key) then
      return
    end
  elseif key == "Mouse1" then
    app.menu.dragged = nil
  end
  if amount == 0 or (self:steering() and (self.captured or not navigation.MOVES[key])) then
    app.controls:key(key, amount)
  end
end

function Input:release()
  self.down, self.app.menu.dragged = {}, nil
  self.app.controls:release()
end

function Input:on_quit()
  self.app.done = true
end

---@param key string
function Input:on_down(key)
  self:key(key, 1)
end

---@param key string
function Input:on_repeat(key)
  self.latest = key
  self:press(key, true)
end

---@param key string
function Input:on_up(key)
  self:key(key, 0)
end

---@param axis string
---@param value number
function Input:on_axis(axis, value)
  self.gamepad:axis(axis, value)
end

---@param notches number
function Input:on_wheel(notches)
  local key = notches > 0 and "Wheel Up" or "Wheel Down"
  for _ = 1, math.min(math.abs(notches), 10) do
    self:key(key, 1)
    self:key(key, 0)
  end
end

---@param x number
---@param y number
---@param dx integer
---@param dy integer
function Input:on_motion(x, y, dx, dy)
  local app = self.app
  if app.settings.stereo == "side-by-side" then
    x = x % math.max(window.frame():size() // 2, 1)
  end
  self.x, self.y = x, y
  if self.captured then
    app.controls:motion(dx, dy)
  elseif app.menu:top() then
    app.menu:point(x, y)
  else
    app.buttons:point(x, y)
  end
end

---@param text string
function Input:on_text(text)
  if self.app.console.open and self.latest ~= CONSOLE_KEY then
    self.app.console:type(text)
  end
end

---@param path string
function Input:on_drop(path)
  local name = path:lower()
  if name:find("%.zip$") or name:find("%.sheet$") or files.kind(path) == "folder" then
    self.app:switch({ target = path })
  else
    self.app:tell(path .. ": drop a .zip, a .sheet or a module's folder to play it")
  end
end

function Input:on_focus()
  self.focused, self.settling = true, 2
end

function Input:on_blur()
  self.focused = false
  self:release()
end

function Input:on_unplug()
  for axis in pairs(self.gamepad.lean) do
    self.gamepad.lean[axis] = 0
  end
  self:release()
end

-- Each kind of event has a method named after it.
local HANDLERS = {}
for name, method in pairs(Input) do
  if name:find("^on_") then
    HANDLERS[name:sub(#"on_" + 1)] = method
  end
end

---Tells the window who is listening now.
function Input:settle()
  local app = self.app
  local captured = self:steering() and not app.buttons:current()
  if captured ~= self.captured then
    self.captured, self.settling = captured, 2
    window.capture_mouse(captured)
    if not captured then
      app.controls:release()
    end
  end
  if app.console.open ~= self.typing then
    self.typing = app.console.open
    window.accept_text(self.typing)
  end
end

---Handles every waiting event, and turns the view.
---@param seconds number since the last frame
function Input:poll(seconds)
  self:settle()
  for kind, first, second, third, fourth in window.poll do
    HANDLERS[kind](self, first, second, third, fourth)
    if kind ~= "motion" then
      self:settle()
    end
  end

  self.repeat_in = self.repeat_in - seconds
  if self.down[self.repeating] and self.repeat_in <= 0 and not self.captured then
    self.repeat_in = REPEAT_EVERY
    self:press(self.repeating, true)
  end

  -- Gaining the focus or the pointer reports the pointer's whole journey there as one motion.
  local controls, lean = self.app.controls, self.gamepad.lean
  if self.settling > 0 or not self.focused then
    self.settling = math.max(0, self.settling - 1)
    controls:ignore_motion()
  end
  if self.captured then
    controls:look(seconds, lean.rightx, lean.righty)
  end
end

return Input
