-- Reads Wavefront MTL files. What a renderer of this kind cannot show, such as gloss, is skipped.

local tokens = require("text.tokens")

local mtl = {}

---@class MtlMaterial
---@field diffuse number[] red, green and blue, 0 to 1
---@field emission number[]
---@field alpha number
---@field map? MtlMap

---@class MtlMap: Ref
---@field scale number[] multiplies u and v
---@field offset number[] is then added

---The words of a line from `first` on, as one name.
---@param line Line
---@param first integer
---@return string
function mtl.rest(line, first)
  return table.concat(line, " ", first, line.count)
end

---Whether a line has so many numbers after its keyword. If not, it says why.
---@param line Line
---@param count integer
---@return boolean
function mtl.has_numbers(line, count)
  for i = 2, count + 1 do
    if i > line.count then
      local noun = count == 1 and "a number" or count .. " numbers"
      return line:error(i, ("%s needs %s"):format(tokens.show(line[1]), noun))
    elseif not line.numbers[i] then
      local why = tonumber(line[i]) and " is beyond ±1,000,000"
        or line[i]:find("^[-+]?%d+,%d+$") and " is not a number; write a point, not a comma"
        or " is not a number"
      return line:error(i, tokens.show(line[i]) .. why)
    end
  end
  return true
end

---@return MtlMaterial
function mtl.default()
  return { diffuse = { 0.8, 0.8, 0.8 }, emission = { 0, 0, 0 }, alpha = 1 }
end

---@param field string
---@return fun(material: MtlMaterial, line: Line)
local function colour_reader(field)
  return function(material, line)
    local grey = line.count == 2
    for i = 1, mtl.has_numbers(line, grey and 1 or 3) and 3 or 0 do
      material[field][i] = math.max(line.numbers[grey and 2 or i + 1] --[[@as number]], 0)
    end
  end
end

---@type table<string, fun(material: MtlMaterial, line: Line)>
local READERS = { kd = colour_reader("diffuse"), ke = colour_reader("emission") }

function READERS.d(material, line)
  material.alpha = mtl.has_numbers(line, 1) and line.numbers[2] or 1
end

function READERS.tr(material, line)
  material.alpha = 1 - (mtl.has_numbers(line, 1) and line.numbers[2] or 0)
end

function READERS.map_ke(material)
  material.emission = { 1, 1, 1 }
end

function READERS.map_kd(material, line)
  local options, at = { ["-s"] = { 1, 1 }, ["-o"] = { 0, 0 } }, 2
  while at < line.count and line[at]:find("^%-%a") do
    local values, first = options[line[at]] or {}, at + 1
    repeat
      at = at + 1
      values[at - first + 1] = line.numbers[at] or nil
    until at + 1 >= line.count or not line.numbers[at + 1]
    at = at + 1
  end
  if at > line.count then
    line:error(at, "'map_Kd' needs the name of an image")
    return
  end
  material.map = {
    name = mtl.rest(line, at),
    file = line.file,
    line = line.number,
    column = line:column(at),
    scale = { options["-s"][1] or 1, options["-s"][2] or 1 },
    offset = { options["-o"][1] or 0, options["-o"][2] or 0 },
  }
end

---@param text string
---@param file string its name in messages
---@param problems Problems
---@param materials table<string, MtlMaterial> added to, by name
function mtl.read(text, file, problems, materials)
  local current
  tokens.each_line(text, file, problems, function(line)
    local keyword = line[1]:lower()
    if keyword == "newmtl" then
      current = mtl.default()
      materials[mtl.rest(line, 2)] = current
    elseif READERS[keyword] and current then
      READERS[keyword](current, line)
    elseif READERS[keyword] then
      line:error(1, tokens.show(line[1]) .. " needs a 'newmtl NAME' line above it")
    end
  end)
end

---The one colour that stands for a material's two, and the least light it is shown with.
---@param material MtlMaterial
---@return integer colour
---@return number glow
function mtl.look(material)
  local emitted = math.min(math.max(table.unpack(material.emission)), 1)
  local brightest = material.map and 1 or math.max(emitted, table.unpack(material.diffuse))
  local glow, colour = emitted > 0 and emitted / brightest or 0, 0
  for i = 1, 3 do
    local channel = material.diffuse[i] * (1 - glow) + material.emission[i]
    colour = colour << 8 | math.floor(math.min(channel, 1) * 255 + 0.5)
  end
  return colour, glow
end

return mtl
