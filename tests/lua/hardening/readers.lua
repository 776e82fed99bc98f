-- Each kind of file that Colonnade reads: sound samples of it, where it goes in a module, and how
-- it is used. `use(module, file)` gives the commands' words, or functions that stand for them.
local Settings = require("ui.settings")
local files = require("host.files")
local hills = require("support.hills")
local problem_lists = require("text.problems")
local queues = require("host.queue")
local sessions = require("session")
local support = require("support")
local texture = require("host.texture")

local readers = {}

local function bundled(path)
  return support.read(support.root .. "/" .. path)
end

local YARD = "start 0 0 60 0\nblock ground\n box -200 -200 400 400\n y -16 0\n faces a\n"
local PICTURE = texture.new(8, 8, ("\200\100\50\255"):rep(64)):png()
local HEIGHTS = hills.png(5, 4, function(i, j)
  return i * j * 3000
end)

-- What a module holds besides the file that is being fuzzed.
readers.MODULE = {
  ["mod.lua"] = 'return { name = "fuzzed", level = "yard" }',
  ["levels/yard.sheet"] = YARD .. "spawn thing 0 0 0\n",
  ["scripts/main.lua"] = [[
    local game = require("game")
    game.entity("thing", { sprite = "a" })
    game.on("start", function() game.spawn("thing", { x = 9, y = 0, z = 0, mesh = "m" }) end)
  ]],
  ["textures/a.png"] = PICTURE,
  ["textures/h.png"] = HEIGHTS,
  ["meshes/m.obj"] = "mtllib m.mtl\nv 0 0 0\nv 9 0 0\nv 0 9 0\nvt 0 1\nusemtl red\nf 1/1 2/1 3/1\n",
  ["meshes/m.mtl"] = "newmtl red\nKd 1 0 0\n",
}

-- Goes on past errors, as the window does.
local function play(module, commands)
  return function()
    local session <close> = sessions.open({ target = module })
    for _, line in ipairs(commands or {}) do
      local done, why = session:command(line)
      if not done then
        io.stderr:write(why)
        return 1
      end
    end
    for _ = 1, 4 do
      session:tick()
    end
    local queue = queues.new()
    session:draw(queue, 48, 32, { hud = true })
    queue:draw(texture.new(48, 32))
  end
end

local function check_and_play(module)
  return { "check", module }, play(module, { "+forward", "+use" })
end

local function import(module, file)
  local out = module .. "/imported" .. math.random(1 << 40)
  return { "import", file, "-o", out }, function()
    return files.kind(out) and play(out)() or 0
  end
end

