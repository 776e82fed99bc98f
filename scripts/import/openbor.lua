-- Imports an OpenBOR level's walls, holes and basemaps, on a ground that spans them.

local arguments = require("text.arguments")
local failure = require("module.failure")
local problem_lists = require("text.problems")
local shapes = require("level.shapes")
local tokens = require("text.tokens")
local writing = require("import.output")

---@class Trapezoid
---@field kind "wall"|"hole"|"basemap"
---@field line integer
---@field numbers number[] X Z UL LL UR LR DEPTH, then a wall's height or a hole's altitude
---@field ends? number[] a basemap's heights at its left and right
---@field west number
---@field north number
---@field east number
---@field south number

local openbor = {}

local number = writing.number

local PIT_DEPTH = 250
local MARGIN = 96 -- of free ground round everything; the start is in it
local WALL_COLOURS = { "0xB0A080", "0x9C8468", "0xA89888", "0x8C8C78" }

---@param kind string
---@param numbers number[]
---@return string? why it is never solid
local function degenerate(kind, numbers)
  local _, _, ul, ll, ur, lr, depth, height = table.unpack(numbers)
  if depth <= 0 then
    return "it has no depth"
  elseif ul > ur or ll > lr then
    return "its left side is beyond its right"
  elseif ul == ur and ll == lr then
    return "it has no width"
  elseif kind == "wall" and height <= 0 then
    return "it has no height"
  end
end

---@param line Line
---@param kind string
---@return Trapezoid?
local function read_trapezoid(line, kind)
  local numbers = {}
  for index = 2, 9 do
    local value, why = 0, nil
    if index <= line.count then
      value, why = arguments.types.number(line[index], line, index)
    end
    if not value then
      line:error(index, "each part of a " .. kind .. " " .. why)
      return nil
    end
    numbers[index - 1] = tonumber(number(value))
  end
  local ends
  if kind == "basemap" then -- X Z XSIZE ZSIZE Y_LEFT Y_RIGHT
    local x, z, width, depth, left, right = table.unpack(numbers)
    local farthest = math.abs(left) > math.abs(right) and left or right
    numbers, ends = { x, z, 0, 0, width, width, depth, farthest }, { left, right }
  end
  local why = degenerate(kind, numbers)
  if why then
    line:warning(1, ("this %s is skipped: %s"):format(kind, why))
    return nil
  end
  local xs, zs = shapes.trapezoid(table.unpack(numbers))
  local west, north, east, south = shapes.bounds({ x = xs, z = zs })
  if math.max(-west, -north, east, south, math.abs(numbers[8])) > tokens.LIMIT / 2 - PIT_DEPTH then
    line:error(1, "this " .. kind .. " lies too far from the origin; the limit is about 500,000")
    return nil
  end
  local bounds = { west = west, north = north, east = east, south = south }
  bounds.kind, bounds.line, bounds.numbers, bounds.ends = kind, line.number, numbers, ends
  return bounds
end

---Blanks the lines that are code, and every quote, which in OpenBOR need not be closed.
---@param text string
---@return string
local function without_scripts(text)
  local inside = false
  return (
    text:gsub("[^\r\n]+", function(line)
      local word = line:match("^[%s\239\187\191]*(@[%w_]+)")
      word = word and word:lower()
      local was_inside = inside
      inside = word == "@script" or inside and word ~= "@end_script"
      return (inside or was_inside) and "" or line:gsub('"', " ")
    end)
  )
end

---@param file string
---@param text string
---@param output Output
---@return Trapezoid[]
local function read(file, text, output)
  local problems, found = problem_lists.new(), {}
  tokens.each_line(without_scripts(text), file, problems, function(line)
    local command = line[1]:lower()
    if command == "wall" or command == "hole" or command == "basemap" then
      found[#found + 1] = read_trapezoid(line, command)
    else
      output:omit(tokens.show(command) .. " lines")
    end
  end)
  if #found == 0 and problems.errors == 0 then
    problems:error(file, nil, nil, "this is no Doom WAD, and has no OpenBOR wall, hole or basemap")
  end
  if problems.errors > 0 then
    failure.raise(problems:text())
  end
  problems:print()
  return found
end

---A ramp, in a hollow of its own where it dips under the ground.
---@param lines string[]
---@param shape Trapezoid
local function add_basemap(lines, shape)
  local left, right = table.unpack(shape.ends)
  local low, high = math.min(left, right), math.max(left, right)
  local box = ("  box %s %s"):format(number(shape.west), number(shape.north))
    .. (" %s %s"):format(number(shape.east - shape.west), number(shape.south - shape.north))
  if low < 0 then
    lines[#lines + 1] = ("\ncarve\n%s\n  y %s 0"):format(box, number(low))
  end
  if high > math.min(low, 0) then
    lines[#lines + 1] = ("\nblock basemap%d\n%s"):format(shape.line, box)
    lines[#lines + 1] = ("  y %s %s\n  faces 0x90A070"):format(
      number(math.min(low, 0)),
      number(high)
    )
  end
  if high > low then
    lines[#lines + 1] = ("  ramp %s %s"):format(left < right and "east" or "west", number(low))
  end
end

---@param lines string[]
---@param shape Trapezoid
---@param index integer
local function add_entry(lines, shape, index)
  if shape.ends then
    return add_basemap(lines, shape)
  end
  local words, altitude = {}, shape.numbers[8]
  for i = 1, shape.kind == "wall" and 8 or 7 do
    words[i] = number(shape.numbers[i])
  end
  local opener = shape.kind == "wall" and "block" or "carve"
  lines[#lines + 1] = ("\n%s %s%d"):format(opener, shape.kind, shape.line)
  lines[#lines + 1] = "  wall " .. table.concat(words, " ")
  if shape.kind == "wall" then
    lines[#lines + 1] = "  faces " .. WALL_COLOURS[index % #WALL_COLOURS + 1]
  else
    lines[#lines + 1] = ("  y %s %s"):format(number(altitude - PIT_DEPTH), number(altitude))
    lines[#lines + 1] = "  sides 0x504030\n  bottom 0x201810"
  end
end

---@param file string
---@param text string
---@param output Output
function openbor.import(file, text, output)
  local found = read(file, text, output)
  local west, north, east, south, bottom = math.huge, math.huge, -math.huge, -math.huge, 0
  for _, shape in ipairs(found) do
    west, east = math.min(west, shape.west), math.max(east, shape.east)
    north, south = math.min(north, shape.north), math.max(south, shape.south)
    bottom = math.min(
      bottom,
      shape.kind == "hole" and shape.numbers[8] - PIT_DEPTH or 0,
      table.unpack(shape.ends or {})
    )
  end
  local name = writing.name_from(file)
  local lines = {
    "name " .. name .. "\nsky 0x80A8D8",
    ("start %s 0 %s 90"):format(number(west - MARGIN / 2), number((north + south) / 2)),
    "\nblock ground",
    ("  box %s %s"):format(number(west - MARGIN), number(north - MARGIN))
      .. (" %s %s"):format(number(east - west + 2 * MARGIN), number(south - north + 2 * MARGIN)),
    ("  y %s 0\n  faces 0x607850"):format(number(bottom - 16)),
  }
  -- A wall bridges a hole in the ground, but a raised hole is cut into the wall it lies on.
  for _, kind in ipairs({ "basemap", "wall", "hole" }) do
    for index, shape in ipairs(found) do
      if shape.kind == kind then
        add_entry(lines, shape, index)
      end
    end
  end
  output:add_level(name, lines)
end

return openbor
