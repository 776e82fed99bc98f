-- Installs the build, moves the result, and uses it from another folder.
local files = require("host.files")
local lu = require("luaunit")
local support = require("support")
local texture = require("host.texture")

local scratch, elsewhere = support.folder(), support.folder()
local tree = scratch .. "/moved here"

local function run(...)
  local result = support.execute({ ... }, { folder = elsewhere })
  lu.assertEquals({ result.status, result.err }, { 0, "" }, table.concat({ ... }, " "))
  return result.out
end

local function colonnade(...)
  return run(scratch .. "/link", ...)
end

run("cmake", "--install", support.executable:match("^(.*)/"), "--prefix", scratch .. "/first")
assert(os.rename(scratch .. "/first", tree))
run("ln", "-s", tree .. "/bin/colonnade", scratch .. "/link")

function test_every_bundled_module_plays()
  local names = assert(files.list(support.root .. "/mods"))
  lu.assertTrue(#names > 0)
  for _, name in ipairs(names) do
    colonnade("shot", name, "--tick", 5, "--hud", "--size", "160x90", "-o", name .. ".png")
    lu.assertEquals(texture.decode(support.read(("%s/%s.png"):format(elsewhere, name))):size(), 160)
  end
end

function test_a_new_module_uses_the_installed_engine_and_packs()
  colonnade("new", "mine")
  lu.assertStrContains(support.read(elsewhere .. "/mine/.luarc.json"), "moved here/share/colonnade")
  colonnade("pack", "mine", "-o", "mine.zip")
  lu.assertStrContains(colonnade("run", "mine.zip", "--ticks", 3), '"tick":3')
end

function test_the_man_page_has_every_option_and_the_licences_are_there()
  local page = support.read(tree .. "/share/man/man1/colonnade.1"):gsub("\\%-", "-")
  for _, name in ipairs(require("commands").NAMES) do
    local section = page:match("%.SS colonnade " .. name .. "\n(.-)\n%.S[SH]")
    for option in colonnade(name, "--help"):gmatch("%-%-[%w-]+") do
      lu.assertTrue(option == "--help" or section:find(option, 1, true) ~= nil, name .. option)
    end
  end
  lu.assertEquals(support.read(tree .. "/share/doc/colonnade/copyright"), colonnade("--licences"))
end

support.run()
