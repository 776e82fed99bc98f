---A figure as one camera sees it: x is to the right, y is up and z is toward the viewer.
local joint = require("tools.figures.joint")

local scene = {}

---@class FigureScene
---@field x number[] by vertex
---@field y number[]
---@field z number[]
---@field nx number[]
---@field ny number[]
---@field nz number[]
---@field triangles integer[] as in a solid
---@field part { finish: Finish, solid: FigureSolid, before: integer }[] by vertex
---@field flares table[] as in a figure, with x, y and z for the joint

---Expresses a joint in the frame of another.
---@return number[]
local function within(frame, inner)
  local m = {}
  for i = 0, 9, 3 do
    for c = 1, 3 do
      m[i + c] = frame[c] * inner[i + 1] + frame[3 + c] * inner[i + 2] + frame[6 + c] * inner[i + 3]
    end
  end
  return m
end

---@param seen FigureScene
local function add_part(seen, m, part)
  local a, b, c, d, e, f, g, h, k, px, py, pz = table.unpack(m)
  -- Normals follow the cofactors, which keeps them square to a stretched surface.
  local na, nb, nc = e * k - f * h, f * g - d * k, d * h - e * g
  local nd, ne, nf = h * c - k * b, k * a - g * c, g * b - h * a
  local ng, nh, nk = b * f - c * e, c * d - a * f, a * e - b * d
  local hand = a * na + b * nb + c * nc < 0 and -1 or 1
  local xs, ys, zs, nxs, nys, nzs = seen.x, seen.y, seen.z, seen.nx, seen.ny, seen.nz
  local before, v, owners = #xs, part.solid.vertices, seen.part
  local owner, n = { finish = part.finish, solid = part.solid, before = before }, before
  for i = 1, #v, 6 do
    local x, y, z = v[i], v[i + 1], v[i + 2]
    n = n + 1
    xs[n], ys[n], zs[n] =
      a * x + d * y + g * z + px, b * x + e * y + h * z + py, c * x + f * y + k * z + pz
    x, y, z = v[i + 3] * hand, v[i + 4] * hand, v[i + 5] * hand
    nxs[n], nys[n], nzs[n] =
      na * x + nd * y + ng * z, nb * x + ne * y + nh * z, nc * x + nf * y + nk * z
    owners[n] = owner
  end
  local from, to, second = part.solid.triangles, seen.triangles, hand == 1 and 1 or 2
  n = #to
  for t = 1, #from, 4 do
    to[n + t], to[n + t + 1] = from[t] + before, from[t + second] + before
    to[n + t + 2], to[n + t + 3] = from[t + 3 - second] + before, from[t + 3] + before * 6
  end
end

---@param figure JointedFigure
---@param heading number degrees the figure has turned clockwise, seen from above
---@param elevation number degrees by which the camera looks down
---@return FigureScene
function scene.new(figure, heading, elevation)
  local frame = joint.root(1):pitch(elevation):yaw(-heading)
  local seen =
    { x = {}, y = {}, z = {}, nx = {}, ny = {}, nz = {}, triangles = {}, part = {}, flares = {} }
  for _, part in ipairs(figure.parts) do
    add_part(seen, within(frame, part.joint), part)
  end
  for i, flare in ipairs(figure.flares) do
    local x, y, z = table.unpack(within(frame, flare.joint), 10)
    seen.flares[i] =
      { x = x, y = y, z = z, finish = flare.finish, radius = flare.radius, rays = flare.rays }
  end
  return seen
end

---The least and the greatest of some numbers.
---@param values number[]
---@return number
---@return number
function scene.range(values)
  local least, most = math.huge, -math.huge
  for i = 1, #values do
    local value = values[i]
    least, most = value < least and value or least, value > most and value or most
  end
  return least, most
end

return scene
