-- Plays a game as a person would, through console commands alone, and records it as an input file.
-- A route is ordinary Lua that calls `go`, `use` and `wait`; each ticks the game until it is done,
-- and breaks off to fight whenever a foe can be shot. tools/citadel/playthrough.lua is an example.
local camera = require("camera")
local game = require("game")
local maths = require("maths")
local sessions = require("session")

local TURN = 9 -- degrees a tick, at most
local ON_TARGET = 1.5 -- degrees
local ATTEMPTS = 8
local PATIENCE = 60 * 90 -- ticks for any one step
local DODGE_TICKS, STALL_TICKS, DODGE_ROOM = 90, 20, 72
local DODGES, RETREATS = { 90, 45, -90, -45 }, { 135, 90, 180, -135, -90, 45, -45 } -- best first

---Chooses a weapon, and gives the degrees to aim above the foe.
---@alias BotArm fun(bot: Bot, foe: Entity, distance: number): number?

---@class BotOptions
---@field target string
---@field output string the input file to write
---@field is_foe? fun(entity: Entity): boolean
---@field needs? fun(entity: Entity): boolean whether to fetch it during a fight
---@field arm? BotArm

---@class Bot
---@field session Session
---@field package options BotOptions
---@field package held table<string, boolean>
---@field package rhythm integer ticks between changes of side
---@field package side integer the way it is dodging: 1 is right, -1 left
local Bot = {}
Bot.__index = Bot

---The way from the player's eye to a point.
---@return number yaw
---@return number pitch
local function sight_line(x, y, z)
  local player = game.player()
  local across = math.sqrt((x - player.x) ^ 2 + (z - player.z) ^ 2)
  return game.bearing(player, { x = x, y = y, z = z }),
    math.deg(math.atan(y - player.y - player.eye, across))
end

---@return Hit?
local function cast(yaw, pitch, reach)
  local player = game.player()
  local dx, dy, dz = game.direction(yaw, pitch)
  return game.cast(player.x, player.y + player.eye, player.z, dx, dy, dz, reach, player)
end

---Whether there is level, fixed floor a few steps away, with nothing in between.
---@param yaw number
---@param most? number
local function has_room(yaw, most)
  local player, room = game.player(), math.min(most or DODGE_ROOM, DODGE_ROOM)
  local dx, _, dz = game.direction(yaw)
  for far = 24, room, 24 do
    local floor = game.cast(player.x + dx * far, player.y + 16, player.z + dz * far, 0, -1, 0, 40)
    if not (floor and floor.block and not floor.block.moves) then
      return false
    end
  end
  for aside = -30, 30, 30 do
    if cast(yaw + aside, -15, aside == 0 and room or room / 2) then
      return false
    end
  end
  return true
end

---@param line string
function Bot:command(line)
  assert(self.session:command(line))
end

---@param action string
---@param down any
function Bot:hold(action, down)
  if (self.held[action] or false) ~= (down and true or false) then
    self.held[action] = down and true or false
    self:command((down and "+" or "-") .. action)
  end
end

---Turns some of the way to a bearing.
---@return boolean there
function Bot:turn(yaw, pitch)
  local player = game.player()
  local right, up = maths.turn(player.yaw, yaw), maths.clamp(pitch, -60, 60) - player.pitch
  if math.abs(right) > 0.5 then
    self:command(("yaw %.1f"):format((player.yaw + maths.clamp(right, -TURN, TURN)) % 360))
  end
  if math.abs(up) > 0.5 then
    self:command(("pitch %.1f"):format(player.pitch + maths.clamp(up, -TURN, TURN)))
  end
  return math.max(math.abs(right), math.abs(up)) < TURN + ON_TARGET
end

---Ticks until `step` returns true.
---@param doing string for the message, if it never does
---@param step fun(): any
function Bot:repeat_until(doing, step)
  local deadline = game.ticks() + PATIENCE
  while not step() do
    self.session:tick()
    local player = game.player()
    if player.dead or game.ticks() > deadline then
      local why = player.dead and "died" or "is stuck"
      local place = ("%s at %.0f %.0f %.0f"):format(game.level(), player.x, player.y, player.z)
      error(("tick %d: the bot %s in %s, %s"):format(game.ticks(), why, place, doing), 0)
    end
  end
end

---The nearest entity that passes a test, with nothing in the way.
---@param test? fun(entity: Entity): any
---@return Entity?
local function nearest(test)
  local best, least = nil, math.huge
  for _, entity in ipairs(test and game.all() or {}) do
    local distance = game.distance(game.player(), entity)
    if distance < least and test and test(entity) then
      local yaw, pitch = sight_line(entity.x, entity.y + entity.height * 0.6, entity.z)
      local hit = cast(yaw, pitch, distance)
      if not hit or hit.entity == entity then
        best, least = entity, distance
      end
    end
  end
  return best
