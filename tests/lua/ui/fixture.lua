-- Mounts layouts given as text, for the tests and the benchmark of layouts.
local expand = require("ui.layout.expand")
local flatten = require("ui.layout.flatten")
local problems = require("text.problems")
local reader = require("ui.layout.reader")
local rectangles = require("ui.layout.rectangles")
local stamp = require("ui.layout.stamp")
local support = require("support")
local target = require("module.target")

local fixture = {}

-- The files of a module holding { Name = "what lies inside <Desc>" }, and any others.
function fixture.files(layouts, others)
  local files = others or {}
  files["mod.lua"] = files["mod.lua"] or 'return { name = "screens" }'
  for name, body in pairs(layouts) do
    files["ui/" .. name .. ".SC2Layout"] = "<Desc>" .. body .. "</Desc>"
  end
  return files
end

function fixture.mount(layouts, others, mods)
  local folder = support.folder(fixture.files(layouts, others))
  target.open(folder, mods or {})
  return folder
end

-- The rectangles of one top-level frame by path, and the text of the problems met.
function fixture.solve(layouts, name, width, height)
  fixture.mount(layouts)
  local library, solved = reader.load({ problems = problems.new() }), {}
  local tree = expand.top(library, (library:find({ name })))
  local frames = tree and stamp(library, flatten(library, tree)) or {}
  for _, rectangle in ipairs(rectangles(frames, width or 1600, height or 1200)) do
    solved[rectangle.path] = rectangle
  end
  return solved, library.problems:text()
end

return fixture
