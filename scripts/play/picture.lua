-- Draws a session into a frame. Below a render scale of 1 the world is drawn small and stretched,
-- and the HUD goes over it at full size, so that text stays sharp.
local queues = require("host.queue")
local resized = require("view.resized")
local stereo = require("view.stereo")

---@class Picture
---@field queue Queue
---@field stereo Stereo
---@field small Sprite the world at the render scale, stretched over the frame
---@field options table for Session:draw
---@field private fill fun(queue: Queue, width: integer, height: integer)
---@field private session Session what is being drawn, and how
---@field private scale number
---@field private hud boolean
local Picture = {}
Picture.__index = Picture

---@return Picture
function Picture.new()
  local self = setmetatable({ queue = queues.new(), stereo = stereo.new() }, Picture)
  self.small, self.options = { x = 0, y = 0, layer = -1e9 }, { camera = {}, eye = self.stereo }
  function self.fill(queue, width, height)
    self:fill_eye(queue, width, height)
  end
  return self
end

---@param queue Queue
---@param width integer
---@param height integer
function Picture:fill_eye(queue, width, height)
  local options, small, scale = self.options, self.small, self.scale
  if scale < 1 then
    local small_width, small_height = math.ceil(width * scale), math.ceil(height * scale)
    small.texture = resized(small.texture, small_width, small_height)
    small.width, small.height, options.world, options.hud = width, height, true, false
    self.session:draw(queue, small_width, small_height, options)
    queue:draw(small.texture)
    queue:clear()
    queue:sprite(small)
  else
    small.texture = nil
  end
  options.world, options.hud = scale >= 1, self.hud
  self.session:draw(queue, width, height, options)
end

---@param session Session
---@param frame Texture
---@param scale number
---@param hud boolean
function Picture:draw(session, frame, scale, hud)
  self.session, self.scale, self.hud = session, scale, hud
  -- Scripts can queue what cannot be drawn.
  local drawn, why = pcall(self.stereo.draw, self.stereo, self.queue, frame, self.fill)
  if not drawn then
    require("session.faults").add(session, { message = tostring(why) })
  end
end

return Picture
