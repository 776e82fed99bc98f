-- The stock view of a level. A frame is `begin`, `fill`, any billboards, and `push`.

local Stage = require("view.stage")
local build = require("level.build")
local draw_array = require("host.draw_array")
local stacks = require("level.stacks")
local walker = require("view.walk")

local view = {}

local STEEPEST_PITCH = 89

---@class Camera
---@field x number the eye
---@field y number
---@field z number
---@field yaw number
---@field pitch? number shears the picture, so that walls stay upright
---@field fov? number horizontal; default 90
---@field unlit? boolean no light, shading or fog

---@class View
---@field level Level
---@field stage Stage
---@field array DrawArray this frame's slots
---@field projection Projection this frame's camera, in pixels
---@field atmosphere Atmosphere
---@field private bake? fun(): boolean
---@field private walk fun(x: number, z: number)
local View = {}
View.__index = View

---@param level? Level without one, the view shows only what scripts add
---@param hurried? boolean lamps come on over the first frames, and do not hold up the first
---@return View
function view.new(level, hurried)
  level = level
    or build({ entries = {}, lamps = {}, glow = {}, fog = { colour = 0, near = 0, far = 0 } } --[[@as Sheet]])
  local stage, array = Stage.new(level), draw_array.new()
  local fog, lantern = level.sheet.fog or {}, level.sheet.lantern or {}
  return setmetatable({
    level = level,
    stage = stage,
    array = array,
    walk = walker(stage.route, array),
    bake = level.sheet.lamps[1] and require("view.lamps")(level, stage.scenery, hurried),
    projection = {},
    atmosphere = {
      fog = fog.colour,
      fog_near = fog.near,
      fog_far = fog.far,
      lantern_reach = lantern.reach,
      lantern_most = lantern.most,
    },
  }, View)
end

---Starts a frame with an empty draw array.
---@param camera Camera
---@param width integer
---@param height integer
function View:begin(camera, width, height)
  local projection = self.projection
  local focal = width / 2 / math.tan(math.rad(camera.fov or 90) / 2)
  local pitch = math.max(-STEEPEST_PITCH, math.min(camera.pitch or 0, STEEPEST_PITCH))
  projection.x, projection.y, projection.z, projection.yaw =
    camera.x, camera.y, camera.z, camera.yaw
  projection.width, projection.height, projection.focal = width, height, focal
  projection.centre_x, projection.centre_y =
    width / 2, height / 2 + focal * math.tan(math.rad(pitch))
  self.atmosphere.unlit = camera.unlit or false
  self.array:begin(self.stage.scenery, projection, self.atmosphere)
end

---Fills the draw array with the level: its solid, the sky, then doors, lifts and panes.
function View:fill()
  self.walk(self.projection.x, self.projection.z)
  self.array:fill_rest(self.stage.paint.sky)
  self.array:fill_prisms()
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
  return self.stage.paint:light(stacks.air_at(stack, y, y), false)
end

---Adds a billboard, lit by the floor under it unless it has a `light`. Call it after `fill`.
---@param billboard Billboard
function View:billboard(billboard)
  local light, tint = billboard.light, billboard.tint
  if not light then
    local room_light, room_tint = self:light_at(billboard.x, billboard.y, billboard.z)
    billboard.light, billboard.tint = room_light, tint or room_tint
  end
  self.array:billboard(billboard)
  billboard.light, billboard.tint = light, tint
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
  queue:view(self.array)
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
