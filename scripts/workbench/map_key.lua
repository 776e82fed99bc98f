-- The column beside a map: its title, and what its colours and marks mean.
local paint = require("ui.paint")
local survey = require("workbench.survey")

local key = { WIDTH = 19, LAMP = 0xFFF2A0 } -- the width is in ems

local COLOURS = { 0xFF6A5B, 0xFFC94A, 0x7FB2FF, 0xD98CFF, 0x52E0C4, 0xFF9CC2, 0xC6E85A, 0xFFA260 }
local OTHERS = 0xC8CCD6
local MOST_HEIGHTS = 10
local LINES = {
  { "wall", "wall or drop" },
  { "overhead", "overhead" },
  { "door", "door or lift" },
  { "ramp", "ramp" },
  { "pane", "pane or see-through" },
  { "trigger", "trigger" },
  { "partition", "partition" },
}

---@alias Kinds table<string|integer, {name: string, count: integer, colour: integer}>

---@param spawns Spawn[]
---@return Kinds kinds by type, and as a list with the commonest first
function key.kinds(spawns)
  local kinds = {}
  for _, spawn in ipairs(spawns) do
    if not kinds[spawn.type] then
      kinds[spawn.type] = { name = spawn.type, count = 0 }
      kinds[#kinds + 1] = kinds[spawn.type]
    end
    kinds[spawn.type].count = kinds[spawn.type].count + 1
  end
  table.sort(kinds, function(a, b)
    return a.count > b.count or a.count == b.count and a.name < b.name
  end)
  for index, kind in ipairs(kinds) do
    kind.colour = COLOURS[index] or OTHERS
  end
  return kinds
end

---@param page MapPage
---@param level Level
---@param plan Survey
---@param kinds Kinds
---@param step integer of the grid
---@param options MapOptions
function key.draw(page, level, plan, kinds, step, options)
  local queue, size, sheet = page.queue, page.size, level.sheet
  local x, y = page.left + page.width + 3 * size // 2, page.top
  local function write(text, scale, face, colour)
    for _, row in ipairs(paint.rows(text, (key.WIDTH - 2.5) * size, size * scale, face)) do
      paint.text(queue, row, x, y, size * scale, face, colour)
      y = y + size * scale * 1.5 // 1
    end
  end
  local function heading(text)
    y = y + size
    write(text, 1, "bold", paint.GOLD)
  end
  ---Writes a row, and gives the pixel that is the middle of its sample.
  local function row(text)
    paint.text(queue, text, x + 2.6 * size, y, size, "sans", paint.TEXT)
    y = y + size * 3 // 2
    return x + size, y - size * 0.9 // 1
  end
  local function swatch(text, colour, height, alpha)
    local _, middle = row(text)
    paint.box(queue, x, middle - height // 2, 2 * size, height, colour, alpha)
  end
  local function dot(text, colour, diameter, bearing)
    local across, down = row(text)
    survey.mark(queue, across, down, diameter, colour, bearing)
  end

  write(sheet.name, 1.6, "bold", paint.TEXT)
  local facts = {
    options.cut and ("Cut at height %g"):format(options.cut) or "The lowest floors",
    "North is up, x across, z down",
    ("A square is %d units"):format(step),
    ("Entries: %d   Cells: %d"):format(#sheet.entries, #level.cells),
  }
  facts[#facts + 1] = plan.contour and ("Contours are %g apart"):format(plan.contour)
  write(table.concat(facts, "\n"), 1, "sans", paint.DIM)

  local drawn = {}
  for _, shape in ipairs(plan.shapes) do
    drawn[shape.kind] = true
  end
  heading("Floor height")
  local heights = plan.heights
  local shown = math.min(#heights, MOST_HEIGHTS)
  for index = shown, 1, -1 do
    local height = heights[1 + (index - 1) * (#heights - 1) // math.max(shown - 1, 1)]
    swatch(("%g"):format(height), plan.colours[height], size * 3 // 2)
  end
  if plan.terrain and plan.terrain.water then
    swatch("water", survey.WATER, size * 3 // 2)
  end
  if drawn.solid then
    swatch("solid", survey.SOLID, size * 3 // 2)
  end

  heading("Marks")
  for _, line in ipairs(LINES) do
    if drawn[line[1]] then
      local look = survey.LINES[line[1]]
      swatch(line[2], look.colour, 2, look.alpha)
    end
  end
  dot("start", survey.START, size * 3 // 2, 0)
  if sheet.lamps[1] then
    dot(("lamp  ×%d"):format(#sheet.lamps), key.LAMP, size * 2 // 3)
  end
  for index, kind in ipairs(kinds) do
    if index > #COLOURS then
      return dot(("%d other types"):format(#kinds - #COLOURS), OTHERS, size)
    end
    dot(("%s  ×%d"):format(kind.name, kind.count), kind.colour, size)
  end
end

return key
