-- Turns keys, the mouse and the gamepad into the session's commands and turns of the view.

local DEGREES_A_COUNT = 0.125
local STICK_DEGREES_A_SECOND = 220
local ANALOGUE_STEPS = 32 -- a stick's tremor would otherwise fill recordings

---@class KeyBinding
---@field name string the action's
---@field help? string
---@field keys string[]

---@class Controls
---@field session Session
---@field settings Settings
---@field bindings KeyBinding[] in the game's order
---@field held table<string, number> how far each key is pressed, by lower-case name
---@field sent table<string, number> the strength each action was last given
---@field loads? integer the session's, when `sent` was last known to be true
---@field dx integer mouse counts not yet turned by
---@field dy integer
local Controls = {}
Controls.__index = Controls

---@param key string
---@return boolean
function Controls.is_pad(key)
  return key:find("^Pad ") ~= nil or key:find(" Stick ") ~= nil
end

---@param session Session
---@param settings Settings
---@return Controls
function Controls.new(session, settings)
  local controls = { session = session, settings = settings, held = {}, sent = {}, dx = 0, dy = 0 }
  setmetatable(controls, Controls):refresh()
  return controls
end

---Reads the game's actions and the player's bindings again.
function Controls:refresh()
  self.bindings = {}
  for i, action in ipairs(self.session:actions()) do
    local keys = self.settings.bindings[action.name] or action.keys
    self.bindings[i] = { name = action.name, help = action.help, keys = keys }
  end
end

---Makes `key` the action's only key of its kind, gamepad or not, and takes it from any other.
---@param name string the action's
---@param key string
function Controls:rebind(name, key)
  for _, binding in ipairs(self.bindings) do
    local chosen = binding.name == name
    local keys = { chosen and key or nil }
    for _, old in ipairs(binding.keys) do
      local replaced = chosen and Controls.is_pad(old) == Controls.is_pad(key)
      keys[#keys + 1] = not replaced and old:lower() ~= key:lower() and old or nil
    end
    if chosen or #keys ~= #binding.keys then
      self.settings.bindings[binding.name] = keys
    end
  end
  self:refresh()
end

---Tells the session of each action whose strength has changed.
function Controls:send()
  for _, binding in ipairs(self.bindings) do
    local name, strength = binding.name, 0
    for _, key in ipairs(binding.keys) do
      strength = math.max(strength, self.held[key:lower()] or 0)
    end
    if strength ~= (self.sent[name] or 0) then
      self.sent[name] = strength
      local amount = strength > 0 and strength < 1 and " " .. strength or ""
      self.session:command((strength > 0 and "+" or "-") .. name .. amount)
    end
  end
end

---A save brings back what was held when it was made; this puts the keys of today in its place.
function Controls:follow_load()
  if self.session.loads ~= (self.loads or 0) then
    self.loads, self.sent = self.session.loads, self.session:held()
    self:send()
  end
end

---@param key string
---@param amount number 0 is released, 1 fully pressed
function Controls:key(key, amount)
  self.held[key:lower()] = math.floor(amount * ANALOGUE_STEPS + 0.5) / ANALOGUE_STEPS
  self:send()
end

---Lets go of everything, for when the game stops hearing the player.
function Controls:release()
  self.held, self.dx, self.dy = {}, 0, 0
  self:send()
end

---@param dx integer
---@param dy integer
function Controls:motion(dx, dy)
  self.dx, self.dy = self.dx + dx, self.dy + dy
end

function Controls:ignore_motion()
  self.dx, self.dy = 0, 0
end

---Turns the view by the mouse's motion and the right stick's lean. Call once a frame.
---@param seconds number since the last frame
---@param stick_x number -1 to 1
---@param stick_y number
function Controls:look(seconds, stick_x, stick_y)
  -- Squaring the lean leaves room for fine aim near the centre.
  local stick = STICK_DEGREES_A_SECOND * seconds * math.sqrt(stick_x ^ 2 + stick_y ^ 2)
  local sensitivity = self.settings.sensitivity
  local right = (self.dx * DEGREES_A_COUNT + stick_x * stick) * sensitivity
  local down = (self.dy * DEGREES_A_COUNT + stick_y * stick * 0.6) * sensitivity
  self.dx, self.dy = 0, 0
  if right ~= 0 or down ~= 0 then
    self.session:look(right, self.settings.invert_look and down or -down)
  end
end

return Controls
