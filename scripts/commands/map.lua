local failure = require("module.failure")
local files = require("host.files")
local options = require("commands.options")

local coordinate = options.number(-1000000, 1000000)

---@param text string "X,Z,WIDTH,DEPTH"
---@return Bounds?, string?
local function box(text)
  local words = { text:match("^([^,]+),([^,]+),([^,]+),([^,]+)$") }
  local x, z, width, depth =
    coordinate(words[1] or ""),
    coordinate(words[2] or ""),
    coordinate(words[3] or ""),
    (coordinate(words[4] or ""))
  if x and z and width and depth and width >= 1 and depth >= 1 then
    return { west = x, north = z, east = x + width, south = z + depth }
  end
  return nil, ("'%s' is not X,Z,WIDTH,DEPTH, with sizes of at least 1"):format(text)
end

local LARGEST_AREA = 4096 * 4096

---@type Command
return {
  summary = "Draws a labelled plan of a level to a PNG file.",

  describe = function(parser)
    options.target(parser)
    options.picture(parser)
    options.size(parser, "1600x1200")
    parser
      :option("--cut", "Cuts the level at this height, and shows what lies below.")
      :argname("Y")
      :convert(coordinate)
    parser
      :option("--box", "Shows only this rectangle, from its north-west corner.")
      :argname("X,Z,WIDTH,DEPTH")
      :convert(box)
    parser:flag("--partitions", "Shows how the BSP tree divides the level into cells.")
  end,

  run = function(args)
    if args.size.width * args.size.height > LARGEST_AREA then
      failure.usage("a map may have at most as many pixels as 4096x4096")
    end
    local session = options.open_session(args, { fatal = true })
    local picture =
      require("workbench.map").draw(session.level, session:state().player --[[@as table]], {
        width = args.size.width,
        height = args.size.height,
        cut = args.cut,
        partitions = args.partitions,
        bounds = args.box,
      })
    failure.check(files.write(args.output, picture:png()))
  end,
}
