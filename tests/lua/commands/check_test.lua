local lu = require("luaunit")
local support = require("support")
local texture = require("host.texture")

local PNG = texture.new(1, 1, "\1\2\3\255"):png()
local BLOCK = "block\nbox 0 0 64 64\ny -8 0\n"

local function check(contents, target)
  return support.colonnade({ "check", target or "." }, { folder = support.folder(contents) })
end

local function places(result)
  local found = {}
  for line in result.err:gmatch("[^\n]+") do
    found[#found + 1] = line:match("([^/]-: %l+): ") or line
  end
  return found
end

TestCheck = {}

function TestCheck.test_a_sound_sheet_passes()
  local sheet = BLOCK .. "faces Quartz\ntop sky"
  local result = check({ ["a.sheet"] = sheet, ["textures/quartz.png"] = PNG }, "a.sheet")
  lu.assertEquals(result, { status = 0, out = "1 level checked: 0 errors, 0 warnings\n", err = "" })
end

function TestCheck.test_materials_are_checked_even_in_faulty_entries()
  local sheet = "block\nbox 0 0 1,5 1\ny 0 1\nfaces qaurtz\n" .. BLOCK .. "top qaurtz"
  local result = check({ ["a.sheet"] = sheet, ["textures/quartz.png"] = PNG }, "a.sheet")
  lu.assertEquals(
    places(result),
    { "a.sheet:2:9: error", "a.sheet:4:7: error", "a.sheet:8:5: error" }
  )
  lu.assertStrContains(result.err, "did you mean 'quartz'?")
  lu.assertEquals(result.status, 1)
end

function TestCheck.test_a_line_from_another_sheet_is_blamed_in_that_sheet()
  for kit, sheet in pairs({
    ["style s\nspeed 9\nend"] = BLOCK .. "use s",
    ["style s\nramp north 99\nend"] = BLOCK .. "use s",
    ["style s\narc 1 90\nend"] = "block\ncircle 0 0 9\ny 0 1\nuse s",
    ["style s\npoints 0 0 9 9 9 0 0 9\nend"] = "block\ny 0 1\nuse s",
    ["style s\nheightmap none\nend"] = "terrain\nbox 0 0 9 9\ny 0 1\nuse s",
    ["\nspawn decoration 9 0 9\nset mesh none"] = BLOCK,
  }) do
    local result = check({ ["kit.sheet"] = kit, ["a.sheet"] = "include kit\n" .. sheet }, "a.sheet")
    lu.assertStrMatches(places(result)[1], "kit.sheet:2:%d+: error", nil, nil, result.err)
  end
end

function TestCheck.test_every_file_of_a_module_is_checked_in_one_pass()
  local result = check({
    ["mod.lua"] = 'return { name = "m", level = "a" }',
    ["levels/a.sheet"] = BLOCK .. "faces torn\nspawn decoration 0 0 0\nset sprite nothing_like_it",
    ["levels/b.sheet"] = "strat 0 0 0\nspawn ghost 0 0 0",
    ["scripts/main.lua"] = 'require("game").on("tick", function()\nerror("no") end)',
    ["scripts/unused.lua"] = "\n\nlocal = 1",
    ["textures/a.film"] = "anim unused\nframe lost.png\nanim bad\ndelay x",
    ["textures/torn.png"] = PNG:sub(1, 20),
    ["textures/unused.png"] = "",
  })
  lu.assertEquals(places(result), {
    "a.sheet:4:7: error",
    "a.sheet:5:7: error",
    "b.sheet:1:1: error",
    "b.sheet:2:7: warning",
    "main.lua:2:1: error",
    "unused.lua:3:1: error",
    "a.film:2:7: error",
    "a.film:4:7: error",
    "unused.png: error",
  })
  lu.assertEquals(result.status, 1)
end

function TestCheck.test_a_modules_own_keywords_are_known()
  local result = check({
    ["mod.lua"] = 'return { name = "m" }',
    ["scripts/main.lua"] = 'require("game").keyword("tide", { arguments = "HEIGHT" })',
    ["levels/a.sheet"] = "tide 3",
    ["levels/b.sheet"] = "tide high",
  })
  lu.assertEquals(places(result), { "b.sheet:1:6: error" })
end

support.run()
