-- The authoring side of a HUD or menu. What scripts say is kept in a table of plain data, which
-- may be replaced or restored from a snapshot at any time, and is laid over the layouts.
local Layers = require("view.layers")
local Library = require("ui.layout.library")
local Sender = require("ui.layout.sender")
local expand = require("ui.layout.expand")
local flatten = require("ui.layout.flatten")
local paths = require("ui.layout.paths")
local pictures = require("view.layers.pictures")
local problems = require("text.problems")
local properties = require("ui.layout.properties")
local settings = require("ui.layout.settings")

---@class HudState
---@field shown? string[] lower-case names of top-level frames, far to near
---@field hidden? boolean the root layer is off
---@field stamps? table<string, Stamps> by lower-case top-level frame
---@field stats? table<string, any>

---@class HudOptions
---@field state? fun(): HudState default: a table of its own
---@field root? string a layer that is on show, beneath the rest, whenever a layout has it
---@field report? fun(problem: Problem) told of each problem as it is found
---@field debug? boolean print each send

---@class Hud
---@field problems Problems everything wrong since the layouts were last read
---@field library Library
---@field layers Layers
---@field [string] any
local Hud = {}
Hud.__index = Hud

local EMPTY = {}

---@param options? HudOptions
---@return Hud
function Hud.new(options)
  options = options or {}
  local own = {}
  local self = setmetatable({ options = options, layers = Layers.new() }, Hud)
  self.root, self.asked, self.asked_in_order = (options.root or ""):lower(), {}, {}
  self.sender = Sender.new(self.layers, options.debug)
  self.state = options.state or function()
    return own
  end
  pictures.forget()
  self:read()
  return self
end

local function flat_of(self, name)
  if self.flats[name] == nil then
    local top = self.library:find({ name })
    local tree = top and expand.top(self.library, top)
    self.flats[name] = tree and flatten(self.library, tree) or false
    if tree then
      top.flat = self.flats[name]
    end
  end
  return self.flats[name]
end

local function verify(self, asked)
  local library, flat = self.library, flat_of(self, asked.layer)
  if flat and not flat.indices[asked.below] or not library:find({ asked.layer }) then
    local names = flat and {} or library:top_names()
    for index, frame in ipairs(flat and flat.frames or EMPTY) do
      names[index] = frame.path
    end
    local hint = library:hint(asked.path, names)
    library:report("error", asked, "no layout has the frame '%s'%s", asked.path, hint)
  end
end

---Reads the layouts afresh.
function Hud:read()
  self.problems = problems.new(self.options.report)
  self.library = Library.load({ problems = self.problems, previous = self.library })
  self.flats = {}
  for _, asked in ipairs(self.asked_in_order) do
    verify(self, asked)
  end
end

---Takes in a changed asset. What scripts have set stays.
---@param path? string nothing means that anything may have changed
function Hud:reload(path)
  if path and path:lower():find("%.lua$") then
    self.asked, self.asked_in_order = {}, {}
  end
  pictures.forget(path)
  self:read()
  self.layers:repaint()
end

local OWN_SOURCE = debug.getinfo(1, "S").source

local function caller()
  local level, info = 2, nil
  repeat
    level, info = level + 1, debug.getinfo(level, "Sl")
  until not info or (info.source ~= OWN_SOURCE and info.currentline > 0)
  return info and { shown = info.source:gsub("^[@=]", ""), line = info.currentline, column = 1 }
    or { shown = "hud" }
end

