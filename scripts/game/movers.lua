-- A level's doors, lifts and moving platforms: finding them by name or tag, and working them.

local route = require("game.route")
local travel = require("game.travel")

local movers = {}

---The layer of bodies that open movers by touch or approach.
movers.OPENER = travel.OPENER

---@class Movers
---@field list Mover[]
---@field private world World
---@field private by_part table<integer, Mover>
---@field private by_name table<string, Mover[]> by block name and by link, in lower case
local Movers = {}
Movers.__index = Movers

local NONE = {}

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
      local mover = travel.new(entry, state[key])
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

---Runs every mover for one tick, and writes the new places of the bodies that they carry or push.
---@param bodies table<integer, Body> by id
---@param report MoverReport
function Movers:tick(bodies, report)
  local list, world = self.list, self.world
  for i = 1, #list do -- all are triggered before any moves, to keep linked ones in step
    travel.trigger(world, list[i], bodies)
  end
  for i = 1, #list do
    travel.tick(world, list[i], bodies, report)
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
    travel.send(mover, heading)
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
    return travel.status(mover.state), mover.state.locked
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
