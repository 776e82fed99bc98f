-- The path of a moving block, measured so that one number, the distance gone, says where it is.

local route = {}

---@class Route
---@field length number
---@field loops boolean it ends where it began
---@field [integer] {x: number, y: number, z: number, at: number} its stops, `at` a distance along

---@param path {x: number, y: number, z: number}[] the stops after 0, 0, 0
---@return Route
function route.new(path)
  local last = { x = 0.0, y = 0.0, z = 0.0, at = 0.0 }
  local stops = { last }
  for _, to in ipairs(path) do
    local dx, dy, dz = to.x - last.x, to.y - last.y, to.z - last.z
    last = { x = to.x, y = to.y, z = to.z, at = last.at + math.sqrt(dx * dx + dy * dy + dz * dz) }
    stops[#stops + 1] = last
  end
  stops.length, stops.loops = last.at, last.x == 0 and last.y == 0 and last.z == 0
  return stops
end

---The offset a distance along. At a stop it is exact, so that a lift ends flush with its floor.
---@param stops Route
---@param at number
---@return number x, number y, number z
function route.offset(stops, at)
  local index = 2
  while stops[index + 1] and stops[index].at < at do
    index = index + 1
  end
  local a, b = stops[index - 1], stops[index]
  if at >= b.at then
    return b.x, b.y, b.z
  end
  local share = (at - a.at) / (b.at - a.at)
  return a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share, a.z + (b.z - a.z) * share
end

return route
