-- A newcomer who types what the README and the tutorial say gets what they promise.
local json = require("dkjson")
local lu = require("luaunit")
local support = require("support")

local EDITED = { sheet = "yard/levels/yard.sheet", lua = "yard/scripts/main.lua" }
local NO_SCREEN = { SDL_VIDEODRIVER = "dummy", SDL_AUDIODRIVER = "dummy" }

-- Runs a command as the page gives it, but for closing any window at once.
local function type_in(folder, command)
  local words = {}
  for word in command:gmatch("%S+") do
    words[#words + 1] = word:find("colonnade$") and support.executable or word
  end
  if words[2] == "play" or #words == 1 then
    table.move({ "--ticks", "2", "--size", "160x90" }, 1, 4, #words + 1, words)
  end
  local result = support.execute(words, { folder = folder, env = NO_SCREEN })
  lu.assertEquals({ result.status, result.err }, { 0, "" }, command)
end

-- Follows a page in an empty folder: examples are added to the level or the script, or typed.
local function follow(page)
  local folder = support.folder()
  for language, code in support.read(support.root .. "/" .. page):gmatch("```(%l+)\n(.-)```") do
    local path = EDITED[language]
    if path then
      support.write(folder, { [path] = support.read(folder .. "/" .. path) .. code })
    elseif not code:find("^%./dev") then
      for command in code:gmatch("[^\n&]+") do
        type_in(folder, command)
      end
    end
  end
  type_in(folder, "colonnade check yard")
  return folder
end

-- Plays an input file, and returns what it printed and where the player ended.
local function play(folder, words, input)
  support.write(folder, { walk = input })
  table.move({ "--input", "walk" }, 1, 2, #words + 1, words)
  local result = support.execute(words, { folder = folder })
  lu.assertEquals(result.err, "")
  local printed, last = result.out:match("^(.-)({.*)$")
  return printed, json.decode(last).player
end

function test_the_readme_tower_has_a_way_through_and_no_other()
  local folder = follow("README.md")
  local function walk_north_from(x)
    local input = ("0 teleport %d 0 320\n0 +forward\n45 -forward"):format(x)
    return select(2, play(folder, { support.executable, "run", "yard" }, input))
  end
  local through, beside = walk_north_from(432), walk_north_from(390)
  lu.assertEquals({ through.x, through.z < 128 }, { 432, true })
  lu.assertTrue(beside.x < 380 or beside.z > 256)
end

function test_in_the_tutorial_s_standalone_you_beat_the_guard_and_go_upstairs()
  local printed, player = play(
    follow("docs/tutorial.md"),
    { "./yard-game", "run" },
    [[
0 +forward
100 -forward
100 lua print(game.player().z)
100 +use
101 -use
240 lua print(game.player().health < 100)
240 +fire
241 -fire
260 +fire
261 -fire
280 +fire
281 -fire
300 +fire
301 -fire
310 lua print(game.all("guard")[1].dead)
310 teleport 330 0 -120
310 yaw 270
310 +forward
370 yaw 180
430 -forward
]]
  )
  lu.assertEquals(printed, "108.0\ntrue\ntrue\n")
  lu.assertEquals({ player.y, player.z > 0 }, { 112, true })
end

support.run()
