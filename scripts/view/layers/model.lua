-- Model and Portrait frames: a mesh, drawn into a texture again only when its look changes.
local draw_array = require("host.draw_array")
local maths = require("maths")
local meshes = require("view.meshes")
local queues = require("host.queue")
local resized = require("view.resized")
local sceneries = require("host.scenery")

local model = {}

local DEFAULT_FOV = 30
local MOST_TEXELS = 1024 -- a smaller frame is drawn at twice its size, to smooth its edges
local RADIUS = 100 -- every mesh is brought to this size, well clear of the near plane
local ORTHOGRAPHIC_DISTANCE = 2000 * RADIUS -- from so far, rays part by a tenth of a pixel or so
local LIGHT = { sun_y = 0.65, sun_strength = 0.75 }

-- stylua: ignore
local LOOK = {
  "model", "yaw", "pitch", "roll", "scale", "position", "tint", "projection", "fov", "view_size",
  "camera_position", "camera_target",
}

local array, scenery, queue = draw_array.new(), sceneries.new(), queues.new()
local placing, projection = {}, {}
local radii = setmetatable({}, { __mode = "k" }) ---@type table<Mesh, number>

---@param text? string X,Y,Z, already checked
---@return number x
---@return number y
---@return number z
local function point(text)
  if not text then
    return 0, 0, 0
  end
  local x, y, z = text:match("^(.-),(.-),(.-)$")
  return x + 0.0, y + 0.0, z + 0.0
end

---Where the camera is and what it looks at. By default it faces the nose of an unturned mesh, from
---where the ball round the mesh's bounds just fits.
---@param frame FlatFrame
---@param radius number
---@param tangent number of half the field of view
---@return number distance
local function aim(frame, radius, tangent)
  local x, y, z = point(frame.camera_position)
  local target_x, target_y, target_z = point(frame.camera_target)
  local dx, dy, dz = target_x - x, target_y - y, target_z - z
  local distance = math.sqrt(dx * dx + dy * dy + dz * dz)
  if not frame.camera_position or distance == 0 then
    dx, dy, dz, distance = 0, 0, 1, 1
  end
  projection.forward_x, projection.forward_y, projection.forward_z =
    dx / distance, dy / distance, dz / distance
  projection.x, projection.y, projection.z = target_x, target_y, target_z
  return frame.camera_position and distance or radius * math.sqrt(1 + tangent ^ 2) / tangent
end

---Points the light from over the camera's left shoulder.
---@return Atmosphere
local function light()
  local x, z = projection.forward_x, projection.forward_z
  LIGHT.sun_x, LIGHT.sun_z = 0.45 * z - 0.6 * x, -0.45 * x - 0.6 * z
  return LIGHT
end

---@param frame FlatFrame
---@param mesh Mesh
---@param yaw number
---@return number radius of the ball round its bounds
---@return number zoom
local function place(frame, mesh, yaw)
  local west, bottom, north, east, top, south = mesh:bounds()
  radii[mesh] = radii[mesh] or math.max(mesh:radius(), 1e-6)
  local radius = radii[mesh]
  local zoom, centred = RADIUS / radius, not frame.camera_position and 0.5 or 0
  local x, y, z = point(frame.position)
  placing.x, placing.y, placing.z = x * zoom, y * zoom, z * zoom
  placing.pivot_x, placing.pivot_y, placing.pivot_z =
    centred * (west + east), centred * (bottom + top), centred * (north + south)
  placing.yaw, placing.pitch, placing.roll = yaw, frame.pitch, frame.roll
  placing.scale, placing.tint = zoom * (frame.scale or 1), frame.tint and frame.tint & 0xFFFFFF
  return radius, zoom
end

---@param frame FlatFrame
---@param mesh Mesh
---@param yaw number
---@param texture Texture
local function draw(frame, mesh, yaw, texture)
  local width, height = texture:size()
  local tangent = math.tan(math.rad(frame.fov or DEFAULT_FOV) / 2)
  local radius, zoom = place(frame, mesh, yaw)
  -- A portrait fills its frame, and a model fits inside it.
  local pixels = frame.type == "portrait" and math.max(width, height) or math.min(width, height)
  local fitted = frame.type == "portrait" and radius * 0.75 or radius
  local distance = aim(frame, fitted, tangent) * zoom
  if frame.projection == "orthographic" then
    local size = frame.view_size and frame.view_size * zoom
      or 2 * (frame.camera_position and distance * tangent or fitted * zoom)
    distance, tangent = ORTHOGRAPHIC_DISTANCE, size / 2 / ORTHOGRAPHIC_DISTANCE
  end
  projection.x = projection.x * zoom - projection.forward_x * distance
  projection.y = projection.y * zoom - projection.forward_y * distance
  projection.z = projection.z * zoom - projection.forward_z * distance
  projection.yaw, projection.width, projection.height = 0, width, height
  projection.focal = maths.clamp(pixels / 2 / tangent, 1e-3, 1e12)
  projection.centre_x, projection.centre_y = width / 2, height / 2
  array:begin(scenery, projection, light())
  array:background(false)
  mesh:draw(array, placing)
  queue:clear()
  queue:view(array)
  queue:draw(texture)
end

---What a frame keeps from one painting to the next.
---@param brush Brush
---@param frame FlatFrame
---@param texels number to a pixel
---@return table kept
---@return boolean renewed whether its texture is a new one
local function keep(brush, frame, texels)
  local all, key = brush.scene.kept, frame.path:lower()
  all[key] = all[key] or {}
  local kept, old = all[key], all[key].texture
  kept.texture = resized(
    old,
    math.max(1, math.floor(brush.width * texels)),
    math.max(1, math.floor(brush.height * texels))
  )
  return kept, kept.texture ~= old
end

---@param brush Brush
---@param frame FlatFrame
---@param texture Texture
local function show(brush, frame, texture)
  brush:source(texture)
  brush:rectangle(frame.colour or 0xFFFFFF, brush.x, brush.y, brush.width, brush.height)
end

---@param brush Brush
---@param frame FlatFrame
function model.paint(brush, frame)
  local mesh, longest =
    frame.model and meshes.named(frame.model, true), math.max(brush.width, brush.height)
  if frame.back_colour then
    brush:fill(frame.back_colour)
  end
  if not mesh or longest < 1 then
    return
  end
  local kept, stale =
    keep(brush, frame, longest * 2 <= MOST_TEXELS and 2 or math.min(1, 4 * MOST_TEXELS / longest))
  local yaw = (frame.yaw or 0) + (frame.spin or 0) * (brush.scene.seconds or 0)
  for i = 1, #LOOK do
    stale, kept[i] = stale or kept[i] ~= (frame[LOOK[i]] or false), frame[LOOK[i]] or false
  end
  if stale or kept.mesh ~= mesh or kept.yaw ~= yaw then
    kept.mesh, kept.yaw = mesh, yaw
    draw(frame, mesh, yaw, kept.texture)
  end
  show(brush, frame, kept.texture)
end

---A View frame shows whatever `canvas:inset` last drew into its texture.
---@param brush Brush
---@param frame FlatFrame
function model.paint_view(brush, frame)
  local kept =
    keep(brush, frame, math.min(1, 4 * MOST_TEXELS / math.max(brush.width, brush.height)))
  if frame.back_colour then
    brush:fill(frame.back_colour)
  end
  show(brush, frame, kept.texture)
end

return model
