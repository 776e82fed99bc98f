-- The images that frames show: a file of any module, or a material, which may be animated.
local assets = require("module.assets")
local materials = require("view.materials")
local pool = require("view.pool")
local problems = require("text.problems")

local pictures = {}

---@type table<string, { texture: Texture, why: string? }>
local known = {}
local own = pool.new(problems.new())

local function load(name)
  -- StarCraft's layouts name DDS files; a PNG of the same name serves.
  local path = name:gsub("\\", "/"):gsub("%.[dD][dD][sS]$", ".png")
  local file = assets.exists(path) and path or assets.exists("ui/" .. path) and "ui/" .. path
  own.problems = problems.new()
  local ref = { name = file and "../" .. file or path, file = name, line = 1, column = 1 }
  local animation = own:find(ref)
  local texture, fault = animation.states[1].frames[1].views[0].texture, own.problems.list[1]
  if not animation.faulty then
    return { texture = file and texture or materials.named(path).texture }
  elseif file or not path:find("[/.]") then
    return { texture = texture, why = fault and fault.message }
  end
  return { texture = texture, why = ("there is no image '%s' in any module"):format(name) }
end

---@param name string a path from a module's root or its ui/ folder, or a material
---@return Texture texture a chequerboard if it cannot be had
---@return string? why it cannot
function pictures.get(name)
  known[name] = known[name] or load(name)
  return known[name].texture, known[name].why
end

---Makes later calls look again.
---@param path? string the one file that has changed
function pictures.forget(path)
  known, own =
    {}, path and own:without({ [path:lower()] = true }, problems.new()) or pool.new(problems.new())
end

return pictures
