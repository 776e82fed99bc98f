--- Shares a fixed amount of path-finding among those who want it, each tick. Work is counted, not
--- timed, and is part of the simulation, so every machine finds each way on the same tick.
local plan = require("navigation.plan")
local world = require("game.world")

local planner = {}

local sim = world.sim

local BUDGET = 300 -- collision queries a tick
local QUICK = 600 -- a request that needs more than this joins the long ones, which go nearest first

---@class Request
---@field entity Entity
---@field goal Point|Entity
---@field plan? WayPlan once it has begun
---@field work number
---@field done? boolean it is answered, or no longer wanted

---@param entity Entity
---@param goal Point|Entity
---@return Request
function planner.ask(entity, goal)
  local request = { entity = entity, goal = goal, work = 0 }
  sim.paths = sim.paths or { quick = {}, long = {} }
  table.insert(sim.paths.quick, request)
  return request
end

---@param queue Request[]
---@param budget number
---@param overflow? Request[] where a request goes when it proves long
---@return number left
local function serve(queue, budget, overflow)
  while budget > 0 and queue[1] do
    local request, work = queue[1], 1
    if request.entity.removed then
      request.done = true
    elseif not request.done then
      request.plan = request.plan or plan.new(request.entity, request.goal)
      request.done, work = plan.advance(request.plan, budget)
    end
    request.work, budget = request.work + work, budget - work
    if request.done then
      table.remove(queue, 1)
    elseif overflow and request.work > QUICK then
      local place = #overflow + 1
      while place > 1 and overflow[place - 1].plan.longest > request.plan.longest do
        place = place - 1
      end
      table.insert(overflow, place, table.remove(queue, 1))
    end
  end
  return budget
end

local function serve_all(paths)
  local kept = paths.long[1] and BUDGET // 2 or 0
  local left = serve(paths.long, kept + serve(paths.quick, BUDGET - kept, paths.long))
  serve(paths.quick, left, paths.long)
end

---Does this tick's share. Requests are dropped if one fails, so that it fails only once.
function planner.tick()
  local paths = assert(sim.paths)
  sim.paths = nil
  serve_all(paths)
  sim.paths = (paths.quick[1] or paths.long[1]) and paths or nil
end

return planner
