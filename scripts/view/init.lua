-- The stock view of a level. A frame is `begin`, `fill`, any billboards, and `push`.

local Stage = require("view.stage")
local build = require("level.build")
local dots = require("host.dots")
local draw_array = require("host.draw_array")
local figures = require("view.figures")
local materials = require("view.materials")
local origins = require("view.origins")
local maths = require("maths")
local meshes = require("view.meshes")
local problems = require("text.problems")
local sheets = require("level.sheet")
local stacks = require("level.stacks")
local walker = require("view.walk")

local view = {}

local STEEPEST_PITCH = 89
local WORLD_LAYER = -1 -- beneath sprites at any depth
local NONE = {}
local FREE_FIELDS =
  { "pitch", "roll", "forward_x", "forward_y", "forward_z", "up_x", "up_y", "up_z" }

---@class Camera
---@field x number the eye
---@field y number
---@field z number
---@field yaw number
---@field pitch? number shears the picture, so that walls stay upright
---@field fov? number horizontal; default 90
---@field free? boolean with no level to draw, `pitch` is a true turn, and the rest below count
---@field roll? number lowers its right side
---@field forward_x? number with _y, _z and up_*, a direction in place of the angles
---@field forward_y? number
---@field forward_z? number
---@field up_x? number
---@field up_y? number
---@field up_z? number
---@field convergence? number in stereo, the depth that lies on the screen; default 192
---@field separation? number between the eyes; default a thirtieth of that
---@field parted? boolean it has already been moved to one eye
---@field unlit? boolean no light, shading or fog

---@class View
---@field level Level
---@field stage ViewStage
---@field array DrawArray this frame's slots
---@field projection Projection this frame's camera, in pixels
---@field atmosphere Atmosphere
---@field private terrain? fun(atmosphere: Atmosphere, eye: Camera) sets the air around the eye
---@field private bake? fun(): boolean
---@field free boolean whether this frame's camera turns freely
---@field lens? Lens in stereo, the eye that is being drawn
---@field private walk fun(x: number, z: number)
local View = {}
View.__index = View

---@param level? Level without one, the view shows only what scripts add
---@param hurried? boolean lamps come on over the first frames, and do not hold up the first
---@return View
function view.new(level, hurried)
  level = level or build(sheets.read("sky 0x000000", "(no level)", problems.new()))
  materials.forgive("sheet")
  origins.spawns = level.sheet.spawns
  local stage, array = Stage.new(level), draw_array.new()
  local fog, lantern = level.sheet.fog or {}, level.sheet.lantern or {}
  local paint, sky = stage.paint, level.sheet.sky
  return setmetatable({
    level = level,
    stage = stage,
    array = array,
    walk = walker(stage.route, array),
    bake = level.sheet.lamps[1] and require("view.lamps")(level, stage.scenery, hurried),
    terrain = level.sheet.terrain and require("view.terrain")(level.sheet, stage),
    projection = {},
    atmosphere = {
      fog = fog.colour,
      fog_near = fog.near,
      fog_far = fog.far,
      lantern_reach = lantern.reach,
      lantern_most = lantern.most,
      sun_x = paint.sun_x,
      sun_y = 1,
      sun_z = paint.sun_z,
      sun_strength = paint.sun_strength,
      background = sky and sky.material and sky.material.colour,
    },
  }, View)
end

---Whether a camera may turn freely. Walls are drawn as columns, so it may not where there are any.
---@param camera Camera
---@param level Level
---@return boolean
function view.is_free(camera, level)
  return camera.free and not level.sheet.entries[1] and not level.sheet.terrain or false
end

---Sets the projection, without starting a frame.
---@param camera Camera
---@param width integer
---@param height integer
function View:aim(camera, width, height)
  local projection = self.projection
  local focal = width / 2 / math.tan(math.rad(camera.fov or 90) / 2)
  local pitch = maths.clamp(camera.pitch or 0, -STEEPEST_PITCH, STEEPEST_PITCH)
  self.free = view.is_free(camera, self.level)
  for i = 1, #FREE_FIELDS do
    projection[FREE_FIELDS[i]] = (self.free and camera or NONE)[FREE_FIELDS[i]]
  end
  pitch = self.free and 0 or pitch
  projection.x, projection.y, projection.z, projection.yaw =
    camera.x, camera.y, camera.z, camera.yaw
  projection.width, projection.height, projection.focal = width, height, focal
  projection.centre_x, projection.centre_y =
    width / 2, height / 2 + focal * math.tan(math.rad(pitch))
  local lens = self.lens or NONE
  projection.crop_left, projection.crop_width = lens.crop_left, lens.crop_width
  if self.lens then
    local x, y, z = draw_array.right(projection)
    local offset = camera.parted and 0 or lens.offset
    projection.x, projection.y, projection.z =
      camera.x + x * offset, camera.y + y * offset, camera.z + z * offset
    projection.centre_x = (lens.crop_left or 0)
      + (lens.crop_width or width) / 2
      + focal * lens.offset / lens.convergence
  end
end

---Another view of the same level, for a second camera in the same frame.
---@return View
function View:twin()
  local twin, array = setmetatable({}, View), draw_array.new()
  for key, value in pairs(self) do
    twin[key] = value
  end
  twin.array, twin.walk, twin.projection = array, walker(self.stage.route, array), {} --[[@as any]]
  twin.lens, twin.bake = nil, nil
  return twin
