-- The pilot's keys, mouse and gamepad. The engine's walking actions get new keys and meanings.
local computer = require("rules.computer")
local galaxy = require("rules.galaxy")
local game = require("game")
local ships = require("rules.ship")
local sound = require("sound")
local state = require("state")
local torpedoes = require("rules.torpedoes")
local warp = require("rules.warp")

local controls = {}

local KEY_DEGREES_A_SECOND, MOUSE_DEGREES_A_SECTOR = 62, 6
local REPEAT_AFTER, REPEAT_EVERY = 16, 5 -- ticks, for a key held on the map

game.action("left", { keys = { "A", "Left", "Left Stick Left" }, help = "Turn left" })
game.action("right", { keys = { "D", "Right", "Left Stick Right" }, help = "Turn right" })
game.action("climb", { keys = { "Up", "Left Stick Up" }, help = "Nose up" })
game.action("dive", { keys = { "Down", "Left Stick Down" }, help = "Nose down" })
game.action("fire", { keys = { "Space", "Mouse1", "Pad RT" }, help = "Fire photons" })
game.action("manual", { keys = { "F1", "Pad Left" }, help = "Help" })

---@type { action: string, run: fun(mission: Mission) }[]
local switches = {}

---Adds an action that does something once for each press.
---@param action string
---@param keys string[]
---@param help string
---@param run fun(mission: Mission)
local function switch(action, keys, help, run)
  game.action(action, { keys = keys, help = help })
  table.insert(switches, { action = action, run = run })
end

switch("forward", { "W", "Wheel Up", "Pad RB" }, "Faster", function(mission)
  ships.set_engines(mission.ship, mission.ship.setting + 1)
end)
switch("back", { "S", "Wheel Down", "Pad LB" }, "Slower", function(mission)
  ships.set_engines(mission.ship, mission.ship.setting - 1)
end)
for setting = 0, #ships.SPEEDS do
  local keys = { tostring(setting), setting == 0 and "Pad Down" or nil }
  switch("engines" .. setting, keys, "Engines to " .. setting, function(mission)
    ships.set_engines(mission.ship, setting)
  end)
end
switch("use", { "E", "Pad X" }, "Shields", function(mission)
  mission.ship.shields = not mission.ship.shields
  table.insert(mission.news, mission.ship.shields and "shields_up" or "shields_down")
end)
switch("computer", { "C", "Pad Up" }, "Attack computer", function(mission)
  mission.ship.computer = not mission.ship.computer
end)
switch("target", { "T", "Pad Right" }, "Next target", computer.next_target)
switch("aft", { "V", "Mouse2", "Pad LT" }, "Fore or aft view", function(mission)
  mission.aft = not mission.aft and not mission.warp
end)
switch("map", { "G", "Tab", "Pad Y" }, "Galactic map", function()
  state.chart = state.chart ~= "map" and "map" or nil
end)
switch("scan", { "L", "Pad B" }, "Sector scan", function()
  state.chart = state.chart ~= "scan" and "scan" or nil
end)
switch("jump", { "H", "Pad A" }, "Hyperwarp", function(mission)
  warp.engage(mission)
  state.chart = not mission.warp and "map" or nil
end)

---@param lean number -1 to 1
---@return integer step
local function step_of(lean)
  return lean > 0.5 and 1 or lean < -0.5 and -1 or 0
end

---@param mission Mission
local function choose_course(mission)
  local cursor, right, up = state.cursor, game.mouse()
  local across, down = step_of(game.axis("left", "right")), step_of(game.axis("climb", "dive"))
  cursor.held = (across ~= 0 or down ~= 0) and cursor.held + 1 or 0
  if cursor.held == 1 or cursor.held > REPEAT_AFTER and cursor.held % REPEAT_EVERY == 0 then
    cursor.x, cursor.y = across, down
  end
  local columns, x = math.modf(cursor.x + right / MOUSE_DEGREES_A_SECTOR)
  local rows, y = math.modf(cursor.y - up / MOUSE_DEGREES_A_SECTOR)
  local course = mission.course
  local chosen = galaxy.at(mission.sectors, course.column + columns, course.row + rows)
  cursor.x, cursor.y = x, y
  if chosen and chosen ~= course then
    mission.course = chosen
    sound.play("blip")
  end
end

---@param mission Mission
local function fly(mission)
  local right, up = game.mouse()
  right = right + game.axis("left", "right") * KEY_DEGREES_A_SECOND * game.TICK
  up = up + game.axis("dive", "climb") * KEY_DEGREES_A_SECOND * game.TICK
  ships.steer(mission.ship, right, mission.aft and -up or up) -- the view follows the hand
  if game.held("fire") then
    torpedoes.fire(mission)
  end
end

---@param mission Mission
function controls.tick(mission)
  if mission.outcome then
    return
  end
  for _, each in ipairs(switches) do
    if game.pressed(each.action) then
      sound.play("blip")
      each.run(mission)
    end
  end
  if state.chart == "map" and not mission.warp then
    choose_course(mission)
  else
    fly(mission)
  end
end

return controls