-- The manual's examples that have a line starting with one of some words.
local function examples(pages, words, before)
  local found = {}
  for page in pages:gmatch("%S+") do
    for block in bundled("docs/" .. page .. ".md"):gmatch("```%w*(\n.-)```") do
      for word in words:gmatch("%S+") do
        if block:find("\n" .. word .. "%s") then
          found[#found + 1] = before .. block:gsub("%S+%.png", "a.png")
          break
        end
      end
    end
  end
  return found
end

local function add(name, path, use, samples, binary)
  readers[#readers + 1] =
    { name = name, path = path, use = use, samples = samples, binary = binary }
end

local sheets = examples("sheets movement terrain", "block carve pane prefab repeat let", YARD)
table.insert(sheets, YARD .. bundled("tests/lua/hardening/seeds/every.sheet"))
add("sheet", "levels/yard.sheet", check_and_play, sheets)
add(
  "film",
  "textures/a.film",
  check_and_play,
  examples("filmation", "anim", "anim a\nframe a.png\n")
)
add("heightmap", "textures/h.png", function(module)
  support.write(
    module,
    { ["levels/yard.sheet"] = YARD .. bundled("tests/lua/hardening/seeds/every.sheet") }
  )
  return check_and_play(module)
end, { HEIGHTS, PICTURE }, true)
add("obj", "meshes/m.obj", check_and_play, {
  readers.MODULE["meshes/m.obj"]
    .. "o b\nv 9 9 1 1\nv 4 4 0\nvn 0 0 1\ns 1\nf 1//1 2//1 -2//1 -1//1 3//1\nl 1 2\n",
})
add("mtl", "meshes/m.mtl", check_and_play, {
  "newmtl red\nKd 1 0.5 0\nKe 1 1 1\nd 0.5\nTr 0.2\nillum 2\nmap_Kd -s 1 1 1 ../textures/a.png\n",
})
add("layout", "ui/Explorer.SC2Layout", function(module)
  local main = 'require("hud").show("Explorer")'
  support.write(module, { ["scripts/main.lua"] = main, ["levels/yard.sheet"] = YARD })
  support.write(
    module,
    { ["ui/ExplorerParts.SC2Layout"] = bundled("mods/hud/ui/ExplorerParts.SC2Layout") }
  )
  support.write(module, { ["ui/Assets.txt"] = bundled("mods/hud/ui/Assets.txt") })
  return check_and_play(module)
end, { bundled("mods/hud/ui/Explorer.SC2Layout"), bundled("ui/Kit.SC2Layout") })
add("assets", "ui/Assets.txt", function(module)
  support.write(module, {
    ["scripts/main.lua"] = readers.MODULE["scripts/main.lua"] .. 'require("hud").show("A")',
    ["ui/A.SC2Layout"] = '<Desc><Frame type="Image" name="A"><Texture val="@UI/A"/></Frame></Desc>',
  })
  return check_and_play(module)
end, { "UI/A=textures/a.png\n// note\nUI/B=Textures\\a.dds\n" })
add("manifest", "mod.lua", check_and_play, {
  'return {\nname = "a",\nversion = "1.2.0",\nengine = "0.1",\ntitle = "A",\nlevel = "yard",\n'
    .. 'requires = { "moonjump >= 0", "ripple" },\n}\n',
})
add("input", "a.input", function(module, file)
  return { "run", module, "--ticks", "6", "--input", file }
end, {
  "# note\n0 +forward\n0 yaw 90\n1 pitch -10\n1 +jump\n2 teleport 1 2 3\n2 -forward\n3 +use\n"
    .. "3 spawn thing\n3 save a\n4 load a\n4 level yard\n5 restart\n5 help yaw\n",
})
add("settings", "settings.json", function(_, file)
  return function()
    local problems = problem_lists.new()
    local settings = Settings.load(file, problems)
    problems:print()
    settings.volume = 0.123
    settings:save()
    assert(Settings.load(file, problems).volume == 0.123, "the change was lost")
  end
end, {
  '{\n"version": 1,\n"width": 800,\n"fov": 90.5,\n"vsync": true,\n"stereo": "off",\n'
    .. '"later": [1, {"a": null}],\n"bindings": {"jump": ["Space", "J"]}\n}\n',
})
add("openbor", "stage.txt", import, {
  "wall 100 200 -20 0 60 80 40 64\nhole 500 220 0 0 40 40 40\n@script\nx\n@end_script\nz 160 230\n",
})
for _, file in ipairs({ "map.wad", "war3map.w3e", "unit.anim", "tiles.dds.vr4" }) do
  add(file:match("%w+$"), file, import, { bundled("tests/lua/hardening/seeds/" .. file) }, true)
end

-- These samples are made by the engine itself, from the module.
add("zip", "a.zip", function(_, file)
  return check_and_play(file)
end, function(module)
  require("commands").main({ "pack", module, "-o", module .. ".zip" })
  return { support.read(module .. ".zip") }
end, true)
add("save", "a.save", function(module, file)
  assert(files.write(require("module.storage").saved_game("fuzzed", "a"), support.read(file)))
  return play(module, { "load a" })
end, function(module)
  play(module, { "save a" })()
  return { support.read(require("module.storage").saved_game("fuzzed", "a")) }
end, true)

return readers
