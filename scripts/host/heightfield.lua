---@meta host.heightfield

---A grid of heights over a rectangle, which both the renderer and collision read. Each cell is two
---triangles, parted from north-west to south-east.
local heightfield = {}

---@class Heightfield
local Heightfield = {}

---@class HeightfieldExtent
---@field west number where the corner pixels lie
---@field north number
---@field east number
---@field south number
---@field bottom number the height of black
---@field top number the height of white

---Reads an image of 2 to 4,097 pixels a side, north at the top, keeping all 16 bits if it has them.
---@param bytes string
---@param extent HeightfieldExtent
---@return Heightfield? field
---@return string? why
function heightfield.decode(bytes, extent) end

---Makes a 16-bit grey PNG.
---@param columns integer
---@param rows integer
---@param samples string each packed as "<I2", in rows from the north
---@return string bytes
function heightfield.png(columns, rows, samples) end

---@return integer columns of points
---@return integer rows
function Heightfield:size() end

---The triangle at a place, or nothing off the map.
---@param x number
---@param z number
---@return number? height
---@return number east what that gains with each unit east
---@return number south
function Heightfield:at(x, z) end

return heightfield
