-- The brute-force answer for terrain and ramps: plain triangles, each tried against every ray.
local hills = require("support.hills")

local solid = { SKY = 0x102030, GROUND = 0x40A040, WATER = 0x2040C0 }

-- A triangle is { a, b, c, colour }, and its corners are { x, y, z }.
local function add_quad(triangles, a, b, c, d, colour)
  table.move({ { a, b, c, colour }, { a, c, d, colour } }, 1, 2, #triangles + 1, triangles)
end

local function add_terrain(scene, between)
  local columns, rows = math.random(2, 14), math.random(2, 14)
  local west, north = scene.x - between(200, 400), scene.z - between(200, 400)
  local width, depth, bottom, top = between(500, 900), between(500, 900), -100, between(-60, 200)
  local samples, roughness = {}, math.random(1, 4)
  for i = 0, columns * rows - 1 do
    samples[i] = math.floor(math.random() ^ roughness * 65535)
  end
  local function point(i, j, y)
    y = y or bottom + samples[j * columns + i] / 65535 * (top - bottom)
    return { west + width * i / (columns - 1), y, north + depth * j / (rows - 1) }
  end
  local function add_side(i, j, k, l)
    local low, other = point(i, j, bottom), point(k, l, bottom)
    add_quad(scene.triangles, point(i, j), point(k, l), other, low, solid.GROUND)
  end
  for j = 0, rows - 2 do
    for i = 0, columns - 2 do
      local corners = { point(i, j), point(i + 1, j), point(i + 1, j + 1), point(i, j + 1) }
      add_quad(scene.triangles, corners[1], corners[2], corners[3], corners[4], solid.GROUND)
    end
    add_side(0, j, 0, j + 1)
    add_side(columns - 1, j, columns - 1, j + 1)
  end
  for i = 0, columns - 2 do
    add_side(i, 0, i + 1, 0)
    add_side(i, rows - 1, i + 1, rows - 1)
  end
  scene.files["heights.png"] = hills.png(columns, rows, function(i, j)
    return samples[j * columns + i]
  end)
  scene.text = scene.text
    .. ("terrain\nbox %d %d %d %d\ny %d %d\n"):format(west, north, width, depth, bottom, top)
    .. ("heightmap heights\nground 0x%06X\n"):format(solid.GROUND)
  if scene.water then
    local level, east, south = between(-90, -60), columns - 1, rows - 1
    local a, b = point(0, 0, level), point(east, 0, level)
    local c, d = point(east, south, level), point(0, south, level)
    add_quad(scene.triangles, a, b, c, d, solid.WATER)
    for from, to in pairs({ [a] = b, [b] = c, [c] = d, [d] = a }) do -- the map's side holds it in
      add_quad(
        scene.triangles,
        from,
        to,
        { to[1], bottom, to[3] },
        { from[1], bottom, from[3] },
        solid.GROUND
      )
    end
    scene.text = scene.text .. ("water %d 0x%06X\n"):format(level, solid.WATER)
  end
end

-- A block on a convex footprint, mostly with a sloping top.
local function add_block(scene, between, number)
  local x, z, radius = scene.x + between(-250, 250), scene.z + between(-250, 250), between(30, 120)
  local bottom = -120 + number / 8
  local top, bearing, corners = between(0, 150) + number / 8, between(0, 23) * 15, between(3, 6)
  local low = number % 3 == 0 and top or math.max(bottom, between(-160, -10))
  local ring, along, words, start = {}, {}, {}, math.random() * 6
  for i = 1, corners do
    local angle = start + i * 2 * math.pi / corners
    ring[i] = { x + radius * math.cos(angle) // 1, bottom, z + radius * math.sin(angle) // 1 }
    along[i] = ring[i][1] * math.sin(math.rad(bearing)) - ring[i][3] * math.cos(math.rad(bearing))
    words[i] = ("%d %d"):format(ring[i][1], ring[i][3])
  end
  local first, last = math.min(table.unpack(along)), math.max(table.unpack(along))
  local function raised(i)
    return { ring[i][1], low + (top - low) * (along[i] - first) / (last - first), ring[i][3] }
  end
  local sides, cap = 0x800000 + number, 0xF0F000 + number
  for i = 1, corners do
    local j = i % corners + 1
    add_quad(scene.triangles, ring[i], ring[j], raised(j), raised(i), sides)
    table.insert(scene.triangles, { raised(1), raised(i), raised(j), cap })
    table.insert(scene.triangles, { ring[1], ring[i], ring[j], sides })
  end
  scene.text = scene.text
    .. ("block\npoints %s\ny %s %s\n"):format(table.concat(words, " "), bottom, top)
    .. ("faces 0x%06X\ntop 0x%06X\n"):format(sides, cap)
    .. (low < top and ("ramp %d %s\n"):format(bearing, low) or "")
end

-- A seeded scene round (x, z), all lower than 201: { x, z, text, files, triangles }.
function solid.random(seed, options)
  math.randomseed(seed)
  local far = seed % 4 == 0 and 900000 or 0
  local scene = { x = far, z = -far, files = {}, triangles = {}, water = options.water }
  scene.text = ("sky 0x%06X\n"):format(solid.SKY)
  add_terrain(scene, math.random)
  for number = 1, options.blocks or 0 do
    add_block(scene, math.random, number)
  end
  scene.files["level.sheet"] = scene.text
  return scene
end

-- The distance, in lengths of the direction, and the colour of the first triangle along a ray.
function solid.cast(triangles, x, y, z, dx, dy, dz)
  local nearest, colour = math.huge, nil
  for _, triangle in ipairs(triangles) do
    local a, b, c = triangle[1], triangle[2], triangle[3]
    local ux, uy, uz = b[1] - a[1], b[2] - a[2], b[3] - a[3]
    local vx, vy, vz = c[1] - a[1], c[2] - a[2], c[3] - a[3]
    local px, py, pz = dy * vz - dz * vy, dz * vx - dx * vz, dx * vy - dy * vx
    local size, sx, sy, sz = ux * px + uy * py + uz * pz, x - a[1], y - a[2], z - a[3]
    local u = (sx * px + sy * py + sz * pz) / size
    if u >= -1e-9 and u <= 1 + 1e-9 and math.abs(size) > 1e-9 then
      local qx, qy, qz = sy * uz - sz * uy, sz * ux - sx * uz, sx * uy - sy * ux
      local v, t = (dx * qx + dy * qy + dz * qz) / size, (vx * qx + vy * qy + vz * qz) / size
      if v >= -1e-9 and u + v <= 1 + 1e-9 and t > 0 and t < nearest then
        nearest, colour = t, triangle[4]
      end
    end
  end
  return colour and nearest, colour
end

-- The triangles that an upright plane through (x, z) along (dx, dz) touches.
function solid.slice(triangles, x, z, dx, dz)
  local touched = {}
  for _, triangle in ipairs(triangles) do
    local least, most = math.huge, -math.huge
    for i = 1, 3 do
      local side = (triangle[i][1] - x) * dz - (triangle[i][3] - z) * dx
      least, most = math.min(least, side), math.max(most, side)
    end
    touched[#touched + 1] = least <= 1e-6 and most >= -1e-6 and triangle or nil
  end
  return touched
end

return solid
