-- Slips in command lines and pictures: what is said, the exit status, and that nothing is lost.
local lu = require("luaunit")
local queues = require("host.queue")
local sessions = require("session")
local support = require("support")
local system = require("host.system")

local FLOOR = "start 0 0 0\nblock\nbox -99 -99 198 198\ny -9 0\n"
local GAME = 'local game = require("game")\n'
local GHOST = 'game.on("start", function() game.spawn("ghost", { z = -50 }) end)\n'

local function module(sheet, script)
  return support.folder({
    ["100%s/mod.lua"] = 'return { name = "m" }',
    ["100%s/levels/Yard.sheet"] = FLOOR .. (sheet or ""),
    ["100%s/scripts/main.lua"] = GAME .. (script or ""),
    ["100%s/textures/a%sb.png"] = "not a picture",
  })
end

local function colonnade(folder, line)
  local words = {}
  for word in line:gmatch("%S+") do
    words[#words + 1] = word
  end
  return support.colonnade(words, { folder = folder })
end

function test_a_bad_image_is_named_with_the_line_that_asked_for_it()
  for place, folder in pairs({
    ["levels/Yard.sheet:5:7"] = module("faces a%sb"),
    ["levels/Yard.sheet:6:7"] = module("\nspawn decoration 0 0 -50\nset sprite a%sb"),
    ["scripts/main.lua:3:33"] = module("", GHOST .. 'game.entity("ghost", { sprite = "a%sb" })'),
    ["scripts/main.lua:3:3"] = module(
      "",
      'game.on("draw", function(canvas)\n  canvas:image("a%" .. "sb", 0, 0)\nend)'
    ),
  }) do
    local result = colonnade(folder, "shot 100%s -o out.png --hud --size 32x32")
    local expected = "100%s/" .. place .. ": error: cannot read the image 100%s/textures/a%sb.png"
    lu.assertEquals({ result.status, result.err:sub(1, #expected) }, { 1, expected })
    lu.assertStrContains(support.read(folder .. "/out.png"), "PNG") -- with a chequerboard
  end
end

function test_bench_fails_on_a_misspelt_material()
  local result = colonnade(module("faces stoen"), "bench 100%s --size 8x8 --frames 1 --json")
  lu.assertEquals(result.status, 1)
  lu.assertStrContains(result.err, "did you mean 'stone'?")
end

function test_check_finds_a_misspelt_sprite_that_no_sheet_spawns()
  local result = colonnade(module("", 'game.entity("ghost", { sprite = "knigt" })'), "check 100%s")
  lu.assertStrContains(result.err, "main.lua:2:33: error: unknown material 'knigt'")
end

function test_a_misspelt_mesh_names_its_line()
  local folder = module("", GHOST .. 'game.entity("ghost", { mesh = "hull" })')
  local result = colonnade(folder, "shot 100%s -o out.png --size 8x8")
  lu.assertStrContains(result.err, "main.lua:3:31: error: unknown mesh 'hull'")
end

function test_in_play_a_missing_material_is_an_error_until_it_is_mended()
  local sprite = GHOST .. 'game.entity("ghost", { sprite = "%s" })'
  local folder = module("faces stoen", sprite:format("knigt")) .. "/100%s"
  local session <close> = sessions.open({ target = folder, quiet = true })
  local function lines_at_fault(edits)
    support.write(folder, edits)
    local deadline = system.clock() + 10
    while next(edits) and not session:poll_reload() do
      assert(system.clock() < deadline, "the edit was not seen")
      system.sleep(0.01)
    end
    session:draw(queues.new(), 32, 32)
    local lines = {}
    for index, fault in ipairs(session.errors) do
      lines[index] = fault.line
    end
    return lines
  end
  lu.assertEquals(lines_at_fault({}), { 5, 3 })
  lu.assertEquals(lines_at_fault({ ["levels/Yard.sheet"] = FLOOR .. "\nfaces stoen" }), { 6, 3 })
  lu.assertEquals(lines_at_fault({ ["scripts/main.lua"] = GAME .. sprite:format("knight") }), { 6 })
  local stone = support.read(support.root .. "/textures/stone.png")
  lu.assertEquals(lines_at_fault({ ["textures/stoen.png"] = stone }), {})
  lu.assertEquals(lines_at_fault({ ["levels/Yard.sheet"] = FLOOR .. "faces brik" }), { 5 })
  lu.assertEquals(lines_at_fault({ ["levels/Yard.sheet"] = FLOOR .. "faces brick" }), {})
end

function test_no_output_replaces_a_source_file()
  local folder, sheet = module(), "100%s/levels/Yard.sheet"
  for _, line in ipairs({
    "shot 100%s -o",
    "map 100%s -o",
    "layout a.SC2Layout -o",
    "run 100%s --ticks 1 --record",
    "play 100%s --record",
  }) do
    lu.assertEquals(colonnade(folder, line .. " " .. sheet).status, 2, line)
  end
  lu.assertEquals(support.read(folder .. "/" .. sheet), FLOOR)
end

function test_a_level_is_the_same_game_in_any_letter_case()
  local folder = module()
  local state = colonnade(folder, "run 100%s --ticks 1 --level YARD").out
  lu.assertStrContains(state, '"level":"Yard"')
  lu.assertEquals(colonnade(folder, "run 100%s --ticks 1").out, state)
end

function test_a_word_that_is_neither_command_nor_game_is_a_usage_error()
  local result = colonnade(module(), "frobnicate")
  lu.assertEquals({ result.status, result.out }, { 2, "" })
  lu.assertStrContains(result.err, "'frobnicate'")
end

function test_a_bad_value_names_its_option()
  local folder = module()
  lu.assertStrContains(
    colonnade(folder, "shot m -o a.png --pitch -95").err,
    "error: --pitch: '-95'"
  )
  lu.assertStrContains(colonnade(folder, "shot m --size 9 -o a.png").err, "error: --size: '9'")
end

function test_require_with_a_file_ending_says_to_leave_it_out()
  local result = colonnade(module("", 'require("main.lua")'), "run 100%s --ticks 0")
  lu.assertStrContains(result.err, "main.lua:2:1: error: cannot require 'main.lua': leave out")
end

function test_repeated_text_is_its_pieces_joined()
  for _, text in ipairs({ "", "a", "ab\0" }) do
    for _, gap in ipairs({ "", ", " }) do
      local pieces = {}
      for count = 0, 40 do
        lu.assertEquals(text:rep(count, gap), table.concat(pieces, gap))
        pieces[count + 1] = text
      end
    end
  end
  lu.assertEquals({ ("a"):rep(-1), (""):rep(math.maxinteger) }, { "", "" })
  lu.assertErrorMsgContains("too large", string.rep, "ab", math.maxinteger)
end

support.run()
