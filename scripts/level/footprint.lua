-- The keywords that give an entry its place: footprint, arcs and height.

local arguments = require("text.arguments")
local nearest = require("text.nearest")
local shapes = require("level.shapes")
local tokens = require("text.tokens")

local footprint = {}

---What an entry holds only while it is being read.
---@class Draft
---@field [integer] Shape the outline, then the holes
---@field arcs? table<integer, Arc>
---@field compass? [integer, integer, string] line, column and file of an edge named by compass
---@field highest integer the highest edge number used, at `line` and `column`
---@field file? string
---@field line? integer
---@field column? integer

local SHAPE = { "shape" }
local COMPASS = { north = 1, east = 2, south = 3, west = 4 }
local number = arguments.types.number

function arguments.types.edge(word, line, index)
  local edge = line.numbers[index] or COMPASS[word:lower()] or number(word, line, index)
  if edge and edge >= 1 and edge % 1 == 0 then
    return edge | 0
  end
  local hint = nearest.hint(word, { "north", "east", "south", "west" })
  return nil, "must be a number from 1 or a compass name, not " .. tokens.show(word) .. hint
end

function arguments.types.edges(word, line, index)
  if word:lower() == "all" then
    return 0
  end
  return arguments.types.edge(word, line, index)
end

---Notes that a line's first argument names an edge, which may be given later in the entry.
---@param entry Entry
---@param line Line
---@param edge integer
function footprint.use_edge(entry, line, edge)
  local draft = entry.draft ---@cast draft -?
  if edge > draft.highest then
    draft.highest, draft.file, draft.line, draft.column =
      edge, line.file, line.number, line.columns[2]
  end
  if not line.numbers[2] and COMPASS[line[2]:lower()] then
    draft.compass = { line.number, line.columns[2], line.file }
  end
end

---@param entry Entry
---@param line Line
---@param bottom number
---@param top number
---@return false?
local function set_height(entry, line, bottom, top)
  if top <= bottom then
    return line:error(
      line.count,
      ("the top (%g) must be above the bottom (%g)"):format(top, bottom)
    )
  end
  entry.bottom, entry.top = bottom, top
end

---Takes points from `first` on to where their prefab stands.
---@param frame Placing
---@param xs number[]
---@param zs number[]
---@param first integer
local function place(frame, xs, zs, first)
  for i = first, #xs do
    xs[i], zs[i] = frame:point(xs[i], zs[i])
  end
end