end

---Starts a frame with an empty draw array.
---@param camera Camera
---@param width integer
---@param height integer
function View:begin(camera, width, height)
  self:aim(camera, width, height)
  if self.terrain then
    self.terrain(self.atmosphere, camera)
  end
  self.atmosphere.unlit = camera.unlit or false
  self.array:begin(self.stage.scenery, self.projection, self.atmosphere)
  self.array:background(self.atmosphere.background or 0)
end

---Fills the draw array with the level: its solid, the sky, then doors, lifts and panes.
function View:fill()
  if self.free then
    return
  end
  self.walk(self.projection.x, self.projection.z)
  self.array:fill_rest(self.stage.paint.sky)
  self.array:fill_prisms()
  self.array:fill_terrain()
  if self.bake and self.bake() then
    self.bake = nil
  end
end

---@param light number
---@param tint integer
---@param red number
---@param green number
---@param blue number
---@return number light
---@return integer tint
local function with_lamplight(light, tint, red, green, blue)
  if red + green + blue == 0 then
    return light, tint
  end
  local share = math.max(light, 0) / 255
  red, green, blue =
    red + share * (tint >> 16), green + share * (tint >> 8 & 255), blue + share * (tint & 255)
  light = math.max(red, green, blue)
  return light,
    (red / light * 255 // 1) << 16 | (green / light * 255 // 1) << 8 | blue / light * 255 // 1
end

---The light where something stands: that of the floor under it.
---@param x number
---@param y number
---@param z number
---@return number light
---@return integer tint
function View:light_at(x, y, z)
  local stack = self.level:cell_at(x, z).stack
  local spans = stack.spans
  for i = #spans, 1, -1 do
    if spans[i].top <= y + 1 then
      local light, tint = self.stage.paint:light(spans[i].top_entry, spans[i].top_other)
      if self.level.sheet.lamps[1] then
        return with_lamplight(
          light,
          tint,
          self.stage.scenery:lamplight(self.stage.floors[spans[i]] or 0, x, z)
        )
      end
      return light, tint
    end
  end
  return self.stage.paint:light(stacks.air_at(stack, y, y), self.level.sheet.terrain or false)
end

---Calls `add(a, b, item)` with the item lit by the floor under it, unless it has a `light`.
---@param self View
---@param item Billboard|MeshPlacing
local function add_lit(self, item, add, a, b)
  local light, tint = item.light, item.tint
  if not light then
    local room_light, room_tint = self:light_at(item.x, item.y, item.z)
    item.light, item.tint = room_light, tint or room_tint
  end
  add(a, b or item, item)
  item.light, item.tint = light, tint
end

---Adds a billboard, lit by the floor under it unless it has a `light`. Call it after `fill`.
---@param billboard Billboard
function View:billboard(billboard)
  if billboard.material then
    billboard.texture = materials.named(billboard.material).texture
  end
  add_lit(self, billboard, self.array.billboard, self.array)
end

---What an animation shows some ticks after a state began, from every side: the fast way to draw a
---crowd. Keep it for as long as that moment lasts, or until a reload.
---@param name string|integer a material
---@param state? string
---@param ticks number
---@param team_colour? integer
---@return Figure
function View:figure(name, state, ticks, team_colour) -- luacheck: no self
  return (figures.figure(name, state, ticks, team_colour))
end

---Adds a mesh, lit as a billboard is and shaded by the sun. Call it after `fill`.
---@param placing MeshPlacing
function View:mesh(placing)
  local mesh = placing.mesh
  if type(mesh) == "string" then
    mesh = meshes.named(mesh)
  elseif type(mesh) ~= "userdata" then
    error("field 'mesh' must be a name or a mesh, not " .. type(mesh), 2)
  end
  if mesh then
    add_lit(self, placing, mesh.draw, mesh, self.array)
  end
end

---Adds many points with one call: stars, sparks, rain.
---@param points Points
function View:points(points)
  dots.points(self.array, points)
end

---@param x1 number
---@param y1 number
---@param z1 number
---@param x2 number
---@param y2 number
---@param z2 number
---@param colour? integer
---@param width? number pixels
---@param alpha? number
---@param blend? Blend
function View:line(x1, y1, z1, x2, y2, z2, colour, width, alpha, blend)
  dots.line(self.array, x1, y1, z1, x2, y2, z2, colour, width, alpha, blend)
end

---Where a point of the world shows in this frame; nothing if it is behind the eye.
---@param x number
---@param y number
---@param z number
---@return number? x
---@return number? y
---@return number? scale pixels to a unit at that distance
function View:project(x, y, z)
  return draw_array.project(self.projection, x, y, z)
end

---Puts a door or lift this far from where its sheet has it.
---@param entry Entry
---@param dx number
---@param dy number
---@param dz number
function View:move(entry, dx, dy, dz)
  self.stage.scenery:move(self.stage.prisms[entry], dx, dy, dz)
end

---@param queue Queue
function View:push(queue)
  queue:view(self.array, WORLD_LAYER)
end

---Draws a whole frame.
---@param queue Queue
---@param camera Camera
---@param width integer
---@param height integer
---@param scene? fun(view: View) adds billboards or rewrites slots, once the level is filled
function View:draw(queue, camera, width, height, scene)
  self:begin(camera, width, height)
  self:fill()
  if scene then
    scene(self)
  end
  self:push(queue)
end

return view
