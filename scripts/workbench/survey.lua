-- The author's plan of a level, which `map` and the automap show: its colours, and the lines it has
-- besides walls.
local Plan = require("view.layers.plan")
local Raster = require("view.raster")
local maths = require("maths")
local tree = require("level.tree")

local survey = {}

local RAMP = { 0x1D3557, 0x22607A, 0x35877E, 0x7BA368, 0xC4B668, 0xE6CFA0 } -- from low to high
survey.SOLID, survey.WATER, survey.START = 0x2B2F3A, 0x16294A, 0x7CFF8A

survey.LINES = {
  wall = { colour = 0xF4F1E8, thickness = 1.5 },
  rim = { colour = 0xF4F1E8, thickness = 1.5, alpha = 0.7 },
  step = { colour = 0x0E121A, thickness = 1, alpha = 0.55 },
  overhead = { colour = 0xF4F1E8, thickness = 1, alpha = 0.3 },
  door = { colour = 0xFF9A3C, thickness = 2.5 },
  ramp = { colour = 0xC6E85A, thickness = 1.5 },
  pane = { colour = 0x6FE0FF, thickness = 1.5 },
  trigger = { colour = 0xF070E0, thickness = 1.5 },
  partition = { colour = 0xFF6A5B, thickness = 1, alpha = 0.6 },
}

---@class Survey: Plan
---@field heights number[] of its floors, each once, rising
---@field contour? number the height between the contours of its terrain
---@field colours table<number, integer> by height

