---@meta host.polygon

---@class host.polygon
local polygon = {}

---Finds where a polygon crosses itself, or a hole strays. Touching is allowed. Segments are counted
---from 1 through all the rings.
---@param rings {x: number[], z: number[]}[] outlines clockwise on the map, holes the other way
---@return number? x nothing if the polygon is sound
---@return number z
---@return integer segment one that is at fault
---@return integer? other the one it crosses, if it is one
function polygon.crossing(rings) end

return polygon
