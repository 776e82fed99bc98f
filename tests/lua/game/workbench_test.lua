local advice = require("level.advice")
local brute_force = require("support.brute_force")
local build = require("level.build")
local inspect = require("workbench.inspect")
local lu = require("luaunit")
local problem_lists = require("text.problems")
local profile = require("workbench.profile")
local queues = require("host.queue")
local random_sheet = require("support.random_sheet")
local rules = require("game.rules")
local sheets = require("level.sheet")
local support = require("support")
local survey = require("workbench.survey")
local textures = require("host.texture")
local world = require("game.world")
local yard = require("yard")

local function frame(play)
  local queue, picture = queues.new(), textures.new(320, 200)
  play.session:draw(queue, 320, 200, { hud = true })
  queue:draw(picture)
  return picture
end

local function count(picture, colour)
  return select(2, picture:rgba():gsub(string.pack(">I3B", colour, 255):gsub("%W", "%%%0"), ""))
end

TestFlight = {}

function TestFlight.test_it_passes_through_walls_and_lands_in_the_open()
  local play = yard.open()
  play:say("fly")
  play:say("+forward")
  play:run(75)
  lu.assertAlmostEquals(
    { play:number("game.player().z"), play:number("game.player().y") },
    { -600, 0 },
    0.01
  )
  play:say("-forward")
  play:say("fly")
  play:run(60)
  lu.assertEquals(play:say("lua game.player().motion"), "walk")
  lu.assertTrue(play:number("game.player().z") >= -484 or play:number("game.player().y") ~= 0)
end

function TestFlight.test_an_edit_leaves_a_flier_inside_the_wall()
  local play = yard.live()
  play:say("fly")
  play:say("teleport 0 50 -700")
  play:edit_sheet("sky 0x102030")
  lu.assertEquals(play:number("game.player().z"), -700)
end

TestReload = {}

function TestReload.test_saving_an_included_sheet_rebuilds_the_level()
  local play = yard.live(
    "",
    "include part\nblock\nbox 99 0 9 9\ny 0 h",
    { ["levels/part.sheet"] = "let h 10" }
  )
  play:save({ ["levels/part.sheet"] = "let h 20" })
  lu.assertEquals(play.session.level.sheet.entries[3].top, 20)
end

TestInspector = {}

local function under_crosshair(play, yaw, pitch)
  frame(play)
  local canvas = { level = world.stage.level, view = world.stage.view }
  canvas.camera = { x = 0, y = 41, z = 0, yaw = yaw, pitch = pitch or 0 }
  local found = {}
  for _, row in ipairs(inspect.rows(canvas)) do
    found[row[1]] = row[2]
  end
  return found
end

function TestInspector.test_it_names_the_entry_face_material_and_line()
  local play = yard.open(
    "",
    [[
prefab post
block shaft
box -8 -8 16 16
y 0 99
faces 0x101010
south 0x202020
end
place post 100 0 0 turn 90
carve niche
box -20 -520 40 20
y 20 60
north 0x303030
pane
points -50 20 -50 -20
y 0 99
back 0x404040
spawn decoration 0 30 80 named urn
]]
  )
  local post, niche = under_crosshair(play, 90), under_crosshair(play, 0)
  lu.assertEquals({ post.block, post.written, post.face, post.material, post.point }, {
    "post1.shaft",
    "yard.sheet:9, placed at yard.sheet:15",
    "south, edge 3",
    "0x202020  (yard.sheet:13)",
    "92 41 0, 92 away",
  })
  lu.assertEquals(
    { niche.carve, niche.face, niche.material },
    { "niche", "north, edge 1", "0x303030  (yard.sheet:19)" }
  )
  lu.assertEquals(under_crosshair(play, 270).face, "back, edge 1")
  lu.assertEquals(under_crosshair(play, 180).written, "yard.sheet:24")
  lu.assertEquals(
    { under_crosshair(play, 0, -45).face, under_crosshair(play, 0, 60).sky },
    { "top", "nothing is there" }
  )
end

TestOverlays = {}

function TestOverlays.test_each_shows_then_leaves_no_trace()
  local play = yard.open("", "trigger\nbox -20 -200 40 40\ny 0 60")
  local plain, hash = frame(play):rgba(), play.session:state().hash
  for _, tool in ipairs({ "inspect", "collision", "automap", "graph" }) do
    play:say(tool)
    lu.assertTrue(frame(play):rgba() ~= plain, tool)
    lu.assertEquals(count(frame(play), survey.LINES.trigger.colour) > 60, tool == "collision", tool)
    play:say(tool)
    lu.assertTrue(frame(play):rgba() == plain, tool)
  end
  lu.assertEquals(play.session:state().hash, hash)
end

