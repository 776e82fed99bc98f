-- The engine's menus: a stack of screens, each a list of rows shown through a layout.
local Hud = require("ui.hud")
local maths = require("maths")
local navigation = require("ui.navigation")

local SLOTS = 11 -- the rows that EngineScreen has

---@class Row
---@field name string
---@field value? string
---@field detail? string shown while the row has the focus
---@field choose? fun()
---@field step? fun(by: integer) makes the row a choice, or with `share` a slider
---@field share? number how full the slider is, 0 to 1
---@field slide? fun(share: number)

---@class Screen
---@field layer string its top-level frame
---@field heading string
---@field title string
---@field rows fun(): Row[] called again after each change
---@field stays? boolean there is nothing to go back to
---@field focus? integer the row that has it
---@field first? integer the row in the first slot

---@class Menu
---@field stack Screen[]
---@field rows Row[] of the top screen
---@field hud? Hud made when first needed
---@field layer? string the one on show
---@field dragged? Button the slider that the pointer holds
---@field capture? fun(key: string) takes the next key, whatever it is
local Menu = {}
Menu.__index = Menu

---@return Menu
function Menu.new()
  return setmetatable({ stack = {}, rows = {} }, Menu)
end

---@return Screen?
function Menu:top()
  return self.stack[#self.stack]
end

---@param hud Hud
---@param path string
---@param row? Row
local function fill_slot(hud, path, row)
  hud:visible(path, row)
  if row then
    local is_choice = row.step and not row.share
    hud:text(path .. "/Name", row.name)
    hud:text(path .. "/Value", not is_choice and row.value or "")
    hud:visible(path .. "/Slider", row.share)
    hud:set(path .. "/Slider/Fill", "Value", row.share)
    hud:visible(path .. "/Choice", is_choice)
    hud:text(path .. "/Choice/Value", row.value)
  end
end

---Shows the top screen's rows as they are now, scrolled so that the focus is among them.
function Menu:refresh()
  local screen = self:top()
  if not screen then
    return
  end
  local hud, rows, panel = self.hud or Hud.new(), screen.rows(), screen.layer .. "/Panel/"
  self.hud, self.rows = hud, rows
  local focus = math.min(screen.focus or 1, #rows)
  local first = maths.clamp(screen.first or 1, focus - SLOTS + 1, focus)
  screen.focus, screen.first = focus, first
  hud:hide(self.layer or screen.layer)
  hud:show(screen.layer)
  self.layer = screen.layer
  hud:text(panel .. "Heading", screen.heading:upper())
  hud:text(panel .. "Title", screen.title)
  hud:text(panel .. "Detail", rows[focus].detail)
  hud:text(panel .. "Position", #rows > SLOTS and ("%d of %d"):format(focus, #rows) or "")
  for slot = 1, SLOTS do
    fill_slot(hud, panel .. "Row" .. slot, rows[first + slot - 1])
  end
  hud:highlight(panel .. "Row" .. focus - first + 1)
end

---@param screen Screen
function Menu:push(screen)
  self.stack[#self.stack + 1] = screen
  self:refresh()
end

function Menu:pop()
  self.stack[#self.stack], self.dragged, self.capture = nil, nil, nil
  self:refresh()
end

---Reads the layouts again.
function Menu:reload()
  self.hud = nil
  self:refresh()
end

---Moves the focus to the row under the pointer, or drags the slider it holds.
---@param x number
---@param y number
---@return Button? button what lies under it
function Menu:point(x, y)
  local screen, slider = assert(self:top()), self.dragged
  if slider then
    self.rows[screen.focus].slide(maths.clamp((x - slider.x) / slider.width, 0, 1))
    self:refresh()
    return slider
  end
  local button = not self.capture and self.hud:button_at(x, y) or nil
  local slot = button and tonumber(button.path:match("/Row(%d+)"))
  if slot and screen.first + slot - 1 ~= screen.focus then
    screen.focus = screen.first + slot - 1
    self:refresh()
  end
  return slot and button
end

local PART_MOVES = { Less = "left", More = "right" }
local WHEEL_STEPS = { ["Wheel Up"] = -1, ["Wheel Down"] = 1 }

---@param x number
---@param y number
---@return MenuMove?
function Menu:click(x, y)
  local button = self:point(x, y)
  local part = button and button.path:match("[^/]*$")
  if part == "Slider" then
    self.dragged = button
    self:point(x, y)
    return nil
  end
  return button and (PART_MOVES[part] or "choose")
end

---@param move? MenuMove
function Menu:move(move)
  local screen = assert(self:top())
  local row = self.rows[screen.focus]
  if move == "up" or move == "down" then
    screen.focus = (screen.focus - 1 + (move == "up" and -1 or 1)) % #self.rows + 1
  elseif move == "back" and not screen.stays then
    self:pop()
  elseif move == "choose" and row.choose then
    row.choose()
  elseif row.step and (move == "left" or move == "right" or move == "choose" and not row.share) then
    row.step(move == "left" and -1 or 1)
  end
end

---@param key string
---@param x number where the pointer is
---@param y number
function Menu:key(key, x, y)
  local screen, capture = assert(self:top()), self.capture
  self.dragged, self.capture = nil, nil
  if capture then
    capture(key)
  elseif WHEEL_STEPS[key] then
    screen.focus = math.max(1, screen.focus + WHEEL_STEPS[key])
  else
    self:move(key == "Mouse1" and self:click(x, y) or navigation.MOVES[key])
  end
  self:refresh()
end

---@param queue Queue
---@param width integer
---@param height integer
function Menu:draw(queue, width, height)
  if self.stack[1] then
    self.hud:draw(queue, width, height)
  end
end

return Menu
