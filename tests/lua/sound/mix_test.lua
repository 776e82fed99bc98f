-- The real mix, as SDL's disk driver writes it.
local driver = require("support.window")
local files = require("host.files")
local lu = require("luaunit")
local support = require("support")
local system = require("host.system")
local wave = require("sound.wave")

driver.restart_with({
  SDL_VIDEODRIVER = "dummy",
  SDL_AUDIODRIVER = "disk",
  SDL_DISKAUDIOFILE = support.folder() .. "/mix.raw",
})

local MIX = os.getenv("SDL_DISKAUDIOFILE")
local FULL_VOLUME = '{"volume": 1, "music_volume": 0.5}'
local SETTLE, HEARD = 32768, 4800 -- bytes: more than any buffer holds, then 25 ms

local function tone(level)
  return wave.compute(2, function(time)
    return level * math.sin(2 * math.pi * 441 * time)
  end)
end

local function open(contents)
  os.remove(MIX)
  contents = contents or {}
  contents["sounds/Tone.WAV"] = tone(0.5)
  return driver.open({ target = driver.module(contents) }, FULL_VOLUME)
end

local function lua(game, code)
  assert(game.app.session:command('lua local sound = require("sound") ' .. code))
  game:frames(1)
end

-- Checks the loudest level in each ear, of what is mixed from now on.
local function assert_heard(left, right)
  local from = select(2, files.kind(MIX)) // 4 * 4 + SETTLE
  while select(2, files.kind(MIX)) < from + HEARD do
    system.sleep(0.01)
  end
  local bytes, peaks = support.read(MIX), { 0, 0 }
  for i = 0, HEARD // 2 - 1 do
    peaks[i % 2 + 1] =
      math.max(peaks[i % 2 + 1], string.unpack("=h", bytes, from + 2 * i + 1) / 32767)
  end
  lu.assertAlmostEquals(peaks, { left, right }, 0.02)
end

TestMix = {}

function TestMix.test_the_device_opens_at_the_first_sound()
  local game <close> = open()
  lu.assertNil(files.kind(MIX))
  lua(game, 'sound.play("tone", { volume = 0.5, loop = true })')
  assert_heard(0.25, 0.25)
  game:tap("Escape")
  assert_heard(0, 0)
  game:tap("Escape")
  lua(game, 'sound.stop("tone")')
  assert_heard(0, 0)
end

function TestMix.test_an_effect_keeps_its_place_as_the_player_turns()
  local game <close> = open()
  lua(game, 'sound.play("tone", { at = { x = 100, y = 41, z = 0 }, range = 200, loop = true })')
  assert_heard(0.025, 0.125)
  game.app:run("yaw 180")
  game:frames(1)
  assert_heard(0.125, 0.025)
  game.app:run("restart")
  assert_heard(0, 0)
end

function TestMix.test_music_and_computed_sounds()
  local game <close> = open()
  lua(game, 'sound.define("hum", 1, function(t) return math.sin(t * 2000) end) sound.music("hum")')
  assert_heard(0.5, 0.5)
  lua(game, "sound.music()")
  assert_heard(0, 0)
end

function TestMix.test_a_saved_file_is_heard_at_once()
  local script = 'require("sound").play("tone", { loop = true })'
  local game <close> = open()
  lua(game, script)
  support.write(game.app.choice.target, { ["sounds/Tone.WAV"] = tone(0.9) })
  while game.app.session.generation == 0 do
    system.sleep(0.01)
    game:frames(1)
  end
  assert_heard(0.9, 0.9)
end

function TestMix.test_bad_sounds_are_reported_and_the_game_goes_on()
  local script = 'return function(name)\n  require("sound").play(name)\nend'
  local game <close> = open({
    ["scripts/noise.lua"] = script,
    ["sounds/text.ogg"] = "OggS and nonsense",
    ["sounds/cut.wav"] = tone(1):sub(1, 30),
  })
  for name, words in pairs({ toen = "'tone'", text = "text.ogg", cut = "cut.wav" }) do
    lua(game, ('require("noise")(%q)'):format(name))
    lu.assertStrContains(game.app.notice.text, "noise.lua:2:")
    lu.assertStrContains(game.app.notice.text, words)
  end
end

function TestMix.test_the_hash_is_the_same_with_sound_with_no_device_and_with_no_window()
  local script = [[
    require("game").on("tick", function()
      require("sound").play("tone", { volume = math.random() })
    end)]]
  local target = driver.module({ ["scripts/main.lua"] = script, ["sounds/tone.wav"] = tone(1) })
  local expected = support.colonnade({ "run", target, "--ticks", 5 })
  for _, name in ipairs({ "disk", "none" }) do
    local words = { "play", target, "--ticks", 5, "--size", "160x120" }
    local played = support.colonnade(words, { env = { SDL_AUDIODRIVER = name } })
    lu.assertEquals({ played.status, played.out }, { 0, expected.out })
  end
end

support.run()
