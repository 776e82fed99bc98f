-- The pictures of things that stand in the world: a material's frame at a moment, from each side.

local figure = require("host.figure")
local filmation = require("view.filmation")
local layered = require("view.layered")
local materials = require("view.materials")

local figures = {}

local NOTHING = {}

---@param name string|integer
---@param state? string
---@param ticks number
---@param flags? table<string, boolean|integer>
---@return Animation
---@return Frame
local function frame_of(name, state, ticks, flags)
  local animation = materials.named(name).animation
  local run = animation.named[state] or filmation.state(animation, nil, flags or NOTHING)
  return animation, filmation.frame(animation, run, ticks)
end

---@param animation Animation
---@param frame Frame
---@param heading number
---@param bearing number
---@param team? integer
---@return Texture, number, number, boolean, number, number, Texture?, number?
local function picture_of(animation, frame, heading, bearing, team)
  local view, flipped = filmation.view(animation, heading, bearing)
  local image, offset = frame.views[view], frame.offset
  local shown = team and image.team and layered.dyed(image, team) or image.texture
  local width, height = shown:size()
  local x, y
  if offset then
    x, y = flipped and width - offset.x or offset.x, offset.y
  else
    animation.footing = animation.footing or filmation.footing(animation)
    x, y = width / 2, height - animation.footing
  end
  return shown, x, y, flipped, animation.glow, animation.scale, image.emissive, animation.shadow
end

---The picture of an object, for a billboard.
---@param name string|integer its material
---@param state? string nil, or one that the material lacks, means the usual one
---@param ticks number since that state began
---@param heading number the way the object faces
---@param bearing number from the camera to the object
---@param flags? table<string, boolean|integer> for states with a condition
---@param team? integer its team's colour
---@return Texture texture
---@return number anchor_x pixels from the left of the picture as it is shown, flipped or not
---@return number anchor_y pixels from its top
---@return boolean flipped
---@return number glow
---@return number scale units a pixel
---@return Texture? emissive
---@return number? shadow a radius
function figures.sprite(name, state, ticks, heading, bearing, flags, team)
  local animation, frame = frame_of(name, state, ticks, flags)
  return picture_of(animation, frame, heading, bearing, team)
end

---The same from every side. It is made once for each frame and colour.
---@param name string|integer
---@param state? string
---@param ticks number
---@param team? integer
---@param flags? table<string, boolean|integer> for states with a condition
---@return Figure
---@return number? shadow its radius, if it has one
function figures.figure(name, state, ticks, team, flags)
  local animation, frame = frame_of(name, state, ticks, flags)
  local key = team or 0xFFFFFF
  if not (frame.figures and frame.figures[key]) then
    local views = {}
    for index = 1, animation.directions do
      local heading = 180 + (index - 1) * 360 / animation.directions
      local shown, x, y, flipped, glow, scale, emissive, shadow =
        picture_of(animation, frame, heading, 0, team)
      views[index] = {
        texture = shown,
        anchor_x = x,
        anchor_y = y,
        flip_x = flipped,
        glow = glow,
        scale = scale,
        emissive = emissive,
        shadow = shadow,
      }
    end
    frame.figures = layered.with_room(frame.figures)
    frame.figures[key] = figure.new(views)
  end
  return frame.figures[key], animation.shadow
end

---How far to either side of its anchor any picture of a material reaches, in units.
---@param name string|integer
---@return number
function figures.reach(name)
  local animation = materials.named(name).animation
  animation.reach = animation.reach or filmation.reach(animation)
  return animation.reach
end

return figures
