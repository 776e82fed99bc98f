---A model is a function that hangs solids on joints. A joint is a place and three axes: y is up,
---z is the way the figure faces and x is its left. Moving or turning a joint makes a new one, and
---adding a solid returns the same one, so calls chain:
---
---    local arm = chest:at(8, 12, 0):pitch(-30)
---    arm:ball(brass, 3):rod(iron, 1.5, -10):at(0, -10, 0):ball(brass, 2)
local solids = require("tools.figures.solids")

---@class JointedFigure
---@field detail number pixels to a unit, which decides how many facets a curve needs
---@field parts { joint: Joint, solid: FigureSolid, finish: Finish }[]
---@field flares { joint: Joint, finish: Finish, radius: number, rays: integer }[]

---@class Joint
---@field figure JointedFigure
---@field [integer] number the x, y and z axes, then the place
local Joint = {}
Joint.__index = Joint

local joint = {}
local made = {} ---@type table<string, FigureSolid>

---The root of an empty figure.
---@param detail number
---@return Joint
function joint.root(detail)
  local figure = { detail = detail, parts = {}, flares = {} }
  return setmetatable({ 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, figure = figure }, Joint)
end

---@param from Joint
---@return Joint
local function copy(from)
  return setmetatable({ figure = from.figure, table.unpack(from) }, Joint)
end

---@return Joint
function Joint:at(x, y, z)
  local moved = copy(self)
  for i = 1, 3 do
    moved[9 + i] = self[9 + i] + self[i] * x + self[3 + i] * y + self[6 + i] * z
  end
  return moved
end

---Stretches the axes. A negative factor mirrors.
---@return Joint
function Joint:scale(x, y, z)
  local scaled = copy(self)
  for i = 1, 3 do
    scaled[i], scaled[3 + i] = self[i] * x, self[3 + i] * (y or x)
    scaled[6 + i] = self[6 + i] * (z or x)
  end
  return scaled
end

---Turns the axis stored after index `a` toward the one after `b`.
---@return Joint
local function turn(from, a, b, degrees)
  local turned, sine, cosine = copy(from), math.sin(math.rad(degrees)), math.cos(math.rad(degrees))
  for i = 1, 3 do
    turned[a + i] = from[a + i] * cosine + from[b + i] * sine
    turned[b + i] = from[b + i] * cosine - from[a + i] * sine
  end
  return turned
end

---Leans forward: y toward z.
---@return Joint
function Joint:pitch(degrees)
  return turn(self, 3, 6, degrees)
end

---Turns to the figure's left: z toward x.
---@return Joint
function Joint:yaw(degrees)
  return turn(self, 6, 0, degrees)
end

---Tips to the figure's right: x toward y.
---@return Joint
function Joint:roll(degrees)
  return turn(self, 0, 3, degrees)
end

---For a `for` loop: this joint, then its mirror image.
---@return fun(): Joint?
function Joint:both()
  local sides = { self:scale(-1, 1, 1), self }
  return function()
    return table.remove(sides)
  end
end

---For a `for` loop: `count` joints turned evenly about y, each with its number.
---@param count integer
---@return fun(): Joint?, integer?
function Joint:around(count)
  local number = 0
  return function()
    number = number + 1
    return number <= count and self:yaw((number - 1) * 360 / count) or nil, number
  end
end

---@param to Joint
---@param make fun(): FigureSolid called once for each `key`
---@return Joint
local function add(to, finish, key, make)
  made[key] = made[key] or make()
  table.insert(to.figure.parts, { joint = to, solid = made[key], finish = finish })
  return to
end

---@return integer
local function facets(on, radius)
  return math.min(40, 4 + 2 * math.floor(math.sqrt(radius * on.figure.detail) * 1.3))
end

---A profile turned about y.
---@param finish Finish
---@param profile number[] radius, y, radius, y... from bottom to top
---@return Joint
function Joint:lathe(finish, profile)
  local widest = 0
  for i = 1, #profile, 2 do
    widest = math.max(widest, profile[i])
  end
  local sides = facets(self, widest)
  return add(self, finish, sides .. " lathe " .. table.concat(profile, " "), function()
    return solids.lathe(profile, sides)
  end)
