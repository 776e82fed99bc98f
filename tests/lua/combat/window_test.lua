-- Title screens and quick saves, in SDL's stand-in window.
local driver = require("support.window")
local lu = require("luaunit")
local support = require("support")

driver.restart_with({ SDL_VIDEODRIVER = "dummy" })

local GAME = driver.module({
  ["scripts/main.lua"] = [[
    local camera, game = require("camera"), require("game")
    game.command("title", { run = function()
      camera.fly({ { x = 0, y = 300, z = 0 }, { x = 90, y = 300, z = 0 } }, { skippable = true })
    end })]],
})

local function height(game)
  return game.app.session:camera().y
end

TestWindow = {}

function TestWindow.testOnlyTheWindowShowsTheTitleAndARecordingKeepsIt()
  local recording = support.folder({}) .. "/recording"
  local played
  do
    local game <close> = driver.open({ target = GAME, record = recording })
    lu.assertEquals(height(game), 300)
    game:send("down", "W")
    game:frames(20)
    game:tap("Space")
    game:frames(20)
    played = game.app.session:state()
    lu.assertTrue(played.player.z < -50)
  end
  local replay =
    support.colonnade({ "run", GAME, "--input", recording, "--ticks", played.tick .. "" })
  lu.assertStrContains(replay.out, played.hash)
  local forward = support.folder({ input = "0 +forward" }) .. "/input"
  local plain = support.colonnade({ "run", GAME, "--input", forward, "--ticks", "30" })
  lu.assertStrContains(plain.out, '"z":-1')
  local game <close> = driver.open({ target = GAME, level = "yard" })
  lu.assertEquals(height(game), 41)
end

function TestWindow.testAQuickLoadLeavesNoKeyStuck()
  local game <close> = driver.open({ target = GAME, level = "yard" })
  game:send("down", "W")
  game:tap("F5")
  local saved = game:player().z
  game:frames(60)
  game:send("up", "W")
  game:tap("F9")
  lu.assertEquals(game.app.notice.text, "Game loaded")
  game:frames(60)
  lu.assertAlmostEquals(game:player().z, saved, 10)
end

support.run()
