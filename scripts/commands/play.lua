-- `colonnade play`: the game in a window or, with no display, a contact sheet of its views.
local boot = require("boot")
local failure = require("module.failure")
local files = require("host.files")
local options = require("commands.options")
local paths = require("module.paths")
local problems = require("text.problems")
local queue = require("host.queue")
local targets = require("module.target")
local window = require("host.window")

local play = { summary = "Plays in a window. With no TARGET, lists what can be played." }

local VIEW_WIDTH, VIEW_HEIGHT = 640, 360

---@param parser table
function play.describe(parser)
  options.target(parser, true)
  options.size(parser)
  options.fov(parser)
  options.threads(parser)
  options.stereo(parser)
  parser:mutex(
    parser:flag("--fullscreen", "Fills the screen."),
    parser:flag("--windowed", "Uses a window, whatever the settings say.")
  )
  parser:flag("--uncapped", "Draws as many frames as possible, without waiting for the display.")
  parser
    :option("--render-scale", "Draws the world at this share of the window's size.")
    :argname("S")
    :convert(options.number(0.25, 1))
  parser:option("--input", "Plays an input file; you take over when it ends."):argname("FILE")
  parser
    :option("--record", "Writes what is done as an input file.")
    :argname("FILE")
    :convert(options.output)
  parser
    :option("--ticks", "Closes after so many ticks.")
    :argname("N")
    :convert(options.integer(0, math.maxinteger))
end

---@param args table
---@param why string
---@return integer status
local function draw_contact_sheet(args, why)
  local session = options.open_session(args)
  local size = args.size or { width = VIEW_WIDTH, height = VIEW_HEIGHT }
  local sheet = require("play.contact_sheet").draw(session, size.width, size.height)
  local name = targets.resolve(args.target).module.name:gsub("%.sheet$", "")
  local path = paths.user_data("views/" .. name .. ".png")
  failure.check(files.write(path, sheet:png()))
  io.stderr:write(("There is no display (%s), so here are its views in a picture:\n"):format(why))
  print(path)
  return session.errors[1] and 1 or 0
end

---@param args table
---@param found Problems
---@return Settings
local function load_settings(args, found)
  local settings = require("ui.settings").load(paths.user_config("settings.json"), found)
  local size = args.size or {}
  settings:override("stereo", args.stereo)
  settings:override("depth", args.separation and 1)
  local beside = settings.stereo == "side-by-side"
  settings:override("width", size.width and beside and size.width * 2 or size.width)
  settings:override("height", size.height)
  settings:override("fov", args.fov)
  settings:override("render_scale", args.render_scale)
  if args.fullscreen or args.windowed or args.size then
    settings:override("fullscreen", args.fullscreen or false)
  end
  if args.uncapped then
    settings:override("vsync", false)
  end
  return settings
end

---Loads the game and opens the window.
---@param args table
---@return App
function play.open(args)
  local found, console = problems.new(), require("ui.console").new()
  require("module.sandbox").on_print = function(line)
    console:log(line)
  end
  local choice = { target = args.target, level = args.level, mods = args.mods or {} }
  local app = require("play.app").new(choice, load_settings(args, found), console)
  app.last_tick, app.replaying = args.ticks, args.input and args.ticks and true
  app.picture.stereo.separation, app.picture.stereo.convergence = args.separation, args.convergence
  if args.record then
    app.session:record(args.record)
  end
  if args.input then
    app.session:play_input(args.input)
  end
  for _, problem in ipairs(found.list) do
    app:tell(problems.format(problem))
  end
  local chosen = args.target or args.level or choice.mods[1] or args.input or args.record
  if not (chosen or boot.standalone) then
    app:launch()
  elseif not (args.input or args.level) then
    app:show_title()
  end
  app:open_window()
  return app
end

---@param args table
---@return integer? status
function play.run(args)
  queue.threads(args.threads or 0)
  local connected, why = window.connect()
  if not connected then
    return draw_contact_sheet(args, why or "")
  end
  local app <close> = play.open(args)
  app:loop()
  if args.input or args.record or args.ticks then
    print(app.session:state_line())
  end
end

return play