-- A frame that no layout has is reported, once, rather than raised: the simulation must not
-- depend on layouts, and the next save of one may supply the frame.
local function locate(self, path)
  local asked = self.asked[path]
  if not asked then
    local steps = type(path) == "string" and paths.split(path:lower()) or EMPTY
    if not steps[1] then
      error(("hud: expected a frame's path, such as 'Hud/Ammo', not %s"):format(path), 0)
    end
    asked = caller()
    asked.path, asked.layer, steps[1] = path, steps[1], ""
    asked.below = table.concat(steps, "/")
    self.asked[path], self.asked_in_order[#self.asked_in_order + 1] = asked, asked
    verify(self, asked)
  end
  return asked.layer, asked.below
end

local function set_shown(self, path, on)
  local name, below = locate(self, path)
  if below ~= "" then
    return self:set(path, "Visible", on)
  end
  local state = self.state()
  if name == self.root then
    state.hidden = not on or nil
    return
  end
  state.shown = state.shown or {}
  for index, other in ipairs(state.shown) do
    if other == name then
      return not on and table.remove(state.shown, index)
    end
  end
  state.shown[#state.shown + 1] = on and name or nil
end

---Shows a top-level frame, as a layer over those already on show, or a frame inside one.
---@param path string
function Hud:show(path)
  set_shown(self, path, true)
end

---@param path string
function Hud:hide(path)
  set_shown(self, path, false)
end

---Sets a property of a frame, over whatever its layout says. Text is shown exactly as given.
---@param path string
---@param name string as in a layout
---@param value any nil goes back to the layout's value
function Hud:set(path, name, value)
  local layer, below = locate(self, path)
  local key = tostring(name):lower()
  local property = properties.named[key]
  if not property or property.fixed then
    local hint = property and "" or self.library:hint(key, properties.names)
    error(("hud: scripts cannot set a property '%s'%s"):format(name, hint), 0)
  end
  local read = value ~= nil and property.kind.read(value)
  if value ~= nil and read == nil then
    error(("hud: %s must be %s, not '%s'"):format(property.name, property.kind.wants, value), 0)
  end
  local state = self.state()
  state.stamps = state.stamps or {}
  state.stamps[layer] = state.stamps[layer] or {}
  local stamps = state.stamps[layer]
  stamps[key] = stamps[key] or {}
  if value == nil then
    stamps[key][below] = nil
  elseif stamps[key][below] ~= read then
    stamps[key][below] = read
    if key == "texture" then
      settings.texture(self.library, caller(), read)
    end
  end
end

---@param path string
---@param text? string|number
function Hud:text(path, text)
  self:set(path, "Text", text)
end

---@param path string
---@param visible any
function Hud:visible(path, visible)
  self:set(path, "Visible", visible and true or false)
end

---Makes a label, bar or minimap follow a stat.
---@param path string
---@param stat? string
---@param max_stat? string
function Hud:bind(path, stat, max_stat)
  self:set(path, "Stat", stat)
  self:set(path, "MaxStat", max_stat)
end

---Gives a stat a value. Frames bound to it follow, and nothing is sent again.
---@param name string
---@param value? number|string|boolean|table
function Hud:stat(name, value)
  if type(name) ~= "string" or value ~= value then
    error(("hud: a stat needs a name and a value, not %s and %s"):format(name, value), 0)
  end
  local state = self.state()
  state.stats = state.stats or {}
  state.stats[name] = value
end

---Sends the view every layer on show that has changed.
function Hud:update()
  local state = self.state()
  local shown, stamps = state.shown or EMPTY, state.stamps or EMPTY
  for index = state.hidden and 1 or 0, #shown do
    local name = shown[index] or self.root
    local flat = flat_of(self, name)
    if flat then
      self.sender:offer(name, self.library, flat, stamps[name])
    end
  end
  self.sender:finish()
  self.layers.scene.stats = state.stats or EMPTY
end

---@param queue Queue
---@param width integer
---@param height integer
---@param level? Level for minimaps
---@param camera? { x: number, z: number, yaw: number }
function Hud:draw(queue, width, height, level, camera)
  self:update()
  self.layers.scene.level, self.layers.scene.camera = level, camera
  self.layers:draw(queue, width, height)
end

---The buttons of the nearest layer that has any, as declared, at the size last drawn.
---@return Button[]
function Hud:buttons()
  self:update()
  return self.layers:front().buttons
end

---@param x number in pixels
---@param y number
---@return Button?
function Hud:button_at(x, y)
  self:update()
  return self.layers:front():button_at(x, y)
end

---@param path? string a button's, as `buttons` gives it
function Hud:highlight(path)
  self.layers.highlighted = path
end

return Hud
