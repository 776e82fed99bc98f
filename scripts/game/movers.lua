-- Doors, lifts and moving platforms: blocks that travel along the path their sheet gives them.
-- A mover is closed where it is written, and open at the far end of its path.

local carry = require("game.carry")
local route = require("game.route")
local solids = require("level.solids")

local movers = {}

---The layer of bodies that open movers by touch or approach.
movers.OPENER = 16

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
---@field package motion Motion
---@field package route Route
---@field package wait? integer ticks; nil for ever
---@field package linked Mover[] those that open with it, itself included
---@field package before number `state.at` a tick ago

---@alias MoverReport fun(event: "start"|"stop"|"blocked"|"locked", mover: Mover, body?: integer)

---@class Movers
---@field list Mover[]
---@field private world World
---@field private by_part table<integer, Mover>
---@field private by_name table<string, Mover[]> by block name and by link, in lower case
local Movers = {}
Movers.__index = Movers

local found, NONE = {}, {}

---@param entry Entry
---@param state? MoverState
---@return Mover
local function new_mover(entry, state)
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

---@param lists table<string, Mover[]>
---@param key string
---@param mover Mover
---@return Mover[]
local function enlist(lists, key, mover)
  lists[key] = lists[key] or {}
  table.insert(lists[key], mover)
  return lists[key]
end

