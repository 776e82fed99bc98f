--- A camera's flight through timed points. Each figure follows a cubic through its values, at the
--- speed that the points either side give it (Catmull-Rom), starting and ending at rest.
local fields = require("game.fields")
local maths = require("maths")
local rules = require("game.rules")
local space = require("game.space")
local world = require("game.world")

local path = {}

---@class PathPoint
---@field x? number the eye
---@field y? number
---@field z? number
---@field view? string a `view` line of the sheet, in place of those and the angles
---@field yaw? number by default, as at the point before
---@field pitch? number
---@field look_at? Point in place of the angles
---@field fov? number by default, the player's setting
---@field seconds? number from the point before, default 2; the first point's closes a loop

---@class Path
---@field loop? boolean
---@field [integer] table<string, number> each of FIGURES, and the `tick` when it is passed

local PLACE = { nil, -1e6, 1e6 }
local POINT = {
  x = PLACE,
  y = PLACE,
  z = PLACE,
  view = "string",
  yaw = PLACE,
  pitch = { nil, -90, 90 },
  look_at = "table",
  fov = { nil, 1, 179 },
  seconds = { 2, 0.02, 3600 },
}
local FIGURES = { "x", "y", "z", "yaw", "pitch", "fov" }

local function named_view(name)
  local views = {}
  for _, view in ipairs(world.stage.sheet.views) do
    views[view.name:lower()] = view
  end
  return rules.find(views, "view", name:lower())
end

local function read_point(index, given, before)
  local caller = ("camera.fly: point %d"):format(index)
  local point = fields.read(caller, given, POINT)
  local view = point.view and named_view(point.view) or {}
  local key = { x = point.x or view.x, y = point.y or view.y, z = point.z or view.z }
  if not (key.x and key.y and key.z) then
    error(caller .. " needs x, y and z, or a `view`", 0)
  end
  local at = point.look_at
  if at then
    at = { x = at.x or at[1], y = at.y or at[2], z = at.z or at[3] }
    if not (math.type(at.x) and math.type(at.y) and math.type(at.z)) then
      error(caller .. ": `look_at` needs x, y and z", 0)
    end
    point.yaw = space.bearing(key, at)
    point.pitch =
      math.deg(math.atan(at.y - key.y, math.sqrt((at.x - key.x) ^ 2 + (at.z - key.z) ^ 2)))
  end
  key.yaw, key.pitch =
    point.yaw or view.yaw or before.yaw, point.pitch or view.pitch or before.pitch
  key.yaw = before.yaw + maths.turn(before.yaw, key.yaw)
  key.fov = point.fov or before.fov
  key.tick = before.tick and before.tick + math.floor(point.seconds * world.TICKS_PER_SECOND + 0.5)
    or 0
  return key
end

---@param points PathPoint[]
---@param loop? boolean
---@return Path
function path.new(points, loop)
  if type(points) ~= "table" or not points[1] then
    error("camera.fly needs a list of points", 0)
  end
  local keys = { loop = loop, [0] = { yaw = 0, pitch = 0 } }
  for index = 1, #points + (loop and 1 or 0) do
    keys[index] = read_point(index, points[index] or points[1], keys[index - 1])
  end
  keys[0] = nil
  if loop then
    keys[#keys].fov = keys[1].fov
  end
  return keys
end

---How quickly a figure changes at a point, a tick.
local function slope(keys, index, figure, usual)
  local last = #keys
  if not keys.loop and (index == 1 or index == last) then
    return 0
  end
  local arrives, leaves = index == 1 and last or index, index == last and 1 or index
  local a, b, c, d = keys[arrives - 1], keys[arrives], keys[leaves], keys[leaves + 1]
  local rise = (b[figure] or usual)
    - (a[figure] or usual)
    + (d[figure] or usual)
    - (c[figure] or usual)
  return rise / (b.tick - a.tick + d.tick - c.tick)
end

---Puts a camera where the path is after some ticks.
---@param keys Path
---@param ticks number
---@param camera Camera
function path.place(keys, ticks, camera)
  local length, index = keys[#keys].tick, 1
  ticks = keys.loop and math.max(ticks, 0) % length or maths.clamp(ticks, 0, length)
  while keys[index + 2] and keys[index + 1].tick <= ticks do
    index = index + 1
  end
  local from, to = keys[index], keys[index + 1] or keys[index]
  local span = to.tick - from.tick
  local t = span > 0 and (ticks - from.tick) / span or 0
  for _, figure in ipairs(FIGURES) do
    local usual = camera[figure]
    local a, b = from[figure] or usual, to[figure] or usual
    local out = slope(keys, index, figure, usual) * span
    local into = span > 0 and slope(keys, index + 1, figure, usual) * span or 0
    camera[figure] = a + (b - a) * t * t * (3 - 2 * t) + t * (1 - t) * (out * (1 - t) - into * t)
  end
  camera.yaw, camera.fov = camera.yaw % 360, maths.clamp(camera.fov, 1, 179)
end

return path
