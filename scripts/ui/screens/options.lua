-- The options screen. Each change takes effect at once.
local Settings = require("ui.settings")
local maths = require("maths")
local stereo = require("view.stereo")
local window = require("host.window")

local SIZES = {
  { 640, 480 },
  { 960, 540 },
  { 1024, 768 },
  { 1280, 720 },
  { 1600, 900 },
  { 1920, 1080 },
  { 2560, 1080 },
  { 2560, 1440 },
  { 3440, 1440 },
  { 3840, 2160 },
}

---@param app App
---@return Row
local function resolution(app)
  local settings = app.settings
  local function step(by)
    local most_width, most_height = window.desktop()
    for i = by > 0 and 1 or #SIZES, by > 0 and #SIZES or 1, by do
      local width, height = table.unpack(SIZES[i])
      local beyond = width ~= settings.width and width - settings.width or height - settings.height
      if beyond * by > 0 and width <= most_width and height <= most_height then
        app:set("width", width)
        return app:set("height", height)
      end
    end
  end
  return {
    name = "Resolution",
    value = ("%d × %d"):format(settings.width, settings.height),
    detail = "The window's size. Fullscreen uses the desktop's, less the render scale.",
    step = step,
  }
end

---@param app App
---@param key string the setting's
---@param name string
---@param detail string
---@return Row
local function switch(app, key, name, detail)
  local on = app.settings[key]
  local function step()
    app:set(key, not on)
  end
  return { name = name, detail = detail, value = on and "On" or "Off", step = step }
end

---@param app App
---@param key string the setting's
---@param name string
---@param format string how its value is shown; with a percent sign, in hundredths
---@param detail string
---@return Row
local function slider(app, key, name, format, detail)
  local range, value = Settings.RANGES[key], app.settings[key]
  local function set(wanted)
    local snapped = math.floor(wanted * range.steps + 0.5) / range.steps
    app:set(key, maths.clamp(snapped, range.least, range.most))
  end
  return {
    name = name,
    detail = detail,
    value = format:format(format:find("%%%%") and value * 100 or value),
    share = (value - range.least) / (range.most - range.least),
    step = function(by)
      set(value + by / range.steps)
    end,
    slide = function(share)
      set(range.least + share * (range.most - range.least))
    end,
  }
end

---@param app App
---@return Row
local function stereo_mode(app)
  local mode = stereo.MODES[app.settings.stereo]
  local function step(by)
    app:set("stereo", mode[by])
  end
  local detail = "For glasses, a viewer or a 3D screen. F10 switches this at any time."
  return { name = "Stereo 3D", detail = detail, value = mode.title, step = step }
end

---@param app App
---@return Screen
return function(app)
  local function controls()
    app.menu:push(require("ui.screens.controls")(app))
  end
  local function back()
    app.menu:pop()
  end
  local function rows()
    return {
      resolution(app),
      switch(app, "fullscreen", "Fullscreen", "F11 switches this at any time."),
      switch(app, "vsync", "Vertical sync", "Off draws as many frames as it can."),
      slider(app, "render_scale", "Render scale", "%.0f%%", "Lower is faster. Text stays sharp."),
      slider(app, "fov", "Field of view", "%.0f°", "Measured across the window."),
      stereo_mode(app),
      slider(
        app,
        "depth",
        "3D depth",
        "%.0f%%",
        "Zero is flat. The [ and ] keys change it in play."
      ),
      slider(app, "sensitivity", "Sensitivity", "%.1f×", "For the mouse and the right stick."),
      switch(app, "invert_look", "Invert look", "Push forward to look down."),
      slider(app, "volume", "Volume", "%.0f%%", "Everything you hear."),
      slider(app, "music_volume", "Music", "%.0f%%", "The music's share of the volume."),
      { name = "Controls", detail = "Rebind keys and gamepad buttons.", choose = controls },
      { name = "Done", detail = "Your choices are kept.", choose = back },
    }
  end
  return { layer = "EngineOptions", heading = "Colonnade", title = "Options", rows = rows }
end
