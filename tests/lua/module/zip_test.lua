local files = require("host.files")
local harness = require("harness")
local lu = require("luaunit")
local support = require("support")
local target = require("module.target")
local zip = require("host.zip")

local MAIN = '\u{FEFF}picture = require("files").read("textures/tür.png")'
local MANIFEST = 'return { name = "demo" }'

local function zip_of(entries)
  local path = support.folder({ ["demo.zip"] = "" }) .. "/demo.zip"
  local writer = assert(zip.append(path))
  for name, bytes in pairs(entries) do
    assert(writer:add(name, bytes))
  end
  assert(writer:close())
  return path
end

local function edited(path, edit)
  assert(files.write(path, (edit(support.read(path)))))
  return path
end

local function assert_plays(path)
  lu.assertEquals(harness.run(path).picture, "door")
  lu.assertEquals(target.open(path).level, "yard")
end

local function module_entries(prefix, slash, picture)
  return {
    [prefix .. "mod.lua"] = "\u{FEFF}" .. MANIFEST,
    [prefix .. "levels" .. slash .. "yard.sheet"] = "",
    [prefix .. "Scripts" .. slash .. "MAIN.lua"] = MAIN,
    [prefix .. "textures" .. slash .. picture] = "door",
  }
end

TestZips = {}

function TestZips.test_as_macos_writes_them()
  local entries = module_entries("My Game/", "/", "tu\u{308}r.png")
  entries["My Game/"], entries["__MACOSX/My Game/._mod.lua"] = "", "junk"
  entries["My Game/levels/._attic.sheet"] = "junk"
  assert_plays(zip_of(entries))
end

function TestZips.test_as_windows_writes_them()
  assert_plays(zip_of(module_entries("demo\\", "\\", "T\x9AR.PNG")))
end

function TestZips.test_as_info_zip_writes_them()
  local folder = support.folder(module_entries("demo/", "/", "tür.png"))
  for _, flag in ipairs({ "-0", "-9", "-fz", "-fd" }) do -- stored, deflated, zip64, streamed
    local name = "demo" .. flag .. ".zip"
    lu.assertEquals(
      support.execute({ "zip", "-r", flag, name, "demo" }, { folder = folder }).status,
      0
    )
    assert_plays(folder .. "/" .. name)
  end
end

function TestZips.test_with_every_number_in_its_zip64_field()
  local path = edited(zip_of({ ["mod.lua"] = MANIFEST }), function(bytes)
    local at = bytes:find("PK\1\2", 1, true)
    local packed, expanded = string.unpack("<I4I4", bytes, at + 20)
    local record = bytes:sub(at, at + 19)
      .. string.pack("<i4i4I2I2I2I2I2I4i4", -1, -1, #"mod.lua", 28, 0, 0, 0, 0, -1)
      .. "mod.lua"
      .. string.pack("<I2I2I8I8I8", 1, 24, expanded, packed, 0)
    local ending = string.pack("<c4I4I2I2I4I4I2", "PK\5\6", 0, 1, 1, #record, at - 1, 0)
    return bytes:sub(1, at - 1) .. record .. ending
  end)
  lu.assertEquals(target.open(path).module.name, "demo")
end

function TestZips.test_a_dependency_may_be_a_zip()
  local home = zip_of({ ["mod.lua"] = MANIFEST, ["scripts/x.lua"] = "return 4" }):match("^(.*)/")
  support.write(home, { ["game/mod.lua"] = 'return { name = "game", requires = { "demo" } }' })
  lu.assertEquals(harness.run(home .. "/game").require("demo:x"), 4)
end

function TestZips.test_refusals()
  harness.fails({ "demo.zip: error: not a module" }, target.open, zip_of({ ["a.txt"] = "" }))
  harness.fails({ "leads out" }, target.open, zip_of({ ["mod.lua"] = MANIFEST, ["../x"] = "" }))
  harness.fails({ "several" }, target.open, zip_of({ ["a/mod.lua"] = "", ["b/mod.lua"] = "" }))
  local cut = edited(zip_of({ ["mod.lua"] = MANIFEST }), function(bytes)
    return bytes:sub(1, -30)
  end)
  harness.fails({ "demo.zip: error: not a zip, or cut short" }, target.open, cut)
end

local function claiming(size, count)
  local entries = {}
  for index = 1, count do
    entries["file" .. index] = "small"
  end
  return edited(zip_of(entries), function(bytes)
    return bytes:gsub("(PK\1\2" .. ("."):rep(20) .. ")....", function(start)
      return start .. string.pack("<I4", size)
    end)
  end)
end

function TestZips.test_bombs_are_refused_before_they_are_expanded()
  harness.fails({ "'file1' expands past the limit of 256 MB" }, target.open, claiming(257 << 20, 1))
  harness.fails({ "1024 MB" }, target.open, claiming(250 << 20, 5))
  lu.assertNil(assert(zip.open(claiming(3, 1))):read(1))
end

function TestZips.test_damage_never_gives_wrong_bytes()
  local text = ("block wall\n"):rep(30)
  local path = zip_of({ ["a.sheet"] = text })
  local sound, refused = support.read(path), 0
  for at = 1, #sound do
    assert(
      files.write(
        path,
        sound:sub(1, at - 1) .. string.char(sound:byte(at) ~ 0x55) .. sound:sub(at + 1)
      )
    )
    local archive, names = zip.open(path)
    local bytes = archive and names[1] and archive:read(1)
    lu.assertEquals(bytes or text, text)
    refused = refused + (bytes and 0 or 1)
  end
  lu.assertTrue(refused > 20)
end

support.run()
