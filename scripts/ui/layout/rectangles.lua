-- A solved layer as rectangles that can be printed or compared.
local Layer = require("view.layers.layer")
local solve = require("view.layers.solve")

---@class Rectangle
---@field path string
---@field x number in pixels, to three places
---@field y number
---@field width number
---@field height number
---@field visible boolean neither it nor any frame that holds it is hidden

---@param frames FlatFrame[]
---@param width integer
---@param height integer
---@return Rectangle[] rectangles of the frames that could be placed, in order
return function(frames, width, height)
  local edges, scale = Layer.solve(frames, width, height, { stats = {}, kept = {} })
  local function pixels(units)
    local rounded = math.floor(units * scale * 1000 + 0.5) / 1000
    return math.tointeger(rounded) or rounded
  end
  local rectangles, visible = {}, { [0] = true }
  for index, frame in ipairs(frames) do
    visible[index] = visible[frame.parent] and frame.visible ~= false
    if solve.placed(edges, index) then
      local left, right, top, bottom = table.unpack(edges, 4 * index, 4 * index + 3)
      rectangles[#rectangles + 1] = {
        path = frame.path,
        x = pixels(left),
        y = pixels(top),
        width = pixels(right - left),
        height = pixels(bottom - top),
        visible = visible[index],
      }
    end
  end
  return rectangles
end
