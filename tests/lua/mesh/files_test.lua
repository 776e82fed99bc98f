-- OBJ and MTL files, and the entities and layouts that show them.
local lu = require("luaunit")
local obj = require("view.meshes.obj")
local picture = require("picture.picture")
local polygon = require("view.meshes.polygon")
local problem_lists = require("text.problems")
local queues = require("host.queue")
local support = require("support")
local textures = require("host.texture")

local SQUARE = [[
# Blender 4.0
mtllib My Sign.mtl
o Plane
v -10.000000 -10.000000 0.000000
v 10.000000 -10.000000 0.000000
v 10.000000 10.000000 0.000000
v -10.000000 10.000000 0.000000
vn -0.0000 -0.0000 1.0000
vt 0.000000 0.000000
vt 1.000000 0.000000
vt 1.000000 1.000000
vt 0.000000 1.000000
s 0
usemtl Paint.001
f 1/1/1 2/2/1 3/3/1 4/4/1
]]

local function read(text)
  local problems = problem_lists.new()
  local found = obj.read(text, "a.obj", problems)
  local part = found and found.parts[#found.parts]
  return found and { found.positions, found.uvs, part.triangles, part.uv_indices }
    or problems:text()
end

function TestSpellingsGiveTheSameMesh()
  local clean = read(SQUARE)
  lu.assertEquals(#clean[3], 6)
  for _, text in ipairs({
    "\u{FEFF}" .. SQUARE:gsub("\n", "\r\n"),
    SQUARE:upper():gsub(" ", "\t "):gsub("\n$", ""),
    (SQUARE:gsub("10.000000", "1e1"):gsub("(\nv [^\n]*)", "%1 0.5 0.5 0.5 # painted")),
    (SQUARE:gsub("\nf .*", "\nl 1 2\nf -4/-4/-1 -3/-3/-1 -2/-2 -1/+4/")),
  }) do
    lu.assertEquals(read(text), clean)
  end
end

function TestErrorsNameThePlaceAndTheCause()
  for line, message in pairs({
    ["f 1 2 5"] = "16:7: error: there is no 'v' number '5': 4 come before",
    ["f 0 1 2"] = "16:3: error: there is no 'v' number '0'",
    ["f 1 2 3//-2"] = "16:7: error: there is no 'vn' number '-2'",
    ["f 1 2 99999999999999999999"] = "16:7: error: there is no 'v' number",
    ["f 1 2 x"] = "16:7: error: 'x' is not a corner",
    ["f 1 2"] = "16:1: error: a face has 3 to 2000 corners, not 2",
    ["v 1,5 2 3"] = "16:3: error: '1,5' is not a number; write a point",
    ["v 1 nan 3"] = "16:5: error: 'nan' is not a number",
    ["v 1 2 1e300"] = "16:7: error: '1e300' is beyond",
    ["v 1 2"] = "16:6: error: 'v' needs 3 numbers",
    ["usemlt a"] = "16:1: error: 'usemlt' is not a keyword",
  }) do
    lu.assertStrContains(read(SQUARE .. line), "a.obj:" .. message)
  end
  lu.assertStrContains(read(""), "no faces")
end

function TestConcavePolygonsAreCoveredExactly()
  for seed = 1, 200 do
    math.randomseed(seed)
    local positions, corners, count = {}, {}, math.random(4, 30)
    for i = 1, count do
      local angle, radius = i / count * 2 * math.pi * (seed % 2 * 2 - 1), math.random(1, 9)
      local u, v = radius * math.cos(angle), radius * math.sin(angle)
      local place = { u, v, 0.3 * u - 0.2 * v }
      for axis = 1, 3 do
        positions[3 * i - 3 + axis] = place[(axis + seed) % 3 + 1]
      end
      corners[i] = i
    end
    local x, y, z = polygon.normal(positions, corners, count)
    local sum = 0
    polygon.triangulate(positions, corners, count, function(...)
      local a, b, c = polygon.normal(positions, { ... }, 3)
      sum = sum + math.abs(a * x + b * y + c * z)
    end)
    lu.assertAlmostEquals(sum / (x * x + y * y + z * z), 1, 1e-9)
  end
end

local CAMERA = { x = 0, y = 0, z = 20, width = 40, height = 40 }

local function module(material, more)
  local files = {
    ["mod.lua"] = 'return { name = "signs", level = "a" }',
    ["levels/a.sheet"] = "sky 0x000080\nambient 0.5\nspawn decoration 0 0 0\nset mesh SIGN\n",
    ["meshes/sign.obj"] = SQUARE,
    ["meshes/my sign.mtl"] = "newmtl Paint.001\nNs 250.0\nillum 2\n" .. material,
  }
  for path, text in pairs(more or {}) do
    files[path] = text
  end
  return support.folder(files)
end

function TestMaterials()
  local function centre(material, options)
    return (picture.shoot(module(material), CAMERA, options):pixel(20, 20))
  end
  lu.assertEquals(centre("Kd 1 0.4 0.2", "--unlit"), 0xFF6633)
  lu.assertEquals(centre("Kd 0.8 0.8 0.8\nKe 1 0.4 0"), 0xFF6600)
  lu.assertEquals(centre("Kd 1 0 0\nd 0.5", "--unlit"), 0x7F0040)
  local image = textures.new(2, 2, "\1\0\0\255\2\0\0\255\3\0\0\255\4\0\0\0"):png()
  local target = module("map_Kd -bm 1 C:\\Art\\old wood.png", { ["meshes/Old Wood.png"] = image })
  local frame = picture.shoot(target, CAMERA, "--unlit")
  local corners =
    { frame:pixel(15, 15), frame:pixel(25, 15), frame:pixel(15, 25), (frame:pixel(25, 25)) }
  lu.assertEquals(corners, { 0x010000, 0x020000, 0x030000, 0x000080 })
end

function TestCheckFindsEveryFault()
  local target = module("Kd 1 x 0\nmap_Kd nowhere.png", {
    ["meshes/spare.obj"] = "v 0 0 0\nf 1 1 2",
    ["levels/b.sheet"] = "spawn decoration 0 0 0\nset mesh sing",
  })
  local result = support.colonnade({ "check", target })
  lu.assertEquals(result.status, 1)
  for _, text in ipairs({
    "sign.mtl:4:6: ",
    "sign.mtl:5:8: ",
    "spare.obj:2:7: ",
    "unknown mesh 'sing'",
  }) do
    lu.assertStrContains(result.err, text)
  end
  lu.assertEquals(support.colonnade({ "shot", target, "-o", target .. "/a.png" }).status, 1)
end

local function drawn(session, options)
  local queue, frame = queues.new(), textures.new(160, 120)
  options.camera, options.unlit = { x = 0, y = 0, z = 20, yaw = 0 }, true
  session:draw(queue, 160, 120, options)
  queue:draw(frame)
  return frame
end

function TestEditsShowAndBrokenOnesDoNot()
  local target = module("Kd 1 0 0")
  local session = require("session").open({ target = target, quiet = true })
  local function edit(path, text)
    support.write(target, { [path] = text })
    require("session.reload").take(session, { { path = path, module = session.modules[1] } })
    return drawn(session, {}):pixel(80, 60), #session.errors
  end
  lu.assertEquals(drawn(session, {}):pixel(80, 60), 0xFF0000)
  lu.assertEquals(drawn(session, { bare = true }):pixel(80, 60), 0x000080)
  lu.assertEquals({ edit("meshes/my sign.mtl", "newmtl paint.001\nKd 0 1 0") }, { 0x00FF00, 0 })
  lu.assertEquals({ edit("meshes/sign.obj", "v 1") }, { 0x00FF00, 1 })
  lu.assertEquals({ edit("meshes/sign.obj", (SQUARE:gsub("usemtl", "#"))) }, { 0xCCCCCC, 0 })
end

-- The first and last columns and rows in which a frame that fills the screen shows the sign.
local function framed(kind, properties)
  local layout = '<Desc><Frame type="%s" name="GameUI"><Anchor relative="$parent"/>'
    .. '<Model val="sign"/>%s</Frame></Desc>'
  properties = properties:gsub("(%a+)=(%S+)", '<%1 val="%2"/>')
  local target = module("Kd 1 1 1", { ["ui/A.SC2Layout"] = layout:format(kind, properties) })
  local session = require("session").open({ target = target, fatal = true })
  return { drawn(session, { world = false, hud = true }):bounds() }
end

function TestModelFrames()
  local flat = "Projection=Orthographic CameraPosition=0,0,50 ViewSize=40 "
  lu.assertEquals(framed("Model", flat), { 50, 30, 109, 89 })
  lu.assertEquals(framed("Portrait", flat), { 40, 20, 119, 99 })
  lu.assertEquals(framed("Model", flat .. "Position=10,5,-30 Scale=0.5"), { 95, 30, 124, 59 })
  lu.assertEquals(framed("Model", "CameraPosition=0,0,40 FieldOfView=90"), { 65, 45, 94, 74 })
  lu.assertEquals(framed("Model", ""), {}) -- the default camera sees only its back
  local left, top, right, bottom = table.unpack(framed("Model", "Yaw=180 Roll=45"))
  lu.assertEquals({ left + right, top + bottom }, { 159, 119 })
  lu.assertTrue(top >= 0 and top < 6)
end

function TestGeneratedShapesAreClosedAndFaceOutward()
  local shapes = require("tools.meshes.shapes")
  for solid, expected in pairs({
    [shapes.box(2, 3, 4):turn(10, 20, 30):move(9, 0, 0):mirrored()] = 48,
    [shapes.extrude({ 0, 0, 0, 2, 1, 2, 1, 1, 2, 1, 2, 0 }, 2):move(5, 5, 5)] = 6,
    [shapes.lathe({ 1, 0, 0, 3 }, 4):move(5, 5, 5)] = 2,
    [shapes.lathe({ 1, 0, 2, 0, 2, 1, 1, 1, 1, 0 }, 4):smooth()] = 6,
    [shapes.blob(1, 3):move(5, 5, 5)] = 4.15,
  }) do
    local model = shapes.model()
    model:material("a", { texture = "stone" })
    model:add("a", solid)
    local positions, _, corners = table.unpack(read((model:text("a"))))
    local volume = 0
    for i = 1, #corners, 3 do
      local x, y, z = polygon.normal(positions, { table.unpack(corners, i, i + 2) }, 3)
      local at = corners[i] * 3
      volume = volume + (x * positions[at - 2] + y * positions[at - 1] + z * positions[at]) / 6
    end
    lu.assertAlmostEquals(volume, expected, 0.01)
  end
end

support.run()
