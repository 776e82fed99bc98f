-- Feeds every reader damaged files. Each must give a result, or a message that names a file of the
-- user's; a Lua error in the engine, a crash or a hang is a finding. ROUNDS=50 searches for longer.
-- `colonnade-lua THIS_FILE KIND CASES SEED FOLDER` fuzzes one kind, keeping findings in FOLDER.
local capture = require("capture")
local lu = require("luaunit")
local mutate = require("mutate")
local readers = require("readers")
local support = require("support")

local CASES = 20
local SLOWEST = 30 -- seconds of processor time; only a hang comes near it
local LUA_ERRORS =
  { "%f[%w/]scripts/[%w_/]+%.lua:%d", "%f[%w]dkjson%.lua", "attempt to ", "bad argument" }

local function fault_of(work, folder)
  local started = os.clock()
  local status, said = capture(work)
  -- Manifests and console lines may be Lua, and so have Lua's own errors.
  local lines = said:gsub("[^\n]*/mod%.lua:[^\n]*", ""):gsub("[^\n]*%.input:%d[^\n]*", "")
  for _, pattern in ipairs(LUA_ERRORS) do
    if lines:find(pattern) then
      return said
    end
  end
  if status ~= 0 and not said:find(folder, 1, true) and not said:find("%.save") then
    return "it names no file: " .. said
  end
  return os.clock() - started > SLOWEST and "it is too slow" or nil
end

local function fuzz(reader, cases, seed, folder)
  local module, findings = folder .. "/module", 0
  support.write(module, readers.MODULE)
  local samples = type(reader.samples) == "table" and reader.samples or reader.samples(module)
  for case = 1, cases do
    math.randomseed(seed, case)
    local bytes, donor = samples[math.random(#samples)], samples[math.random(#samples)]
    for _ = 1, math.random(3) do
      bytes = (reader.binary and mutate.bytes or mutate.text)(bytes, donor)
    end
    support.write(module, { [reader.path] = bytes })
    for _, work in ipairs({ reader.use(module, module .. "/" .. reader.path) }) do
      local fault = fault_of(work, folder)
      if fault then
        findings = findings + 1
        support.write(folder, { ["case" .. case] = bytes })
        print(("%s, seed %d, case %d: %s"):format(reader.name, seed, case, fault:sub(1, 2000)))
        break
      end
    end
  end
  return math.min(findings, 1)
end

TestReaders = {}

for _, reader in ipairs(readers) do
  if arg[1] == reader.name then
    return fuzz(reader, tonumber(arg[2]), tonumber(arg[3]), arg[4])
  end
  TestReaders["test_" .. reader.name] = function()
    for seed = 1, support.rounds do
      local program = support.executable .. "-lua"
      local result = support.execute({
        "timeout",
        200,
        program,
        arg[0],
        reader.name,
        CASES,
        seed,
        support.folder(),
      })
      lu.assertEquals(result.status, 0, ("seed %d\n%s%s"):format(seed, result.out, result.err))
    end
  end
end

support.run()
