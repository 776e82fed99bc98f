--- Works out one way from here to there, a little at a time. It tries the straight line; then it
--- searches a lattice one body wide, found as it goes; then it pulls the result tight.
---
--- A walk towards a lattice point may slide along a wall and stop short. Where it stops is a node
--- too, which is how the search finds gaps that lie between the lattice's lines:
---
---     o     o     o        o  lattice points
---     ####|  x  |####      x  reached by sliding off the corner
---     o    /o     o
local maths = require("maths")
local probe = require("navigation.probe")
local search = require("navigation.search")
local world = require("game.world")

local plan = {}

---Plain data, so that it can be saved half done.
---@class WayPlan: Walker
---@field goal Point
---@field spacing number
---@field longest number no way longer than this is considered
---@field x number[] each node's place
---@field y number[]
---@field z number[]
---@field footing Footing[]
---@field cells table<integer, table<integer, integer>> a node in each half cell, by row and column
---@field above (integer|false)[] the next node in the same cell, on another storey
---@field search? Search
---@field path? integer[]
---@field anchor? integer how much of the path has been pulled tight
---@field leap? integer how far on from there to try next
---@field points number[] the result: x, y, z of each corner after the start
---@field found? boolean it leads to the goal, and not only as near as can be

local GREED = 1.5 -- overrating the distance left trades a little length for much less work
local COSTS = { flat = 1, step = 1.5, brink = 4 }
local LONGEST_STRAIGHT, LONGEST_LEAP = 24, 8 -- in lattice steps
local MOST_NODES = 30000
local NODE_WORK = 2 -- the Lua around a node, in collision queries
local DEEPEST_FLOOR, LIFT = 4096, 1 -- below and above a point
local abs, floor, sqrt = math.abs, math.floor, math.sqrt

local function floor_under(point, radius, mask)
  local x, y, z = point.x, point.y, point.z
  return world.stage.solids:floor(x, y + LIFT, z, radius, DEEPEST_FLOOR, mask) or y
end

---The node in the same cell and on the same storey, if there is one.
local function known(self, x, y, z)
  local half = self.spacing / 2
  local row = self.cells[floor(z / half + 0.5)]
  local node = row and row[floor(x / half + 0.5)]
  while node and abs(self.y[node] - y) > self.step do
    node = self.above[node]
  end
  return node
end

local function add_node(self, x, y, z, footing)
  local node, half = #self.x + 1, self.spacing / 2
  local line, column = floor(z / half + 0.5), floor(x / half + 0.5)
  local row = self.cells[line] or {}
  self.x[node], self.y[node], self.z[node], self.footing[node] = x, y, z, footing
  self.cells[line], self.above[node], row[column] = row, row[column] or false, node
  return node
end

local function distance_left(self, x, y, z)
  local goal = self.goal
  return sqrt((goal.x - x) ^ 2 + (goal.z - z) ^ 2) + abs(goal.y - y)
end

---@param entity Entity
---@param goal Point|Entity
---@return WayPlan
function plan.new(entity, goal)
  local self = {
    radius = entity.radius,
    height = entity.height,
    step = entity.step,
    drop = math.max(entity.step, entity.drop or 64),
    steepest = entity.steepest,
    floats = entity.floats,
    opens_doors = entity.opens_doors,
    spacing = maths.clamp(2 * entity.radius, 8, 64),
    goal = { x = goal.x, y = floor_under(goal, goal.radius or 0, probe.mask(entity)), z = goal.z },
    x = {},
    y = {},
    z = {},
    footing = {},
    cells = {},
    above = {},
    points = {},
  }
  local x, y, z = entity.x, floor_under(entity, entity.radius, probe.mask(entity)), entity.z
  self.longest = 2 * distance_left(self, x, y, z) + (entity.detour or 2048)
  add_node(self, x, y, z, probe.footing(self, x, y, z))
  return self
end

---The node that a straight walk to the goal ends at, if it gets there.
local function walk_to_goal(self, node, strict)
  local goal = self.goal
  local x, y, z, footing = probe.walk(
    self,
    self.x[node],
    self.y[node],
    self.z[node],
    self.footing[node],
    goal.x,
    goal.z,
    strict
  )
  local near = x and (goal.x - x) ^ 2 + (goal.z - z) ^ 2 < (self.radius - 0.01) ^ 2
  return near and abs(goal.y - y) <= self.step and add_node(self, x, y, z, footing)
end

local function expand(self, node, state)
  local x, y, z, spacing, before =
    self.x[node], self.y[node], self.z[node], self.spacing, probe.work
  local left = distance_left(self, x, y, z)
  if #self.x >= MOST_NODES or state.cost[node] + left > self.longest then
    return 1
  end
  local last = left < 3 * spacing and walk_to_goal(self, node)
  if last then
    search.offer(state, last, left, 0)
  end
  local column, row = floor(x / spacing + 0.5), floor(z / spacing + 0.5)
  for to_z = (row - 1) * spacing, (row + 1.5) * spacing, spacing do
    for to_x = (column - 1) * spacing, (column + 1.5) * spacing, spacing do
      if not known(self, to_x, y, to_z) then
        local end_x, end_y, end_z, footing =
          probe.walk(self, x, y, z, self.footing[node], to_x, to_z)
        if end_x and not known(self, end_x, end_y, end_z) then
          local cost = sqrt((end_x - x) ^ 2 + (end_z - z) ^ 2) * COSTS[footing]
          local estimate = GREED * distance_left(self, end_x, end_y, end_z) + 1
          search.offer(state, add_node(self, end_x, end_y, end_z, footing), cost, estimate)
        end
      end
    end
  end
  return probe.work - before + NODE_WORK
end

local function add_point(self, node)
  local points = self.points
  table.move({ self.x[node], self.y[node], self.z[node] }, 1, 3, #points + 1, points)
end

---Tries one short cut along the path.
local function tighten(self)
  local path, leap = self.path, math.min(self.leap, #self.path - self.anchor)
  local from, to, xs, ys, zs = path[self.anchor], path[self.anchor + leap], self.x, self.y, self.z
  if leap > 1 then
    local x, y =
      probe.walk(self, xs[from], ys[from], zs[from], self.footing[from], xs[to], zs[to], true)
    if not x or abs(y - ys[to]) > 1 then
      self.leap = leap // 2
      return
    end
  end
  add_point(self, to)
  self.anchor, self.leap = self.anchor + leap, LONGEST_LEAP
end

---Goes on with a plan.
---@param self WayPlan
---@param budget number work, in collision queries; the last step may run a little over
---@return boolean done
---@return number work
function plan.advance(self, budget)
  local before = probe.work
  if not (self.search or self.path) then
    local left = distance_left(self, self.x[1], self.y[1], self.z[1])
    local last = left < LONGEST_STRAIGHT * self.spacing and walk_to_goal(self, 1, true)
    if last then
      add_point(self, last)
      self.found = true
    else
      self.search = search.new(1, GREED * left + 1)
    end
    return self.found == true, probe.work - before + 4 * NODE_WORK
  elseif self.search then
    local result, work = search.run(self.search, budget, expand, self)
    if result then
      self.path, self.found = search.path(self.search), result == "found"
      self.search, self.anchor, self.leap = nil, 1, LONGEST_LEAP
    end
    return false, work + (result and #self.path // 8 or 0)
  elseif self.anchor < #self.path then
    tighten(self)
  end
  return self.anchor == #self.path, probe.work - before + 1
end

return plan
