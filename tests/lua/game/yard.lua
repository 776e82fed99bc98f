-- A module on a flat walled yard, opened in this process.
local sessions = require("session")
local support = require("support")
local system = require("host.system")

local yard = {}

yard.SHEET = [[
start 0 0 0 0
block ground
  box -1000 -1000 2000 2000
  y -16 0
block north
  box -1000 -1000 2000 500
  y 0 200
]]

function yard.script(text)
  return 'local game = require("game") ' .. text
end

-- `script` gets `game` on its first line; `sheet` is added to the yard's.
function yard.folder(script, sheet, more)
  local folder = support.folder({
    ["mod.lua"] = 'return { name = "yard" }',
    ["levels/yard.sheet"] = yard.SHEET .. (sheet or ""),
    ["scripts/main.lua"] = yard.script(script or ""),
  })
  support.write(folder, more or {})
  return folder
end

local Play = {}
Play.__index = Play

-- Errors are fatal here, so that no test passes over one.
function yard.open(script, sheet, more)
  local folder = yard.folder(script, sheet, more)
  local session = sessions.open({ target = folder, level = "yard", fatal = true })
  return setmetatable({ folder = folder, session = session }, Play)
end

-- As in the window: errors are kept, and files reload.
function yard.live(script, sheet, more)
  local folder = yard.folder(script, sheet, more)
  local session = sessions.open({ target = folder, level = "yard", quiet = true })
  return setmetatable({ folder = folder, session = session }, Play)
end

function Play:run(ticks)
  for _ = 1, ticks do
    self.session:tick()
  end
end

-- What the console answers; a failure fails the test.
function Play:say(line)
  local ok, text = self.session:command(line)
  assert(ok, text)
  return text
end

function Play:number(expression)
  return tonumber(self:say("lua " .. expression))
end

-- Why the console refuses a line.
function Play:refusal(line)
  local ok, text = self.session:command(line)
  assert(not ok, "it was accepted: " .. line)
  return text
end

function Play:save(contents)
  support.write(self.folder, contents)
  local deadline = system.clock() + 5
  while not self.session:poll_reload() do
    assert(system.clock() < deadline, "the save was not seen")
    system.sleep(0.002)
  end
end

function Play:edit(script)
  self:save({ ["scripts/main.lua"] = yard.script(script) })
end

function Play:edit_sheet(sheet)
  self:save({ ["levels/yard.sheet"] = yard.SHEET .. sheet })
end

return yard
