-- Sets the stage: hands a level to the host as scenery, and keeps the part of its tree that a
-- frame has to walk.

local Paint = require("view.paint")
local host_scenery = require("host.scenery")
local ramps = require("level.ramps")
local stacks = require("level.stacks")
local tree = require("level.tree")

local LOWEST = -1e9
local NONE = {}

---The level's tree without its cells and the nodes that order nothing. A node's number is also its
---group's, and its front is where `a[n] * x + b[n] * z > c[n]`. A child is 0 if there is
---none, and -n if node n is a twig, which has no children itself.
---@class ViewRoute
---@field root integer
---@field a number[]
---@field b number[]
---@field c number[]
---@field front integer[]
---@field back integer[]

---@class ViewStage
---@field scenery Scenery
---@field paint Paint
---@field route ViewRoute
---@field prisms table<Entry, integer> of the loose entries
---@field floors table<Span, integer> the surface on top of each
---@field private stacks table<Span[], integer>
local Stage = {}
Stage.__index = Stage

---@private
---@param spans Span[]
---@return integer stack
function Stage:stack_of(spans)
  local number = self.stacks[spans]
  if not number then
    local scenery, paint = self.scenery, self.paint
    number = scenery:stack()
    for _, span in ipairs(spans) do
      scenery:flat(paint:flat(span.bottom_entry, span.bottom_other, false), span.bottom, false)
      self.floors[span] = paint:flat(span.top_entry, span.top_other, true)
      scenery:flat(self.floors[span], span.top, true)
    end
    self.stacks[spans] = number
  end
  return number
end

-- The border and the side of it that `add_face` is adding to.
local adding_to ---@type Scenery
local x1, z1, x2, z2 = 0.0, 0.0, 0.0, 0.0
local on_front, of_prism = false, 0

---@type Painted
local function add_face(surface, bottom, top, u, u_x, u_z, v, _, shade)
  local u1, u2 = u + x1 * u_x + z1 * u_z, u + x2 * u_x + z2 * u_z
  adding_to:face(
    surface,
    on_front,
    bottom,
    top,
    on_front and u2 or u1,
    on_front and u1 or u2,
    v,
    shade,
    of_prism
  )
end

---@private
---@param border Border
function Stage:add_border(border)
  adding_to, x1, z1, x2, z2 = self.scenery, border.x1, border.z1, border.x2, border.z2
  adding_to:border(
    x1,
    z1,
    x2,
    z2,
    self:stack_of(border.front.spans),
    self:stack_of(border.back.spans)
  )
  for i, face in ipairs(border.faces) do
    on_front, of_prism = face.front, 0
    self.paint:side(
      border[i],
      face.other,
      face.entry.kind == "block",
      face.bottom,
      face.top,
      add_face
    )
  end
  for _, side in ipairs(border.moving or NONE) do
    local from_x, from_z, to_x, to_z = tree.ends(side)
    local entry = side.entry
    on_front = (to_x - from_x) * (x2 - x1) + (to_z - from_z) * (z2 - z1) > 0
    of_prism = self.prisms[entry]
    local room = stacks.air_at(on_front and border.front or border.back, entry.bottom, entry.top)
    self.paint:side(side, room, true, entry.bottom, entry.top, add_face)
  end
end

