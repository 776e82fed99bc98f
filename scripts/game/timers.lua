--- Timers and sequences. They name their code instead of holding it, so they are plain data and
--- always run what the scripts say now.
local hooks = require("game.hooks")
local plain = require("game.plain")
local rules = require("game.rules")
local world = require("game.world")

local timers = {}

local sim = world.sim

---Something due at a later tick. It may be kept in state, to cancel it.
---@class Timer
---@field name string its handler or sequence
---@field arguments table
---@field period? integer ticks between repeats
---@field index? integer a sequence's next step
---@field step? string that step's name, which wins if an edit has moved it
---@field done? boolean it has finished, or was cancelled

local function to_ticks(seconds)
  return math.max(1, math.floor(math.min(seconds, 1e9) * world.TICKS_PER_SECOND + 0.5))
end

local function schedule(timer, ticks)
  local due = sim.timers[sim.tick + ticks] or {}
  sim.timers[sim.tick + ticks] = due
  due[#due + 1] = timer
  return timer
end

local function new_timer(caller, kind, name, ...)
  world.must_be_playing(caller)
  if type(name) == "function" then
    error(
      ("game.%s takes a name, because a function cannot be saved or reloaded: "):format(caller)
        .. ('define it with game.%s("name", ...) and pass "name"'):format(kind),
      0
    )
  end
  rules.find(rules.current[kind .. "s"], kind, name)
  local arguments = table.pack(...)
  local fault = plain.fault(arguments, ("game.%s(%q): argument"):format(caller, name))
  if fault then
    error(fault, 0)
  end
  return { name = name, arguments = arguments }
end

---Calls a handler once, later. If the first argument is an entity, removing it cancels the timer.
---@param seconds number rounded to ticks; at least one
---@param name string given to `game.handler`
---@param ... any plain data, passed on
---@return Timer
function timers.after(seconds, name, ...)
  rules.expect("after", "seconds", seconds, "number")
  return schedule(new_timer("after", "handler", name, ...), to_ticks(seconds))
end

---Calls a handler again and again, until it is cancelled or the level ends.
---@param seconds number
---@param name string given to `game.handler`
---@param ... any plain data, passed on
---@return Timer
function timers.every(seconds, name, ...)
  rules.expect("every", "seconds", seconds, "number")
  local timer = new_timer("every", "handler", name, ...)
  timer.period = to_ticks(seconds)
  return schedule(timer, timer.period)
end

local function aim_at_step(timer, index)
  local step = rules.current.sequences[timer.name][index]
  timer.index, timer.step, timer.done = index, step and step.name, not step or nil
end

---Starts a sequence on the next tick.
---@param name string given to `game.sequence`
---@param ... any plain data, passed to each step
---@return Timer
function timers.begin(name, ...)
  local timer = new_timer("begin", "sequence", name, ...)
  aim_at_step(timer, 1)
  return schedule(timer, 1)
end

---Stops a timer or sequence. One that is over, or nil, is left alone.
---@param timer? Timer
function timers.cancel(timer)
  world.must_be_playing("cancel")
  if timer ~= nil then
    rules.expect("cancel", "a timer", timer, "table")
    timer.done = true
  end
end

local function call(handler, timer)
  return hooks.call(handler, table.unpack(timer.arguments, 1, timer.arguments.n))
end

---@return integer? ticks until the next step
local function run_step(timer)
  local steps = rules.current.sequences[timer.name] or {}
  local index = steps.by_name and steps.by_name[timer.step] or timer.index
  if not steps[index] then
    return nil
  end
  local wait = call(steps[index], timer)
  if wait == false or steps[index].suspended or timer.done then
    return 1
  end
  aim_at_step(timer, index + 1)
  return type(wait) == "number" and to_ticks(wait) or 1
end

---@return integer? ticks until the next call
local function run_handler(timer)
  local handler = rules.current.handlers[timer.name]
  if not handler then
    return nil
  end
  call(handler, timer)
  return handler.suspended and 1 or timer.period -- a broken handler's timers wait for the mend
end

---Runs what is due at this tick, in the order it was scheduled.
function timers.tick()
  local due = sim.timers[sim.tick]
  if not due then
    return
  end
  sim.timers[sim.tick] = nil
  for _, timer in ipairs(due) do
    local subject = timer.arguments[1]
    local live = not timer.done and not (plain.is_entity(subject) and subject.removed)
    local ticks = live and (timer.index and run_step or run_handler)(timer)
    if ticks and not timer.done then
      schedule(timer, ticks)
    else
      timer.done = true
    end
  end
end

return timers
