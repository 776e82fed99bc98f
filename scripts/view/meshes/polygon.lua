-- Flat polygons in space, given as lists of indices into a list of x, y, z numbers.

local polygon = {}

local abs = math.abs

---The direction that a polygon faces, as long as twice its area (Newell's method).
---@param positions number[]
---@param corners integer[]
---@param count integer
---@return number x
---@return number y
---@return number z
function polygon.normal(positions, corners, count)
  local x, y, z, a = 0, 0, 0, corners[count] * 3
  for i = 1, count do
    local b = corners[i] * 3
    x = x + (positions[a - 1] - positions[b - 1]) * (positions[a] + positions[b])
    y = y + (positions[a] - positions[b]) * (positions[a - 2] + positions[b - 2])
    z = z + (positions[a - 2] - positions[b - 2]) * (positions[a - 1] + positions[b - 1])
    a = b
  end
  return x, y, z
end

-- The polygon being cut: its corners seen from the front, and the ring of those that are left.
local us, vs, before, after = {}, {}, {}, {}

---@param positions number[]
---@param corners integer[]
---@param count integer
local function flatten(positions, corners, count)
  local x, y, z = polygon.normal(positions, corners, count)
  local u, v, facing = -2, -1, z
  if abs(x) >= abs(y) and abs(x) >= abs(z) then
    u, v, facing = -1, 0, x
  elseif abs(y) >= abs(z) then
    u, v, facing = 0, -2, y
  end
  if facing < 0 then
    u, v = v, u
  end
  for i = 1, count do
    us[i], vs[i] = positions[corners[i] * 3 + u], positions[corners[i] * 3 + v]
    before[i], after[i] = (i - 2) % count + 1, i % count + 1
  end
end

---@return number turn positive if going from a by b to c turns left
local function turn(a, b, c)
  return (us[b] - us[a]) * (vs[c] - vs[a]) - (vs[b] - vs[a]) * (us[c] - us[a])
end

local function same(a, b)
  return us[a] == us[b] and vs[a] == vs[b]
end

---Whether corner b can be cut off. If any corner lies in its triangle, then a dent does.
---@param dents integer[]
local function is_ear(a, b, c, dents)
  if turn(a, b, c) <= 0 then
    return same(a, b) or same(b, c) or same(a, c)
  end
  for i = 1, #dents do
    local p = dents[i]
    local within = after[p] and turn(a, b, p) >= 0 and turn(b, c, p) >= 0 and turn(c, a, p) >= 0
    if within and not (same(p, a) or same(p, b) or same(p, c)) then
      return false
    end
  end
  return true
end

---Cuts a polygon, concave or not, into triangles that face as it does. One that crosses itself
---still gives `count - 2` triangles.
---@param positions number[]
---@param corners integer[]
---@param count integer
---@param emit fun(a: integer, b: integer, c: integer) given places in `corners`
function polygon.triangulate(positions, corners, count, emit)
  if count == 3 then
    return emit(1, 2, 3)
  end
  flatten(positions, corners, count)
  local dents = {}
  for i = 1, count do
    dents[#dents + 1] = turn(before[i], i, after[i]) <= 0 and i or nil
  end
  local b, misses, tangled = 2, 0, false
  while count > 2 do
    local a, c = before[b], after[b]
    tangled = tangled or misses >= count
    if tangled or is_ear(a, b, c, dents) then
      emit(a, b, c)
      after[a], before[c], after[b] = c, a, false
      b, count, misses = after[c], count - 1, 0
    else
      b, misses = c, misses + 1
    end
  end
end

return polygon
