-- Makes a mesh from an OBJ file and the material libraries and images that it names.

local assets = require("module.assets")
local host = require("host.mesh")
local mtl = require("view.meshes.mtl")
local nearest = require("text.nearest")
local obj = require("view.meshes.obj")
local order = require("host.order")
local tokens = require("text.tokens")

local loader = {}

---Where a file that another names may be: as written, or else beside that other. Exporters often
---write a path on the artist's own disk.
---@param folder string
---@param name string
---@return string? path
---@return string base its last part
local function locate(folder, name)
  name = name:gsub("\\+", "/"):gsub("^%./", "")
  local base = name:match("[^/]*$")
  for _, path in ipairs({ folder .. name, folder .. base }) do
    if assets.exists(path) then
      return path, base
    end
  end
  return nil, base
end

---@param description Obj
---@param folder string
---@param problems Problems
---@return table<string, MtlMaterial>? materials nothing if a library is missing
local function read_libraries(description, folder, problems)
  local materials, complete = {}, true
  for _, ref in ipairs(description.libraries) do
    local several = not locate(folder, ref.name) and ref.name:lower():find("%.mtl .*%.mtl$")
    for name in ref.name:gmatch(several and "%S+" or ".+") do
      local text, shown = assets.read(locate(folder, name) or folder .. name)
      if text then
        mtl.read(text, shown, problems, materials)
      else
        local message = "there is no %s beside this file, so its materials are grey"
        problems:warning(ref.file, ref.line, ref.column, message:format(tokens.show(name)))
        complete = false
      end
    end
  end
  return complete and materials or nil
end

---@param materials table<string, MtlMaterial>
---@param ref Ref
---@param problems Problems
---@return MtlMaterial?
local function find_material(materials, ref, problems)
  if materials[ref.name] then
    return materials[ref.name]
  end
  local names = {}
  for name in order.iterator(materials) do
    names[#names + 1] = name
    if name:lower() == ref.name:lower() then
      return materials[name]
    end
  end
  local message = "no 'mtllib' file has a material " .. tokens.show(ref.name) .. ", so it is grey"
  problems:warning(ref.file, ref.line, ref.column, message .. nearest.hint(ref.name, names))
end

---Gives a part texture coordinates of its own, with its map's scale and offset applied.
---@param uvs number[]
---@param part ObjPart
---@param map MtlMap
local function transform_uvs(uvs, part, map)
  local scale, offset = map.scale, map.offset
  if scale[1] == 1 and scale[2] == 1 and offset[1] == 0 and offset[2] == 0 then
    return
  end
  for i, index in ipairs(part.uv_indices) do
    for axis = 1, 2 do
      uvs[#uvs + 1] = (uvs[index * 2 - 2 + axis] or 0) * scale[axis] + offset[axis]
    end
    part.uv_indices[i] = #uvs // 2
  end
end

---An image beside the mesh, or else the material of that name.
---@param folder string
---@param map MtlMap
---@return Ref
local function image_ref(folder, map)
  local path, base = locate(folder, map.name)
  local name = path and "../" .. path or base:gsub("%.[pP][nN][gG]$", "")
  return { name = name, file = map.file, line = map.line, column = map.column }
end

---@param path string
---@param problems Problems
---@param texture_of fun(ref: Ref): Texture?
---@return Mesh? mesh nothing if its files have errors
function loader.load(path, problems, texture_of)
  local errors, folder = problems.errors, path:match("^.*/")
  local text, shown = assets.read(path)
  if not text then
    return problems:error(path, nil, nil, shown)
  end
  local description = obj.read(text, shown, problems)
  if not description then
    return nil
  end
  local materials = read_libraries(description, folder, problems)
  for _, part in ipairs(description.parts) do
    local material = materials
        and part.material
        and find_material(materials, part.material, problems)
      or mtl.default()
    part.alpha, part.colour, part.glow = material.alpha, mtl.look(material)
    if material.map then
      part.texture = texture_of(image_ref(folder, material.map))
      transform_uvs(description.uvs, part, material.map)
    end
  end
  return problems.errors == errors and host.new(description) or nil
end

return loader
