local harness = require("harness")
local lu = require("luaunit")
local support = require("support")
local system = require("host.system")
local target = require("module.target")
local watcher = require("module.watcher")

TestWatcher = {}

function TestWatcher:setUp()
  self.folder = harness.module({ ["scripts/main.lua"] = "x = 1" })
  self.main = self.folder .. "/scripts/main.lua"
  target.open(self.folder)
  self.watcher = watcher.new()
end

function TestWatcher:tearDown()
  self.watcher:close()
end

-- The modules' changed files. The engine's own tree may be changing for other reasons.
function TestWatcher:changed()
  local paths = {}
  for _, change in ipairs(self.watcher:poll() or {}) do
    paths[#paths + 1] = change.module and change.path
  end
  table.sort(paths)
  return paths
end

function TestWatcher:test_saves_by_rename_at_the_same_size_are_each_seen()
  for value = 2, 4 do
    support.write(self.folder, { ["scripts/main.lua"] = "x = " .. value })
    lu.assertEquals(self:changed(), { "scripts/main.lua" })
    lu.assertEquals(self:changed(), {})
  end
end

function TestWatcher:test_an_emptied_file_never_replaces_a_running_one()
  lu.assertEquals(harness.read("scripts/main.lua"), "x = 1")
  assert(io.open(self.main, "w")):close()
  lu.assertEquals(self:changed(), {})
  lu.assertEquals(harness.read("scripts/main.lua"), "x = 1")
  local file = assert(io.open(self.main, "w"))
  file:write("x = "):flush()
  lu.assertEquals(self:changed(), {})
  file:write("2"):close()
  lu.assertEquals(self:changed(), { "scripts/main.lua" })
  lu.assertEquals(harness.read("scripts/main.lua"), "x = 2")
end

function TestWatcher:test_new_files_and_folders_but_not_litter()
  support.write(self.folder, { ["a/b/c.png"] = "c", ["mod.lua~"] = "x", ["scripts/.x.swp"] = "x" })
  lu.assertEquals(self:changed(), { "a/b/c.png" })
  support.write(self.folder, { ["a/b/d.png"] = "d" })
  lu.assertEquals(self:changed(), { "a/b/d.png" })
end

function TestWatcher:test_a_file_is_gone_only_if_it_stays_away()
  assert(os.rename(self.main, self.main .. "~"))
  lu.assertEquals(self:changed(), {})
  system.sleep(0.35)
  lu.assertEquals(self:changed(), { "scripts/main.lua" })
end

function TestWatcher:test_it_follows_the_search_path_to_a_lone_sheet()
  local home = support.folder({ ["a.txt"] = "old", ["other.md"] = "" })
  target.open(home .. "/a.txt")
  lu.assertEquals(self:changed(), {})
  support.write(home, { ["a.txt"] = "new", ["textures/x.png"] = "x", ["other.md"] = "x" })
  support.write(self.folder, { ["scripts/main.lua"] = "x = 2" })
  lu.assertEquals(self:changed(), { "levels/a.sheet", "textures/x.png" })
end

function TestWatcher:test_an_idle_poll_makes_no_garbage()
  collectgarbage("stop")
  self.watcher:poll()
  local before = collectgarbage("count")
  self.watcher:poll()
  lu.assertEquals(collectgarbage("count"), before)
  collectgarbage("restart")
end

-- Also shows that an installed tree is found from the executable's own place.
function TestWatcher.test_the_engines_own_scripts()
  local prefix = support.folder({
    ["probe.lua"] = [[
      local watcher = require("module.watcher").new()
      require("host.files").write(require("boot").root .. "/scripts/game/new.lua", "return 1")
      local change = watcher:poll()[1]
      print(change.path, change.module, require("game.new"))
    ]],
  })
  local install = 'mkdir -p bin share/colonnade && cp "$1" bin && cp -r "$2" share/colonnade'
  local words =
    { "sh", "-c", install, "sh", support.executable .. "-lua", support.root .. "/scripts" }
  lu.assertEquals(support.execute(words, { folder = prefix }).status, 0)
  local result = support.execute({ "bin/colonnade-lua", "probe.lua" }, { folder = prefix })
  lu.assertStrContains(result.out, "scripts/game/new.lua\tnil\t1")
end

support.run()
