-- Names what is under the crosshair, and where in the sheet it was written.
local borders = require("level.borders")
local collide = require("host.collide")
local entities = require("game.entities")
local paint = require("ui.paint")
local solids = require("level.solids")
local space = require("game.space")
local tree = require("level.tree")
local world = require("game.world")

local inspect = {}

local REACH = 4000000
local NEAR = 0.01
local COMPASS = { "north", "east", "south", "west" }

---@type table<Level, World>
local unsolid = setmetatable({}, { __mode = "k" })

---The entries that are drawn but stop nothing, as something to cast rays at.
---@param level Level
---@return World
local function drawn_only(level)
  if not unsolid[level] then
    unsolid[level] = collide.new()
    for _, entry in ipairs(level.loose) do
      if not entry.solid then
        solids.add(unsolid[level], entry, collide.SOLID)
      end
    end
  end
  return unsolid[level]
end

---@param place {file: string, line: integer, via?: string}
---@return string
local function source(place)
  local via = place.via and ", " .. place.via:gsub(" at [^,]*/levels/", " at ") or ""
  return ("%s:%d%s"):format(place.file:match(".*/levels/(.*)") or place.file, place.line, via)
end

---Asks the view's painter what it would put on a face, so that the two cannot disagree.
---@param view View
---@param method "flat"|"side"
---@param ... any
---@return Ref?
local function material_from(view, method, ...)
  local found, painter = nil, view.stage.paint
  local spy = setmetatable({
    surface = function(_, ref)
      found = ref
    end,
  }, { __index = painter })
  painter[method](spy, ...)
  return found
end

---@param canvas Canvas
---@param entry Entry
---@param hit Hit
---@return string face
---@return Ref? material
local function face_of(canvas, entry, hit)
  local carved = entry.kind == "carve"
  local across = carved and -NEAR or NEAR
  local other = canvas.level:holder_at(
    hit.x + hit.nx * across,
    hit.y + hit.ny * across,
    hit.z + hit.nz * across
  )
  if hit.ny ~= 0 then
    local up = hit.ny > 0
    local face = carved and (up and "bottom (its floor)" or "top (its ceiling)")
      or up and "top"
      or "bottom"
    return face, material_from(canvas.view, "flat", entry, other, up)
  end
  local dx, dy, dz = world.stage.movers:offset(entry)
  local side = borders.nearest_side(entry, hit.x - dx, hit.z - dz)
  local x1, z1, x2, z2 = tree.ends(side)
  local x, z = z2 - z1, x1 - x2
  local outward = x * hit.nx + z * hit.nz > 0
  if entry.frame then
    x, z = entry.frame:inward(x, z)
  end
  local name = side.ring.round and "side"
    or COMPASS[math.floor(math.deg(math.atan(x, -z)) / 90 + 0.5) % 4 + 1]
  if entry.kind == "pane" then
    name = outward ~= (entry.frame and entry.frame.mirrored or false) and "front" or "back"
  end
  local y = hit.y - dy
  return ("%s, edge %d"):format(name, side.ring.edge[side.index]),
    material_from(canvas.view, "side", side, other, outward, y - NEAR, y + NEAR, function() end)
end