---@private
---@param level Level
---@param entry Entry
function Stage:add_loose(level, entry)
  local scenery, is_pane = self.scenery, entry.kind == "pane"
  local in_tree = level.in_tree[entry] or false
  self.prisms[entry] = scenery:prism(entry.west, entry.north, entry.east, entry.south, in_tree)
  adding_to, of_prism = scenery, 0
  if entry.ramp then
    local plane = ramps.plane(entry)
    local shade = self.paint:slope_shade(plane.east, plane.south)
    scenery:slope(self.prisms[entry], plane.height, plane.east, plane.south, shade)
  end
  if entry.opacity == 0 then
    return
  end
  ---@param x number
  ---@param z number
  ---@return Entry|false
  local function room_at(x, z)
    return stacks.air_at(level:cell_at(x, z).stack, entry.bottom, entry.top)
  end

  for _, ring in ipairs(entry.rings) do
    for index = 1, ring.open and #ring.x - 1 or #ring.x do
      local side = { entry = entry, ring = ring, index = index }
      x1, z1, x2, z2 = tree.ends(side)
      scenery:border(x1, z1, x2, z2, 0, 0)
      for sign = 1, is_pane and -1 or 1, -2 do
        local out = sign * 0.01 / math.sqrt((x2 - x1) ^ 2 + (z2 - z1) ^ 2)
        local room = room_at((x1 + x2) / 2 + (z2 - z1) * out, (z1 + z2) / 2 - (x2 - x1) * out)
        on_front = sign > 0
        self.paint:side(side, room, on_front, entry.bottom, entry.top, add_face)
      end
    end
  end
  if is_pane then
    return
  end
  local room = room_at((entry.west + entry.east) / 2, (entry.north + entry.south) / 2)
  local ends = self:stack_of({
    {
      bottom = entry.bottom,
      bottom_entry = entry,
      bottom_other = room,
      top = entry.top,
      top_entry = entry,
      top_other = room,
    },
  })
  for _, points in ipairs(tree.convex_pieces(entry)) do
    for i = 1, #points, 2 do
      local j = (i + 1) % #points + 1
      scenery:border(points[i], points[i + 1], points[j], points[j + 1], 0, ends)
    end
  end
end

---@private
---@param level Level
function Stage:add_tree(level)
  local built, borders, first, route = level.tree, level.borders, level.first_border, self.route
  local min, max = math.min, math.max

  ---Returns the node that stands for a subtree, and the bounds of its borders.
  ---@param node integer
  ---@return integer child
  ---@return number west, number north, number east, number south, number top, number ceiling
  local function add(node)
    if node < 0 then
      return 0, math.huge, math.huge, -math.huge, -math.huge, LOWEST, LOWEST
    end
    local front, west, north, east, south, top, ceiling = add(built.front[node])
    local back, w, n, e, s, t, c = add(built.back[node])
    if back ~= 0 then
      west, north, east, south = min(west, w), min(north, n), max(east, e), max(south, s)
      top, ceiling = max(top, t), max(ceiling, c)
    end
    local from, to = first[node], first[node + 1] - 1
    if from > to and (front == 0 or back == 0) then
      return front + back, west, north, east, south, top, ceiling
    end
    for i = from, to do
      local border = borders[i]
      west, east = min(west, border.x1, border.x2), max(east, border.x1, border.x2)
      north, south = min(north, border.z1, border.z2), max(south, border.z1, border.z2)
      local ahead, behind = border.front.spans, border.back.spans
      local p, q = ahead[#ahead], behind[#behind]
      top =
        max(top, p and p.top or LOWEST, q and q.top or LOWEST, border.moving and -LOWEST or LOWEST)
      ceiling = max(ceiling, p and p.bottom or LOWEST, q and q.bottom or LOWEST)
    end
    local group = self.scenery:group(west, north, east, south, top, ceiling)
    for i = from, to do
      self:add_border(borders[i])
    end
    route.a[group], route.b[group], route.c[group] = built.a[node], built.b[node], built.c[node]
    route.front[group], route.back[group] = front, back
    return front == 0 and back == 0 and -group or group, west, north, east, south, top, ceiling
  end
  route.root = add(built.root)
end

---@param level Level
---@return ViewStage
function Stage.new(level)
  local scenery = host_scenery.new()
  local stage = setmetatable({
    scenery = scenery,
    paint = Paint.new(level.sheet, scenery),
    route = { root = 0, a = {}, b = {}, c = {}, front = {}, back = {} },
    prisms = {},
    stacks = {},
    floors = {},
  }, Stage)
  for _, entry in ipairs(level.loose) do
    stage:add_loose(level, entry)
  end
  stage:add_tree(level)
  return stage
end

return Stage