end

---A cylinder or cone from here to `length` along y, which may be negative.
---@param finish Finish
---@param tip? number the radius at the far end
---@return Joint
function Joint:rod(finish, radius, length, tip)
  tip = math.max(tip or radius, 0.01)
  if length < 0 then
    return self:lathe(finish, { 0, length, tip, length, radius, 0, 0, 0 })
  end
  return self:lathe(finish, { 0, 0, radius, 0, tip, length, 0, length })
end

---@return number[] profile an arc of a circle whose middle is `out` from the axis
local function arc(out, radius, degrees, steps)
  local profile = {}
  for step = 0, steps do
    local angle = math.rad(degrees * step / steps)
    profile[2 * step + 1] = out + math.sin(angle) * radius
    profile[2 * step + 2] = -math.cos(angle) * radius
  end
  return profile
end

---A sphere, or with three radii an ellipsoid.
---@param finish Finish
---@return Joint
function Joint:ball(finish, x, y, z)
  local steps = math.max(5, facets(self, x) // 2)
  self:scale(1, (y or x) / x, (z or x) / x):lathe(finish, arc(0, x, 180, steps))
  return self
end

---A torus about y.
---@param finish Finish
---@return Joint
function Joint:ring(finish, radius, thickness)
  local r, t = radius, thickness
  if t * self.figure.detail < 2.5 then
    return self:lathe(
      finish,
      { r - t, -t, r + t / 2, -t, r + t, 0, r + t / 2, t, r - t, t, r - t, -t }
    )
  end
  return self:lathe(finish, arc(r, t, 360, 10))
end

---@param finish Finish
---@param bevel? number the radius of its edges
---@return Joint
function Joint:box(finish, width, height, depth, bevel)
  bevel = bevel or math.min(width, height, depth) * 0.2
  local steps = bevel * self.figure.detail > 4 and 3 or 1
  return add(
    self,
    finish,
    table.concat({ "box", width, height, depth, bevel, steps }, " "),
    function()
      return solids.box(width, height, depth, bevel, steps)
    end
  )
end

---A flat shape facing along z; see `solids.plate`.
---@param finish Finish
---@return Joint
function Joint:plate(finish, outline, thickness, flat)
  flat = flat or 0.85
  local key = ("plate %g %g %s"):format(thickness, flat, table.concat(outline, " "))
  return add(self, finish, key, function()
    return solids.plate(outline, thickness, flat)
  end)
end

---A cog facing along z.
---@param finish Finish
---@return Joint
function Joint:gear(finish, radius, teeth, thickness)
  local outline = {}
  for i = 0, teeth * 4 - 1 do
    local angle, out = (i + 0.5) / teeth * math.pi / 2, (i + 1) % 4 < 2 and radius or radius * 0.8
    outline[2 * i + 1], outline[2 * i + 2] = math.cos(angle) * out, math.sin(angle) * out
  end
  return self:plate(finish, outline, thickness, 1)
end

---A glow in the air, hidden where something stands in front of it.
---@param finish Finish
---@param rays? integer makes it a flash with that many points
---@return Joint
function Joint:flare(finish, radius, rays)
  table.insert(
    self.figure.flares,
    { joint = self, finish = finish, radius = radius, rays = rays or 0 }
  )
  return self
end

---Raises or lowers everything added to the figure so far, until it touches the ground.
function Joint:settle()
  local lowest, joints = math.huge, {}
  for _, part in ipairs(self.figure.parts) do
    local on, v = part.joint, part.solid.vertices
    for i = 1, #v, 6 do
      lowest = math.min(lowest, on[2] * v[i] + on[5] * v[i + 1] + on[8] * v[i + 2] + on[11])
    end
    joints[on] = on[11]
  end
  for _, flare in ipairs(self.figure.flares) do
    joints[flare.joint] = flare.joint[11]
  end
  for on, y in pairs(joints) do
    on[11] = y - lowest
  end
end

return joint
