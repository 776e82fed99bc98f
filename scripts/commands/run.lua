--- `colonnade run`: the simulation alone, with no display.
local failure = require("module.failure")
local options = require("commands.options")
local system = require("host.system")

local TICK = 1 / require("game.world").TICKS_PER_SECOND
local LONGEST_CATCH_UP = 0.25 -- seconds; a longer stall is not raced through

---@type Command
return {
  summary = "Simulates with no display, and prints the state as JSON.",
  describe = function(parser)
    options.target(parser)
    parser
      :option("--ticks", "How many ticks to run, at 60 a second (default: until --input ends).")
      :argname("N")
      :convert(options.integer(0, 1 << 40))
    parser:option("--input", "A file of `TICK COMMAND` lines to play."):argname("FILE")
    parser:flag("--trace", "Prints the state after every tick.")
    parser:flag("--realtime", "Keeps pace with the clock, and reloads files as they are saved.")
    parser:flag("--debug-layout", "Prints each HUD layer as it is sent to the view.")
    parser
      :option("--record", "Writes the commands that ran as an input file.")
      :argname("FILE")
      :convert(options.output)
  end,
  run = function(args)
    if not args.ticks and not args.input then
      failure.usage("say how long to run with --ticks N")
    end
    local session <close> =
      options.open_session(args, { fatal = not args.realtime, debug_layout = args.debug_layout })
    if args.record then
      session:record(args.record)
    end
    if args.input then
      session:play_input(args.input)
    end
    local due = system.clock()
    while
      not session.quit
      and session:ticks() ~= args.ticks
      and (args.ticks or session:playing())
    do
      if args.realtime then
        due = math.max(due + TICK, system.clock() - LONGEST_CATCH_UP)
        system.sleep(due - system.clock())
        session:poll_reload()
      end
      session:tick()
      if args.trace then
        print(session:state_line())
      end
    end
    if not args.trace or session:ticks() == 0 then
      print(session:state_line())
    end
  end,
}
