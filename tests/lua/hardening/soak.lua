-- Plays and draws while scripts, sheets and images are saved and levels change, and measures what
-- stays in memory.
local queues = require("host.queue")
local system = require("host.system")
local texture = require("host.texture")
local yard = require("game.yard")

local SCRIPT = [[
  game.entity("spark", { sprite = "a", think = function(self) self.y = self.y + %d end })
  game.on("tick", function()
    if game.ticks() %% 10 == 0 then game.spawn("spark", { x = 0, y = 0, z = -90 }) end
    local sparks = game.all("spark")
    if #sparks > 5 then game.remove(sparks[1]) end
  end)
  game.on("draw", function(canvas) canvas:text(game.ticks(), 0, 0) end)
  game.command("travel", { run = function()
    game.change_level(game.level() == "yard" and "other" or "yard")
  end })
]]

local function sheet(number)
  return ("lamp 0 30 0 90\nblock\nbox %d -200 9 9\ny 0 40\nfaces a\n"):format(number)
end

local function picture(number)
  return texture.new(32, 32, (">I4"):pack(number << 8 | 255):rep(1024)):png()
end

-- Each round is ten reloads and one change of level. Returns the bytes held after each.
return function(rounds, ticks_between)
  local play = yard.live(SCRIPT:format(0), sheet(0), {
    ["levels/other.sheet"] = yard.SHEET .. sheet(0),
    ["textures/a.png"] = picture(0),
  })
  local queue, frame, held = queues.new(), texture.new(64, 48), {}
  for number = 1, rounds * 10 do
    if number % 5 == 1 then
      play:edit_sheet(sheet(number))
    elseif number % 5 == 2 then
      play:save({ ["textures/a.png"] = picture(number) })
    else
      play:edit(SCRIPT:format(number))
    end
    play:say(number % 10 == 0 and "travel" or "+forward")
    play:run(ticks_between)
    queue:clear()
    play.session:draw(queue, 64, 48, { hud = true })
    queue:draw(frame)
    assert(not play.session.errors[1], (play.session.errors[1] or {}).message)
    if number % 10 == 0 then
      collectgarbage()
      collectgarbage()
      held[#held + 1] = collectgarbage("count") * 1024 + system.memory_held()
    end
  end
  play.session:close()
  return held
end
