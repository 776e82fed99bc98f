--- Builds what a level is made of, from its sheet. Nothing here touches the simulation.
local assets = require("module.assets")
local build = require("level.build")
local entities = require("game.entities")
local guard = require("module.guard")
local plain = require("game.plain")
local random = require("game.random")
local rules = require("game.rules")
local sheets = require("level.sheet")
local solids = require("level.solids")
local triggers = require("game.triggers")
local world = require("game.world")

---@class game.stage
---@field expect_materials? fun(refs: Ref[]) told what a sheet names, before its tree is built
local stage = {}

---@return table<string, boolean> names of the levels there are, in lower case
function stage.names()
  local names = {}
  for name in next, rules.current.levels do
    names[name] = true
  end
  for _, file in ipairs(assets.list("levels/", true)) do
    local name = file:lower():match("^(.*)%.sheet$")
    if name then
      names[name] = true
    end
  end
  return names
end

local function generate(generator, name, seed, problems)
  local phase, file = world.phase, ("(level '%s')"):format(name)
  world.phase = "loading"
  random.seed(seed)
  local ok, result = guard.call(generator.run, seed)
  world.phase = phase
  if not ok then
    problems:error(result.file or file, result.line, nil, result.message)
  elseif type(result) ~= "string" then
    problems:error(file, nil, nil, "its generator must return the text of a sheet")
  else
    return result, file
  end
end

---The text of a level's sheet. A module with no level has an empty one.
---@param name? string
---@param seed integer
---@param problems Problems
---@return string? text
---@return string? file
function stage.source(name, seed, problems)
  if not name then
    return "", "(no level)"
  elseif rules.current.levels[name:lower()] then
    return generate(rules.current.levels[name:lower()], name, seed, problems)
  end
  local path = "levels/" .. name .. ".sheet"
  local text, shown = assets.read(path)
  if text then
    return text, shown
  end
  problems:error(
    path,
    nil,
    nil,
    assets.exists(path) and shown or rules.unknown(stage.names(), "level", name)
  )
end

---Reports spawn lines of no known type, and leaves out those that cannot make an entity.
---@param sheet Sheet
---@param problems Problems
function stage.check_spawns(sheet, problems)
  local types, usable, unknown = rules.current.types, {}, {}
  for _, spawn in ipairs(sheet.spawns) do
    local why = entities.unfit(spawn.properties)
    if why then
      problems:error(spawn.file, spawn.line, spawn.column, why, spawn.via)
    elseif not types[spawn.type] and not unknown[spawn.type] then
      unknown[spawn.type] = true
      problems:warning(
        spawn.file,
        spawn.line,
        spawn.column,
        rules.unknown(types, "entity type", spawn.type),
        spawn.via
      )
    end
    usable[#usable + 1] = not why and spawn or nil
  end
  sheet.spawns = usable
end

---Everything besides its text that decides how a sheet reads.
---@return string
function stage.vocabulary()
  local described = {}
  for name, keyword in next, rules.current.keywords do
    described[name] = { keyword.arguments, keyword.on, keyword.repeats }
  end
  return plain.encode(described)
end

---Whether a level would be built just the same from this text.
---@param built Stage
---@param text? string
---@return boolean
function stage.is_current(built, text)
  for path, included in next, built.sheet.included do
    if assets.read(path) ~= included then
      return false
    end
  end
  return built.text == text and built.vocabulary == stage.vocabulary()
end

---A hash of every file that a level was built from.
---@param built Stage
---@return string
function stage.hash(built)
  local texts, included = { built.text }, built.sheet.included
  for _, path in ipairs(plain.keys(included)) do
    texts[#texts + 1] = included[path]
  end
  return plain.hash(table.concat(texts))
end

---@param text string
---@param file string
---@param problems Problems entries with errors are reported and left out
---@return Stage
function stage.build(text, file, problems)
  local asked = stage.expect_materials and {}
  local sheet = sheets.read(text, file, problems, asked)
  if asked then
    stage.expect_materials(asked)
  end
  stage.check_spawns(sheet, problems)
  local level = build(sheet)
  local collision = solids(level)
  return {
    text = text,
    vocabulary = stage.vocabulary(),
    sheet = sheet,
    level = level,
    solids = collision,
    triggers = triggers.build(sheet, collision),
  }
end

---Calls something that builds a level, and reports it if it cannot.
---@param builder function
---@param file string the sheet
---@param problems Problems
---@param ... any the builder's arguments
---@return any built nil if it failed
function stage.try(builder, file, problems, ...)
  local ok, result = guard.call(guard.unwatched, builder, ...)
  if ok then
    return result
  end
  problems:error(file, nil, nil, "the level could not be built: " .. tostring(result))
end

local function measure(points)
  local area, x, z, count = 0, 0, 0, #points
  for i = 1, count, 2 do
    local after = (i + 1) % count + 1
    area = area + points[i] * points[after + 1] - points[after] * points[i + 1]
    x, z = x + points[i], z + points[i + 1]
  end
  return math.abs(area) / 2, x * 2 / count, z * 2 / count
end

---Where the player starts: at `start`, or else in the middle of the terrain or of the widest
---floor with room to stand. A carved room counts for more than the roof above it.
---@param built Stage
---@param height number the player's
---@return {x: number, y: number, z: number, yaw: number}
function stage.start(built, height)
  local start = built.sheet.start
  if start then
    return { x = start.x, y = start.y, z = start.z, yaw = start.yaw % 360 }
  end
  local terrain = built.sheet.terrain
  if terrain then
    local x, z = (terrain.west + terrain.east) / 2, (terrain.north + terrain.south) / 2
    return { x = x, y = terrain.field:at(x, z) or 0.0, z = z, yaw = 0.0 }
  end
  local best, most = { x = 0.0, y = 0.0, z = 0.0, yaw = 0.0 }, 0
  for _, cell in ipairs(built.level.cells) do
    local spans = cell.stack.spans
    for index, span in ipairs(spans) do
      local above = spans[index + 1]
      if not above or above.bottom - span.top >= height then
        local area, x, z = measure(cell.points)
        area = area * (above and span.top_entry.kind == "carve" and 1000 or 1)
        if area > most then
          most, best.x, best.y, best.z = area, x, span.top, z
        end
        break
      end
    end
  end
  return best
end

return stage
