-- `colonnade layout`: solves one frame of a layout file, and prints or draws its rectangles.
local options = require("commands.options")

local command = { summary = "Solves a layout's frame, and prints or draws its rectangles." }

---@param parser table
function command.describe(parser)
  parser:argument("file", "A layout file, alone or inside a module."):argname("FILE")
  parser
    :option("--frame", "A top-level frame, or a path into one (default: the file's last).")
    :argname("NAME")
  options.size(parser, "1600x1200")
  parser:flag("--json", "Prints the rectangles as JSON, in pixels.")
  parser
    :option("-o --output", "Draws the frame, with its rectangles outlined.")
    :argname("OUT.png")
    :convert(options.output)
  parser:flag("--no-outlines", "Draws it just as a game would.")
end

---@param args table
---@return integer
function command.run(args)
  local failure, preview = require("module.failure"), require("ui.layout.preview")
  local width, height = args.size.width, args.size.height
  local problems = require("text.problems").new()
  local solved = preview.solve(args.file, args.frame, width, height, problems)
  problems:print()
  if solved and args.output then
    local png = preview.draw(solved, width, height, not args.no_outlines):png()
    failure.check(require("host.files").write(args.output, png))
  end
  if solved and (args.json or not args.output) then
    print((args.json and preview.json or preview.table)(solved.rectangles))
  end
  return problems.errors > 0 and 1 or 0
end

return command