function TestOverlays.test_time_is_charged_to_the_hook_that_spent_it_across_reloads()
  local function spent(name)
    for _, account in ipairs(profile.accounts) do
      if account.module .. " " .. account.hook == name then
        return account.seconds
      end
    end
  end
  local play = yard.live('game.on("tick", function() end)')
  local own = rules.current.hooks.tick[1].run
  play:say("graph")
  play:run(1)
  lu.assertTrue(spent("yard tick") > 0)
  play:say("graph")
  lu.assertIs(rules.current.hooks.tick[1].run, own)
  lu.assertNil(rawget(play.session, "tick"))
  play:say("graph")
  play:edit('game.entity("player", { think = function() for _ = 1, 9999 do end end })')
  frame(play)
  play:run(1)
  lu.assertTrue(spent("yard player.think") > 0)
  lu.assertNil(spent("yard tick"))
  play:say("graph")
end

TestMap = {}

local function map(...)
  local folder =
    yard.folder("", "block loft\nbox 0 0 500 500\ny 100 120\nspawn decoration -300 0 300")
  local result = support.colonnade(
    { "map", ".", "-o", "a.png", "--size", "640x480", ... },
    { folder = folder }
  )
  return result.status == 0 and textures.decode(support.read(folder .. "/a.png")) or result
end

function TestMap.test_a_cut_shows_the_upper_floor_and_the_solid()
  local whole, cut = map(), map("--cut", "150")
  lu.assertEquals({ whole:size() }, { 640, 480 })
  lu.assertTrue(count(whole, survey.START) > 40)
  lu.assertEquals(whole:pixel(290, 320), whole:pixel(130, 320))
  lu.assertNotEquals(cut:pixel(290, 320), cut:pixel(130, 320))
  lu.assertEquals(cut:pixel(130, 80), survey.SOLID)
  lu.assertTrue(map("--partitions"):rgba() ~= whole:rgba())
end

function TestMap.test_odd_requests()
  lu.assertEquals(map("--box", "1,2,0,4").status, 2)
  lu.assertEquals({ map("--size", "1x1", "--box", "-5,-5,1,1"):size() }, { 1, 1 })
end

function TestMap.test_shot_lays_out_the_named_views()
  local folder = yard.folder("", "view a 0 40 0\nview b 0 40 0 90\nview c 0 40 0 180")
  support.colonnade(
    { "shot", ".", "--views", "--size", "100x50", "-o", "a.png" },
    { folder = folder }
  )
  lu.assertEquals({ textures.decode(support.read(folder .. "/a.png")):size() }, { 236, 200 })
end

TestWarnings = {}

local function warnings(text)
  local folder = support.folder({ ["a.sheet"] = "block\nbox 0 0 200 200\ny -50 0\n" .. text })
  local result = support.colonnade({ "check", "a.sheet" }, { folder = folder })
  lu.assertEquals(result.status, 0)
  return result.err
end

function TestWarnings.test_each_kind()
  for text, message in pairs({
    ["start 50 -20 50"] = "a.sheet:4:1: warning: the start is inside solid (the block at "
      .. "a.sheet:1)",
    ["start 500 0 50"] = "a.sheet:4:1: warning: the start is over nothing",
    ["spawn decoration 50 -20 50"] = "a.sheet:4:7: warning: this spawn is inside solid",
    ["spawn decoration 50 -200 50"] = "this spawn is over nothing",
    ["lamp 50 -20 50 100"] = "this lamp is inside solid",
    ["carve\nbox 300 0 9 9\ny 0 9"] = "a.sheet:4:1: warning: this carve changes nothing: it "
      .. "touches no solid",
    ["block\nbox 9 9 9 9\ny -20 -10"] = "it lies wholly inside other solid",
    ["block\nbox 0 0 200 200\ny -50 0"] = "a.sheet:1:1: warning: this block changes nothing: the "
      .. "entries below",
  }) do
    lu.assertStrContains(warnings(text), message)
  end
end

function TestWarnings.test_what_is_meant_passes()
  local removed = "block\nbox 300 0 9 9\ny 0 9\ncarve\nbox 290 -9 40 40\ny 0 5\n"
  local shadow = "carve\nbox 9 9 9 9\ny 0 1\nlight 0.5\n"
  lu.assertEquals(warnings("start 100 90 100\nspawn decoration 0 -2 0\n" .. removed .. shadow), "")
end

function TestWarnings.test_leaving_out_an_idle_entry_changes_no_point()
  local found = 0
  for seed = 1, 40 do
    local sample = random_sheet.new(seed, { count = 25 })
    local sheet = sheets.read(sample.text, "a.sheet", problem_lists.new())
    for _, entry in ipairs((advice.idle(build(sheet)))) do
      local rest = table.move(sample.entries, 1, #sample.entries, 1, {})
      table.remove(rest, entry.index)
      local with, without = brute_force.new(sample.entries), brute_force.new(rest)
      for _ = 1, 40 do
        local x = entry.west + math.random() * (entry.east - entry.west)
        local y = entry.bottom + math.random() * (entry.top - entry.bottom)
        local z = entry.north + math.random() * (entry.south - entry.north)
        lu.assertEquals(not with:solid(x, y, z), not without:solid(x, y, z), seed)
      end
      found = found + 1
    end
  end
  lu.assertTrue(found > 10)
end

math.randomseed(1)
support.run()
