-- Vectors are any tables with x, y and z. They are changed in place, so a tick makes no garbage.
local vector = {}

---@alias Vector { x: number, y: number, z: number }

---@param x? number
---@param y? number
---@param z? number
---@return Vector
function vector.new(x, y, z)
  return { x = x or 0, y = y or 0, z = z or 0 }
end

---@param out Vector
---@param from Vector
---@param scale? number
---@return Vector out
function vector.copy(out, from, scale)
  scale = scale or 1
  out.x, out.y, out.z = from.x * scale, from.y * scale, from.z * scale
  return out
end

---@param out Vector
---@param step Vector
---@param scale number
---@return Vector out
function vector.add(out, step, scale)
  out.x, out.y, out.z = out.x + step.x * scale, out.y + step.y * scale, out.z + step.z * scale
  return out
end

---@param out Vector
---@param from Vector
---@param to Vector
---@return Vector out
function vector.between(out, from, to)
  out.x, out.y, out.z = to.x - from.x, to.y - from.y, to.z - from.z
  return out
end

---@param a Vector
---@param b Vector
---@return number
function vector.dot(a, b)
  return a.x * b.x + a.y * b.y + a.z * b.z
end

---@param a Vector
---@param b Vector
---@return number
function vector.distance(a, b)
  local x, y, z = a.x - b.x, a.y - b.y, a.z - b.z
  return math.sqrt(x * x + y * y + z * z)
end

---@param out Vector
---@param length number
---@return Vector out pointing the same way
function vector.resize(out, length)
  return vector.copy(out, out, length / math.max(math.sqrt(vector.dot(out, out)), 1e-9))
end

---Turns two vectors that are at right angles in their own plane, `a` toward `b`.
---@param a Vector
---@param b Vector
---@param degrees number
function vector.turn(a, b, degrees)
  local sin, cos = math.sin(math.rad(degrees)), math.cos(math.rad(degrees))
  a.x, b.x = a.x * cos + b.x * sin, b.x * cos - a.x * sin
  a.y, b.y = a.y * cos + b.y * sin, b.y * cos - a.y * sin
  a.z, b.z = a.z * cos + b.z * sin, b.z * cos - a.z * sin
end

---@param length number
---@return Vector vector pointing any way, all equally likely
function vector.random(length)
  local y, angle = math.random() * 2 - 1, math.random() * 2 * math.pi
  local across = math.sqrt(1 - y * y) * length
  return vector.new(math.cos(angle) * across, y * length, math.sin(angle) * across)
end

return vector
