local failure = require("module.failure")
local files = require("host.files")
local options = require("commands.options")

local STEEPEST_PITCH = 89
local PICTURE, PANEL = { width = 1280, height = 720 }, { width = 480, height = 270 }

---@type Command
return {
  summary = "Draws one frame to a PNG file, with no display.",

  describe = function(parser)
    options.target(parser)
    options.picture(parser)
    options.at(parser)
    parser
      :option("--yaw", "The compass bearing to look along: 0 north, 90 east.")
      :argname("D")
      :convert(options.number(-1000000, 1000000))
    parser
      :option("--pitch", "Degrees to look up; negative looks down.")
      :argname("D")
      :convert(options.number(-STEEPEST_PITCH, STEEPEST_PITCH))
    parser:option("--view", "Looks from one of the sheet's `view` lines."):argname("NAME")
    parser:flag("--views", "Draws all its `view` lines side by side, each --size (480x270).")
    options.fov(parser)
    options.size(parser)
    parser
      :option("--tick", "Plays this many ticks first.", "0")
      :argname("N")
      :convert(options.integer(0, 1000000000))
    parser:option("--input", "An input file to play meanwhile."):argname("FILE")
    options.threads(parser)
    options.stereo(parser)
    parser:flag("--unlit", "No light, shading or fog, so that colours are exact.")
    parser:flag("--hud", "Draws the HUD and weapon too.")
  end,

  run = function(args)
    if args.views and (args.view or args.at or args.yaw or args.pitch) then
      failure.usage(
        "--views looks from the sheet's own views; leave out --view, --at, --yaw and --pitch"
      )
    end
    local queues = require("host.queue")
    queues.threads(args.threads)
    local session = options.open_session(args, { fatal = true, shown = true })
    if args.input then
      session:play_input(args.input)
    end
    for _ = 1, args.tick do
      session:tick()
    end

    if args.views then
      local size = args.size or PANEL
      local sheet = require("play.contact_sheet").draw(session, size.width, size.height, {
        unlit = args.unlit,
        hud = args.hud,
        camera = { fov = args.fov },
      })
      failure.check(files.write(args.output, sheet:png()))
      return options.drawn_status()
    end

    local named, names = nil, {}
    for _, view in ipairs(session.level and session.level.sheet.views or {}) do
      names[#names + 1] = view.name
      named = args.view and view.name:lower() == args.view:lower() and view or named
    end
    if args.view and not named then
      failure.usage(
        ("the level has no view '%s'%s"):format(
          args.view,
          require("text.nearest").hint(args.view, names)
        )
      )
    end
    named = named or {}
    local at = args.at or named
    local camera = {
      x = at.x,
      y = at.y,
      z = at.z,
      yaw = args.yaw or named.yaw,
      pitch = args.pitch or named.pitch,
      fov = args.fov,
    }

    args.size = args.size or PICTURE
    local stereo = require("view.stereo").new(args.stereo, args.separation, args.convergence)
    local frame = require("host.texture").new(stereo:whole_width(args.size.width), args.size.height)
    local how = { camera = camera, unlit = args.unlit, hud = args.hud, eye = stereo }
    stereo:draw(queues.new(), frame, function(queue, width, height)
      session:draw(queue, width, height, how)
    end)
    failure.check(files.write(args.output, frame:png()))
    return options.drawn_status()
  end,
}
