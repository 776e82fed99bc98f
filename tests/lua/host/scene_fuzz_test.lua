-- Builds whole scenes in the order that the renderer expects, but with wild numbers, and draws
-- them, so that the numbers reach the kernels. Any error is fine; a crash or hang is not.
-- ROUNDS=50 searches for longer. It says most under ./dev sanitize.
local build = require("level.build")
local dots = require("host.dots")
local draw_array = require("host.draw_array")
local figures = require("host.figure")
local heightfield = require("host.heightfield")
local lu = require("luaunit")
local meshes = require("host.mesh")
local queues = require("host.queue")
local sceneries = require("host.scenery")
local sheets = require("level.sheet")
local solids = require("level.solids")
local support = require("support")
local texture = require("host.texture")

local SCENES = 300
local WILD = { 0, -0.0, 1e-30, 1e-9, 0.5, 1, 255, 32767, 65536, 1e6, 1e9, 2 ^ 31, 1e12, 1e15 }
local BLENDS = { "alpha", "add", "screen", "multiply", "overlay", "hardlight", "dodge", "average" }
local SOLID = "block\nbox 0 -30 9 9\ny 0 9"
local solid = solids(build(sheets.read(SOLID, "", require("text.problems").new())))

local random, risk, reached = math.random, 0, {}

