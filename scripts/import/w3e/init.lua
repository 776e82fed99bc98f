-- Imports Warcraft 3 terrain as a heightmap, a painted map of its tiles, and a sheet.

local failure = require("module.failure")
local heightfield = require("host.heightfield")
local material_of = require("import.w3e.tiles")
local texture = require("host.texture")
local war_map = require("import.w3e.map")
local writing = require("import.output")

local w3e = {}

local number, CELL = writing.number, war_map.CELL

local TOP_SAMPLE = 65535

---@param file string
---@param bytes string
---@return boolean
function w3e.recognises(file, bytes)
  return bytes:sub(1, #war_map.MAGIC) == war_map.MAGIC or file:lower():find("%.w3e$") ~= nil
end

---One step of a sample is one of the file's quarter units, so that no height is rounded.
---@param file string
---@param map WarMap
---@return string png
---@return number bottom the height of black
local function heightmap_of(file, map)
  local low, high, samples = math.maxinteger, math.mininteger, {}
  for _, height in ipairs(map.quarters) do
    low, high = math.min(low, height), math.max(high, height)
  end
  if high - low > TOP_SAMPLE then
    local message = "%s: error: its heights run from %s to %s, which is more than 16 bits can hold"
    failure.raise(message:format(file, number(low / 4), number(high / 4)))
  end
  for i, height in ipairs(map.quarters) do
    samples[i] = ("<I2"):pack(height - low)
  end
  return heightfield.png(map.columns, map.rows, table.concat(samples)), low / 4
end

---Colours that are far from each other and from black.
---@param tile integer 1 to 64
---@return integer
local function paint_of(tile)
  local n = tile - 1
  return 0xF0F0F0 - ((n & 3) * 0x40 << 16 | (n >> 2 & 3) * 0x40 << 8 | (n >> 4) * 0x40)
end

---@param map WarMap
---@param output Output
---@return string png
local function paintmap_of(map, output)
  local pixels = {}
  for i, tile in ipairs(map.tile) do
    pixels[i] = (">I3B"):pack(map.tiles[tile] and paint_of(tile) or 0, 255)
    if not map.tiles[tile] then
      output:omit("points' tiles that the file does not list")
    end
  end
  return texture.new(map.columns, map.rows, table.concat(pixels)):png()
end

---The one water level that leaves the fewest points wrongly wet or dry, which may be none.
---@param map WarMap
---@param output Output
---@return number?
local function water_level(map, output)
  local counts, commonest = {}, nil
  for i, level in ipairs(map.water) do
    if level and level > map.quarters[i] / 4 then
      counts[level] = (counts[level] or 0) + 1
      commonest = counts[level] > (counts[commonest] or 0) and level or commonest
    end
  end
  local flooded = 0
  for i, level in ipairs(commonest and map.water or {}) do
    flooded = flooded + (not level and map.quarters[i] / 4 < commonest and 1 or 0)
  end
  local chosen = commonest and counts[commonest] > flooded and commonest or nil
  for i, level in ipairs(map.water) do
    local ground = map.quarters[i] / 4
    if level and level > ground and level ~= chosen then
      output:omit("points' own water levels (terrain has one)")
    elseif not level and chosen and ground < chosen then
      output:omit("dry points below the water level")
    end
  end
  return chosen
end

---The dry, level point nearest the middle, or failing that the least bad.
---@param map WarMap
---@param water? number
---@return string line
local function start_line(map, water)
  local best, least, heights = 0, math.huge, map.quarters
  for index = 0, #heights - 1 do
    local height = heights[index + 1]
    local east, south = heights[index + 2] or height, heights[index + 1 + map.columns] or height
    local cost = math.abs(index % map.columns - map.columns // 2)
      + math.abs(index // map.columns - map.rows // 2)
      + (math.abs(east - height) + math.abs(south - height)) / 16
      + (water and height / 4 < water and map.columns + map.rows or 0)
    if cost < least then
      best, least = index, cost
    end
  end
  local x, z = map.west + best % map.columns * CELL, map.north + best // map.columns * CELL
  return ("start %s %s %s"):format(number(x), number(heights[best + 1] / 4), number(z))
end

---@param file string
---@param bytes string
---@param output Output
function w3e.import(file, bytes, output)
  local map, name = war_map.read(file, bytes), writing.name_from(file)
  local heights, bottom = heightmap_of(file, map)
  output:add("levels/" .. name .. "_heights.png", heights)
  output:add("levels/" .. name .. "_tiles.png", paintmap_of(map, output))
  local water = water_level(map, output)
  local width, depth = (map.columns - 1) * CELL, (map.rows - 1) * CELL
  local lines = {
    "name " .. name,
    "sky 0xA8C4E0",
    ("fog 0xA8C4E0 2000 %d"):format(math.max(width, depth) + 16000),
    start_line(map, water),
    "\nterrain ground",
    ("  box %s %s %d %d"):format(number(map.west), number(map.north), width, depth),
    ("  y %s %s"):format(number(bottom), number(bottom + TOP_SAMPLE / 4)),
    "  heightmap " .. name .. "_heights",
    "  paintmap " .. name .. "_tiles",
    "  ground dirt",
  }
  for tile, id in ipairs(map.tiles) do
    local line = "  ground %-10s paint 0x%06X  # %s"
    lines[#lines + 1] = line:format(material_of(id), paint_of(tile), (id:gsub("%W", "?")))
  end
  lines[#lines + 1] = "  ground crag slope 25 90 scale 2  # cliffs"
  lines[#lines + 1] = water and "  water " .. number(water)
  output:omit("points' ramp marks (cliffs and ramps alike are slopes)", map.ramps)
  output:omit("points' blight", map.blighted)
  output:add_level(name, lines)
end

return w3e