---Finds a level's movers, and puts them where `state` left them.
---@param level Level
---@param world World
---@param state table<string, MoverState> empty at the start of a level
---@return Movers
function movers.new(level, world, state)
  local list, by_part, by_name, by_link, namesakes, kept = {}, {}, {}, {}, {}, {}
  for _, entry in ipairs(level.loose) do
    if entry.moves then
      -- Going by name lets a mover keep its state when the sheet is edited around it.
      local name, link = (entry.name or ""):lower(), entry.moves.link
      namesakes[name] = (namesakes[name] or 0) + 1
      local key = name .. "#" .. namesakes[name]
      local mover = new_mover(entry, state[key])
      state[key], kept[key] = mover.state, true
      list[#list + 1], by_part[mover.part] = mover, mover
      mover.linked = link and enlist(by_link, link, mover) or { mover }
      enlist(by_name, name, mover)
      if link and link ~= name then
        enlist(by_name, link, mover)
      end
      world:place(mover.part, mover.x, mover.y, mover.z)
    end
  end
  for key in next, state do
    state[key] = kept[key] and state[key] or nil
  end
  return setmetatable({ list = list, world = world, by_part = by_part, by_name = by_name }, Movers)
end

---Sends a mover, and those linked to it, to one end. One that is there starts its wait again.
---@param mover Mover
---@param heading integer
local function send(mover, heading)
  for _, each in ipairs(mover.linked) do
    local state = each.state
    state.heading = state.at == (heading > 0 and each.route.length or 0) and 0 or heading
    state.timer = state.heading == 0 and each.wait and each.wait + 1 or nil
  end
end

---@param state MoverState
---@return "closed"|"opening"|"open"|"closing"
local function status(state)
  return state.heading > 0 and "opening"
    or state.heading < 0 and "closing"
    or state.at > 0 and "open"
    or "closed"
end

---The first body that would open a mover by being where it is.
---@private
---@param mover Mover
---@param bodies table<integer, Body>
---@return integer? id
function Movers:visitor(mover, bodies)
  local opens, state, world = mover.motion.opens, mover.state, self.world
  if opens.approach then
    -- Measured from where it shuts, so that it stays open for someone in the doorway.
    world:place(mover.part, 0, 0, 0)
    local count = world:bodies_near(found, mover.part, mover.motion.reach, movers.OPENER)
    world:place(mover.part, mover.x, mover.y, mover.z)
    return count > 0 and found[1] or nil
  elseif state.at == 0 then
    local visitor, ridden = nil, nil
    for i = world:bodies_near(found, mover.part, TOUCH, movers.OPENER), 1, -1 do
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
---@private
---@param mover Mover
---@param bodies table<integer, Body>
function Movers:trigger(mover, bodies)
  local opens, state = mover.motion.opens, mover.state
  if opens.approach or opens.touch then
    local visitor = self:visitor(mover, bodies)
    if visitor and not state.locked then
      send(mover, 1)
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

---@private
---@param mover Mover
---@param bodies table<integer, Body>
---@param report MoverReport
function Movers:travel(mover, bodies, report)
  local state, left = mover.state, mover.motion.speed / TICKS
  local goal = state.heading > 0 and mover.route.length or 0.0
  while left > 0 and state.at ~= goal do
    local stride = math.min(left, STRIDE)
    local arrives = math.abs(goal - state.at) <= stride + 1e-9
    local at = arrives and goal or state.at + stride * state.heading
    local x, y, z = route.offset(mover.route, at)
    local blocker = carry(self.world, bodies, mover, x, y, z)
    if blocker then
      if mover.motion.blocked == "reverse" then
        send(mover, -state.heading)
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

---Runs every mover for one tick, and writes the new places of the bodies that they carry or push.
---@param bodies table<integer, Body> by id
---@param report MoverReport
function Movers:tick(bodies, report)
  local list = self.list
  for i = 1, #list do -- all are triggered before any moves, to keep linked ones in step
    self:trigger(list[i], bodies)
  end
  for i = 1, #list do
    local mover = list[i]
    local state = mover.state
    local refused = state.refused
    mover.before = state.at
    if refused then
      state.refused = nil
      report("locked", mover, refused)
    end
    if state.heading ~= 0 then
      announce(mover, report)
      self:travel(mover, bodies, report)
    end
    announce(mover, report)
  end
end

---@param tag integer
---@return Mover?
function Movers:find(tag)
  return self.by_part[tag]
end

---The mover with this tag, if it is not locked and a walker can open it by its own doing.
---@param tag integer
---@return Mover?
function Movers:openable(tag)
  local mover = self.by_part[tag]
  local opens = mover and not mover.state.locked and mover.motion.opens
  return opens and (opens.use or opens.touch or opens.approach) and mover or nil
end

---A mover's offset when it is open.
---@param mover Mover
---@return number x, number y, number z
function movers.far_stop(mover)
  return route.offset(mover.route, mover.route.length)
end

---A body uses what a cast found.
---@param tag integer
---@param body integer its id
---@return boolean usable whether that is a mover that opens by use, locked or not
function Movers:use(tag, body)
  local mover = self.by_part[tag]
  if not (mover and mover.motion.opens.use) then
    return false
  elseif mover.state.locked then
    mover.state.refused = body
  elseif mover.wait and mover.state.heading > 0 then
    return true -- an impatient second press must not shut it again
  else
    self:toggle(mover)
  end
  return true
end

---@private
---@param which string|Mover a block's name or link, in any letter case
---@return Mover[]
function Movers:named(which)
  return type(which) == "string" and (self.by_name[which:lower()] or NONE) or { which }
end

---@private
---@param which string|Mover
---@param heading integer
---@return boolean found
function Movers:send(which, heading)
  local named = self:named(which)
  for _, mover in ipairs(named) do
    send(mover, heading)
  end
  return #named > 0
end

---Opens a mover, even a locked one.
---@param which string|Mover
---@return boolean found
function Movers:open(which)
  return self:send(which, 1)
end

---@param which string|Mover
---@return boolean found
function Movers:close(which)
  return self:send(which, -1)
end

---@param which string|Mover
---@return boolean found
function Movers:toggle(which)
  local now = self:status(which)
  return self:send(which, (now == "open" or now == "opening") and -1 or 1)
end

---Locks or unlocks a mover and those linked to it.
---@param which string|Mover
---@param key string|boolean
---@return boolean found
function Movers:lock(which, key)
  local named = self:named(which)
  for _, mover in ipairs(named) do
    for _, each in ipairs(mover.linked) do
      each.state.locked = key or false
    end
  end
  return #named > 0
end

---@param which string|Mover
---@return "closed"|"opening"|"open"|"closing"|nil status nil if there is no such mover
---@return string|boolean|nil lock
function Movers:status(which)
  local mover = self:named(which)[1]
  if mover then
    return status(mover.state), mover.state.locked
  end
end

---Tells a view where each mover is, a `fraction` of the way from the last tick but one to the last.
---@param view {move: fun(view: any, entry: Entry, dx: number, dy: number, dz: number)}
---@param fraction number
function Movers:show(view, fraction)
  local list = self.list
  for i = 1, #list do
    local mover = list[i]
    local at = mover.state.at
    at = at + (mover.before - at) * (1 - fraction)
    if at ~= mover.shown_at or view ~= mover.shown_in then
      mover.shown_at, mover.shown_in = at, view
      view:move(mover.entry, route.offset(mover.route, at))
    end
  end
end

---How far an entry now is from where it was written; nothing at all if it is no mover.
---@param entry Entry
---@return number dx
---@return number dy
---@return number dz
function Movers:offset(entry)
  local mover = self.by_part[-entry.index]
  if mover and mover.entry == entry then
    return mover.x, mover.y, mover.z
  end
  return 0, 0, 0
end

return movers