local function pick(list)
  return list[random(#list)]
end

local function number(least, most)
  if random() < risk then
    return pick(WILD) * pick({ 1, 1, -1 })
  end
  return random(2) == 1 and random(least, most) or least + random() * (most - least)
end

local function place()
  return number(-60, 60)
end

local function numbers(count, make)
  local list = {}
  for index = 1, count do
    list[index] = make()
  end
  return list
end

local function places(count)
  return table.unpack(numbers(count, place))
end

-- Adds about half of the named fields to a table, each a number from `least` to `most`.
local function some(fields, names, least, most)
  for name in names:gmatch("%S+") do
    fields[name] = random(2) == 1 and number(least, most) or nil
  end
  return fields
end

local function try(owner, name, ...)
  local done, result = pcall(owner[name], ...)
  reached[name] = (reached[name] or 0) + (done and 1 or 0)
  return done and result or nil
end

local function call(object, name, ...)
  return object and try(object, name, object, ...)
end

local function bytes(count)
  return string.char(table.unpack(numbers(count, function()
    return pick({ 0, 255, 255, random(255) })
  end)))
end

local function looks()
  local width, height = pick({ 1, 2, 3, 8, 17 }), pick({ 1, 2, 5, 16 })
  local fields = some({ tint = random(0xFFFFFF) }, "light glow alpha", 0, 1)
  fields.texture = texture.new(
    width,
    height,
    random(3) > 1 and bytes(4 * width * height) or ("\255"):rep(4 * width * height)
  )
  fields.blend = random(3) == 1 and pick(BLENDS) or nil
  return fields
end

local function placed(fields)
  fields.x, fields.y, fields.z = places(3)
  return fields
end

local function add_border(scenery, front, back, prism, ...)
  local x1, z1, x2, z2 = ...
  call(scenery, "border", x1, z1, x2, z2, front, back)
  for _ = 1, random(0, 3) do
    local bottom, u1, u2, v = places(4)
    local top = bottom + number(1, 90)
    call(scenery, "face", random(0, 5), random(2) == 1, bottom, top, u1, u2, v, number(0, 1), prism)
  end
end

local function add_terrain(scenery)
  local columns, rows = random(2, 9), random(2, 9)
  local extent = { west = number(-200, -1), north = number(-200, -1), bottom = number(-99, -50) }
  extent.east, extent.south, extent.top = number(1, 200), number(1, 200), number(-49, 30)
  local field =
    try(heightfield, "decode", heightfield.png(columns, rows, bytes(2 * columns * rows)), extent)
  local grounds = numbers(random(3), function()
    return some({ surface = random(5) }, "low high gentlest steepest", -60, 90)
  end)
  local water =
    some({ water = random(0, 5), water_level = number(-90, 0) }, "sun_x sun_z sun_strength", 0, 1)
  call(scenery, "terrain", field, grounds, water, random(2) == 1 and looks().texture or nil)
end

local function new_scenery()
  local scenery = sceneries.new()
  for index = 1, 5 do
    local surface = some(
      some(looks(), "u v u_scale v_scale sky_horizon", -3, 3),
      "sky_repeats",
      0,
      index // 5 * 4
    )
    surface.clear, surface.west, surface.north = random(3) == 1, number(-90, 0), number(-90, 0)
    surface.east, surface.south = number(0, 90), number(0, 90)
    call(scenery, "surface", surface)
  end
  for _ = 1, 3 do
    scenery:stack()
    for flat = 1, random(4) do
      call(scenery, "flat", random(0, 5), number(flat * 30 - 90, flat * 30 - 60), flat % 2 == 0)
    end
  end
  for _ = 1, 2 do
    local x, z, side = place(), place(), number(1, 60)
    local prism = call(scenery, "prism", x, z, x + side, z + side, random(3) == 1)
    local ring = { x, z, x + side, z, x + side, z + side, x, z + side, x, z }
    for stack = 0, 1 do
      for corner = 1, 7, 2 do
        add_border(scenery, 0, stack, nil, table.unpack(ring, corner, corner + 3))
      end
    end
    call(
      random(2) == 1 and scenery,
      "slope",
      prism,
      place(),
      number(-1, 1),
      number(-1, 1),
      number(0, 1)
    )
    call(random(2) == 1 and scenery, "move", prism, places(3))
  end
  for _ = 1, 4 do
    call(
      scenery,
      "group",
      number(-99, -60),
      number(-99, -60),
      number(60, 99),
      number(60, 99),
      number(60, 99),
      place()
    )
    for _ = 1, random(4) do
      add_border(scenery, random(0, 3), random(0, 3), pick({ 0, 0, 1 }), places(4))
    end
  end
  if random(3) == 1 then
    add_terrain(scenery)
  end
  if random(2) == 1 then
    call(scenery, "lamps", { placed({ reach = number(20, 99), brightness = number(0, 2) }) })
    call(scenery, "bake", solid, 3000)
  end
  return scenery
end

local SOURCE = "source_x source_y source_width source_height"

local function add_things(array)
  local function billboard()
    local fields =
      some(some(placed(looks()), "anchor_x anchor_y scale shadow ground", 0, 9), "light", 0, 2)
    fields.flip_x, fields.emissive = random(2) == 1, random(3) == 1 and fields.texture or nil
    return fields
  end
  call(array, "billboard", some(billboard(), SOURCE, 0, 9))
  call(try(figures, "new", numbers(random(3), billboard)), "draw", array, places(6))
  local shape = looks()
  shape.positions, shape.uvs = numbers(12, place), numbers(8, place)
  shape.normals, shape.triangles =
    pick({ numbers(12, place), false }) or nil, { 1, 2, 3, 3, 2, 4, 4, 2, 1, 1, 3, 4 }
  local placing = some(placed(looks()), "yaw pitch roll pivot_x pivot_y", -90, 90)
  call(try(meshes, "new", shape), "draw", array, some(placing, "scale scale_x scale_z", -2, 2))
  try(dots, "points", array, some({ positions = numbers(30, place) }, "size x y wrap alpha", 1, 9))
  local x1, y1, z1, x2, y2, z2 = places(6)
  try(dots, "line", array, x1, y1, z1, x2, y2, z2, 0xFF, number(1, 4), number(0, 1))
  for _ = 1, 4 do
    call(array, "add", random(0, 40), place(), place(), random(0, 5), number(0, 1), places(6))
    local slot = some(
      { top = random(0, 20), bottom = random(0, 50) },
      "w uw vw w_step uw_step vw_step light",
      -1,
      1
    )
    call(array, "set", random(math.max(array:count(), 1)), slot)
  end
end

local function draw_scene()
  local width, height, array, queue = random(70), random(50), draw_array.new(), queues.new()
  local projection =
    placed({ width = width, height = height, yaw = number(0, 360), focal = number(9, 60) })
  projection.centre_x, projection.centre_y = number(0, width), number(0, height)
  some(projection, random(4) == 1 and "pitch roll forward_x up_y" or "", -90, 90)
  local air =
    some({ fog = 0x808080 }, "fog_near fog_far lantern_reach lantern_most sun_x sun_y", 0, 200)
  if not pcall(array.begin, array, new_scenery(), projection, air) then
    return 0
  end
  local walker = { fill = array:walker() }
  for group = 1, 4 do
    try(walker, "fill", 0, group)
  end
  call(random(4) > 1 and array, "fill_rest", random(0, 5))
  call(array, "fill_prisms")
  call(array, "fill_terrain")
  add_things(array)
  queue:view(array)
  for _ = 1, 3 do
    local sprite =
      some(placed(looks()), "width height clip_x clip_y clip_width clip_height " .. SOURCE, 0, 60)
    sprite.flip_x, sprite.flip_y = random(2) == 1, random(2) == 1
    call(queue, "sprite", sprite)
    try(dots, "stroke", queue, placed({ to_x = place(), to_y = place(), width = number(1, 5) }))
  end
  queues.portable(random(3) == 1)
  -- The target need not be the size that the view was made for.
  call(
    queue,
    "draw",
    random(4) == 1 and texture.new(random(70), random(50)) or texture.new(width, height)
  )
  return array:count()
end

function test_wild_scenes_are_drawn_safely()
  local slots, first = 0, tonumber(os.getenv("FIRST") or 1)
  for seed = first, first + SCENES * support.rounds do
    math.randomseed(seed)
    risk = pick({ 0, 0.01, 0.03, 0.1, 0.3 })
    if os.getenv("VERBOSE") then
      print("FIRST=" .. seed)
    end
    slots = slots + draw_scene()
  end
  lu.assertTrue(slots > 20 * SCENES, "too little was in view to prove anything")
  for name, count in pairs(reached) do
    lu.assertTrue(count > SCENES / 20, name .. " was too often refused to prove anything")
  end
end

support.run()
