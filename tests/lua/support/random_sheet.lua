-- Seeded random block sheets, full of the cases that crack geometry code.
--
--   sheet = random_sheet.new(seed, { count = 12, curves = true, origin = 0, images = { "a" } })
--   sheet.text      what a user would have typed
--   sheet.entries   the same thing as plain data, for support.brute_force
--   sheet.random    carries on the sheet's own sequence: random(low, high) is a real number
--
-- An entry is { kind, bottom, top, materials = { [keyword] = colour or image name } } with one of
-- box = { x, z, width, depth }, circle = { x, z, radius } or points = { {x, z}... } and
-- arcs = { [edge] = degrees }. The first is a ground slab, SIZE square from (origin, origin), with
-- its top at 0; later entries may overhang it or carve through it.
local random_sheet = { SIZE = 512, SKY = 0x203050 }

local KEYWORDS = { "faces", "sides", "north", "south", "east", "west", "top", "bottom" }

local function generator(seed)
  local state = seed
  return function(low, high)
    state = state * 6364136223846793005 + 1442695040888963407
    local mixed = (state ~ (state >> 29)) * 0x2545F4914F6CDD1D
    return low + (high - low) * (mixed >> 11) / 2 ^ 53
  end
end

local function pick(random, list)
  return list[math.floor(random(1, #list + 1))]
end

-- Half of all numbers lie on a coarse grid, so that edges and heights often coincide.
local function measure(random, low, high)
  local step = random(0, 1) < 0.5 and 16 or 1 / 64
  return math.ceil(random(low, high) / step) * step
end

local function corners(x, z, width, depth)
  return { { x, z }, { x + width, z }, { x + width, z + depth }, { x, z + depth } }
end

-- Each takes the generator, a place, and an earlier entry with straight edges.
local shapes = {}

function shapes.box(random, x, z)
  return { box = { x - 64, z - 64, measure(random, 8, 160), measure(random, 8, 160) } }
end

function shapes.star(random, x, z)
  local points, count, turn = {}, math.floor(random(4, 10)), pick(random, { -2, 2 }) * math.pi
  for i = 1, count do
    local angle, reach = turn * (i + random(0, 0.7)) / count, random(16, 120)
    points[i] = { x + reach * math.cos(angle), z + reach * math.sin(angle) }
  end
  return { points = points }
end

-- An L with a repeated point and a collinear one.
function shapes.untidy(random, x, z)
  local arm, points = measure(random, 8, 40), {}
  local steps = { 0, 0, 48, 0, 96, 0, 96, arm, 96, arm, arm, arm, arm, 96, 0, 96 }
  for i = 1, #steps, 2 do
    points[#points + 1] = { x + steps[i], z + steps[i + 1] }
  end
  return { points = points }
end

-- A slab along one of the other's edges, its far end moved aside by `skew`.
local function alongside(random, other, skew)
  local points = other.points or corners(table.unpack(other.box))
  local a, b = points[1], points[2]
  local length = math.sqrt((b[1] - a[1]) ^ 2 + (b[2] - a[2]) ^ 2)
  local nx, nz = (b[2] - a[2]) / length, (a[1] - b[1]) / length
  local depth = pick(random, { -1, 1 }) * measure(random, 4, 48)
  return {
    points = {
      a,
      { b[1] + nx * skew, b[2] + nz * skew },
      { b[1] + nx * depth, b[2] + nz * depth },
      { a[1] + nx * depth, a[2] + nz * depth },
    },
  }
end

function shapes.touching(random, _, _, other)
  return alongside(random, other, 0)
end

function shapes.near_parallel(random, _, _, other)
  return alongside(random, other, pick(random, { -0.5, -0.01, 0.01, 0.05, 1 }))
end

function shapes.duplicate(_, _, _, other)
  return { box = other.box, points = other.points }
end

function shapes.circle(random, x, z)
  return { circle = { x, z, measure(random, 6, 80) } }
end

-- A turned rectangle with one edge bulging and, sometimes, the opposite one bent either way.
function shapes.arched(random, x, z)
  local angle, points = pick(random, { 0, random(0, math.pi) }), {}
  local cos, sin, mirror = math.cos(angle), math.sin(angle), pick(random, { -1, 1 })
  for i, p in ipairs(corners(0, 0, mirror * measure(random, 24, 96), measure(random, 64, 96))) do
    points[i] = { x + p[1] * cos - p[2] * sin, z + p[1] * sin + p[2] * cos }
  end
  local arcs = { pick(random, { 20, 45, 90, 110 }) }
  arcs[3] = pick(random, { false, -70, -30, 60 }) or nil
  return { points = points, arcs = arcs }
end

local STRAIGHT =
  { "box", "box", "star", "star", "untidy", "touching", "near_parallel", "duplicate" }
local ANY = { "circle", "arched", "arched", table.unpack(STRAIGHT) }

local function numbers(list)
  local words = {}
  for i, number in ipairs(list) do
    words[i] = ("%.17g"):format(number)
  end
  return table.concat(words, " ")
end

-- The sheet that says `entries`.
function random_sheet.text(entries)
  local lines = { ("sky 0x%06X"):format(random_sheet.SKY) }
  local function add(keyword, rest)
    lines[#lines + 1] = ("  %s %s"):format(keyword, rest)
  end
  for index, entry in ipairs(entries) do
    lines[#lines + 1] = ("%s e%d"):format(entry.kind, index)
    if not entry.points then
      add(entry.box and "box" or "circle", numbers(entry.box or entry.circle))
    end
    for _, point in ipairs(entry.points or {}) do
      add("points", numbers(point))
    end
    for edge = 1, entry.arcs and #entry.points or 0 do
      if entry.arcs[edge] then
        add("arc", numbers({ edge, entry.arcs[edge] }))
      end
    end
    add("y", numbers({ entry.bottom, entry.top }))
    for _, keyword in ipairs(KEYWORDS) do
      local material = entry.materials[keyword]
      if material then
        add(keyword, math.type(material) and ("0x%06X"):format(material) or material)
      end
    end
  end
  return table.concat(lines, "\n") .. "\n"
end

-- A colour tells where it came from: red is 8 times the entry, green 30 times the keyword.
local function materials(random, index, kind, images)
  local chosen = {}
  for number, keyword in ipairs(KEYWORDS) do
    if random(0, 1) < 0.3 or (kind == "block" and keyword == "faces") then
      local colour = (index * 8 % 256) << 16 | (number * 30) << 8 | index // 32
      chosen[keyword] = images and random(0, 1) < 0.7 and pick(random, images) or colour
    end
  end
  return chosen
end

function random_sheet.new(seed, options)
  options = options or {}
  local random, origin, size = generator(seed), options.origin or 0, random_sheet.SIZE
  local ground = { kind = "block", box = { origin, origin, size, size }, bottom = -32, top = 0 }
  local entries, straight = { ground }, { ground }
  for index = 2, options.count or 12 do
    local shape = shapes[pick(random, options.curves == false and STRAIGHT or ANY)]
    local x, z = origin + measure(random, 32, size - 32), origin + measure(random, 32, size - 32)
    local entry =
      shape(random, x, z, straight[math.ceil(random(math.min(1, #straight - 1), #straight))])
    entry.kind = index > 3 and random(0, 1) < 0.35 and "carve" or "block"
    entry.bottom = pick(random, { 0, 0, measure(random, -48, 16), measure(random, 16, 112) })
    entry.top = entry.bottom + measure(random, 4, 128)
    entries[index] = entry
    if not (entry.circle or entry.arcs) then
      straight[#straight + 1] = entry
    end
  end
  for index, entry in ipairs(entries) do
    entry.materials = materials(random, index, entry.kind, options.images)
  end
  return { entries = entries, text = random_sheet.text(entries), random = random }
end

return random_sheet