---@param canvas Canvas
---@return Hit?
local function look(canvas)
  local camera, nearest = canvas.camera, nil
  local dx, dy, dz = space.direction(camera.yaw, camera.pitch)
  for _, things in ipairs({ world.stage.solids, drawn_only(canvas.level) }) do
    local distance, tag, nx, ny, nz = things:cast(
      camera.x,
      camera.y,
      camera.z,
      dx,
      dy,
      dz,
      REACH,
      collide.BLOCKING,
      world.sim.player.id
    )
    if distance and not (nearest and nearest.distance <= distance) then
      nearest = { distance = distance, nx = nx, ny = ny, nz = nz, entity = entities.by_id[tag] }
      nearest.block = canvas.level.sheet.entries[-tag]
    end
  end
  -- Triggers share a layer with bodies that are not solid, so those are tried one by one.
  local probe = collide.new()
  for _, entity in ipairs(world.sim.entities) do
    local x, z = entity.x - camera.x, entity.z - camera.z
    local ahead = x * dx + z * dz > entity.radius
    if ahead and not entity.solid and math.abs(x * dz - z * dx) < entity.radius then
      probe:set_body(entity.id, entity.x, entity.y, entity.z, entity.radius, entity.height)
    end
  end
  local distance, id =
    probe:cast(camera.x, camera.y, camera.z, dx, dy, dz, nearest and nearest.distance or REACH)
  nearest = distance and { distance = distance, entity = entities.by_id[id] } or nearest
  if nearest then
    distance = nearest.distance
    nearest.x, nearest.y, nearest.z =
      camera.x + dx * distance, camera.y + dy * distance, camera.z + dz * distance
  end
  return nearest
end

---@param point Point
---@return string
local function coordinates(point)
  return ("%.0f %.0f %.0f"):format(point.x, point.y, point.z):gsub("%-0%f[%D]", "0") .. ""
end

---What is under the crosshair, as rows of a heading and a value.
---@param canvas Canvas
---@return string[][]
function inspect.rows(canvas)
  local hit, camera, rows = look(canvas), canvas.camera, {}
  local function add(heading, value)
    rows[#rows + 1] = value and { heading, value }
  end
  local entry, entity = hit and hit.block, hit and hit.entity
  if entity then
    add("entity", tostring(entity) .. (entity.name and " " .. tostring(entity.name) or ""))
    add("feet", coordinates(entity))
    for index, line in ipairs(world.sim.placed) do
      local spawn = line.entity == entity and canvas.level.sheet.spawns[index]
      add("written", spawn and source(spawn) or nil)
    end
  elseif hit and entry then
    add(entry.kind, entry.name or "(no name)")
    add("written", source(entry))
    if entry.kind ~= "terrain" then
      local face, ref = face_of(canvas, entry, hit)
      add("face", face)
      add(
        "material",
        ref and ("%s  (%s:%d)"):format(ref.name, ref.file:match("[^/]*$"), ref.line) or "none"
      )
    end
    add("heights", ("%g to %g"):format(entry.bottom, entry.top))
  elseif not hit then
    add("sky", "nothing is there")
  end
  add("point", hit and ("%s, %.0f away"):format(coordinates(hit), hit.distance))
  add("eye", ("%s, yaw %.0f, pitch %.0f"):format(coordinates(camera), camera.yaw, camera.pitch))
  return rows
end

---@param canvas Canvas
function inspect.draw(canvas)
  local queue, size = canvas.queue, paint.text_size(canvas.width, canvas.height)
  local x, y = canvas.width // 2, canvas.height // 2
  for thickness, colour in ipairs({ paint.INK, paint.TEXT }) do
    local edge = 2 - thickness
    paint.box(
      queue,
      x - size // 2 - edge,
      y - edge,
      size // 2 * 2 + 1 + 2 * edge,
      1 + 2 * edge,
      colour
    )
    paint.box(
      queue,
      x - edge,
      y - size // 2 - edge,
      1 + 2 * edge,
      size // 2 * 2 + 1 + 2 * edge,
      colour
    )
  end
  local step, width = size * 3 // 2, 36 * size
  y = size // 2
  paint.box(queue, 0, 0, width, y, paint.INK, 0.85)
  for index, row in ipairs(inspect.rows(canvas)) do
    local lines = paint.rows(row[2], width - 7 * size, size, "mono")
    paint.box(queue, 0, y, width, step * #lines, paint.INK, 0.85)
    paint.text(
      queue,
      row[1],
      size * 5,
      y,
      size,
      "sans",
      index == 1 and paint.GOLD or paint.DIM,
      "right"
    )
    for _, line in ipairs(lines) do
      paint.text(queue, line, size * 6, y, size, "mono", index == 1 and paint.GOLD or paint.TEXT)
      y = y + step
    end
  end
end

return inspect
