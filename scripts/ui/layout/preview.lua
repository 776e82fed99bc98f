-- One layout file on its own, away from any game: checked, solved, listed or drawn.
local Layers = require("view.layers")
local assets = require("module.assets")
local check = require("ui.layout.check")
local expand = require("ui.layout.expand")
local failure = require("module.failure")
local files = require("host.files")
local flatten = require("ui.layout.flatten")
local json = require("dkjson")
local paths = require("ui.layout.paths")
local queue = require("host.queue")
local reader = require("ui.layout.reader")
local rectangles = require("ui.layout.rectangles")
local stamp = require("ui.layout.stamp")
local target = require("module.target")
local texture = require("host.texture")

local preview = {}

local BACKGROUND = 0x30343C
local OUTLINES = { 0x60C8FF, 0xFFC850, 0x80E890, 0xFF88C0 }

---@class Solved
---@field frames FlatFrame[] the whole top-level frame
---@field index integer of the frame that was asked for
---@field rectangles Rectangle[] that frame's and those inside it

-- A layout's paths start from the folder that holds its ui/, or else from its own.
local function split_at_root(file)
  local folder, name = file:match("^(.-)([^/]*)$")
  local real = failure.check(files.real_path(folder .. "."))
  for _, full in ipairs({ file, real .. "/" .. name }) do
    local root, path = full:match("^(.*)%f[^/\0]([uU][iI]/.*)")
    if root then
      return root:match("^(.+)/$") or root, path
    end
  end
  return folder:match("^(.+)/$") or folder, name
end

local function open(file, problems, lenient)
  if files.kind(file) ~= "file" then
    failure.raise(file .. ": error: there is no such file")
  end
  local root, path = split_at_root(file)
  local in_module = files.kind((root == "" and "." or root) .. "/mod.lua") == "file"
    and path:lower():find("^ui/")
  if in_module then
    target.open(root == "" and "mod.lua" or root, {})
  else
    target.open_folder(root)
  end
  local index = path:gsub("[^/]*$", "DescIndex.SC2Layout")
  local first = in_module and reader.mounted() or { assets.exists(index) and index or nil }
  first[#first + 1] = path
  return reader.load({ problems = problems, paths = first, lenient = lenient }), path
end

-- The top-level frame that a file last defines or amends.
local function last_in(library, home)
  local last
  for _, top in ipairs(library.tops) do
    for _, element in ipairs({ top.bodies[1] or false, table.unpack(top.amendments) }) do
      last = element and element.home == home and top or last
    end
  end
  return last or library.tops[#library.tops]
end

local function search(node, steps)
  local found = paths.descend(node, steps, 1)
  for _, child in ipairs(node) do
    found = found or search(child, steps)
  end
  return found
end

-- A frame is named by its path or, inside the file's last top-level frame, by its path's end.
local function find(library, home, name)
  local steps = paths.split(name or "")
  local named, from = library:find(steps, home)
  local top = named or last_in(library, home)
  local tree = top and expand.top(library, top)
  return tree,
    tree and (named and paths.descend(tree, steps, from) or not named and search(tree, steps))
end

---Reports all that is wrong with a file and those it draws on.
---@param file string
---@param problems Problems
function preview.check(file, problems)
  check((open(file, problems, false)))
end

---@param file string
---@param name? string
---@param width integer
---@param height integer
---@param problems Problems
---@return Solved?
function preview.solve(file, name, width, height, problems)
  local library, path = open(file, problems, true)
  local tree, node = find(library, reader.stem(path), name)
  if not (tree and node) then
    if problems.errors == 0 then
      local hint = name and library:top_hint(name) or ""
      problems:error(file, 1, 1, ("there is no frame '%s'%s"):format(name or "to solve", hint))
    end
    return nil
  end
  local flat = flatten(library, tree)
  local frames, index = stamp(library, flat), flat.index_of[node]
  local prefix, chosen = frames[index].path, {}
  for _, rectangle in ipairs(rectangles(frames, width, height)) do
    if (rectangle.path .. "/"):sub(1, #prefix + 1) == prefix .. "/" then
      rectangle.path = (name or prefix) .. rectangle.path:sub(#prefix + 1)
      chosen[#chosen + 1] = rectangle
    end
  end
  return { frames = frames, index = index, rectangles = chosen }
end

---@param list Rectangle[]
---@return string
function preview.json(list)
  local format, lines = '\n  %s: {"x": %s, "y": %s, "width": %s, "height": %s, "visible": %s}', {}
  for index, it in ipairs(list) do
    local path = json.quotestring(it.path)
    lines[index] = format:format(path, it.x, it.y, it.width, it.height, it.visible)
  end
  return "{" .. table.concat(lines, ",") .. "\n}"
end

---@param list Rectangle[]
---@return string
function preview.table(list)
  local format = "%9s %9s %9s %9s  %s%s"
  local lines = { format:format("x", "y", "width", "height", "frame", "") }
  for index, it in ipairs(list) do
    local note = it.visible and "" or " (hidden)"
    lines[index + 1] = format:format(it.x, it.y, it.width, it.height, it.path, note)
  end
  return table.concat(lines, "\n")
end

local function outline(sprites, it)
  local _, depth = it.path:gsub("/", "")
  local tint, alpha = OUTLINES[depth % #OUTLINES + 1], it.visible and 0.9 or 0.3
  local function line(x, y, width, height)
    sprites:sprite({ x = x, y = y, width = width, height = height, tint = tint, alpha = alpha })
  end
  local width, height = math.max(it.width, 1), math.max(it.height, 1)
  line(it.x, it.y, width, 1)
  line(it.x, it.y + height - 1, width, 1)
  line(it.x, it.y, 1, height)
  line(it.x + width - 1, it.y, 1, height)
end

---Draws a solved frame, even one that starts hidden.
---@param solved Solved
---@param width integer
---@param height integer
---@param outlines boolean
---@return Texture
function preview.draw(solved, width, height, outlines)
  local sprites, layers, picture = queue.new(), Layers.new(), texture.new(width, height)
  local frame = solved.frames[solved.index]
  while frame do
    frame.visible, frame = true, solved.frames[frame.parent]
  end
  sprites:sprite({ x = 0, y = 0, width = width, height = height, tint = BACKGROUND })
  layers:receive("preview", solved.frames)
  layers:arrange({ "preview" })
  layers:draw(sprites, width, height)
  for _, rectangle in ipairs(outlines and solved.rectangles or {}) do
    outline(sprites, rectangle)
  end
  sprites:draw(picture)
  return picture
end

return preview
