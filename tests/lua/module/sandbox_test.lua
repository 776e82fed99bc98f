local dump = string.dump -- the sandbox takes it away
local files = require("host.files")
local guard = require("module.guard")
local harness = require("harness")
local lu = require("luaunit")
local storage = require("module.storage")
local support = require("support")

local function value_of(expression)
  return harness.script("value = " .. expression).value
end

TestWalls = {}

function TestWalls.test_what_is_not_there()
  for _, expression in ipairs({
    "io or debug or package or dofile or loadfile or os.execute or os.getenv",
    'string.dump or ("").dump',
    'getmetatable("") or getmetatable(require("host.collide"))',
    'load("return io")() or load("return _G.io", "x", "bt", nil)()',
  }) do
    lu.assertNil(value_of(expression), expression)
  end
  for _, name in ipairs({ "_G", "io", "boot", "host.files", "host.system", "module.assets" }) do
    harness.fails({ "cannot require" }, value_of, ("require(%q)"):format(name))
  end
end

-- Follows every table, as a module can see them, from its globals and all that it may require.
function TestWalls.test_nothing_leads_to_the_engines_globals_or_real_files()
  local forbidden = { _G, string, io, os, debug, package, files, files.read, load, getmetatable }
  local globals, seen = harness.script(""), {}
  local function visit(value)
    if not seen[value] then
      seen[value] = true
      for key, inner in globals.pairs(type(value) == "table" and value or {}) do
        visit(key)
        visit(inner)
      end
      visit(globals.getmetatable(value) or false)
    end
  end
  visit(globals)
  for _, name in ipairs(require("module.public")) do
    visit(globals.require(name))
  end
  lu.assertTrue(seen[require("host.collide").new])
  for index, value in ipairs(forbidden) do
    lu.assertNil(seen[value], index)
  end
end

function TestWalls.test_changes_stay_in_the_module()
  harness.script(
    'string.rep, table.concat, math.floor = nil rawset(require("host.collide"), "new", 1)'
  )
  lu.assertEquals(value_of('table.concat({ ("a"):rep(math.floor(2.5)) })'), "aa")
  lu.assertIsFunction(require("host.collide").new)
  harness.fails({ "cannot set 'new'" }, harness.script, 'require("host.collide").new = nil')
  harness.fails({ "engine's objects" }, harness.script, 'setmetatable(require("host.collide"), {})')
end

function TestWalls.test_compiled_chunks_and_finalizers_are_refused()
  local compiled = dump(function() end)
  harness.fails({ "main.lua: error: compiled chunks" }, harness.script, compiled)
  lu.assertStrContains(value_of(('select(2, load(%q, "x", "b"))'):format(compiled)), "binary chunk")
  harness.fails({ "main.lua:1:", "__gc" }, harness.script, "setmetatable({}, { __gc = true })")
end

function TestWalls.test_paths_and_links_do_not_lead_out()
  local folder =
    harness.module({ ["../secret.lua"] = "return 1", ["inside.txt"] = "in", [".env"] = "" })
  local links = "ln -s .. up && ln -s ../secret.lua link.txt && ln -s inside.txt near.txt"
  lu.assertEquals(support.execute({ "sh", "-c", links }, { folder = folder }).status, 0)
  local api = harness.run(folder).require("files")
  local outside = { "../secret.lua", "a/../../secret.lua", folder .. "/../secret.lua" }
  for _, path in ipairs({ "link.txt", "up/secret.lua", ".env", "dev", table.unpack(outside) }) do
    lu.assertNil(api.read(path), path)
  end
  lu.assertEquals(api.list("up"), {})
  lu.assertEquals(api.read("near.txt"), "in")
end

function TestWalls.test_a_module_saves_only_in_its_own_folder()
  storage.use_scratch()
  local own, other = storage.new("own"), storage.new("other")
  lu.assertTrue(own.save("Scores.txt", "1\0002"))
  lu.assertEquals({ own.load("scores.TXT"), own.saved() }, { "1\0002", { "scores.txt" } })
  lu.assertNil(other.load("scores.txt"))
  for _, name in ipairs({ "../other/x", "..", "", "a\\b", "a\0b" }) do
    harness.fails({ "cannot name a save" }, own.save, name, "x")
  end
  lu.assertStrContains(select(2, own.save("big", ("x"):rep(64 << 20))), "64 MB")
  lu.assertTrue(own.remove("scores.txt"))
  lu.assertEquals(own.saved(), {})
  storage.use_scratch()
end

TestOrder = {}

function TestOrder.test_pairs_and_next_are_sorted()
  local globals = harness.script("")
  local first, second = { id = 7 }, { id = 10 }
  local keys = { -1, 0.5, 1, 2, 1 << 60, (1 << 60) + 1, "", "B", "a", "a\0b", "ab", false, true }
  table.move({ first, second }, 1, 2, #keys + 1, keys)
  local object = {}
  for index = #keys, 1, -1 do
    object[keys[index]] = index
  end
  for _, step in ipairs({ globals.next, (globals.pairs(object)) }) do
    local visited = {}
    for key, index in step, object do
      lu.assertEquals(index, #visited + 1)
      visited[index] = key
    end
    lu.assertEquals(visited, keys)
  end
  lu.assertEquals({ globals.next(object, "B") }, { "a", 9 })
end

function TestOrder.test_keys_may_be_cleared_on_the_way()
  local code = "local t = %s seen = '' for k in %s do seen = seen .. k t[k], t.b, t[2] = nil end"
  for _, loop in ipairs({ "pairs(t)", "next, t" }) do
    lu.assertEquals(harness.script(code:format("{ a = 1, b = 2, c = 3 }", loop)).seen, "ac")
    lu.assertEquals(harness.script(code:format("{ 5, 6, 7 }", loop)).seen, "13")
  end
end

function TestOrder.test_sorting_keeps_equal_items_in_their_order()
  local sort = harness.script("").table.sort
  math.randomseed(1)
  for _, count in ipairs({ 0, 1, 2, 3, 8, 13, 300 }) do
    local list = {}
    for index = 1, count do
      list[index] = math.random(5) * 1000 + index
    end
    local expected = { table.unpack(list) }
    table.sort(expected)
    sort(list, function(a, b)
      return a // 1000 < b // 1000
    end)
    lu.assertEquals(list, expected)
  end
end

TestGuard = {}

function TestGuard.test_odd_errors_still_have_a_place()
  harness.fails({ "main.lua:2:1: error: table: " }, harness.script, "\nerror({})")
  harness.fails({ "main.lua:1:1: error: nil" }, harness.script, "error()")
  harness.fails({ "main.lua:1:", "stack overflow" }, harness.script, "function f() f() end f()")
end

function TestGuard.test_a_call_that_succeeds_makes_no_garbage()
  collectgarbage("stop")
  guard.call(math.abs, 1)
  local before = collectgarbage("count")
  for index = 1, 100 do
    guard.call(math.abs, index)
  end
  lu.assertEquals(collectgarbage("count"), before)
  collectgarbage("restart")
end

support.run()
