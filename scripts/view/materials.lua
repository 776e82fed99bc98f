-- Materials as the view uses them. Each has a texture that stays the same object for as long as
-- the level lasts, while what it shows follows its animation and any edit to its files.

local filmation = require("view.filmation")
local origins = require("view.origins")
local pool = require("view.pool")
local problem_lists = require("text.problems")
local texture = require("host.texture")

---@class Material
---@field texture Texture
---@field glow number the least light it is shown with
---@field has_states boolean so a named entry gets a material of its own
---@field package ref? Ref who asked for it
---@field package asker? Asker nil if whoever asked has since been edited
---@field animation Animation
---@field package owner? string the name of the entry whose state it shows
---@field package shown Texture

---@alias Asker "sheet"|"script"

local materials = {}

local NOTHING = {}

local shared ---@type Pool
local by_key ---@type table<string|integer, Material>
local all ---@type Material[]
local animated ---@type Material[]
local refused ---@type table<string, boolean> edited files that could not be taken up
local unreviewed = false -- what `review` finds may have changed

---Empties the pool, for another set of modules.
---@param reviewed? boolean problems wait for `review`; otherwise they are printed as they are met
function materials.reset(reviewed)
  shared = pool.new(problem_lists.new(function(problem)
    unreviewed = true
    if not reviewed then
      io.stderr:write(problem_lists.format(problem), "\n")
    end
  end))
  by_key, all, animated, refused, unreviewed = {}, {}, {}, {}, false
  origins.spawns = NOTHING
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
  material.has_states = #animation.states > 1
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
  local material = { texture = alias, shown = alias, animation = animation, glow = 0 }
  material.ref, material.owner = ref, owner
  bind(material, animation)
  by_key[key], all[#all + 1] = material, material
  return material
end

---@param ref? Ref
---@param asker Asker
---@return Material
---@return string|integer key
local function ask(ref, asker)
  local key = ref and (ref.colour or ref.name:lower()) or ""
  local material = by_key[key] or add(key, ref, shared:find(ref))
  if not material.asker then
    material.ref, material.asker = ref, asker
    unreviewed = unreviewed or material.animation.faulty or false
  end
  return material, key
end

---@param ref? Ref nil for the grey grid
---@param entry? Entry if it has a name, it can be in a state of its own
---@return Material
function materials.get(ref, entry)
  local material, key = ask(ref, "sheet")
  if entry and entry.name and #material.animation.states > 1 then
    local owner = entry.name:lower()
    key = key .. "\n" .. owner
    return by_key[key] or add(key, ref, material.animation, owner)
  end
  return material
end

---Stops blaming one kind of file for what it asked for, because it will now ask afresh.
---@param asker Asker
function materials.forgive(asker)
  for _, material in ipairs(all) do
    if material.asker == asker then
      material.asker, unreviewed = nil, unreviewed or material.animation.faulty or false
    end
  end
end

---@return Problems? problems with the materials in use; nothing if they are as at the last call
function materials.review()
  if not unreviewed then
    return nil
  end
  unreviewed = false
  local found = problem_lists.new()
  local fresh = shared:without(NOTHING, found)
  fresh:animations()
  for _, material in ipairs(all) do
    if material.asker and material.animation.faulty then
      fresh:find(material.ref)
    end
  end
  return found
end

---@return boolean lacking whether an error has been met since the pool was emptied
function materials.any_error()
  return shared.problems.errors > 0
end

---Starts loading materials in the background.
---@param refs Ref[]
function materials.expect(refs)
  shared:expect(refs)
end

---Loads an animation ahead of its first use. Any other material is left until then.
---@param name any
function materials.warm(name)
  local animation = type(name) == "string" and shared:animations()[name:lower()]
  if animation then
    shared:load(animation)
  end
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
  if not (material and material.asker) then
    local text = tostring(name)
    local colour = (math.type(name) or text:find("^0[xX]%x%x%x%x%x%x$")) and math.tointeger(name)
    local ref = colour and { name = text, colour = colour, file = "script" }
    material = ask(ref or origins.of(text), "script")
    by_key[name] = material
  end
  return material
end

---Switches every material to another pool, unless that would break something that works.
---@param fresh Pool
---@param paths table<string, boolean> the files that it reads anew
---@return boolean taken
local function switch_to(fresh, paths)
  local animations, broken = {}, false
  fresh:animations()
  for path in pairs(paths) do
    broken = broken or fresh.flawed[path]
  end
  for index, material in ipairs(all) do
    animations[index] = fresh:find(material.ref)
    broken = broken or animations[index].faulty and not material.animation.faulty
  end
  if broken then
    return false
  end
  fresh.problems, shared, animated, unreviewed = shared.problems, fresh, {}, true
  for index, material in ipairs(all) do
    bind(material, animations[index])
  end
  return true
end

---Takes up a change to an image or a Filmation sheet, all or nothing. An edit that was refused is
---tried again with each later one, which may be the file that it lacked.
---@param path? string such as "textures/stone.png"; nil reads everything anew
---@param problems Problems gets what is wrong with the edits that are still refused
---@return boolean taken
function materials.reload(path, problems)
  local found, alone = problem_lists.new(), { [path and path:lower() or ""] = true }
  refused[next(alone)] = true
  if switch_to(path and shared:without(refused, found) or pool.new(found), refused) then
    refused = {}
    return true
  end
  for _, problem in ipairs(found.list) do
    problems:add(problem)
  end
  local taken = path ~= nil and switch_to(shared:without(alone, problem_lists.new()), alone)
  refused[next(alone)] = not taken or nil
  return taken
end

return materials
