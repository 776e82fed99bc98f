-- Path-finding. A route is a search that floods outward from a goal, a little each step, and leaves
-- in every cell the next cell on the way. So one search serves a whole army.
local grid = require("battle.grid")
local search = require("navigation.search")
local state = require("battle.state")

local routes = {}

local CELLS_A_STEP = 80
local FORGOTTEN_AFTER = 240 -- steps
local LOOK_AHEAD = 4 -- cells; cutting corners among them smooths the way
local NEAR = 640 -- within this, a clear straight line needs no route
local NO_GOAL = 1 -- as every cell's estimate, makes a search go everywhere

---@class BattleRoute
---@field goal number a cell
---@field next table<number, number> by cell
---@field search? Search until it has reached everywhere
---@field used integer a step

---@param ground Grid
---@param cell integer
---@param flood Search
local function expand(ground, cell, flood)
  local open, columns = ground.open, ground.columns
  for way = -1, 1, 2 do
    local beside, across = cell + way, cell + way * columns
    if open[across] then
      search.offer(flood, across, 1, NO_GOAL)
    end
    if open[beside] then
      search.offer(flood, beside, 1, NO_GOAL)
      for down = -columns, columns, 2 * columns do
        if open[cell + down] and open[beside + down] then
          search.offer(flood, beside + down, 1.414, NO_GOAL)
        end
      end
    end
  end
end

---Does one step's share of the searching.
function routes.work()
  local budget = CELLS_A_STEP
  for index = #state.routes, 1, -1 do
    local route = state.routes[index]
    if state.step - route.used > FORGOTTEN_AFTER then
      table.remove(state.routes, index)
    elseif route.search then
      local ended, work = search.run(route.search, budget, expand, state.grid)
      route.search, budget = not ended and route.search or nil, budget - work
    end
  end
end

---@param goal integer
---@return BattleRoute
local function route_to(goal)
  for _, route in ipairs(state.routes) do
    if route.goal == goal then
      route.used = state.step
      return route
    end
  end
  local flood = search.new(goal, NO_GOAL)
  local route = { goal = goal, next = flood.from, search = flood, used = state.step }
  table.insert(state.routes, 1, route)
  return route
end

---The point that a walker should head for now, on its way to an open place.
---@param unit Unit
---@param x number
---@param z number
---@return number? x nothing if there is no way there
---@return number? z
function routes.waypoint(unit, x, z)
  local ground = state.grid
  local dx, dz = x - unit.x, z - unit.z
  if dx * dx + dz * dz < NEAR * NEAR and grid.is_clear(ground, unit.x, unit.z, dx, dz) then
    return x, z
  end
  local route = route_to(math.floor(grid.cell_at(ground, x, z)))
  local cell = route.next[grid.cell_at(ground, unit.x, unit.z)]
  if not cell then
    return route.search and x, z
  end
  x, z = grid.centre(ground, cell)
  for _ = 2, LOOK_AHEAD do
    cell = route.next[cell] or cell
    local farther_x, farther_z = grid.centre(ground, cell)
    if not grid.is_clear(ground, unit.x, unit.z, farther_x - unit.x, farther_z - unit.z) then
      break
    end
    x, z = farther_x, farther_z
  end
  return x, z
end

return routes
