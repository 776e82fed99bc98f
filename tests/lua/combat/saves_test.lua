-- Each game runs in a process of its own, with its saves in a scratch folder.
local json = require("dkjson")
local lu = require("luaunit")
local range = require("range")
local support = require("support")

local SCRIPT = range.ARMS
  .. [[
combat.player({ health = 5000 })
local tally = game.state("tally", { rolls = 0 })
game.handler("roll", function() tally.rolls = tally.rolls + math.random(6) end)
game.on("start", function() game.every(0.3, "roll") end)
]]
local SHEET = [[
block
box -1000 -150 1800 20
y 0 200
carve
box 600 -150 64 20
y 0 72
block gate
box 600 -144 64 8
y 0 72
move 0 70 0
spawn brute 0 0 -300
spawn brute -500 0 -300
spawn guard 300 0 300
]]
local BEFORE = "0 +left\n1 weapon 3\n2 +fire\n3 tpv\n"

local Home = {}
Home.__index = Home

local function home()
  local self = { data = support.folder({}), game = range.folder(SCRIPT, SHEET) }
  self.quick = self.data .. "/colonnade/saves/yard.games/quick.save"
  return setmetatable(self, Home)
end

function Home:try(ticks, input, ...)
  local file = support.folder({ input = input }) .. "/input"
  return support.colonnade(
    { "run", self.game, "--ticks", tostring(ticks), "--input", file, ... },
    { env = { XDG_DATA_HOME = self.data } }
  )
end

function Home:run(...)
  local result = self:try(...)
  lu.assertEquals(result.status, 0, result.err)
  return json.decode(result.out:match("([^\n]*)\n$"))
end

function Home:put(bytes)
  support.write(self.data, { ["colonnade/saves/yard.games/quick.save"] = bytes })
end

TestSaves = {}

-- At 5, ways are half found and a grenade is in the air; later a door moves and enemies attack.
function TestSaves.testLoadingGivesTheHashOfNeverStopping()
  local saves = home()
  local straight = saves:run(600, BEFORE)
  for _, tick in ipairs({ 5, 340 }) do
    local saving = BEFORE .. tick .. " save\n"
    lu.assertEquals(
      saves:run(700, saving .. ("%d level yard\n%d load"):format(tick + 50, tick + 100)),
      straight
    )
    lu.assertEquals(saves:run(600 - tick, "0 load"), straight)
  end
end

function TestSaves.testTheEarlySaveCatchesASearchHalfDone()
  local saves = home()
  saves:run(5, BEFORE .. "5 save")
  lu.assertStrContains(support.read(saves.quick), "heap")
end

function TestSaves.testARecordingCarriesWhatItLoadedAndSavesNothing()
  local saves, recording = home(), support.folder({}) .. "/recording"
  local played = saves:run(90, BEFORE .. "20 save\n50 load\n60 +jump", "--record", recording)
  os.remove(saves.quick)
  lu.assertEquals(saves:run(90, support.read(recording)), played)
  lu.assertNil(io.open(saves.quick))
end

function TestSaves.testTheSaveThatIsReplacedIsKept()
  local saves = home()
  saves:run(9, '3 save "My game"\n9 save "my GAME"')
  lu.assertEquals(saves:run(0, '0 load "my game.old"').tick, 3)
  lu.assertStrContains(saves:try(0, "0 save ../escape").err, "a save's name is")
  lu.assertStrContains(saves:try(0, "0 load").err, "there is no save named 'quick'")
end

function TestSaves.testWhatCannotBeUsedIsRefusedAndLeftAlone()
  local saves = home()
  saves:run(5, "5 save")
  local good = support.read(saves.quick)
  local middle = #good // 2
  local flipped = good:sub(1, middle - 1)
    .. string.char(good:byte(middle) ~ 1)
    .. good:sub(middle + 1)
  for bytes, cause in pairs({
    [""] = "it is empty",
    ["hello"] = "does not begin as a Colonnade save does",
    [good:sub(1, 30)] = "damaged",
    [good:sub(1, -2)] = "damaged",
    [good .. "\0"] = "damaged",
    [good:gsub("\n", "\r\n")] = "damaged",
    [flipped] = "damaged",
    [good:gsub("version 1", "version 2")] = "in format 2; this one reads format 1",
  }) do
    saves:put(bytes)
    local result = saves:try(0, "0 load")
    lu.assertEquals(result.status, 1)
    lu.assertStrContains(result.err, "quick.save cannot be loaded")
    lu.assertStrContains(result.err, cause)
    lu.assertEquals(support.read(saves.quick), bytes)
  end
  saves:put(good)
  local other = saves:try(0, "0 load", "--mod", "moonjump").err
  lu.assertStrContains(other, "with the modules yard, and this game has yard, moonjump")
end

function TestSaves.testARefusalLeavesTheGameAsItWas()
  local play = range.live(SCRIPT, SHEET)
  play:run(5)
  local before = play.session:state()
  lu.assertStrContains(play:refusal("restore 00ff"), "cannot be loaded")
  lu.assertEquals(play.session:state(), before)
end

function TestSaves.testASaveFollowsEditsToItsLevel()
  local saves = home()
  local saved = saves:run(5, "5 save")
  local sheet = support.read(saves.game .. "/levels/yard.sheet")
  support.write(saves.game, { ["levels/yard.sheet"] = sheet .. "spawn clip 90 0 90" })
  lu.assertEquals(saves:run(0, "0 load").entities, saved.entities + 1)
end

function TestSaves.testASaveFollowsEditsToASheetThatItsLevelIncludes()
  local saves = home()
  local sheet = support.read(saves.game .. "/levels/yard.sheet") .. "include props"
  support.write(saves.game, { ["levels/yard.sheet"] = sheet, ["levels/props.sheet"] = "# none" })
  local saved = saves:run(5, "5 save", "--level", "yard")
  support.write(saves.game, { ["levels/props.sheet"] = "spawn clip 90 0 90" })
  lu.assertEquals(saves:run(0, "0 load", "--level", "yard").entities, saved.entities + 1)
end

-- The fixture is never made again: later versions must go on reading it.
function TestSaves.testVersionOneStillLoads()
  local saves = home()
  saves:put(support.read(support.root .. "/tests/lua/combat/version1.save"))
  local report =
    "lua print(game.ticks(), camera.mode(), #game.all('grenade'), combat.count('bullets'))"
  local arrived = "lua print(game.distance(game.all('brute')[2], game.player()) < 99)"
  local result = saves:try(1200, ("0 load\n0 -left\n0 %s\n1200 %s"):format(report, arrived))
  lu.assertStrContains(result.out, "\n5\tthird\t1\t20\ntrue\n")
end

support.run()
