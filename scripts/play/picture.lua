-- Draws a session into a frame. Below a render scale of 1 the world is drawn small and stretched,
-- and the HUD goes over it at full size, so that text stays sharp.
local queues = require("host.queue")
local textures = require("host.texture")

---@class Picture
---@field queue Queue
---@field small Sprite the world at the render scale, stretched over the frame
---@field options table for Session:draw
---@field scale? number that `small` was made for
local Picture = {}
Picture.__index = Picture

---@return Picture
function Picture.new()
  local small = { x = 0, y = 0, layer = -1e9 }
  return setmetatable({ queue = queues.new(), small = small, options = { camera = {} } }, Picture)
end

---@param session Session
---@param target Texture
---@param world boolean
---@param hud boolean
function Picture:pass(session, target, world, hud)
  local queue, width, height = self.queue, target:size()
  queue:clear()
  if not world then
    queue:sprite(self.small)
  end
  self.options.world, self.options.hud = world, hud
  session:draw(queue, width, height, self.options)
  local drawn, why = pcall(queue.draw, queue, target) -- scripts can queue what cannot be drawn
  if not drawn then
    require("session.faults").add(session, { message = tostring(why) })
  end
end

---@param session Session
---@param frame Texture
---@param scale number
---@param hud boolean
function Picture:draw(session, frame, scale, hud)
  local small, width, height = self.small, frame:size()
  if scale >= 1 then
    small.texture = nil
    return self:pass(session, frame, true, hud)
  end
  if not small.texture or width ~= small.width or height ~= small.height or scale ~= self.scale then
    small.texture = textures.new(math.ceil(width * scale), math.ceil(height * scale))
    small.width, small.height, self.scale = width, height, scale
  end
  self:pass(session, small.texture, true, false)
  self:pass(session, frame, false, hud)
end

return Picture
