---@meta host.figure

---Billboards made ready for crowds. `View:figure` makes them from Filmation animations.
local figure = {}

---One moment of something, as it looks from every side. Drawing it costs a fraction of what
---`View:billboard` does.
---@class Figure
local Figure = {}

---The first view faces the camera, and the rest turn clockwise.
---@param views Billboard[] with no places or `source_*`
---@return Figure
function figure.new(views) end

---Adds the view that the camera sees to a frame.
---@param array DrawArray
---@param x number where its anchor stands
---@param y number
---@param z number
---@param yaw number the way it faces
---@param ground? number the height of its shadow; default `y`
---@param light? number default 1
---@param tint? integer 0xRRGGBB
---@param scale? number multiplies its size
---@param glow? number
---@param alpha? number
---@param blend? Blend
function Figure:draw(array, x, y, z, yaw, ground, light, tint, scale, glow, alpha, blend) end

return figure
