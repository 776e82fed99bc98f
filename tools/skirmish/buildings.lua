---The buildings, in each side's colour, and the ring that marks a selection.
local kinds = dofile("mods/skirmish/scripts/kinds.lua")
local seam = dofile("mods/skirmish/scripts/seam.lua")
local shapes = require("tools.meshes.shapes")

local box, lathe = shapes.box, shapes.lathe

---A box that stands on y = 0 and narrows toward its top.
local function plinth(width, height, depth, taper)
  local x, z = width / 2, depth / 2
  return shapes.extrude({ -x, -z, x, -z, x, z, -x, z }, height, taper)
end

---A flat round face that looks up.
local function disc(radius)
  local solid = lathe({ radius, 0, radius, 0.01 }, 16)
  return shapes.solid(solid.positions, { solid.faces[#solid.faces] })
end

local function keep(model)
  model:add("dark", lathe({ 112, -24, 108, 10, 100, 14 }, 8), lathe({ 46, 84, 42, 128 }, 8))
  model:add("wall", lathe({ 96, 14, 82, 56 }, 8), lathe({ 78, 68, 58, 88 }, 8))
  model:add("team", lathe({ 86, 56, 86, 62, 78, 68 }, 8), lathe({ 58, 142, 50, 156, 22, 168 }, 8))
  model:add("wall", lathe({ 42, 120, 56, 132 }, 8))
  model:add("light", lathe({ 53, 132, 55, 142 }, 8))
  model:add(
    "dark",
    lathe({ 5, 168, 1, 226 }, 4),
    lathe({ 0, 0, 16, 7 }, 8):turn(0, 50):move(22, 176, 0)
  )
  for corner = 45, 315, 90 do
    model:add("wall", plinth(34, 84, 40, 0.62):move(0, 0, -92):turn(corner))
    model:add("team", plinth(24, 16, 28, 0.6):move(0, 84, -92):turn(corner))
    model:add("light", box(6, 26, 3):move(0, 104, -42):turn(corner))
  end
  model:add("team", plinth(58, 50, 40, 0.86):move(0, 0, -88))
  model:add("dark", box(36, 34, 6):move(0, 21, -106))
  model:add("light", box(34, 3, 3):move(0, 42, -107))
end

local function works(model)
  local vault = { -58, 0, -58, 44, -36, 74, 36, 74, 58, 44, 58, 0 }
  local hall = shapes.extrude(vault, 1):turn(0, 90):move(0, 0, -0.5):scale(1, -1, 1)
  model:add("dark", plinth(150, 32, 156, 0.94):move(0, -24, 0))
  model:add("wall", hall:scale(1, 1, 124):move(0, 6, 0))
  for z = -56, 56, 56 do
    model:add("team", hall:scale(1.07, 1.06, 16):move(0, 6, z))
  end
  model:add("dark", box(68, 48, 6):move(0, 30, -63), box(30, 8, 90):move(0, 83, 0))
  model:add(
    "light",
    box(56, 4, 4):move(0, 60, -65),
    box(3, 9, 26):move(58, 34, 28):with(box(3, 9, 26):move(58, 34, -28)):mirrored()
  )
  model:add("wall", lathe({ 13, 0, 10, 118 }, 8):move(46, 0, 62):mirrored())
  model:add("team", lathe({ 12, 100, 12, 112 }, 8):move(46, 0, 62):mirrored())
end

local function drill(model)
  model:add("dark", lathe({ 52, -24, 48, 10 }, 6), lathe({ 6, 10, 6, 100 }, 6))
  model:add("wall", lathe({ 24, 10, 18, 34 }, 6), lathe({ 12, 92, 22, 100 }, 6))
  model:add("team", lathe({ 23, 100, 23, 120, 10, 132 }, 6))
  model:add("light", lathe({ 10, 50, 10, 58 }, 6))
  for turn = 0, 240, 120 do
    model:add("wall", box(8, 104, 9):turn(0, 14):move(0, 56, -28):turn(turn))
    model:add("team", plinth(20, 26, 22, 0.7):move(0, 4, -40):turn(turn))
  end
  for index = 1, 9 do
    local crystal = lathe({ 7, -12, 9, 26, 0, 40 }, 5):scale(0.6 + index * 7 % 5 * 0.2)
    model:add(
      "ore",
      crystal:turn(0, -10 - index * 11 % 25):move(0, 0, -56 - index % 3 * 5):turn(100 + index * 21)
    )
  end
end

local function turret(model)
  model:add("dark", lathe({ 38, -24, 34, 8 }, 6), lathe({ 11, 44, 11, 54 }, 6))
  model:add("wall", lathe({ 28, 8, 17, 46 }, 6), box(9, 14, 26):move(21, 64, -2):mirrored())
  model:add("team", plinth(36, 24, 40, 0.75):move(0, 53, 0))
  model:add("dark", lathe({ 3, 0, 3, 34 }, 5):turn(0, -90):move(21, 65, -12):mirrored())
  model:add("light", box(18, 5, 4):move(0, 66, -17))
end

---@param build fun(model: Model)
local function building(build)
  return function(module, name)
    for _, side in ipairs(seam.SIDES) do
      local model = shapes.model()
      model:material("wall", { colour = 0xDADCE0 })
      model:material("dark", { colour = 0x4A505A })
      model:material("team", { colour = side.colour })
      model:material("light", { emission = 0xFFD880 })
      model:material("ore", { colour = 0x60F0E8, emission = 0x187878 })
      model:material("shadow", { colour = 0, alpha = 0.2 })
      build(model)
      for _, spread in ipairs({ 1.2, 1.4 }) do
        model:add("shadow", disc(kinds[name].radius * spread):move(0, spread * 2, 0))
      end
      model:write(("%s/meshes/%s_%s"):format(module, name, side.name:lower()))
    end
  end
end

return {
  keep = building(keep),
  works = building(works),
  drill = building(drill),
  turret = building(turret),
  ring = function(module, name)
    local model = shapes.model()
    model:material("mark", { colour = 0xFFFFFF })
    model:add("mark", lathe({ 1, 0, 0.9, 1, 1, 0 }, 20))
    model:write(module .. "/meshes/" .. name)
  end,
}