---@param share number 0 to 1
---@return integer
local function ramp(share)
  local place = share * (#RAMP - 1)
  local index = math.min(math.floor(place), #RAMP - 2)
  return Raster.mix(RAMP[index + 1], RAMP[index + 2], place - index)
end

---Terrain is coloured by height, lit from the north-west, and has contours.
---@param plan Survey
---@param zoom number
---@param height number
---@param east number
---@param south number
---@return integer
local function ground(plan, zoom, height, east, south)
  local water = plan.terrain.water
  if water and height < water.level then
    return survey.WATER
  end
  local colour = ramp(math.max(0, (height - plan.low) / (plan.high - plan.low)))
  local gain = math.sqrt(east * east + south * south) / zoom -- from one texel to the next
  local off = math.abs((height + plan.contour / 2) % plan.contour - plan.contour / 2)
  local light = maths.clamp((east + south) * 0.3, -0.5, 0.3)
  light = off < gain and light - 0.3 * (1 - off / gain) or light
  return Raster.mix(colour, light > 0 and 0xFFFFFF or 0, math.abs(light))
end

---@type PlanLook
local LOOK = {
  tile = 128,
  lines = survey.LINES,
  ground = ground,
  area = function(shape, plan) ---@cast plan Survey
    return shape.kind == "solid" and survey.SOLID or plan.colours[shape.floor]
  end,
}

---Calls `visit` with the ends of each side of an entry.
---@param entry Entry
---@param visit fun(x1: number, z1: number, x2: number, z2: number)
function survey.each_side(entry, visit)
  for _, ring in ipairs(entry.rings) do
    for index = 1, #ring.x - (ring.open and 1 or 0) do
      visit(tree.ends({ entry = entry, ring = ring, index = index }))
    end
  end
end

---@param entry Entry a loose one
---@return string kind of line that outlines it
function survey.kind_of(entry)
  return entry.moves and "door" or entry.ramp and "ramp" or "pane"
end

---@param plan Plan
---@param kind string
---@param entry Entry
---@param level Level
---@param cut? number
local function outline(plan, kind, entry, level, cut)
  local x, z = (entry.west + entry.east) / 2, (entry.north + entry.south) / 2
  if entry.opacity ~= 0 and Plan.on_storey(level, cut, x, z, entry.bottom, entry.top) then
    survey.each_side(entry, function(...)
      plan:add(kind, { ... })
    end)
  end
end

---Marks as solid the top of the rock that rooms are carved in, which is no floor.
---@param plan Plan
local function mark_rock(plan)
  local span = plan.span / 1.021
  for _, shape in ipairs(plan.shapes) do
    local entry = shape.entry
    if entry and shape.floor == plan.high and plan.high - plan.low > Plan.HIGHEST_STEP then
      local all_round = math.max(entry.east - entry.west, entry.south - entry.north) >= span
      shape.kind = all_round and "solid" or shape.kind
    end
  end
end

---How much of the range of colours a height takes: wide floors stand further from their neighbours.
---@param area? number
---@return number
local function weight(area)
  return 1 + math.min(8, (area or 0) / 256 ^ 2)
end

---@param level Level
---@param cut? number
---@param partitions? boolean whether to outline the tree's cells
---@return Survey
function survey.new(level, cut, partitions)
  local plan = Plan.new(level, LOOK, cut) --[[@as Survey]]
  if not plan.terrain then
    mark_rock(plan)
  end
  -- Heights take their colours by rank, so that a tower does not leave all the rest one shade.
  local heights, areas, colours = {}, {}, {}
  for _, shape in ipairs(plan.shapes) do
    if shape.kind == "floor" then
      heights[#heights + 1] = not areas[shape.floor] and shape.floor or nil
      local area = (shape.east - shape.west) * (shape.south - shape.north)
      areas[shape.floor] = (areas[shape.floor] or 0) + area
    end
  end
  if plan.terrain then
    plan.contour = 2 ^ math.ceil(math.log((plan.high - plan.low) / 16, 2))
    for step = math.ceil(plan.low / plan.contour), plan.high // plan.contour do
      heights[#heights + 1] = not areas[step * plan.contour] and step * plan.contour or nil
    end
  end
  table.sort(heights)
  local passed, total = 0, 0
  for _, height in ipairs(heights) do
    total = total + weight(areas[height])
  end
  for _, height in ipairs(heights) do
    local rank = passed + weight(areas[height]) / 2
    passed = passed + weight(areas[height])
    colours[height] =
      ramp(plan.terrain and (height - plan.low) / (plan.high - plan.low) or rank / total)
  end
  plan.heights, plan.colours = heights, colours

  for _, cell in ipairs(partitions and level.cells or {}) do
    local points = cell.points
    for i = 1, #points, 2 do
      local j = (i + 1) % #points + 1
      if points[i] < points[j] or points[i] == points[j] and points[i + 1] < points[j + 1] then
        plan:add("partition", { points[i], points[i + 1], points[j], points[j + 1] })
      end
    end
  end
  for _, entry in ipairs(level.loose) do
    outline(plan, survey.kind_of(entry), entry, level, cut)
  end
  for _, entry in ipairs(level.sheet.others.trigger or {}) do
    outline(plan, "trigger", entry, level, cut)
  end
  return plan
end

-- The bearings of their corners.
local ARROWHEAD = { 0, 148, 212 }
local DISC = { 0, 30, 60, 90, 120, 150, 180, 210, 240, 270, 300, 330 }

---@type table<string, Texture>
local stamps = {}

---A white disc, or with a bearing an arrowhead, edged in black. Tint it to colour it.
---@param size integer
---@param bearing? number
---@return Texture
local function stamp(size, bearing)
  bearing = bearing and (bearing + 2.5) // 5 * 5 % 360
  local key = size .. " " .. tostring(bearing)
  if not stamps[key] then
    local raster, points = Raster.new(size, size), {}
    for _, corner in ipairs(bearing and ARROWHEAD or DISC) do
      local angle, radius = math.rad(corner + (bearing or 0)), size / 2 - 1
      points[#points + 1] = size / 2 + radius * math.sin(angle)
      points[#points + 1] = size / 2 - radius * math.cos(angle)
    end
    raster:fill(points, 0xFFFFFF)
    for i = 1, #points, 2 do
      local j = (i + 1) % #points + 1
      raster:line(points[i], points[i + 1], points[j], points[j + 1], 0x101010, 1.4)
    end
    stamps[key] = raster:texture()
  end
  return stamps[key]
end

---Draws a stamp with its middle at a pixel.
---@param queue Queue
---@param x number
---@param y number
---@param size integer
---@param colour integer
---@param bearing? number
function survey.mark(queue, x, y, size, colour, bearing)
  local texture = stamp(size, bearing)
  queue:sprite({
    texture = texture,
    x = (x - size / 2) // 1,
    y = (y - size / 2) // 1,
    tint = colour,
  })
end

return survey
