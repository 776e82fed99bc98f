-- The page that `colonnade map` writes: the plan under a grid, with labels, and a key beside it.
local Plan = require("view.layers.plan")
local Raster = require("view.raster")
local font = require("host.font")
local key = require("workbench.map_key")
local maths = require("maths")
local paint = require("ui.paint")
local queues = require("host.queue")
local survey = require("workbench.survey")
local textures = require("host.texture")

local map = {}

local GRID_PIXELS = 72 -- the least between grid lines
local SUNK = 8 -- a spawn this far into a floor is still on it
local MOST_BACKDROPS = 4
local MOST_NAMED_SPAWNS = 40

---@class MapOptions
---@field width integer
---@field height integer
---@field cut? number
---@field partitions? boolean
---@field bounds? Bounds the part to show

---Where the plan lies on the page.
---@class MapPage
---@field queue Queue
---@field size integer of its text
---@field left integer in pixels
---@field top integer
---@field width integer
---@field height integer
---@field west number the point at its top left corner
---@field north number
---@field zoom number pixels to the unit
---@field taken number[][] rectangles that labels keep clear of

---@param bounds Bounds
---@return number
local function extent(bounds)
  return math.max(bounds.east - bounds.west, bounds.south - bounds.north)
end

---What is worth showing: everything, but for the few vast entries, such as a sea, that would leave
---the rest a speck.
---@param sheet Sheet
---@param start Point
---@return Bounds
local function subject(sheet, start)
  local entries = table.move(sheet.entries, 1, #sheet.entries, 1, {})
  table.sort(entries, function(a, b)
    return extent(a) < extent(b)
  end)
  local bounds = Plan.include({}, { start.x - 64, start.z - 64, start.x + 64, start.z + 64 })
  for _, spawn in ipairs(sheet.spawns) do
    Plan.include(bounds, { spawn.x, spawn.z })
  end
  local detail = math.max(#entries - MOST_BACKDROPS, 8)
  for index, entry in ipairs(entries) do
    if index <= detail or extent(entry) < 3 * extent(bounds) then
      Plan.include(bounds, { entry.west, entry.north, entry.east, entry.south })
    end
  end
  local terrain = sheet.terrain
  return terrain
      and Plan.include(bounds, { terrain.west, terrain.north, terrain.east, terrain.south })
    or bounds
end

---@param options MapOptions
---@param bounds Bounds
---@return MapPage
local function lay_out(options, bounds)
  local size = math.max(10, math.min(options.width // 115, options.height // 70))
  local left, top = 4 * size, 5 * size // 2
  local width = math.max(1, options.width - left - key.WIDTH * size)
  local height = math.max(1, options.height - top - 3 * size // 2)
  local zoom = math.min(width / (bounds.east - bounds.west), height / (bounds.south - bounds.north))
    * (options.bounds and 1 or 0.94)
  return {
    queue = queues.new(),
    size = size,
    left = left,
    top = top,
    width = width,
    height = height,
    zoom = zoom,
    west = (bounds.west + bounds.east - width / zoom) / 2,
    north = (bounds.north + bounds.south - height / zoom) / 2,
    taken = {},
  }
end

---@param page MapPage
---@param x number
---@param z number
---@return number x in pixels
---@return number y
---@return boolean shown
local function locate(page, x, z)
  x, z = (x - page.west) * page.zoom, (z - page.north) * page.zoom
  return page.left + x, page.top + z, x >= 0 and x < page.width and z >= 0 and z < page.height
end

---@param page MapPage
---@return integer step units between lines
local function draw_grid(page)
  local step = 1 << math.max(0, math.ceil(math.log(GRID_PIXELS * page.size / 13 / page.zoom, 2)))
  local queue, size = page.queue, page.size - 1
  for i = math.ceil(page.west / step), math.floor((page.west + page.width / page.zoom) / step) do
    local x = locate(page, i * step, 0) // 1
    paint.box(queue, x, page.top, 1, page.height, 0xFFFFFF, i == 0 and 0.28 or 0.1)
    paint.text(
      queue,
      tostring(i * step),
      x,
      page.top - 1.6 * size,
      size,
      "sans",
      paint.DIM,
      "centre"
    )
  end
  for i = math.ceil(page.north / step), math.floor((page.north + page.height / page.zoom) / step) do
    local y = select(2, locate(page, 0, i * step)) // 1
    paint.box(queue, page.left, y, page.width, 1, 0xFFFFFF, i == 0 and 0.28 or 0.1)
    paint.text(
      queue,
      tostring(i * step),
      page.left - 6,
      y - 0.6 * size,
      size,
      "sans",
      paint.DIM,
      "right"
    )
  end
  return step
end

---Writes a label with its middle at a pixel, unless it would cover another or leave the plan.
---@param page MapPage
---@param text string
---@param x number
---@param y number
---@param colour integer
---@return boolean written
local function label(page, text, x, y, colour)
  local width, height = font.measure(text, page.size - 1)
  local left, top = (x - width / 2 - 3) // 1, (y - height / 2) // 1
  local right, bottom = left + width + 6, top + height + 1
  if left < page.left or right > page.left + page.width then
    return false
  elseif top < page.top or bottom > page.top + page.height then
    return false
  end
  for _, other in ipairs(page.taken) do
    if left < other[3] and right > other[1] and top < other[4] and bottom > other[2] then
      return false
    end
  end
  table.insert(page.taken, { left - 3, top - 3, right + 3, bottom + 3 })
  paint.box(page.queue, left, top, right - left, bottom - top, paint.INK, 0.62)
  paint.text(page.queue, text, left + 3, top, page.size - 1, "sans", colour)
  return true
end

---@class Region
---@field shape PlanShape
---@field area number in square pixels
---@field spots {x: number, y: number, room: number}[] the middles of its cells

---The floors on show, gathered by entry and height, the largest first.
---@param page MapPage
---@param plan Plan
---@return Region[]
local function regions_of(page, plan)
  local regions, known = {}, {}
  for _, shape in ipairs(plan.shapes) do
    if shape.kind == "floor" then
      local points, area, around, x, y = shape.points, 0, 0, 0, 0
      for i = 1, #points, 2 do
        local j = (i + 1) % #points + 1
        local x1, y1 = locate(page, points[i], points[i + 1])
        local x2, y2 = locate(page, points[j], points[j + 1])
        local part = (x1 * y2 - x2 * y1) / 2
        area, around = area + part, around + math.sqrt((x2 - x1) ^ 2 + (y2 - y1) ^ 2)
        x, y = x + (x1 + x2) * part / 3, y + (y1 + y2) * part / 3
      end
      local name = shape.entry.index .. " " .. shape.floor
      if not known[name] then
        known[name] = { shape = shape, area = 0, spots = {} }
        regions[#regions + 1] = known[name]
      end
      known[name].area = known[name].area + area
      if area > 1 then
        table.insert(known[name].spots, { x = x / area, y = y / area, room = area / around })
      end
    end
  end
  table.sort(regions, function(a, b)
    return a.area > b.area
  end)
  return regions
end

---Labels each floor that has room with its height and, if it has more, its entry's name.
---@param page MapPage
---@param plan Plan
local function label_floors(page, plan)
  for _, region in ipairs(regions_of(page, plan)) do
    local text, name = ("%g"):format(region.shape.floor), region.shape.entry.name
    local named = name and name .. "  " .. text
    text = named and region.area > 3 * page.size * font.measure(named, page.size) and named or text
    table.sort(region.spots, function(a, b)
      return a.room > b.room
    end)
    for _, spot in ipairs(region.area > 4 * page.size ^ 2 and region.spots or {}) do
      if spot.room < page.size / 6 or label(page, text, spot.x, spot.y, paint.TEXT) then
        break
      end
    end
  end
end

---@param page MapPage
---@param point Point
---@param size integer
---@param colour integer
---@param bearing? number
---@param text? string
local function mark(page, point, size, colour, bearing, text)
  local x, y, shown = locate(page, point.x, point.z)
  if shown then
    survey.mark(page.queue, x, y, size, colour, bearing)
    local below = size / 2 + page.size * 0.8
    if text and not label(page, text, x, y + below, colour) then
      label(page, text, x, y - below, colour)
    end
    table.insert(page.taken, { x - size / 3, y - size / 3, x + size / 3, y + size / 3 })
  end
end

---@param level Level
---@param start {x: number, y: number, z: number, yaw: number}
---@param options MapOptions
---@return Texture
function map.draw(level, start, options)
  local sheet, plan = level.sheet, survey.new(level, options.cut, options.partitions)
  local page = lay_out(options, options.bounds or subject(sheet, start))
  local raster, queue, size = Raster.new(page.width, page.height, 0x151A24), page.queue, page.size
  plan:draw(raster, page.zoom, page.west, page.north)
  paint.box(queue, 0, 0, options.width, options.height, paint.INK)
  queue:sprite({ texture = raster:texture(), x = page.left, y = page.top })
  local function on_storey(points)
    local kept = {}
    for _, point in ipairs(points) do
      local shown = Plan.on_storey(level, options.cut, point.x, point.z, point.y, point.y + SUNK)
      kept[#kept + 1] = shown and point or nil
    end
    return kept
  end
  local spawns = on_storey(sheet.spawns)
  local step, kinds = draw_grid(page), key.kinds(spawns)

  for _, lamp in ipairs(on_storey(sheet.lamps)) do
    mark(page, lamp, size * 2 // 3, key.LAMP)
  end
  local dot = math.floor(maths.clamp(32 * page.zoom, size * 0.6, size * 1.2))
  for _, spawn in ipairs(spawns) do
    local text = spawn.name
      or #spawns <= MOST_NAMED_SPAWNS and kinds[spawn.type].count < 4 and spawn.type
      or nil
    mark(page, spawn, dot, kinds[spawn.type].colour, nil, text)
  end
  mark(page, start, 2 * size, survey.START, start.yaw, "start")
  label_floors(page, plan)
  key.draw(page, level, plan, kinds, step, options)

  local picture = textures.new(options.width, options.height)
  queue:draw(picture)
  return picture
end

return map
