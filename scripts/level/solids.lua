-- Hands a level to native collision: exposed faces become walls, and solid spans become platforms.
-- Each is tagged with minus its entry's index, and a door or lift is the part of that number.
--
--   local world = require("level.solids")(level)

local collide = require("host.collide")
local ramps = require("level.ramps")
local tree = require("level.tree")

---@overload fun(level: Level): World
local solids = {}

---A layer that doors and lifts lie in besides their own, so that a query can single them out.
solids.MOVING = 1 << 21

---@param world World
---@param entry Entry
---@param layers integer
---@param part? integer
local function add_entry(world, entry, layers, part)
  local bottom, top, tag = entry.bottom, entry.top, -entry.index
  local ramp = entry.ramp and ramps.plane(entry)
  for _, ring in ipairs(entry.rings) do
    local x, z = ring.x, ring.z
    for i = 1, ring.open and #x - 1 or #x do
      local j = i % #x + 1
      world:add_wall(x[i], z[i], x[j], z[j], bottom, top, tag, layers, part, ramp)
      if ring.open then
        world:add_wall(x[j], z[j], x[i], z[i], bottom, top, tag, layers, part)
      end
    end
  end
  if not entry.rings[1].open then
    for _, points in ipairs(tree.convex_pieces(entry)) do
      world:add_platform(points, bottom, top, tag, tag, layers, part, ramp)
    end
  end
end

---The layer that a loose entry lies in; 0 if it is only drawn.
---@param entry Entry
---@return integer
function solids.layer(entry)
  return not entry.solid and 0
    or (entry.clear or entry.kind == "pane") and collide.CLEAR
    or collide.SOLID
end

---Adds an entry as the part `-entry.index`, which can be moved or asked who is in it.
---@param world World
---@param entry Entry
---@param layers integer
function solids.add(world, entry, layers)
  add_entry(world, entry, layers, -entry.index)
end

---@param world World
---@param terrain Terrain
local function add_terrain(world, terrain)
  local tag, water = -terrain.index, terrain.water
  world:add_terrain(terrain.field, tag)
  if water and water.level > terrain.bottom then
    local outline = tree.convex_pieces(terrain)[1]
    world:add_platform(outline, terrain.bottom - 1, water.level, tag, tag, collide.WATER)
  end
end

---@param level Level
---@return World
local function build(_, level)
  local world = collide.new()
  local add_wall, add_platform = world.add_wall, world.add_platform
  local borders, cells = level.borders, level.cells
  for i = 1, #borders do
    local border = borders[i]
    local x1, z1, x2, z2, faces = border.x1, border.z1, border.x2, border.z2, border.faces
    for j = 1, #faces do
      local face = faces[j]
      if face.front then
        add_wall(world, x1, z1, x2, z2, face.bottom, face.top, -face.entry.index)
      else
        add_wall(world, x2, z2, x1, z1, face.bottom, face.top, -face.entry.index)
      end
    end
  end
  for i = 1, #cells do
    local points, spans = cells[i].points, cells[i].stack.spans
    for j = 1, #spans do
      local span = spans[j]
      local under, over = -span.bottom_entry.index, -span.top_entry.index
      add_platform(world, points, span.bottom, span.top, under, over)
    end
  end
  for _, entry in ipairs(level.loose) do
    if entry.moves then
      solids.add(world, entry, solids.layer(entry) | (entry.solid and solids.MOVING or 0))
    elseif entry.solid then
      add_entry(world, entry, solids.layer(entry))
    end
  end
  if level.sheet.terrain then
    add_terrain(world, level.sheet.terrain)
  end
  world:build()
  return world
end

setmetatable(solids --[[@as table]], { __call = build })

return solids
