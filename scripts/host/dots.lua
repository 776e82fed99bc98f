---@meta host.dots

---Points and lines. In a view they are hidden by whatever is solid and nearer, and are fogged but
---not lit. Sizes are in whole pixels, from 1 to 256.
local dots = {}

---@class Points
---@field positions number[] x, y, z of each
---@field count? integer how many of them to draw; default all
---@field colour? integer default white
---@field colours? integer[] one for each, in place of `colour`
---@field size? number
---@field sizes? number[] one for each, in place of `size`
---@field alpha? number
---@field blend? Blend
---@field x? number added to every position
---@field y? number
---@field z? number
---@field wrap? number space repeats at this distance along each axis; the nearest copy is drawn

---@param array DrawArray
---@param points Points
function dots.points(array, points) end

---@param array DrawArray
---@param x1 number
---@param y1 number
---@param z1 number
---@param x2 number
---@param y2 number
---@param z2 number
---@param colour? integer
---@param width? number
---@param alpha? number
---@param blend? Blend
function dots.line(array, x1, y1, z1, x2, y2, z2, colour, width, alpha, blend) end

---Adds a line on the screen. It also takes a Sprite's `clip_*`, `alpha`, `blend` and `layer`.
---@param queue Queue
---@param line {x: number, y: number, to_x: number, to_y: number, colour?: integer, width?: number}
function dots.stroke(queue, line) end

return dots
