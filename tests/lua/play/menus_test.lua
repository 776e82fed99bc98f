-- The engine's screens, the settings they keep, and a game's own buttons.
local driver = require("support.window")
local json = require("dkjson")
local lu = require("luaunit")
local paths = require("module.paths")
local support = require("support")
local window = require("host.window")

driver.restart_with({ SDL_VIDEODRIVER = "dummy" })

local yard, SETTINGS = driver.module(), paths.user_config("settings.json")

local function point_at(game, hud, ending, share)
  for _, button in ipairs(hud:buttons()) do
    if button.path:sub(-#ending) == ending then
      game:send("motion", button.x + button.width * (share or 0.5), button.y + button.height / 2)
      return
    end
  end
  error("no button " .. ending)
end

TestScreens = {}

function TestScreens.test_pause_stops_the_game_for_keyboard_and_gamepad()
  for _, keys in ipairs({ { "Escape", "Return" }, { "Pad Start", "Pad B" } }) do
    local game <close> = driver.open({ target = yard })
    game:tap(keys[1])
    local ticks = game.app.session:ticks()
    game:frames(10)
    lu.assertEquals(game.app.session:ticks(), ticks)
    lu.assertEquals(game.app.menu.hud.problems.list, {})
    game:tap(keys[2])
    lu.assertTrue(game.app.session:ticks() > ticks)
  end
end

function TestScreens.test_keys_choose_the_stereo_and_its_depth()
  local game <close> = driver.open({ target = yard })
  local function picture_after(...)
    for _, key in ipairs({ ... }) do
      game:tap(key)
    end
    game.app.notice.left = 0
    game:frames(1)
    return window.frame():rgba()
  end
  local flat = picture_after()
  lu.assertTrue(picture_after("F10") ~= flat)
  lu.assertTrue(picture_after("[", "[", "[", "[", "[", "[", "[", "[", "[", "[", "[") == flat)
  game.app:set("render_scale", 0.5)
  picture_after("F10", "]", "]", "]", "]", "]", "]", "]", "]", "]", "]")
  lu.assertEquals({ game.app.settings.stereo, game.app.settings.depth }, { "side-by-side", 1 })
  game.app:set("render_scale", 1)
  lu.assertTrue(picture_after("F10") == flat)
  lu.assertEquals(game.app.session.errors, {})
end

function TestScreens.test_no_default_key_has_two_uses()
  local game <close> = driver.open({ target = yard })
  local uses = setmetatable(
    { ["["] = true, ["]"] = true },
    { __index = require("play.input").RESERVED }
  )
  for _, action in ipairs(game.app.session:actions()) do
    for _, key in ipairs(action.keys) do
      lu.assertNil(uses[key], key)
      uses[key] = action.name
    end
  end
end

function TestScreens.test_a_stick_steps_once_and_then_repeats()
  local game <close> = driver.open({ target = yard })
  game:tap("Pad Start")
  game:send("axis", "lefty", 0.8)
  game:send("axis", "lefty", 1)
  lu.assertEquals(game.app.menu:top().focus, 2)
  game:frames(25)
  lu.assertEquals(game.app.menu:top().focus, 3)
end

function TestScreens.test_the_mouse_clicks_and_drags()
  local game <close> = driver.open({ target = yard })
  game:tap("Escape")
  point_at(game, game.app.menu.hud, "Row5")
  game:tap("Mouse1")
  point_at(game, game.app.menu.hud, "Row5/Slider")
  game:send("down", "Mouse1")
  lu.assertEquals(game.app.settings.fov, 95)
  game:send("motion", 319, 0)
  game:send("up", "Mouse1")
  game:send("motion", 0, 0)
  lu.assertEquals(game.app.settings.fov, 130)
end

function TestScreens.test_the_resolution_changes_the_frame()
  local game <close> = driver.open({ target = yard })
  game:tap("Escape")
  game:choose("Options", "Resolution")
  lu.assertEquals({ window.frame():size() }, { 640, 480 })
end

function TestScreens.test_rebinding_takes_the_key_from_its_old_action_and_lasts()
  do
    local game <close> = driver.open({ target = yard })
    game:tap("Escape")
    game:choose("Options", "Controls", "Jump")
    game:tap("W", "Return", "Pad Y", "Return", "Escape")
    lu.assertEquals(game:focus("Jump").value, "Pad Y  ·  W")
  end
  local game <close> = driver.open({ target = yard }, support.read(SETTINGS))
  game:tap("W")
  game:frames(5)
  lu.assertTrue(game:player().y > 5)
  lu.assertEquals(game:player().z, 0)
end

function TestScreens.test_the_launcher_lists_and_starts_the_users_modules()
  for i = 1, 14 do
    support.write(paths.user_data("mods/m" .. i), {
      ["mod.lua"] = ('return { name = "m%d" }'):format(i),
      ["levels/a.sheet"] = driver.YARD:gsub("start 0", "start " .. i),
    })
  end
  local game <close> = driver.open({})
  game:tap("Escape")
  game:choose("M9")
  lu.assertNil(game.app.menu:top())
  lu.assertEquals(game:player().x, 9)
end

function TestScreens.test_a_dropped_file_plays_and_a_bad_one_changes_nothing()
  local folder = support.folder({
    ["tür %s.sheet"] = driver.YARD:gsub("start 0", "start 77"),
    ["bad.zip"] = "PK\3\4 no",
    ["notes.txt"] = "hello",
  })
  support.colonnade({ "pack", yard, "-o", folder .. "/yard.zip" })
  local game <close> = driver.open({ target = yard })
  game:send("drop", folder .. "/tür %s.sheet")
  for _, name in ipairs({ "bad.zip", "notes.txt" }) do
    game:send("drop", folder .. "/" .. name)
    lu.assertStrContains(game.app.notice.text, name)
    lu.assertEquals(game:player().x, 77)
  end
  game:send("drop", folder .. "/yard.zip")
  lu.assertEquals(game:player().x, 0)
end

function TestScreens.test_every_screen_solves_and_a_module_can_restyle_them()
  local layout = '<Desc><Constant name="EngineGold" val="FF0000"/></Desc>'
  local game <close> = driver.open({ target = driver.module({ ["ui/A.SC2Layout"] = layout }) })
  game:tap("Escape")
  lu.assertEquals(window.frame():pixel(20, 44), 0xFF0000)
  game:choose("Other games", "Options", "Controls")
  lu.assertEquals(game.app.menu.hud.problems.list, {})
  lu.assertEquals(game.app.session.errors, {})
end

function TestScreens.test_a_games_own_buttons()
  local button = [[
    <Frame type="Button" name="%s">
      <Anchor side="Left" relative="$parent" pos="Min" offset="%d"/>
      <Anchor side="Top" relative="$parent" pos="Min" offset="%d"/>
      <Width val="300"/><Height val="100"/><Command val="yaw %d"/>
    </Frame>]]
  local layout = '<Desc><Frame type="Frame" name="Shop"><Anchor relative="$parent"/>'
    .. button:format("A", 0, 0, 10)
    .. button:format("B", 0, 200, 20)
    .. button:format("C", 400, 200, 30)
    .. "</Frame></Desc>"
  local script = 'require("hud").show("Shop")'
  local target = driver.module({ ["ui/Shop.SC2Layout"] = layout, ["scripts/main.lua"] = script })
  local game <close> = driver.open({ target = target })
  game:tap("Down", "Return")
  lu.assertEquals(game:player().yaw, 20)
  game:tap("Pad Right", "Pad A")
  lu.assertEquals(game:player().yaw, 30)
  point_at(game, game.app.session.hud, "/A")
  game:tap("Mouse1")
  lu.assertEquals(game:player(), { x = 0, y = 0, z = 0, yaw = 10, pitch = 0 })
end

TestSettings = {}

local function raise_the_volume(args, settings)
  local game <close> = driver.open(args, settings)
  local notice = game.app.notice.text
  game:tap("Escape")
  game:choose("Options")
  game:focus("Volume")
  game:tap("Right")
  return notice
end

function TestSettings.test_only_the_players_changes_are_kept_beside_what_is_not_understood()
  raise_the_volume({ target = yard, fov = 70 }, '\239\187\191{"version": 3, "hdr": true}\r\n')
  lu.assertEquals(json.decode(support.read(SETTINGS)), { version = 3, hdr = true, volume = 0.85 })
end

function TestSettings.test_an_edit_made_during_play_is_kept()
  do
    local game <close> = driver.open({ target = yard })
    support.write(paths.user_config(""), { ["settings.json"] = '{"fov": 100}' })
    game:tap("F11")
  end
  lu.assertEquals(
    json.decode(support.read(SETTINGS)),
    { version = 1, fov = 100, fullscreen = true }
  )
end

function TestSettings.test_a_damaged_file_is_reported_and_kept()
  local cases =
    { '{"fov": 100,\n"vol', "", '{\n"fov": 1e9}', '{"bindings": {"use": 5}}', "[1]", "{} x" }
  cases[#cases + 1] = ("["):rep(100000)
  for i, text in ipairs(cases) do
    driver.open({ target = yard }, text).app:close()
    lu.assertEquals(support.read(SETTINGS), text)
    lu.assertStrMatches(
      raise_the_volume({ target = yard }, text),
      ".*settings.json:%d:1: warning.*"
    )
    lu.assertEquals(support.read(SETTINGS .. ".damaged" .. i), text)
    lu.assertEquals(json.decode(support.read(SETTINGS)), { version = 1, volume = 0.85 })
  end
end

support.run()
