---A* over any graph whose nodes are integers: `require("navigation.search")`. A search is plain
---data and runs a little at a time, so it can live in `game.state` and be saved half done.
local search = {}

---@class Search
---@field cost table<integer, number> of the best way found to each node
---@field from table<integer, integer> the node before, on that way
---@field closed table<integer, boolean> nodes that have been expanded
---@field heap integer[] nodes waiting, as a binary heap
---@field rank number[] their costs plus estimates
---@field current integer the node being expanded
---@field nearest integer the node with the least estimate so far
---@field gap number that estimate

---@param start integer
---@param estimate number of the cost from there to the goal
---@return Search
function search.new(start, estimate)
  return {
    cost = { [start] = 0 },
    from = {},
    closed = {},
    heap = { start },
    rank = { estimate },
    current = start,
    nearest = start,
    gap = estimate,
  }
end

---Tells a search of a step from the node being expanded.
---@param state Search
---@param node integer where the step leads
---@param cost number of the step
---@param estimate number from there to the goal: 0 at a goal, and only there
function search.offer(state, node, cost, estimate)
  local costs = state.cost
  cost = cost + costs[state.current]
  local known = costs[node]
  if known and (known <= cost or state.closed[node]) then
    return
  end
  costs[node], state.from[node] = cost, state.current
  if estimate < state.gap or estimate == 0 and cost < costs[state.nearest] then
    state.nearest, state.gap = node, estimate
  end
  local heap, ranks, rank = state.heap, state.rank, cost + estimate
  local at = #heap + 1
  while at > 1 and ranks[at >> 1] >= rank do
    heap[at], ranks[at], at = heap[at >> 1], ranks[at >> 1], at >> 1
  end
  heap[at], ranks[at] = node, rank
end

---@param heap integer[]
---@param ranks number[]
---@return integer node
local function pop(heap, ranks)
  local first, count = heap[1], #heap - 1
  local node, rank, at = heap[count + 1], ranks[count + 1], 1
  while 2 * at <= count do
    local child = 2 * at
    if child < count and ranks[child + 1] < ranks[child] then
      child = child + 1
    end
    if ranks[child] >= rank then
      break
    end
    heap[at], ranks[at], at = heap[child], ranks[child], child
  end
  heap[at], ranks[at] = node, rank
  heap[count + 1], ranks[count + 1] = nil, nil
  return first
end

---Goes on with a search until it ends or has done `budget` work. `expand` offers each step from a
---node, and returns the work that took (default 1).
---@param state Search
---@param budget number
---@param expand fun(context: any, node: integer, state: Search): number?
---@param context? any
---@return "found"|"failed"|nil result nil if there is more to do
---@return number work
function search.run(state, budget, expand, context)
  local heap, ranks, closed, work = state.heap, state.rank, state.closed, 0
  while work < budget do
    if not heap[1] then
      return state.gap == 0 and "found" or "failed", work
    end
    local node = pop(heap, ranks)
    if node == state.nearest and state.gap == 0 then
      return "found", work
    elseif not closed[node] then
      closed[node], state.current = true, node
      work = work + (expand(context, node, state) or 1)
    end
  end
  return nil, work
end

---The nodes from the start to the goal or, if that has not been found, to the nearest node.
---@param state Search
---@return integer[]
function search.path(state)
  local path, node = {}, state.nearest
  while node do
    path[#path + 1], node = node, state.from[node]
  end
  for i = 1, #path // 2 do
    path[i], path[#path + 1 - i] = path[#path + 1 - i], path[i]
  end
  return path
end

return search
