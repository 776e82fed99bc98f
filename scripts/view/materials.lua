-- Materials as the view uses them. Each has a texture that stays the same object for as long as
-- the level lasts, while what it shows follows its animation and any edit to its files.

local filmation = require("view.filmation")
local pool = require("view.pool")
local problem_lists = require("text.problems")
local texture = require("host.texture")

---@class Material
---@field texture Texture
---@field glow number the least light it is shown with
---@field package ref? Ref who first asked for it
---@field package animation Animation
---@field package owner? string the name of the entry whose state it shows
---@field package shown Texture

local materials = {}

local NOTHING = {}

local shared ---@type Pool
local by_key ---@type table<string|integer, Material>
local all ---@type Material[]
local animated ---@type Material[]

---Empties the pool, for another set of modules. Problems are then printed as they are met.
function materials.reset()
  shared = pool.new(problem_lists.new(function(problem)
    io.stderr:write(problem_lists.format(problem), "\n")
  end))
  by_key, all, animated = {}, {}, {}
end

materials.reset()

---Says where missing and damaged materials are reported. Each is reported once.
---@param problems Problems
function materials.report_to(problems)
  shared.problems = problems
end

---@param material Material
---@param animation Animation
local function bind(material, animation)
  local frames = animation.states[1].frames
  material.animation, material.glow = animation, animation.glow
  material.shown = frames[1].views[0].texture
  material.texture:show(material.shown)
  if #frames > 1 or #animation.states > 1 then
    animated[#animated + 1] = material
  end
end

---@param key string|integer
---@param ref? Ref
---@param animation Animation
---@param owner? string
---@return Material
local function add(key, ref, animation, owner)
  local alias = texture.alias(animation.states[1].frames[1].views[0].texture)
  local material = { texture = alias, ref = ref, owner = owner } --[[@as Material]]
  bind(material, animation)
  by_key[key], all[#all + 1] = material, material
  return material
end

---@param ref? Ref nil for the grey grid
---@param entry? Entry if it has a name, it can be in a state of its own
---@return Material
function materials.get(ref, entry)
  local key = ref and (ref.colour or ref.name:lower()) or ""
  local material = by_key[key] or add(key, ref, shared:find(ref))
  if entry and entry.name and #material.animation.states > 1 then
    local owner = entry.name:lower()
    key = key .. "\n" .. owner
    return by_key[key] or add(key, ref, material.animation, owner)
  end
  return material
end

---Shows every material as it is at a tick.
---@param ticks number
---@param states? table<string, ChosenState> by entry or animation name, in lower case
---@param flags? table<string, boolean|integer> each true, or the tick when it became so
function materials.animate(ticks, states, flags)
  states = states or NOTHING
  for index = 1, #animated do
    local material = animated[index]
    local animation = material.animation
    local chosen = states[material.owner] or states[animation.name]
    local state, since = filmation.state(animation, chosen, flags or NOTHING)
    local shown = filmation.frame(animation, state, ticks - since).views[0].texture
    if shown ~= material.shown then
      material.shown = shown
      material.texture:show(shown)
    end
  end
end

---The material that a script names.
---@param name string|integer a name, or a colour
---@return Material
function materials.named(name)
  local material = by_key[name]
  if not material then
    local colour = tonumber(tostring(name):match("^0[xX]%x%x%x%x%x%x$")) or math.type(name) and name
    material = materials.get({ name = tostring(name), colour = colour, file = "script" } --[[@as Ref]])
    by_key[name] = material
  end
  return material
end

---The picture of an object, for a billboard.
---@param name string|integer its material
---@param state? string nil, or one that the material lacks, means the usual one
---@param ticks number since that state began
---@param heading number the way the object faces
---@param bearing number from the camera to the object
---@param flags? table<string, boolean|integer> for states with a condition
---@return Texture texture
---@return number anchor_x pixels from the left of the picture as it is shown, flipped or not
---@return number anchor_y pixels from its top
---@return boolean flipped
---@return number glow
---@return number scale units a pixel
function materials.sprite(name, state, ticks, heading, bearing, flags)
  local animation = materials.named(name).animation
  local run = animation.named[state] or filmation.state(animation, nil, flags or NOTHING)
  local frame = filmation.frame(animation, run, ticks)
  local view, flipped = filmation.view(animation, heading, bearing)
  local shown, offset = frame.views[view].texture, frame.offset
  local width, height = shown:size()
  local x, y = width / 2, height
  if offset then
    x, y = flipped and width - offset.x or offset.x, offset.y
  else
    animation.footing = animation.footing or filmation.footing(animation)
    y = height - animation.footing
  end
  return shown, x, y, flipped, animation.glow, animation.scale
end

---Takes up a change to an image or a Filmation sheet. If that brings any new error, nothing changes.
---@param path string such as "textures/stone.png"
---@param problems Problems gets what is wrong
---@return boolean taken
function materials.reload(path, problems)
  local found = problem_lists.new()
  local fresh, animations = shared:without(path, found), {}
  fresh:animations()
  local broken = found.errors > 0
  for index, material in ipairs(all) do
    animations[index] = fresh:find(material.ref)
    broken = broken or animations[index].faulty and not material.animation.faulty
  end
  for _, problem in ipairs(found.list) do
    problems:add(problem)
  end
  if broken then
    return false
  end
  fresh.problems, shared, animated = shared.problems, fresh, {}
  for index, material in ipairs(all) do
    bind(material, animations[index])
  end
  return true
end

return materials
