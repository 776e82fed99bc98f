-- The `terrain` entry: a heightmap stretched over a box, the materials that lie on it, and water.

local assets = require("module.assets")
local heightfield = require("host.heightfield")
local nearest = require("text.nearest")
local texture = require("host.texture")
local tokens = require("text.tokens")

local terrain = {}

local MOST_GROUNDS = 100
local SMALLEST_CELL = 0.01
local FOLDERS = { "levels/", "textures/" }

---An image that terrain is made from.
---@class MapFile
---@field name string as typed
---@field file string the sheet that names it
---@field line integer
---@field column integer

---@class Ground
---@field material Ref
---@field low? number heights
---@field high? number
---@field gentlest? number degrees
---@field steepest? number
---@field paint? integer
---@field scale? number units a texel

---@class Terrain: Entry
---@field heightmap MapFile
---@field paintmap? MapFile
---@field field Heightfield
---@field paint? Texture
---@field grounds Ground[] later ones win
---@field water? {level: number, material?: Ref, scale?: number}

---@param name string
---@param sheet Sheet notes the file, so that an edit to it reloads the level
---@return string? bytes
---@return string? shown
local function read_map(name, sheet)
  local file = name:lower():find("%.png$") and name or name .. ".png"
  for _, folder in ipairs(FOLDERS) do
    if assets.exists(folder .. file) then
      local bytes, shown = assets.read(folder .. file)
      sheet.included[(folder .. file):lower()] = bytes
      return bytes, shown
    end
  end
end

---@param name string
---@return string
local function missing(name)
  local known = {}
  for _, folder in ipairs(FOLDERS) do
    for _, file in ipairs(assets.list(folder, true)) do
      known[#known + 1] = file:match("^(.*)%.[Pp][Nn][Gg]$")
    end
  end
  name = name:gsub("%.[Pp][Nn][Gg]$", "")
  local message = "there is no %s beside the sheet or in textures/%s"
  return message:format(tokens.show(name .. ".png"), nearest.hint(name, known))
end

---@generic T
---@param entry Terrain
---@param sheet Sheet
---@param map MapFile
---@param decode fun(bytes: string, entry: Terrain): T?, string?
---@param problems Problems
---@return T?
local function load_map(entry, sheet, map, decode, problems)
  local bytes, shown = read_map(map.name, sheet)
  if not bytes then
    problems:error(map.file, map.line, map.column, shown or missing(map.name))
    return nil
  end
  local loaded, why = decode(bytes, entry)
  if not loaded then
    problems:error(map.file, map.line, map.column, ("cannot use %s: %s"):format(shown, why))
  end
  return loaded
end

---@param entry Terrain
---@param sheet Sheet
---@return string? why it cannot be used
local function unfit(entry, sheet)
  local outline = entry.rings[1]
  local square = #entry.rings == 1 and #outline.x == 4
  for i, x in ipairs(outline.x) do
    local z = outline.z[i]
    square = square
      and (x == entry.west or x == entry.east)
      and (z == entry.north or z == entry.south)
  end
  if sheet.terrain then
    return ("a level has one terrain, and this one's is on line %d"):format(sheet.terrain.line)
  elseif entry.frame then
    return "terrain cannot be placed or repeated; write it in the sheet itself"
  elseif not square then
    return "terrain needs a `box` as its footprint, square to the compass and with no holes"
  elseif math.min(entry.east - entry.west, entry.south - entry.north) < SMALLEST_CELL then
    return "this terrain's box is too narrow"
  elseif not entry.heightmap then
    return "this terrain has no heights; add `heightmap FILE`"
  end
  for _, ground in ipairs(entry.grounds) do
    if ground.paint and not entry.paintmap then
      return ("the `paint` on line %d needs a `paintmap FILE`"):format(ground.material.line)
    end
  end
end

---@type EntryKind
terrain.kind = {
  name = "terrain",
  help = "Open ground: a heightmap stretched over its `box`, black at the bottom of its `y` and "
    .. "white at the top",
  fixed = true,
  close = function(entry, sheet, problems)
    ---@cast entry Terrain
    entry.grounds = entry.grounds or {}
    local why = unfit(entry, sheet)
    if why then
      problems:error(entry.file, entry.line, entry.column, why)
      return
    end
    local field = load_map(entry, sheet, entry.heightmap, heightfield.decode, problems)
    entry.paint = entry.paintmap
      and load_map(entry, sheet, entry.paintmap, texture.decode, problems)
    if field then
      entry.field, entry.index = field, #sheet.entries + 1
      sheet.entries[entry.index], sheet.terrain = entry, entry
    end
  end,
}

local ON = { "terrain" }

---@param name string
---@param help string
---@return Keyword
local function map_keyword(name, help)
  return {
    name = name,
    on = ON,
    arguments = "FILE:word",
    help = help,
    read = function(entry, line, file)
      entry[name] = { name = file, file = line.file, line = line.number, column = line.columns[2] }
    end,
  }
end

---@type Keyword[]
terrain.keywords = {
  map_keyword("heightmap", "An 8- or 16-bit PNG, beside the sheet or in `textures/`"),
  map_keyword(
    "paintmap",
    "A PNG of any size, whose colours say where each `ground` with `paint` lies"
  ),
  {
    name = "ground",
    on = ON,
    repeats = true,
    arguments = "MATERIAL:material [height LOW HIGH] [slope GENTLEST:0..90 STEEPEST:0..90] "
      .. "[paint COLOUR:colour] [scale UNITS:0.001..10000]",
    help = "A material, lying wherever all that the line asks is true. A later line wins, and the "
      .. "first shows where none fits",
    read = function(entry, line, material, low, high, gentlest, steepest, paint, scale)
      entry.grounds = entry.grounds or {}
      if low and high < low or gentlest and steepest < gentlest then
        return line:error(1, "a range must give its lesser number first")
      elseif #entry.grounds == MOST_GROUNDS then
        return line:error(1, ("terrain may have at most %d `ground` lines"):format(MOST_GROUNDS))
      end
      table.insert(entry.grounds, {
        material = material,
        low = low,
        high = high,
        gentlest = gentlest,
        steepest = steepest,
        paint = paint,
        scale = scale,
      })
    end,
  },
  {
    name = "water",
    on = ON,
    arguments = "LEVEL [MATERIAL:material] [scale UNITS:0.001..10000]",
    help = "Floods the ground below the height LEVEL",
    read = function(entry, _, level, material, scale)
      entry.water = { level = level, material = material, scale = scale }
    end,
  },
}

---Lifts the start and the spawns that are written under the ground onto it.
---@param sheet Sheet
function terrain.settle(sheet)
  local field = sheet.terrain and sheet.terrain.field
  if not field then
    return
  end
  for i = sheet.start and 0 or 1, #sheet.spawns do
    local place = sheet.spawns[i] or sheet.start
    place.y = math.max(place.y, field:at(place.x, place.z) or place.y)
  end
end

return terrain
