-- A game in the window: the session, the engine's own interface over it, and one frame's work.
local Buttons = require("ui.buttons")
local Controls = require("ui.controls")
local Input = require("play.input")
local Meter = require("ui.meter")
local Notice = require("ui.notice")
local Picture = require("play.picture")
local Settings = require("ui.settings")
local Ticker = require("play.ticker")
local add_commands = require("play.commands")
local failure = require("module.failure")
local library = require("sound.library")
local maths = require("maths")
local mixer = require("sound.mixer")
local paint = require("ui.paint")
local queues = require("host.queue")
local stereo = require("view.stereo")
local system = require("host.system")
local targets = require("module.target")
local window = require("host.window")

local BRIEFLY = 1.5 -- seconds for a notice that needs no reading
local MOST_TICKING = 0.1 -- seconds a frame, so that a slow game still answers the player
local BACKDROP_SWAY, BACKDROP_PERIOD = 12, 40 -- degrees each way, and seconds
local NOWHERE = { x = 0, y = 0, z = 0, yaw = 0 } -- the camera, when working it out has failed
local INTERFACE = { "buttons", "console", "controls", "menu", "meter", "notice", "overlay" }

local portion = {} -- side by side, the engine's interface is drawn for each eye

---@class App
---@field settings Settings
---@field choice SessionOptions what the session is playing
---@field target Target
---@field session Session
---@field backdrop? boolean the session is only there to be seen behind the launcher
---@field last_tick? integer the tick at which to stop
---@field replaying? boolean the input file has the controls until then, even if it ends sooner
---@field done? boolean
---@field console Console
---@field overlay Overlay
---@field menu Menu
---@field notice Notice
---@field meter Meter
---@field input Input
---@field controls Controls
---@field buttons Buttons
---@field picture Picture
---@field ticker Ticker
---@field queue Queue for the engine's interface, which nothing of a game's can cover
---@field fraction number how far the picture is past the last tick
---@field generation integer the session's, when its actions were last read
---@field engine_generation integer
---@field time number seconds of frames so far
local App = {}
App.__index = App

---Loads the game, or raises a Failure. The window opens with `open_window`.
---@param choice SessionOptions
---@param settings Settings
---@param console Console
---@return App
function App.new(choice, settings, console)
  local self = setmetatable({ settings = settings, console = console, time = 0 }, App)
  self.overlay, self.menu = require("ui.overlay").new(), require("ui.menu").new()
  self.notice, self.picture, self.queue = Notice.new(), Picture.new(), queues.new()
  self.input, self.meter = Input.new(self), Meter.new()
  library.listener = function(text)
    self:tell(text)
  end
  mixer.enable(true)
  mixer.set_volume(settings.volume, settings.music_volume)
  self:start(choice)
  return self
end

---@return string
function App:name()
  local module = self.target.module
  return self.target.sheet and self.session.level.sheet.name or module.title or module.name
end

---@return WindowMode
function App:mode()
  local settings = self.settings
  return {
    title = self.backdrop and "Colonnade" or self:name() .. " - Colonnade",
    width = settings.width,
    height = settings.height,
    fullscreen = settings.fullscreen,
    vsync = settings.vsync,
  }
end

function App:open_window()
  failure.check(window.open(self:mode()))
end

---@param choice SessionOptions
function App:start(choice)
  mixer.reset()
  local session = require("session").open({
    target = choice.target,
    level = choice.level,
    mods = choice.mods,
    shown = true,
  })
  self.target = targets.resolve(choice.target)
  self.session, self.choice, self.ticker, self.fraction = session, choice, Ticker.new(), 0
  self.controls, self.buttons = Controls.new(session, self.settings), Buttons.new(session)
  self.generation, self.engine_generation = session.generation, session.engine_generation
  add_commands(self)
end

---Plays something else. If that cannot be opened, says why and stays with this game.
---@param choice SessionOptions
function App:switch(choice)
  local found, why = pcall(targets.resolve, choice.target, choice.mods)
  if not found then
    return self:tell(tostring(why))
  end
  self.session:close()
  local opened, problem = pcall(self.start, self, choice)
  if not opened then
    self:start(self.choice)
    return self:tell(tostring(problem))
  end
  self.backdrop, self.last_tick, self.replaying = nil, nil, nil
  self.menu = require("ui.menu").new()
  window.change(self:mode())
  self:show_title()
end

---Opens the launcher, with the session as its backdrop.
function App:launch()
  self.backdrop = true
  self.menu:push(require("ui.screens.launcher")(self))
end

function App:pause()
  self.menu:push(require("ui.screens.pause")(self))
end

---Tells the player of a problem, in the window and on standard error.
---@param text? string
function App:tell(text)
  if text then
    io.stderr:write(text, "\n")
    self.console:log(text, paint.RED)
    self.notice:show(text)
  end
end

