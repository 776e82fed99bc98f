-- The examples in the guides, and the lesson add-ons, do what they say.
local lu = require("luaunit")
local queues = require("host.queue")
local sessions = require("session")
local support = require("support")
local yard = require("yard")

local function draw(session)
  session:draw(queues.new(), 64, 36, { hud = true })
end

-- Each Lua example is a module, with the sheet lines just before it. The player holds forward and
-- fire for three seconds; comments after the example say what to type first and what is then true.
function test_the_modding_guide()
  local sheet, count = "", 0
  for language, code, after in
    support.read(support.root .. "/docs/modding.md"):gmatch("```(%l+)\n(.-)```(.-\n)\n")
  do
    if language == "lua" then
      local play = yard.open(code, sheet)
      for line in ("type: +forward --> type: +fire -->" .. after):gmatch("type: (.-) %-%->") do
        play:say(line)
      end
      play:run(180)
      draw(play.session)
      for condition in after:gmatch("check: (.-) %-%->") do
        lu.assertEquals(play:say("lua " .. condition), "true", condition)
        count = count + 1
      end
    end
    sheet = language == "sheet" and code or ""
  end
  lu.assertEquals(
    count,
    select(2, support.read(support.root .. "/docs/modding.md"):gsub("check: ", ""))
  )
end

function test_the_console_guide_lists_every_command_and_its_input_file_runs()
  local guide, play = support.read(support.root .. "/docs/console.md"), yard.open()
  for usage in play:say("help"):gmatch("%f[^\n](%l.-)  ") do
    lu.assertStrContains(guide, "`" .. usage .. "`")
  end
  support.write(play.folder, { ["walk.txt"] = guide:match("```input\n(.-)```") })
  local result = support.colonnade({ "run", play.folder, "--input", play.folder .. "/walk.txt" })
  lu.assertEquals(result.out:match("^%S+"), guide:match('"x":([%d.]+)'))
end

local function with_add_on(name)
  local play = yard.open()
  play.session = sessions.open({ target = play.folder, mods = { name }, fatal = true })
  return play
end

function test_moonjump_allows_one_jump_in_the_air()
  local play, speeds = with_add_on("moonjump"), {}
  for jump = 1, 3 do
    play:run(30)
    play:say("+jump")
    play:say("-jump")
    play:run(1)
    speeds[jump] = play:number("game.player().vy")
  end
  lu.assertEquals(speeds, { 215, 215, 60 })
end

function test_a_caught_wisp_scores_and_comes_back()
  local play = with_add_on("wisps")
  play:say('game.teleport(game.all("wisp")[1], 0, 0, 0)')
  play:run(1)
  draw(play.session)
  lu.assertEquals(play:say('game.state("wisps").caught, #game.all("wisp")'), "1  7")
  play:run(300)
  lu.assertEquals(play:number('#game.all("wisp")'), 8)
end

support.run()