---Gives the entry its outline, or its latest hole its shape.
---@param entry Entry
---@param line Line
---@param keyword string
---@param xs number[]
---@param zs number[]
---@param radius? number
---@return false?
local function set_shape(entry, line, keyword, xs, zs, radius)
  local draft = entry.draft ---@cast draft -?
  local last = draft[#draft]
  if last and last.keyword then
    local message = "this %s already has its shape from line %d; start another entry, or a `hole`"
    return line:error(1, message:format(entry.kind, last.line))
  end
  if line.frame then
    place(line.frame, xs, zs, 1)
  end
  draft[last and #draft or 1] = {
    keyword = keyword,
    x = xs,
    z = zs,
    radius = radius,
    file = line.file,
    line = line.number,
    column = line.columns[1],
  }
end

---@param entry Entry
---@param line Line
---@return false?
local function read_points(entry, line)
  local draft = entry.draft ---@cast draft -?
  local shape = draft[#draft]
  if not (shape and shape.keyword == "points") then
    if set_shape(entry, line, "points", shapes.list(), shapes.list()) == false then
      return false
    end
    shape = draft[#draft]
  end
  local xs, zs, numbers, result = shape.x, shape.z, line.numbers, nil
  for index = 2, line.count do
    if not numbers[index] then
      local value, why = number(line[index], line, index)
      numbers[index] = value or false
      if not value then
        result = line:error(index, (index % 2 == 0 and "X " or "Z ") .. why)
      end
    end
  end
  local size = #xs
  for index = 2, line.count, 2 do
    size = size + 1
    xs[size], zs[size] = numbers[index], numbers[index + 1]
  end
  if result == nil and line.count % 2 == 0 then
    return line:error(line.count + 1, "the last point has no Z; points come in X Z pairs")
  elseif result == nil and line.frame then
    place(line.frame, xs, zs, size - line.count // 2 + 1)
  end
  return result
end

---@type Keyword[]
footprint.keywords = {
  {
    name = "box",
    shapes = true,
    on = SHAPE,
    repeats = true,
    arguments = "X Z WIDTH:size DEPTH:size",
    help = "A rectangle from its north-west corner. Edges 1 to 4 are north, east, south and west",
    read = function(entry, line, x, z, width, depth)
      local east, south = x + width, z + depth
      return set_shape(entry, line, "box", { x, east, east, x }, { z, z, south, south })
    end,
  },
  {
    name = "points",
    on = SHAPE,
    repeats = true,
    arguments = "X:word Z:word ...",
    help = "A polygon in either winding. It may be concave and touch itself, but not cross itself. "
      .. "Further `points` lines continue it",
    read = read_points,
  },
  {
    name = "circle",
    shapes = true,
    on = SHAPE,
    repeats = true,
    arguments = "X Z RADIUS:0.001..1000000",
    help = "A round footprint, which counts as one edge",
    read = function(entry, line, x, z, radius)
      return set_shape(entry, line, "circle", { x }, { z }, radius)
    end,
  },
  {
    name = "wall",
    shapes = true,
    on = SHAPE,
    repeats = true,
    arguments = "X Z UL LL UR LR DEPTH:size [HEIGHT:size]",
    help = "OpenBOR's trapezoid: its south edge lies at Z, from X+LL to X+LR, and its north edge "
      .. "at Z-DEPTH, from X+UL to X+UR. HEIGHT means `y 0 HEIGHT`",
    read = function(entry, line, x, z, ul, ll, ur, lr, depth, height)
      if ul > ur then
        return line:error(4, "UL is right of UR; the order is X Z UL LL UR LR DEPTH")
      elseif ll > lr then
        return line:error(5, "LL is right of LR; the order is X Z UL LL UR LR DEPTH")
      elseif height then
        local floor = line.frame and line.frame.y or 0.0
        set_height(entry, line, floor, floor + height)
      end
      return set_shape(entry, line, "wall", shapes.trapezoid(x, z, ul, ll, ur, lr, depth))
    end,
  },
  {
    name = "hole",
    on = SHAPE,
    repeats = true,
    arguments = "[X:word Z:word ...]",
    help = "Leaves a hole in the footprint: the polygon given here, or else the shape on the next "
      .. "line. Its edges are numbered on from those above it",
    read = function(entry, line)
      local draft = entry.draft
      if entry.kind == "pane" or #draft == 0 then
        return line:error(1, "a hole needs a footprint above it to be cut from")
      end
      draft[#draft + 1] = { file = line.file, line = line.number, column = line.columns[1] }
      return line.count == 1 or read_points(entry, line)
    end,
  },
  {
    name = "arc",
    on = SHAPE,
    repeats = true,
    arguments = "EDGE:edge DEGREES",
    help = "Bends an edge into a circular arc that leaves the straight line at DEGREES. Positive "
      .. "bulges outward, and 90 is a half circle",
    read = function(entry, line, edge, degrees)
      if math.abs(degrees) >= 180 then
        return line:error(3, "DEGREES must lie between -180 and 180; 90 is a half circle")
      end
      footprint.use_edge(entry, line, edge)
      local arcs = entry.draft.arcs or {}
      if arcs[edge] then
        local message = "edge %d was already bent on line %d; this arc replaces that one"
        line:warning(2, message:format(edge, arcs[edge].line))
      end
      arcs[edge] =
        { degrees = degrees, file = line.file, line = line.number, column = line.columns[2] }
      entry.draft.arcs = arcs
    end,
  },
  {
    name = "y",
    on = SHAPE,
    arguments = "BOTTOM TOP",
    help = "The heights it lies between",
    read = set_height,
  },
}

---Checks that the edges which an entry's lines name exist.
---@param entry Entry
---@param draft Draft
---@param problems Problems
local function check_edges(entry, draft, problems)
  local edges = 0
  for _, shape in ipairs(draft) do
    local arc = shape.radius and draft.arcs and draft.arcs[edges + 1]
    if arc then
      problems:error(arc.file, arc.line, arc.column, "a circle has no straight edge to bend")
    end
    edges = edges + shapes.edge_count(shape, entry.kind == "pane")
  end
  if draft.compass and draft[1].keyword ~= "box" and draft[1].keyword ~= "wall" then
    local message = "only a box or wall has edges with compass names; give the edge's number"
    problems:error(draft.compass[3], draft.compass[1], draft.compass[2], message)
  elseif draft.highest > edges then
    local message = ("there is no edge %d; this %s has %d"):format(draft.highest, entry.kind, edges)
    problems:error(draft.file or entry.file, draft.line, draft.column, message)
  end
end

---A mirror puts the left of a pane's line on its right.
---@param entry Entry
---@param draft Draft
local function mirror_pane(entry, draft)
  entry.materials.front, entry.materials.back = entry.materials.back, entry.materials.front
  for _, arc in next, draft[1].keyword == "points" and draft.arcs or {} do
    arc.degrees = -arc.degrees
  end
end

---Completes an entry's footprint, or reports why it cannot be.
---@param entry Entry
---@param sheet Sheet
---@param problems Problems
---@return boolean sound
function footprint.close(entry, sheet, problems)
  local draft, errors = entry.draft, problems.reports ---@cast draft -?
  entry.draft = nil
  if sheet.points > shapes.MOST_POINTS then
    return false -- it has been said
  end
  if not entry.top then
    local message = "this %s has no height; add `y BOTTOM TOP`"
    problems:error(entry.file, entry.line, entry.column, message:format(entry.kind))
  end
  if #draft == 0 then
    local message = "this %s has no footprint; add `box`, `points`, `circle` or `wall`"
    problems:error(entry.file, entry.line, entry.column, message:format(entry.kind))
    return false
  end
  if entry.frame and entry.frame.mirrored and entry.kind == "pane" and not draft[1].radius then
    mirror_pane(entry, draft)
  end
  local culprit, why = shapes.build(entry, draft, draft.arcs, sheet)
  if culprit then
    problems:error(culprit.file, culprit.line, culprit.column, why --[[@as string]])
    return false
  end
  check_edges(entry, draft, problems)
  return entry.top ~= nil and problems.reports == errors
end

return footprint
