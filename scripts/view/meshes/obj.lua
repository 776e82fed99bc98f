-- Reads Wavefront OBJ files into the lists that host.mesh takes.

local maths = require("maths")
local mtl = require("view.meshes.mtl")
local nearest = require("text.nearest")
local polygon = require("view.meshes.polygon")
local tokens = require("text.tokens")

local obj = {}

local MOST_TRIANGLES, MOST_CORNERS, MOST_ERRORS = 1000000, 2000, 20

---@class ObjPart: MeshPart
---@field material? Ref what `usemtl` named

---@class Obj: MeshDescription
---@field parts ObjPart[]
---@field libraries Ref[] what `mtllib` named

---@class ObjReader: Obj
---@field by_material table<string, ObjPart>
---@field part ObjPart the one that faces join
---@field smoothing? table<integer, integer> the current group's normal for each position
---@field groups table<string, table<integer, integer>>
---@field made number[] normals summed for smoothing groups, named by negative indices at first
---@field total integer triangles
---@field emit fun(a: integer, b: integer, c: integer)

---@type table<string, fun(reader: ObjReader, line: Line)>
local READERS = {}

-- The corners of the face being read.
local at_position, at_uv, at_normal = {}, {}, {}

---@param field string
---@param width integer
---@param needed integer
local function list_reader(field, width, needed)
  return function(reader, line)
    local list, given = reader[field], maths.clamp(line.count - 1, needed, width)
    local sound, last = mtl.has_numbers(line, given), #list
    for i = 1, width do
      list[last + i] = sound and i <= given and line.numbers[i + 1] or 0
    end
  end
end

READERS.v = list_reader("positions", 3, 3)
READERS.vn = list_reader("normals", 3, 3)
READERS.vt = list_reader("uvs", 2, 1)

---@param line Line
---@return Ref
local function named(line)
  return { name = mtl.rest(line, 2), file = line.file, line = line.number, column = line:column(2) }
end

