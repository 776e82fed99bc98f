-- Plays a game in SDL's stand-in window, a frame at a time, with scripted events.
local paths = require("module.paths")
local play = require("commands.play")
local support = require("support")
local window = require("host.window")

local driver = {}
driver.__index = driver

driver.YARD = [[
name Yard
start 0 0 0 0
block
  box -2000 -2000 4000 4000
  y -16 0
  faces 0x406040
block
  box -100 -1500 200 20
  y 0 400
  faces 0xC04020
]]

-- SDL reads its drivers' names from the environment, so the file is run again with them set.
function driver.restart_with(env)
  if not os.getenv("COLONNADE_TEST_RESTARTED") then
    env.COLONNADE_TEST_RESTARTED = "1"
    local words = { require("boot").executable, arg[0], table.unpack(arg) }
    os.exit(select(3, os.execute(support.command_line(words, { env = env }))), true)
  end
end

-- Runs the file again on an X server of its own, or skips it if there is none to be had.
function driver.restart_in_xvfb(size)
  if not os.getenv("COLONNADE_TEST_RESTARTED") then
    if not os.execute("command -v Xvfb >/dev/null && command -v xdotool >/dev/null") then
      support.skip("Xvfb and xdotool are not installed")
    end
    local start =
      "echo $$; exec Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 %sx24 2>/dev/null"
    local server = assert(io.popen(start:format(size)))
    local pid, display = server:read("l", "l")
    local env =
      { COLONNADE_TEST_RESTARTED = "1", SDL_VIDEODRIVER = "x11", DISPLAY = ":" .. display }
    env.LSAN_OPTIONS = "detect_leaks=0" -- the desktop's libraries keep memory for good
    local words = { require("boot").executable, arg[0], table.unpack(arg) }
    local _, _, status = os.execute(support.command_line(words, { env = env }))
    os.execute("kill " .. pid)
    server:close()
    os.exit(status, true)
  end
end

-- A module with the yard as its level, and any other files.
function driver.module(contents)
  local folder = support.folder({
    ["mod.lua"] = 'return { name = "yard", level = "yard" }',
    ["levels/yard.sheet"] = driver.YARD,
  })
  support.write(folder, contents or {})
  return folder
end

-- Takes `play`'s arguments. The settings start as the defaults, or as the text `settings`.
function driver.open(args, settings)
  os.remove(paths.user_config("settings.json"))
  support.write(paths.user_config(""), { ["settings.json"] = settings })
  args.size = args.size or { width = 320, height = 240 }
  local self = setmetatable({ app = play.open(args) }, driver)
  self:frames(3)
  return self
end

function driver:__close()
  self.app:close()
end

function driver:frames(count, seconds)
  for _ = 1, count do
    self.app:frame(seconds or 1 / 60)
  end
end

-- Sends one event, and runs a frame.
function driver:send(...)
  window.push(...)
  self:frames(1)
end

function driver:tap(...)
  for _, key in ipairs({ ... }) do
    self:send("down", key)
    self:send("up", key)
  end
end

function driver:type(text)
  for character in text:gmatch(utf8.charpattern) do
    window.push("down", "A")
    window.push("text", character)
    window.push("up", "A")
  end
  self:frames(1)
end

-- Moves the focus down the engine's menu to the row with a name.
function driver:focus(name)
  local menu = self.app.menu
  for _ = 1, #menu.rows do
    if menu.rows[menu:top().focus].name == name then
      return menu.rows[menu:top().focus]
    end
    self:tap("Down")
  end
  error("the menu has no row " .. name)
end

function driver:choose(...)
  for _, name in ipairs({ ... }) do
    self:focus(name)
    self:tap("Return")
  end
end

function driver:player()
  return self.app.session:state().player
end

return driver