end

---Which way to move under fire: to something it needs, or else round the foe where there is room.
---@param foe Entity
---@return number? degrees from ahead
function Bot:dodge(foe)
  local player, prize = game.player(), nearest(self.options.needs)
  if prize and has_room(game.bearing(player, prize), game.distance(player, prize)) then
    return game.bearing(player, prize) - player.yaw
  end
  local stalled = game.ticks() % STALL_TICKS == 0 and player.vx ^ 2 + player.vz ^ 2 < 50 ^ 2
  if stalled or game.ticks() % self.rhythm == 0 then
    self.side = -self.side
  end
  local near = game.distance(player, foe) < foe.radius + 150
  for _, angle in ipairs(near and RETREATS or DODGES) do
    if has_room(player.yaw + angle * self.side) then
      self.side = angle < 0 and -self.side or self.side
      return math.abs(angle) * self.side
    end
  end
end

---One tick's aiming, firing and dodging.
---@param foe? Entity nil lets go of the keys
function Bot:fight(foe)
  local aimed, right, back = false, 0, 0
  if foe then
    local distance = game.distance(game.player(), foe)
    local lift = self.options.arm and self.options.arm(self, foe, distance) or 0
    local yaw, pitch = sight_line(foe.x, foe.y + foe.height * 0.6, foe.z)
    aimed = self:turn(yaw, pitch + lift)
    local way = self:dodge(foe)
    if way then
      right, back = math.sin(math.rad(way)), -math.cos(math.rad(way))
    end
    self:hold("forward", back < -0.5)
  end
  self:hold("fire", aimed and game.ticks() % 10 < 9) -- some weapons fire once a press
  self:hold("left", right < -0.5)
  self:hold("right", right > 0.5)
  self:hold("back", back > 0.5)
end

---One tick's walking. There is none to do while a script has the camera.
---@return boolean there
function Bot:approach(x, z)
  local player = game.player()
  local there = (x - player.x) ^ 2 + (z - player.z) ^ 2 < 20 ^ 2 or camera.mode() == "cinematic"
  self:hold("forward", not there and self:turn((sight_line(x, 0, z)), 0))
  return there
end

---Fights until no foe is in sight, and then retraces its steps, which are known to be safe.
function Bot:skirmish()
  local trail = {}
  self:repeat_until("fighting", function()
    local foe, player, last = nearest(self.options.is_foe), game.player(), trail[#trail]
    self:fight(foe)
    if foe then
      local floor = game.under(player)
      if floor and not floor.moves and (not last or game.distance(player, last) > 48) then
        trail[#trail + 1] = { x = player.x, y = player.y, z = player.z }
      end
    elseif last and self:approach(last.x, last.z) then
      trail[#trail] = nil
    end
    return not foe and not trail[1]
  end)
end

---Walks in straight lines through some places.
---@param ... number X Z pairs
function Bot:go(...)
  local places = { ... }
  for i = 1, #places, 2 do
    local x, z = places[i], places[i + 1]
    self:repeat_until(("going to %g %g"):format(x, z), function()
      self:skirmish()
      return self:approach(x, z)
    end)
  end
end

---Stands its ground for some seconds, or until a condition holds.
---@param wanted number|fun(): any
function Bot:wait(wanted)
  local over = type(wanted) == "number" and game.ticks() + wanted / game.TICK
  self:repeat_until("waiting", function()
    self:skirmish()
    self:hold("forward", false)
    return over and game.ticks() >= over or type(wanted) == "function" and wanted()
  end)
end

---Faces a point and presses `use`.
---@param x number
---@param y number
---@param z number
function Bot:use(x, y, z)
  self:repeat_until("turning", function()
    return self:turn(sight_line(x, y, z))
  end)
  self:command("+use")
  self:command("-use")
  self:wait(0.3)
end

---Plays a route, and writes what was pressed. A bot that dies or sticks tries again from the start,
---dodging to another rhythm; the file is replaced only when one gets through.
---@param options BotOptions
---@param route fun(bot: Bot)
return function(options, route)
  for attempt = 1, ATTEMPTS do
    local session = sessions.open({ target = options.target, fatal = true })
    session:record(options.output)
    local bot = { session = session, options = options, held = {}, side = 1 }
    bot.rhythm = DODGE_TICKS + 7 * attempt
    local won, why = pcall(route, setmetatable(bot, Bot))
    if won then
      return session:close()
    end
    print(why)
  end
  error("the bot never got through", 0)
end
