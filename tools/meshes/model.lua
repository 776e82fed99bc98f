-- Solids with their materials, and the OBJ and MTL text for them. Reached as shapes.model().
local files = require("host.files")
local polygon = require("view.meshes.polygon")

---@class ModelLook
---@field colour? integer
---@field emission? integer the colour it gives off
---@field alpha? number
---@field texture? string a material's name; laid on each face along the nearest axis
---@field span? number the units that one copy of the texture covers; default 64

---@class Model
---@field private names string[]
---@field private looks table<string, ModelLook>
---@field private solids table<string, Solid[]>
local Model = {}
Model.__index = Model

---@param name string
---@param look ModelLook
function Model:material(name, look)
  self.names[#self.names + 1], self.looks[name], self.solids[name] = name, look, {}
end

---@param name string a material's
---@param ... Solid
function Model:add(name, ...)
  local solids = assert(self.solids[name], "there is no material named " .. name)
  table.move({ ... }, 1, select("#", ...), #solids + 1, solids)
end

local function numbers(keyword, ...)
  local words = { keyword }
  for i, value in ipairs({ ... }) do
    words[i + 1] = ("%.4f"):format(value):gsub("%.?0+$", ""):gsub("^%-0$", "0")
  end
  return table.concat(words, " ")
end

local function colour_line(keyword, colour)
  return numbers(keyword, (colour >> 16) / 255, (colour >> 8 & 255) / 255, (colour & 255) / 255)
end

---Adds a `vt` line for each corner, so that the texture is upright and unmirrored from outside.
local function add_uvs(lines, positions, face, span)
  local nx, ny, nz = polygon.normal(positions, face, #face)
  local most = math.max(math.abs(nx), math.abs(ny), math.abs(nz))
  for _, corner in ipairs(face) do
    local x, y, z = table.unpack(positions, corner * 3 - 2, corner * 3)
    local u, v = nz > 0 and x or -x, y
    if most == math.abs(ny) then
      u, v = x, ny > 0 and -z or z
    elseif most == math.abs(nx) then
      u = nx > 0 and -z or z
    end
    lines[#lines + 1] = numbers("vt", u / span, v / span)
  end
end

local function add_solid(lines, solid, look, before)
  for i = 1, #solid.positions, 3 do
    lines[#lines + 1] = numbers("v", table.unpack(solid.positions, i, i + 2))
  end
  lines[#lines + 1] = solid.rounded and "s 1" or "s off"
  for _, face in ipairs(solid.faces) do
    local words = { "f" }
    for i, corner in ipairs(face) do
      words[i + 1] = corner + before .. (look.texture and "/" .. i - #face - 1 or "")
    end
    if look.texture then
      add_uvs(lines, solid.positions, face, look.span or 64)
    end
    lines[#lines + 1] = table.concat(words, " ")
  end
end

---@param name string what the files will be called, without their endings
---@return string obj
---@return string mtl
function Model:text(name)
  local obj, mtl, count = { "mtllib " .. name .. ".mtl" }, {}, 0
  for _, material in ipairs(self.names) do
    local look = self.looks[material]
    mtl[#mtl + 1] = "newmtl " .. material
    mtl[#mtl + 1] = colour_line("Kd", look.colour or look.emission or 0xCCCCCC)
    mtl[#mtl + 1] = look.emission and colour_line("Ke", look.emission)
    mtl[#mtl + 1] = look.alpha and numbers("d", look.alpha)
    mtl[#mtl + 1] = look.texture and "map_Kd " .. look.texture .. ".png"
    obj[#obj + 1] = "usemtl " .. material
    for _, solid in ipairs(self.solids[material]) do
      add_solid(obj, solid, look, count)
      count = count + #solid.positions // 3
    end
  end
  return table.concat(obj, "\n") .. "\n", table.concat(mtl, "\n") .. "\n"
end

---Writes PATH.obj and PATH.mtl.
---@param path string
function Model:write(path)
  local folder, name = path:match("^(.-)([^/]+)$")
  assert(files.make_folder(folder .. "."))
  local obj, mtl = self:text(name)
  assert(files.write(path .. ".obj", obj))
  assert(files.write(path .. ".mtl", mtl))
  print(path .. ".obj")
end

---@return Model
return function()
  return setmetatable({ names = {}, looks = {}, solids = {} }, Model)
end
