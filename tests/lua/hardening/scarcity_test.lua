-- With memory or the disk running out at any point, a command fails with a message and leaves no
-- half-written file.
local capture = require("capture")
local files = require("host.files")
local lu = require("luaunit")
local readers = require("readers")
local support = require("support")
local system = require("host.system")

local SEEDS = support.root .. "/tests/lua/hardening/seeds/"
local module = support.folder(readers.MODULE)
support.write(module, {
  ["levels/yard.sheet"] = readers.MODULE["levels/yard.sheet"]
    .. support.read(SEEDS .. "every.sheet"),
  ["a.input"] = ("1 yaw 1\n"):rep(200),
  ["save.input"] = "1 save a\n",
})

local function writers(out)
  return {
    { "shot", module, "--size", "64x48", "-o", out },
    { "pack", module, "-o", out },
    { "import", SEEDS .. "map.wad", "-o", out },
    { "run", module, "--input", module .. "/a.input", "--record", out },
    { "new", out },
    { "map", module, "--size", "200x200", "-o", out },
    { "pack", module, "--standalone", "-o", out },
  }
end

-- No file may pass 512 bytes. Messages go through a pipe, which has no such limit.
local function on_full_disk(words, options)
  local limited = 'ulimit -f 1; exec "$@" 2>&1'
  return support.execute(
    { "sh", "-c", limited, "sh", support.executable, table.unpack(words) },
    options
  )
end

function test_a_full_disk_leaves_nothing_behind()
  local folder = support.folder()
  for _, words in ipairs(writers(folder .. "/out")) do
    local result = on_full_disk(words)
    lu.assertEquals({ result.status, files.list(folder) }, { 1, {} }, words[1] .. result.out)
    lu.assertStrContains(result.out, folder .. "/out")
    lu.assertNotStrContains(result.out, "traceback")
  end
end

function test_a_full_disk_keeps_the_earlier_save()
  local home = support.folder()
  local options, words =
    { env = { XDG_DATA_HOME = home } }, { "run", module, "--input", module .. "/save.input" }
  local path = support.colonnade(words, options).out:match("Saved ([^\n]*)")
  local before = support.read(path)
  lu.assertEquals(on_full_disk(words, options).status, 1)
  lu.assertEquals(files.list(path:match("^(.*)/")), { "a.save" })
  lu.assertEquals(support.read(path), before)
end

-- Lets ever more allocations succeed, until the command does.
local function starve(index, growth, limit)
  local clean = support.folder() .. "/out"
  lu.assertEquals(capture(writers(clean)[index]), 0)
  local allowed, failures = 0, 0
  while true do
    local folder = support.folder()
    local words = writers(folder .. "/out")[index]
    local status, said = capture(function()
      limit(allowed)
      local finished, result = pcall(require("commands").main, words)
      system.fail_after(-1, -1)
      return finished and result or 1
    end)
    collectgarbage()
    local left = files.list(folder)
    if status == 0 or left[1] then
      lu.assertEquals(left, { "out" }, said)
      lu.assertTrue(
        files.read(folder .. "/out") == files.read(clean),
        words[1] .. " differs after " .. allowed
      )
    end
    if status == 0 then
      return lu.assertTrue(failures > 0)
    end
    allowed, failures = math.floor(allowed * growth) + 1, failures + 1
  end
end

function test_the_hosts_allocations_may_fail_anywhere()
  for index = 1, 3 do
    starve(index, 1 + 0.1 / support.rounds, function(allowed)
      system.fail_after(allowed, -1)
    end)
  end
end

function test_luas_allocations_may_fail_anywhere()
  for index = 1, 2 do
    starve(index, 1 + 0.3 / support.rounds, function(allowed)
      system.fail_after(-1, allowed)
    end)
  end
end

support.run()
