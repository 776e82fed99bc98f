-- Scripts that would never end, or would take all memory. Each runs in a process of its own, all at
-- once. ThreadSanitizer holds back the watchdog's signal, so these cannot run under it.
local harness = require("harness")
local lu = require("luaunit")
local support = require("support")

if arg[1] then
  local finished, why = pcall(harness.run, arg[1])
  print(finished and "finished" or why)
  print("then " .. harness.script("sum = 0 for i = 1, 1000 do sum = sum + i end").sum)
  return
end

local SPIN = "local function spin() while true do end end\n"
local STOPPED, FULL = "error: stopped after running for 2 seconds", "may use 512 MB"
local CASES = {
  loop = { "spin()", STOPPED },
  pcall = { "while true do pcall(spin) end", STOPPED },
  xpcall = { "while true do xpcall(spin, spin) end", STOPPED },
  coroutine = { "while true do coroutine.resume(coroutine.create(spin)) end", STOPPED },
  close = { "local _ <close> = setmetatable({}, { __close = spin }) spin()", STOPPED },
  tostring = { "error(setmetatable({}, { __tostring = spin }))", "error: " },
  repeated_text = { 'local _ = ("x"):rep(1 << 30)', FULL },
  pattern = {
    'local _ = ("a"):rep(300):find(("a-"):rep(30) .. "b")',
    "inside one call",
    exits = true,
  },
}

local processes = {}
for name, case in pairs(CASES) do
  local folder = harness.module({ ["scripts/main.lua"] = SPIN .. case[1] })
  local line = support.command_line({ support.executable .. "-lua", arg[0], folder })
  processes[name] = assert(io.popen(line .. " 2>&1"))
end

TestRunaway = {}

for name, case in pairs(CASES) do
  TestRunaway["test_" .. name] = function()
    local said = processes[name]:read("a")
    lu.assertStrContains(said, "scripts/main.lua:")
    lu.assertStrContains(said, case[2])
    lu.assertEquals(said:find("then 500500") == nil, case.exits == true)
    lu.assertEquals(select(3, processes[name]:close()), case.exits and 1 or 0)
  end
end

function TestRunaway.test_the_engines_own_work_is_not_cut_off()
  local guard, system = require("module.guard"), require("host.system")
  lu.assertTrue(guard.call(function()
    guard.unwatched(system.sleep, 2.3)
    system.sleep(0.1)
  end))
end

function TestRunaway.test_the_engine_has_room_to_report_a_hoard()
  local globals = harness.script([[
    hoard = {}
    function fill(size) while true do hoard[#hoard + 1] = ("x"):rep(1000):rep(size) end end
  ]])
  local guard = require("module.guard")
  repeat -- a slow machine may meet the time limit first
    local _, why = guard.call(globals.fill, 4000)
  until why.message:find(FULL)
  lu.assertAlmostEquals(#globals.hoard * 4e6, 512 << 20, 16 << 20)
  lu.assertEquals(#("y"):rep(8 << 20), 8 << 20)
  globals.hoard = nil
end

support.run()