---Changes a setting, with effect from the next frame.
---@param name string
---@param value any
function App:set(name, value)
  local settings = self.settings
  settings[name] = value
  window.change(self:mode())
  mixer.set_volume(settings.volume, settings.music_volume)
end

---Moves the depth slider a notch, or with 0 goes on to the next kind of stereo.
---@param by integer
function App:adjust_stereo(by)
  local settings, range = self.settings, Settings.RANGES.depth
  local notch = math.floor(settings.depth * range.steps + 0.5) + by
  settings.depth = maths.clamp(notch / range.steps, range.least, range.most)
  settings.stereo = by == 0 and stereo.MODES[settings.stereo][1] or settings.stereo
  local title = stereo.MODES[settings.stereo].title:lower()
  self.notice:show(
    ("Stereo 3D (F10): %s.  Depth ([ and ]): %.0f%%"):format(title, settings.depth * 100),
    2
  )
  self.menu:refresh()
end

---Runs a console command for a button, telling the player if it fails.
---@param line string
function App:run(line)
  local done, reply = self.session:command(line)
  self:tell(not done and reply or nil)
end

---Makes or loads the quick save, and says so.
---@param command "save"|"load"
function App:quick(command)
  local done, reply = self.session:command(command)
  if done then
    self.notice:show(command == "save" and "Game saved" or "Game loaded", BRIEFLY)
  else
    self:tell(reply)
  end
end

---Opens the game's title screen, if it has one. A recording keeps that like any other command.
function App:show_title()
  if self.session:offers("title") then
    self:run("title")
  end
end

---Takes in what a reload has changed.
function App:follow_reload()
  local session = self.session
  if session:poll_reload() and session.warning then
    self.notice:show(session.warning)
  end
  session.warning = nil
  if session.engine_generation ~= self.engine_generation then
    -- The interface keeps its state and takes the new code.
    self.engine_generation, self.overlay.width = session.engine_generation, nil
    for _, part in ipairs(INTERFACE) do
      setmetatable(self[part], require("ui." .. part))
    end
  end
  if session.generation ~= self.generation then
    self.generation = session.generation
    self.controls:refresh()
    self.menu:reload()
  end
  for _, problem in ipairs(self.overlay:show(session.errors)) do
    self.console:log(require("session.faults").format(problem), paint.RED)
  end
end

---@param seconds number
function App:simulate(seconds)
  local session, deadline = self.session, system.clock() + MOST_TICKING
  local ticks
  ticks, self.fraction = self.ticker:advance(seconds)
  for _ = 1, ticks do
    if session:ticks() == self.last_tick or session.quit or system.clock() > deadline then
      break
    end
    session:tick()
  end
end

---@param seconds number
function App:draw(seconds)
  local frame, session, options = window.frame(), self.session, self.picture.options
  local camera = session:camera(self.fraction) or NOWHERE
  local sway = BACKDROP_SWAY * math.sin(2 * math.pi * self.time / BACKDROP_PERIOD)
  options.fraction, options.camera.fov = self.fraction, self.settings.fov
  options.camera.yaw = self.backdrop and camera.yaw + sway or nil
  mixer.update(camera, self.menu:top() ~= nil)
  self.picture.stereo.mode, self.picture.stereo.depth = self.settings.stereo, self.settings.depth
  self.picture:draw(session, frame, self.settings.render_scale, not self.menu:top())

  local queue, width, height = self.queue, frame:size()
  local beside = self.settings.stereo == "side-by-side" and width > 1
  width = beside and width // 2 or width
  queue:clear()
  self.menu:draw(queue, width, height)
  self.overlay:draw(queue, width, height)
  self.console:draw(queue, width, height, seconds)
  self.notice:draw(queue, width, height, seconds)
  self.meter:draw(queue, width, height, seconds)
  for half = 0, beside and 1 or 0 do
    portion.left, portion.width = half * width, width
    queue:draw(frame, portion)
  end
end

---Does everything for one frame but show it.
---@param seconds number since the last
function App:frame(seconds)
  local had_menu = self.menu:top()
  self.time = self.time + seconds
  self.input:poll(seconds)
  if had_menu and had_menu ~= self.menu:top() then
    self:tell(self.settings:save())
  end
  if not (self.session:playing() or self.replaying) then
    self.controls:follow_load()
  end
  self:follow_reload()
  if self.backdrop or not self.menu:top() then
    self:simulate(seconds)
  end
  self:draw(seconds)
  self.done = self.done or self.session.quit or self.session:ticks() == self.last_tick
end

---The main loop.
function App:loop()
  local before = system.clock()
  self:frame(0)
  window.present()
  window.use_gamepads()
  while not self.done do
    local now = system.clock()
    self:frame(now - before)
    window.present()
    before = now
  end
end

---Keeps the settings and any recording, and closes the window.
function App:close()
  window.close()
  mixer.enable(false)
  self:tell(self.settings:save())
  self.session:close()
end

App.__close = App.close

return App
