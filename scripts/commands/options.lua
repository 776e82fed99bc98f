-- Options that several commands share. Each function adds to an argparse parser; the `number`,
-- `integer` and `point` converters are for a command's own options.
local boot = require("boot")

local options = {}

local LARGEST_COORDINATE = 1000000
local LARGEST_SIDE = 8192

---@alias Converter fun(text: string): any, string?

---@param least number
---@param most number
---@return Converter
function options.number(least, most)
  return function(text)
    local value = tonumber(text)
    if value and value >= least and value <= most then
      return value
    end
    return nil, ("'%s' is not a number from %s to %s"):format(text, least, most)
  end
end

---@param least integer
---@param most integer
---@return Converter
function options.integer(least, most)
  return function(text)
    local value = math.tointeger(options.number(least, most)(text))
    if value then
      return value
    end
    return nil, ("'%s' is not a whole number from %d to %d"):format(text, least, most)
  end
end

---Converts "X,Y,Z".
---@param text string
---@return {x: number, y: number, z: number}?, string?
function options.point(text)
  local coordinate = options.number(-LARGEST_COORDINATE, LARGEST_COORDINATE)
  local x, y, z = text:match("^([^,]+),([^,]+),([^,]+)$")
  local point = x and { x = coordinate(x), y = coordinate(y), z = coordinate(z) }
  if point and point.x and point.y and point.z then
    return point
  end
  return nil, ("'%s' is not X,Y,Z, each within ±%d"):format(text, LARGEST_COORDINATE)
end

---@param text string
---@return {width: integer, height: integer}?, string?
local function size(text)
  local side = options.integer(1, LARGEST_SIDE)
  local width, height = text:match("^(%d+)[xX](%d+)$")
  local result = width and { width = side(width), height = side(height) }
  if result and result.width and result.height then
    return result
  end
  return nil, ("'%s' is not WIDTHxHEIGHT, each from 1 to %d"):format(text, LARGEST_SIDE)
end

local TYPED_BY_HAND = { lua = true, sheet = true, film = true, sc2layout = true }

---Converts the path of a file to write. A slip such as `--record yard.sheet` must lose no work.
---@param text string
---@return string?, string?
function options.output(text)
  if TYPED_BY_HAND[text:lower():match("%.(%w+)$")] then
    return nil, ("'%s' is the name of a source file; write to another"):format(text)
  end
  return text
end

---The exit status of a command that has drawn, and has printed any problems with materials.
---@return integer
function options.drawn_status()
  return require("view.materials").any_error() and 1 or 0
end

---Adds `args.level` and the list `args.mods`.
---@param parser table
function options.level_and_mods(parser)
  parser:option("--level", "The level to load, in place of the module's first."):argname("NAME")
  parser
    :option("--mod", "An add-on to load on top; repeat it for more.")
    :argname("TARGET")
    :target("mods")
    :count("*")
end

---Adds `args.target`, `args.level` and `args.mods`. A standalone game is its own target.
---@param parser table
---@param optional? boolean Whether TARGET may be left out.
function options.target(parser, optional)
  parser
    :argument("target", "A sheet, a module folder, a module zip, or the name of a bundled module.")
    :argname("TARGET")
    :args((optional or boot.standalone) and "?" or 1)
  options.level_and_mods(parser)
end

---Opens a session of what `options.target` or `options.module` named.
---@param args table
---@param how? SessionOptions Anything else about it.
---@return Session
function options.open_session(args, how)
  how = how or {}
  how.target, how.level, how.mods = args.target or args.module, args.level, args.mods
  return require("session").open(how)
end

---Adds `args.module`, for commands that need a whole module.
---@param parser table
function options.module(parser)
  parser
    :argument("module", "A module folder, a module zip, or the name of a bundled module.")
    :argname("MODULE")
    :args(boot.standalone and "?" or 1)
end

---Adds `args.output`, a PNG file that must be named.
---@param parser table
function options.picture(parser)
  parser
    :option("-o --output", "The PNG file to write.")
    :argname("OUT.png")
    :convert(options.output)
    :count(1)
end

---Adds `args.at`, as {x, y, z} or nil.
---@param parser table
function options.at(parser)
  parser:option("--at", "Where the eye is."):argname("X,Y,Z"):convert(options.point)
end

---Adds `args.size`, as {width, height}.
---@param parser table
---@param default? string Such as "1280x720".
function options.size(parser, default)
  parser:option("--size", "The size in pixels.", default):argname("WxH"):convert(size)
end

---Adds `args.fov`, or nil.
---@param parser table
function options.fov(parser)
  parser
    :option("--fov", "The horizontal field of view in degrees (default: 90).")
    :argname("D")
    :convert(options.number(1, 179))
end

---Adds `args.stereo`, `args.separation` and `args.convergence`, each or nil.
---@param parser table
function options.stereo(parser)
  parser
    :option("--stereo", "Draws for both eyes. Side by side, each is --size large.")
    :choices({ "side-by-side", "anaglyph", "off" })
  parser
    :option("--separation", "The distance between the eyes (default: the convergence / 30).")
    :argname("B")
    :convert(options.number(-LARGEST_COORDINATE, LARGEST_COORDINATE))
  parser
    :option("--convergence", "The depth that lies on the screen (default: the game's, or 192).")
    :argname("C")
    :convert(options.number(0.001, LARGEST_COORDINATE))
end

---Adds `args.threads`, or nil.
---@param parser table
function options.threads(parser)
  parser
    :option("--threads", "How many threads draw (default: one for each core).")
    :argname("N")
    :convert(options.integer(1, 64))
end

return options
