-- One door, lift or moving platform: a block that travels along the path its sheet gives it.
-- A mover is closed where it is written, and open at the far end of its path.

local carry = require("game.carry")
local route = require("game.route")
local solids = require("level.solids")

local travel = {}

travel.OPENER = 16 -- the layer of bodies that open movers by touch or approach

local TICKS = require("game.world").TICKS_PER_SECOND
local STRIDE = 4 -- the most a mover goes at once, so that it cannot jump over a body
local TOUCH = 0.5

---Plain data, saved with the game.
---@class MoverState
---@field at number distance along the path
---@field heading integer 1 opening, -1 closing, 0 at rest
---@field announced integer the heading last reported
---@field timer? integer ticks until it sets off by itself
---@field locked string|boolean
---@field written string|boolean the sheet's lock, to notice when an edit changes it
---@field refused? integer a body that tried the lock since the last tick
---@field rattled? boolean a body has been told of the lock, and has not yet left
---@field ridden? boolean whoever came back on it has not yet stepped off
---@field jammed? boolean

---@class Mover
---@field name? string
---@field entry Entry
---@field state MoverState
---@field part integer
---@field layer integer
---@field x number its offset from where it is written
---@field y number
---@field z number
---@field motion Motion
---@field route Route
---@field wait? integer ticks; nil for ever
---@field linked Mover[] those that open with it, itself included
---@field before number `state.at` a tick ago
---@field shown_at? number the distance that a view was last told of
---@field shown_in? table that view

---@alias MoverReport fun(event: "start"|"stop"|"blocked"|"locked", mover: Mover, body?: integer)

local found = {}

---@param entry Entry
---@param state? MoverState
---@return Mover
function travel.new(entry, state)
  local motion = entry.moves ---@type Motion
  local way = route.new(motion.path)
  local opens, lock = motion.opens, motion.locked or false
  local by_hand = opens.use or opens.touch or opens.approach
  local wait = motion.wait or opens.always and 1 or by_hand and 3 or math.huge

  state = state or { at = 0.0, heading = 0, announced = 0, locked = lock, written = lock }
  if state.written ~= lock then
    state.locked, state.written = lock, lock
  end
  if state.at > way.length or (state.at > 0 and state.heading == 0) then
    state.at = way.length -- an edit may have changed the path
  end
  local mover = {
    name = entry.name,
    entry = entry,
    state = state,
    part = -entry.index,
    layer = solids.layer(entry),
    motion = motion,
    route = way,
    wait = wait < math.huge and math.floor(wait * TICKS + 0.5) or nil,
    before = state.at,
  }
  mover.x, mover.y, mover.z = route.offset(mover.route, state.at)
  return mover
end

---Sends a mover, and those linked to it, to one end. One that is there starts its wait again.
---@param mover Mover
---@param heading integer
function travel.send(mover, heading)
  for _, each in ipairs(mover.linked) do
    local state = each.state
    state.heading = state.at == (heading > 0 and each.route.length or 0) and 0 or heading
    state.timer = state.heading == 0 and each.wait and each.wait + 1 or nil
  end
end

---@param state MoverState
---@return "closed"|"opening"|"open"|"closing"
function travel.status(state)
  return state.heading > 0 and "opening"
    or state.heading < 0 and "closing"
    or state.at > 0 and "open"
    or "closed"
end

---The first body that would open a mover by being where it is.
---@param world World
---@param mover Mover
---@param bodies table<integer, Body>
---@return integer? id
local function visitor_of(world, mover, bodies)
  local opens, state = mover.motion.opens, mover.state
  if opens.approach then
    -- Measured from where it shuts, so that it stays open for someone in the doorway.
    world:place(mover.part, 0, 0, 0)
    local count = world:bodies_near(found, mover.part, mover.motion.reach, travel.OPENER)
    world:place(mover.part, mover.x, mover.y, mover.z)
    return count > 0 and found[1] or nil
  elseif state.at == 0 then
    local visitor, ridden = nil, nil
    for i = world:bodies_near(found, mover.part, TOUCH, travel.OPENER), 1, -1 do
      if state.ridden and bodies[found[i]].y > mover.entry.top - TOUCH then
        ridden = true
      else
        visitor = found[i]
      end
    end
    state.ridden = ridden
    return visitor
  end
end

---Sets a mover off if a body or its timer says so.
---@param world World
---@param mover Mover
---@param bodies table<integer, Body>
function travel.trigger(world, mover, bodies)
  local opens, state = mover.motion.opens, mover.state
  if opens.approach or opens.touch then
    local visitor = visitor_of(world, mover, bodies)
    if visitor and not state.locked then
      travel.send(mover, 1)
    elseif visitor and not state.rattled then
      state.refused = visitor
    end
    state.rattled = visitor and state.locked and true or nil
  end
  local wait = mover.wait
  if state.heading == 0 and wait and (state.at > 0 or opens.always and not state.locked) then
    state.timer = math.min(state.timer or wait, wait + 1) - 1
    if state.timer < 0 then
      state.heading, state.timer = state.at > 0 and -1 or 1, nil
    end
  end
end

---@param world World
---@param mover Mover
---@param bodies table<integer, Body>
---@param report MoverReport
local function advance(world, mover, bodies, report)
  local state, left = mover.state, mover.motion.speed / TICKS
  local goal = state.heading > 0 and mover.route.length or 0.0
  while left > 0 and state.at ~= goal do
    local stride = math.min(left, STRIDE)
    local arrives = math.abs(goal - state.at) <= stride + 1e-9
    local at = arrives and goal or state.at + stride * state.heading
    local x, y, z = route.offset(mover.route, at)
    local blocker = carry(world, bodies, mover, x, y, z)
    if blocker then
      if mover.motion.blocked == "reverse" then
        travel.send(mover, -state.heading)
      end
      if not state.jammed then
        state.jammed = true
        report("blocked", mover, blocker)
      end
      return
    end
    state.at, state.jammed, left = at, nil, left - stride
    mover.x, mover.y, mover.z = x, y, z
  end
  if state.at == goal then
    if mover.route.loops and goal > 0 then
      state.at, mover.before = 0.0, 0.0
    end
    state.heading, state.ridden = 0, mover.motion.opens.touch
  end
end

---@param mover Mover
---@param report MoverReport
local function announce(mover, report)
  local state = mover.state
  if state.announced ~= state.heading then
    state.announced = state.heading
    report(state.heading == 0 and "stop" or "start", mover)
  end
end

---Moves it for one tick, and reports what became of it.
---@param world World
---@param mover Mover
---@param bodies table<integer, Body>
---@param report MoverReport
function travel.tick(world, mover, bodies, report)
  local state = mover.state
  local refused = state.refused
  mover.before = state.at
  if refused then
    state.refused = nil
    report("locked", mover, refused)
  end
  if state.heading ~= 0 then
    announce(mover, report)
    advance(world, mover, bodies, report)
  end
  announce(mover, report)
end

return travel
