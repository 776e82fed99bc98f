---Solids as triangles, anticlockwise seen from outside, with a normal at each vertex.
local solids = {}

---@class FigureSolid
---@field vertices number[] x, y, z and the normal's x, y, z, for each vertex
---@field triangles integer[] three vertex numbers and the number of a smooth patch, for each

local CREASE = math.cos(math.rad(42))

---Joins rows of vertices, all of one length, into a smooth patch.
---@param solid FigureSolid
---@param rows number[][][] rising, each running anticlockwise seen from above
local function patch(solid, rows)
  local vertices, triangles, across = solid.vertices, solid.triangles, #rows[1]
  local name = #vertices
  for r, row in ipairs(rows) do
    for c, vertex in ipairs(row) do
      table.move(vertex, 1, 6, #vertices + 1, vertices)
      if r > 1 and c > 1 then
        local last = #vertices // 6
        local corners = { last - across - 1, last - across, last, name }
        table.move(corners, 1, 4, #triangles + 1, triangles)
        corners[2], corners[3] = last, last - 1
        table.move(corners, 1, 4, #triangles + 1, triangles)
      end
    end
  end
end

---Splits a line of points at its sharp corners, and gives each point the normal on its right.
---@param line number[] u, v, u, v...
---@return number[][][] runs of { u, v, normal's u, normal's v }
local function smooth_runs(line)
  local runs, last = {}, nil
  for i = 1, #line - 2, 2 do
    local nu, nv = line[i + 3] - line[i + 1], line[i] - line[i + 2]
    local length = math.sqrt(nu * nu + nv * nv)
    nu, nv = nu / length, nv / length
    if last and last[3] * nu + last[4] * nv > CREASE then
      last[3], last[4] = (last[3] + nu) / 2, (last[4] + nv) / 2
    else
      runs[#runs + 1] = { { line[i], line[i + 1], nu, nv } }
    end
    last = { line[i + 2], line[i + 3], nu, nv }
    table.insert(runs[#runs], last)
  end
  return runs
end

---Turns a profile about the y axis.
---@param profile number[] radius, y, radius, y... from bottom to top
---@param sides integer
---@return FigureSolid
function solids.lathe(profile, sides)
  local solid = { vertices = {}, triangles = {} }
  for _, run in ipairs(smooth_runs(profile)) do
    local rows = {}
    for r, point in ipairs(run) do
      local radius, y, out, up = table.unpack(point)
      rows[r] = {}
      for side = 0, sides do
        local x, z = math.sin(side / sides * 2 * math.pi), math.cos(side / sides * 2 * math.pi)
        rows[r][side + 1] = { x * radius, y, z * radius, x * out, up, z * out }
      end
    end
    patch(solid, rows)
  end
  return solid
end

---A box about the origin, with rounded edges.
---@param width number
---@param height number
---@param depth number
---@param bevel number
---@param steps integer facets in each rounded edge
---@return FigureSolid
function solids.box(width, height, depth, bevel, steps)
  local solid, rows = { vertices = {}, triangles = {} }, {}
  local function corner(quarter, step)
    local angle, middle = (quarter + step / steps) * math.pi / 2, (quarter + 0.5) * math.pi / 2
    local sine, cosine = math.sin(middle) > 0 and 1 or -1, math.cos(middle) > 0 and 1 or -1
    return math.sin(angle), math.cos(angle), sine, cosine
  end
  local function add_row(up, out, top, filled)
    local row = {}
    for i = 0, 4 * (steps + 1) do
      local x, z, right, front = corner(i // (steps + 1), i % (steps + 1))
      x, z = x * out, z * out
      local px, pz =
        right * (width / 2 - bevel) + x * bevel, front * (depth / 2 - bevel) + z * bevel
      row[i + 1] = { px * filled, top * (height / 2 - bevel) + up * bevel, pz * filled, x, up, z }
    end
    rows[#rows + 1] = row
  end
  add_row(-1, 0, -1, 0)
  for i = 0, 2 * steps + 1 do
    local up, out, top = corner(i // (steps + 1) - 1, i % (steps + 1))
    add_row(up, out, top, 1)
  end
  add_row(1, 0, 1, 0)
  patch(solid, rows)
  return solid
end

---A flat shape facing along z, whose edge is chamfered on both faces.
---@param outline number[] x, y, x, y... anticlockwise, with every point in sight of the origin
---@param thickness number
---@param flat number the share of each face left flat; 0 makes a ridge, as on a blade
---@return FigureSolid
function solids.plate(outline, thickness, flat)
  local solid, half = { vertices = {}, triangles = {} }, thickness / 2
  local rim = half * flat * 0.6
  local bands = { 0, -half, flat, -half, 1, -rim, 1, rim, flat, half, 0, half }
  for i = 1, #outline, 2 do
    local x1, y1 = outline[i], outline[i + 1]
    local x2, y2 = outline[(i + 1) % #outline + 1], outline[(i + 2) % #outline + 1]
    for b = 1, #bands - 2, 2 do
      local k1, z1, k2, z2 = table.unpack(bands, b, b + 3)
      local nx, ny = (y2 - y1) * (z2 - z1), (x1 - x2) * (z2 - z1)
      local nz = (k1 - k2) * (x1 * y2 - x2 * y1)
      if k1 ~= k2 or z1 ~= z2 then
        patch(solid, {
          { { x1 * k1, y1 * k1, z1, nx, ny, nz }, { x2 * k1, y2 * k1, z1, nx, ny, nz } },
          { { x1 * k2, y1 * k2, z2, nx, ny, nz }, { x2 * k2, y2 * k2, z2, nx, ny, nz } },
        })
      end
    end
  end
  return solid
end

return solids