---@param reader ObjReader
---@param material? Ref
local function use_part(reader, material)
  local name = material and material.name or ""
  if not reader.by_material[name] then
    local part = { triangles = {}, uv_indices = {}, normal_indices = {}, material = material }
    reader.parts[#reader.parts + 1], reader.by_material[name] = part, part
  end
  reader.part = reader.by_material[name]
end

-- Blender's names for no material.
local NO_MATERIAL = { [""] = true, ["(null)"] = true, ["None"] = true }

function READERS.usemtl(reader, line)
  local material = named(line)
  use_part(reader, not NO_MATERIAL[material.name] and material or nil)
end

function READERS.mtllib(reader, line)
  reader.libraries[#reader.libraries + 1] = named(line)
end

function READERS.s(reader, line)
  local group = line.count > 1 and line[2]:lower() or "off"
  reader.groups[group] = reader.groups[group] or {}
  reader.smoothing = group ~= "off" and group ~= "0" and reader.groups[group] or nil
end

---@param line Line
---@param word integer
---@param text string one index of a corner, or nothing
---@param count integer how many there are to choose from
---@param keyword string
---@return integer|false
local function resolve(line, word, text, count, keyword)
  if text == "" then
    return 0
  end
  local index = tonumber(text)
  index = index and index < 0 and count + 1 + index or index
  if index and index >= 1 and index <= count then
    return index
  end
  local message = "there is no '%s' number %s: %d come before this line, counted from 1"
  return line:error(word, message:format(keyword, tokens.show(text), count))
end

---@param reader ObjReader
---@param line Line
---@return boolean sound
local function read_corners(reader, line)
  local positions, uvs, normals = #reader.positions // 3, #reader.uvs // 2, #reader.normals // 3
  for i = 2, line.count do
    local position, uv, normal = line[i]:match("^([-+]?%d+)/?([-+]?%d*)/?([-+]?%d*)$")
    if not position then
      return line:error(i, tokens.show(line[i]) .. " is not a corner like 1, 1/2, 1//3 or 1/2/3")
    end
    at_position[i - 1] = resolve(line, i, position, positions, "v")
    at_uv[i - 1] = resolve(line, i, uv, uvs, "vt")
    at_normal[i - 1] = resolve(line, i, normal, normals, "vn")
    if not (at_position[i - 1] and at_uv[i - 1] and at_normal[i - 1]) then
      return false
    end
  end
  return true
end

---Gives the corners that have no normal the one that they share with the group's other faces.
---@param reader ObjReader
---@param group table<integer, integer>
---@param count integer
local function smooth_corners(reader, group, count)
  local made, x, y, z = reader.made, polygon.normal(reader.positions, at_position, count)
  for i = 1, count do
    if at_normal[i] == 0 then
      local index = group[at_position[i]] or #made // 3 + 1
      local at = index * 3
      made[at - 2], made[at - 1], made[at] =
        (made[at - 2] or 0) + x, (made[at - 1] or 0) + y, (made[at] or 0) + z
      group[at_position[i]], at_normal[i] = index, -index
    end
  end
end

function READERS.f(reader, line)
  local count = line.count - 1
  if count < 3 or count > MOST_CORNERS then
    line:error(1, ("a face has 3 to %d corners, not %d"):format(MOST_CORNERS, count))
  elseif read_corners(reader, line) then
    if reader.smoothing and at_normal[1] == 0 then
      smooth_corners(reader, reader.smoothing, count)
    end
    polygon.triangulate(reader.positions, at_position, count, reader.emit)
    reader.total = reader.total + count - 2
    if reader.total > MOST_TRIANGLES then
      line:error(1, "a mesh may have 1,000,000 triangles at most; simplify it or split it")
    end
  end
end

-- Names, groups, loose edges and points, and hints for other programs.
for keyword in ("o g l p vp mg lod usemap maplib shadow_obj trace_obj"):gmatch("%S+") do
  READERS[keyword] = function() end
end

for keyword in ("cstype deg curv curv2 surf parm end"):gmatch("%S+") do
  READERS[keyword] = function(_, line)
    line:warning(1, "curves and NURBS surfaces are not drawn; convert them to a mesh first")
  end
end

---@return ObjReader
local function new_reader()
  local reader = { positions = {}, normals = {}, uvs = {}, parts = {}, libraries = {}, total = 0 }
  reader.by_material, reader.groups, reader.made = {}, {}, {}
  function reader.emit(a, b, c)
    local part = reader.part
    local corners, uvs, normals = part.triangles, part.uv_indices, part.normal_indices
    local n = #corners
    corners[n + 1], corners[n + 2], corners[n + 3] = at_position[a], at_position[b], at_position[c]
    uvs[n + 1], uvs[n + 2], uvs[n + 3] = at_uv[a], at_uv[b], at_uv[c]
    normals[n + 1], normals[n + 2], normals[n + 3] = at_normal[a], at_normal[b], at_normal[c]
  end
  use_part(reader)
  return reader
end

---@param reader ObjReader
local function append_made_normals(reader)
  local given = #reader.normals
  table.move(reader.made, 1, #reader.made, given + 1, reader.normals)
  for _, part in ipairs(reader.made[1] and reader.parts or {}) do
    for i, index in ipairs(part.normal_indices) do
      part.normal_indices[i] = index < 0 and given // 3 - index or index
    end
  end
end

---@param text string
---@param file string its name in messages
---@param problems Problems
---@return Obj? obj nothing if it has errors
function obj.read(text, file, problems)
  local reader, errors = new_reader(), problems.errors
  tokens.each_line(text, file, problems, function(line)
    if problems.errors >= errors + MOST_ERRORS or reader.total > MOST_TRIANGLES then
      return
    end
    local read = READERS[line[1]] or READERS[line[1]:lower()]
    if read then
      read(reader, line)
    else
      local hint = nearest.hint(line[1], { "f", "mtllib", "usemtl", "v", "vn", "vt" })
      line:error(1, tokens.show(line[1]) .. " is not a keyword of OBJ files" .. hint)
    end
  end)
  if problems.errors == errors and reader.total == 0 then
    problems:error(file, 1, 1, "there are no faces ('f' lines) in this file")
  end
  append_made_normals(reader)
  return problems.errors == errors and reader or nil
end

return obj
