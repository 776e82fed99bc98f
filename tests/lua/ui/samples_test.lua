-- Layouts written for StarCraft II, whose stock frames and art are absent.
local json = require("dkjson")
local lu = require("luaunit")
local support = require("support")

local SAMPLES = support.root .. "/../shared/samples/sc2layout/"
if not require("host.files").kind(SAMPLES) then
  support.skip("there are no sample layouts")
end

local function solve(file, frame)
  local result = support.colonnade({ "layout", SAMPLES .. file, "--frame", frame, "--json" })
  lu.assertEquals(result.status, 0, result.err)
  return json.decode(result.out, 1, nil, nil), result.err
end

function test_a_panel_that_amends_the_stock_tree()
  local solved, said = solve("hashtag/CopyDiscordLink.SC2Layout", "GameUI")
  lu.assertEquals(
    solved["GameUI/UIContainer/CopyDiscordLinkPanel"],
    { x = 475, y = 300, width = 650, height = 350, visible = false }
  )
  lu.assertStrContains(said, ":154:3: warning: no loaded file defines 'GameUI/UIContainer'")
end

function test_what_hangs_on_an_absent_frame_is_named_and_left_out()
  local solved, said = solve("ahli/_controlGroups.SC2Layout", "GameUI")
  lu.assertNil(solved["GameUI/UIContainer/ConsoleUIContainer/ControlGroupPanel"])
  lu.assertStrContains(said, "has no child 'InfoPanel'")
  lu.assertStrContains(said, "the constant 'Control Groups initially hidden?'")
end

function test_every_frame_of_a_screen_of_scrolling_lists_is_placed()
  local solved, said = solve("hashtag/LoadingScreen.SC2Layout", "HdLoadingScreen")
  local lists = 0
  for path, rectangle in pairs(solved) do
    lists = lists + (path:find("/ContainerFrame$") and rectangle.height == 225 and 1 or 0)
  end
  lu.assertEquals(lists, 4)
  lu.assertNotStrContains(said, "left out")
end

function test_a_row_that_hangs_on_frames_declared_later()
  local solved = solve("ahli/_upgrades.SC2Layout", "PlayerUpgradesFrameTemplate")
  local function x(slot)
    return solved["PlayerUpgradesFrameTemplate/UpgradeCountFrame" .. slot].x
  end
  lu.assertEquals(x(0), x(4) - 20)
end

support.run()
