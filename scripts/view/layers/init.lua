-- The view's side of a HUD: a stack of layers, each a flat list of frames that was sent to it.
-- It places them for the window and draws them, and knows nothing of files or templates.
local Layer = require("view.layers.layer")

---@class Layers
---@field scene LayerScene
---@field highlighted? string the path of the button to show highlighted
---@field private stack Layer[]
---@field private named table<string, Layer>
---@field private width? integer
---@field private height? integer
local Layers = {}
Layers.__index = Layers

---@return Layers
function Layers.new()
  return setmetatable({ stack = {}, named = {}, scene = { stats = {}, kept = {} } }, Layers)
end

---Replaces a layer's frames.
---@param name string
---@param frames FlatFrame[]
function Layers:receive(name, frames)
  self.named[name] = self.named[name] or Layer.new(self.scene)
  self.named[name]:receive(frames)
end

---Says which of the layers received are on show, far to near.
---@param names string[]
function Layers:arrange(names)
  self.stack = {}
  for _, name in ipairs(names) do
    self.stack[#self.stack + 1] = self.named[name]
  end
end

---Makes every layer look up its pictures again.
function Layers:repaint()
  for _, layer in pairs(self.named) do
    layer:receive(layer.frames)
  end
end

---@param queue Queue
---@param width integer
---@param height integer
function Layers:draw(queue, width, height)
  self.width, self.height = width, height
  for i = 1, #self.stack do
    self.stack[i]:prepare(width, height, self.highlighted)
    self.stack[i]:draw(queue)
  end
end

---@param path string in lower case
---@return Spot? spot as last drawn, if that frame is on show
function Layers:spot_at(path)
  for i = 1, #self.stack do
    local spot = self.stack[i]:spot_at(path)
    if spot then
      return spot
    end
  end
end

local NONE = Layer.new({ stats = {}, kept = {} })

---The nearest layer that has buttons, which alone takes the pointer, at the size last drawn.
---@return Layer
function Layers:front()
  for i = self.width and #self.stack or 0, 1, -1 do
    local layer = self.stack[i]
    layer:prepare(self.width, self.height, self.highlighted)
    if layer.buttons[1] then
      return layer
    end
  end
  return NONE
end

return Layers
