-- The authoring side of a HUD or menu. What scripts say is kept in a table of plain data, which
-- may be replaced or restored from a snapshot at any time, and is laid over the layouts.
local Layers = require("view.layers")
local Sender = require("ui.layout.sender")
local expand = require("ui.layout.expand")
local flatten = require("ui.layout.flatten")
local paths = require("ui.layout.paths")
local pictures = require("view.layers.pictures")
local problems = require("text.problems")
local properties = require("ui.layout.properties")
local reader = require("ui.layout.reader")
local settings = require("ui.layout.settings")

---@class HudState
---@field shown? string[] lower-case names of top-level frames, far to near
---@field hidden? table<string, boolean> of the layers that have been shown or hidden
---@field stamps? table<string, Stamps> by lower-case top-level frame
---@field stats? table<string, any>

---@class HudOptions
---@field state? fun(): HudState where to write; default: a table of its own
---@field states? fun(): HudState?, HudState? what to show: a state, and one that lies beneath it
---@field root? string a layer that is on show, beneath the rest, whenever a layout has it
---@field report? fun(problem: Problem) told of each problem as it is found
---@field debug? boolean print each send
---@field lenient? boolean missing art is only a warning

---@class Hud
---@field problems Problems everything wrong since the layouts were last read
---@field library Library
---@field layers Layers
---@field [string] any
local Hud = {}
Hud.__index = Hud

local EMPTY = {}
local STAT_TYPES = { ["nil"] = true, boolean = true, number = true, string = true, table = true }

---@param options? HudOptions
---@return Hud
function Hud.new(options)
  options = options or {}
  local own = {}
  local self = setmetatable({ options = options, layers = Layers.new() }, Hud)
  self.root, self.asked = (options.root or ""):lower(), {}
  self.sender = Sender.new(self.layers, options.debug)
  self.state = options.state or function()
    return own
  end
  self.states = options.states or self.state
  self.both_stats = setmetatable({}, {
    __index = function(_, name)
      local value = self.upper_stats[name]
      return value == nil and self.lower_stats[name] or value
    end,
  })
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
  if flat and not paths.index(flat, asked.below) or not library:find({ asked.layer }) then
    local names = {}
    for index, frame in ipairs(flat and flat.frames or EMPTY) do
      names[index] = frame.path
    end
    local hint = flat and library:hint(asked.path, names) or library:top_hint(asked.layer)
    library:report("error", asked, "no layout has the frame '%s'%s", asked.path, hint)
  end
end

---Reads the layouts afresh.
function Hud:read()
  self.problems = problems.new(self.options.report)
  self.library = reader.load({
    problems = self.problems,
    previous = self.library,
    lenient = self.options.lenient,
  })
  self.flats = {}
  for _, asked in ipairs(self.asked) do
    verify(self, asked)
  end
end

---Takes in a changed asset. What scripts have set stays.
---@param path? string nothing means that anything may have changed
function Hud:reload(path)
  pictures.forget(path)
  self:read()
  self.layers:repaint()
end

---Changes whose requests are checked against the layouts, when one set of scripts replaces another.
---@param asked table an empty table, or one given before
function Hud:answer_to(asked)
  local stale = self.asked[1] or asked[1]
  self.asked = asked
  if stale then
    self:read()
  end
end

local OWN_SOURCE = debug.getinfo(1, "S").source

local function caller()
  local level = 2
  local info
  repeat
    level, info = level + 1, debug.getinfo(level, "Sl")
  until not info or (info.source ~= OWN_SOURCE and info.currentline > 0)
  return info and { shown = info.source:gsub("^[@=]", ""), line = info.currentline, column = 1 }
    or { shown = "hud" }
end

-- A frame that no layout has is reported, once, rather than raised: the simulation must not
-- depend on layouts, and the next save of one may supply the frame.
local function locate(self, path)
  local asked = type(path) == "string" and self.asked[path] or nil
  if not asked then
    local steps = type(path) == "string" and paths.split(path:lower()) or EMPTY
    if not steps[1] then
      error(("hud: expected a frame's path, such as 'Hud/Ammo', not %s"):format(path), 0)
    end
    asked = caller()
    asked.path, asked.layer, steps[1] = path, steps[1], ""
    asked.below = table.concat(steps, "/")
    self.asked[path], self.asked[#self.asked + 1] = asked, asked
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
  state.shown, state.hidden = state.shown or {}, state.hidden or {}
  for index, other in ipairs(state.shown) do
    if other == name and not on then
      table.remove(state.shown, index)
    end
  end
  if on and state.hidden[name] ~= false then
    table.insert(state.shown, name)
  end
  state.hidden[name] = not on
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
    elseif key == "model" then
      settings.model(self.library, caller(), read)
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
  if type(name) ~= "string" or not STAT_TYPES[type(value)] or value ~= value then
    error(("hud: a stat needs a name and plain data, not %s and %s"):format(name, value), 0)
  end
  local state = self.state()
  state.stats = state.stats or {}
  state.stats[name] = value
end

local function offer(self, name, upper, lower)
  local hidden = (upper.hidden or EMPTY)[name]
  if hidden == nil then
    hidden = (lower.hidden or EMPTY)[name]
  end
  local flat = not hidden and flat_of(self, name)
  if flat then
    local under, over = (lower.stamps or EMPTY)[name], (upper.stamps or EMPTY)[name]
    self.sender:offer(name, self.library, flat, under, over)
  end
end

---Sends the view every layer on show that has changed.
function Hud:update()
  local upper, lower = self.states()
  upper, lower = upper or EMPTY, lower or EMPTY
  offer(self, self.root, upper, lower)
  for _, name in ipairs(lower.shown or EMPTY) do
    offer(self, name, upper, lower)
  end
  for _, name in ipairs(upper.shown or EMPTY) do
    offer(self, name, upper, lower)
  end
  self.sender:finish()
  self.upper_stats, self.lower_stats = upper.stats, lower.stats
  local both = upper.stats and lower.stats and self.both_stats
  self.layers.scene.stats = both or upper.stats or lower.stats or EMPTY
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

---Where a frame was in the latest `draw`; nothing if it was not on show.
---@param path string
---@return Spot? spot
---@return Texture? texture what it shows, if it is a View frame
function Hud:frame(path)
  local layer, below = locate(self, path)
  local asked = self.asked[path]
  asked.whole = asked.whole or layer .. below
  local spot, kept = self.layers:spot_at(asked.whole), self.layers.scene.kept[asked.whole]
  return spot, spot and kept and not kept.mesh and kept.texture or nil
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
