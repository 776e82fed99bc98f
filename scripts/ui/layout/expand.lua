-- Builds the tree of a top-level frame: its template first, then its body, then its amendments.
-- A child named like one already there is that child, and is merged by the same steps.
local paths = require("ui.layout.paths")
local settings = require("ui.layout.settings")
local types = require("view.layers.types")

local expand = {}

---The frame that is always on show; layouts add to it with file="GameUI".
expand.ROOT = "GameUI"

local MOST_FRAMES, MOST_IN_LIBRARY, DEEPEST = 50000, 250000, 200

---@class Node
---@field name string
---@field key string its name in lower case
---@field type? string in lower case
---@field fields table<string, any>
---@field where { shown: string, line: integer?, column: integer? }
---@field parent? Node
---@field named? table<string, Node> its children, by key
---@field handles? table<string, Node> those held in or below it, by lower-case name
---@field depth integer
---@field stand_in? boolean it takes the place of a frame from an absent file
---@field open? boolean it is being built
---@field [integer] Node its children, in order

-- Raised to give up on a whole top-level frame, once the cause is reported.
local REFUSED = {}

local NONE, BROKEN = {}, { broken = true }

local function refuse(job, where, format, ...)
  job.library:report("error", where, format, ...)
  error(REFUSED)
end

local function spend(job, frames, where)
  local library = job.library
  job.frames, library.expanded = job.frames + frames, library.expanded + frames
  if job.frames > MOST_FRAMES or library.expanded > MOST_IN_LIBRARY then
    local format = "'%s' expands past the limit of %d frames, or of %d in all layouts"
    refuse(job, where, format, job.name, MOST_FRAMES, MOST_IN_LIBRARY)
  end
end

local function child_of(job, parent, name, where)
  local key = name:lower()
  parent.named = parent.named or {}
  local child = parent.named[key]
  if not child then
    if parent.depth >= DEEPEST then
      refuse(job, where, "frames nest past the limit of %d deep", DEEPEST)
    end
    local depth = parent.depth + 1
    child = { name = name, key = key, fields = NONE, where = where, parent = parent, depth = depth }
    parent.named[key], parent[#parent + 1] = child, child
  end
  return child
end

-- Tables of fields are shared between a template and its uses, so none is ever changed.
local function add_fields(node, fields)
  if node.fields == NONE then
    node.fields = fields
  elseif next(fields) then
    local merged = {}
    for field, value in next, node.fields do
      merged[field] = value
    end
    for field, value in next, fields do
      merged[field] = value
    end
    node.fields = merged
  end
end

local function merge(job, node, template)
  node.type = template.type or node.type
  add_fields(node, template.fields)
  for index = 1, #template do
    local child = template[index]
    merge(job, child_of(job, node, child.name, child.where), child)
  end
end

local function size_of(node)
  local size = 1
  for _, child in ipairs(node) do
    size = size + size_of(child)
  end
  return size
end

local function holds(outer, node)
  while node and node ~= outer do
    node = node.parent
  end
  return node ~= nil
end

local function apply_template(job, node, element, reference)
  local library, steps = job.library, paths.split(reference)
  local top, from = library:find(steps, element.home)
  local template = top and expand.top(library, top, job)
  if top and not template then
    error(REFUSED)
  end
  template = paths.descend(template, steps, from)
  if not template then
    local absent = steps[2] and not top and not library.files[steps[1]:lower()]
    local hint = library:top_hint(reference)
    hint = hint == "" and absent and (": there is no %s.SC2Layout"):format(steps[1]) or hint
    library:report("error", element, "unknown template '%s'%s", reference, hint)
  elseif template.open or holds(template, node) then
    library:report("error", element, "template cycle: '%s' is made from itself", reference)
  else
    top.used = top.used or #steps < from
    spend(job, size_of(template), element)
    return merge(job, node, template)
  end
  add_fields(node, BROKEN)
end

local function stand_in(job, node, element)
  node.stand_in = true
  if node.parent or node.key ~= expand.ROOT:lower() then
    local format = "no loaded file defines '%s'; a frame that fills its parent stands in for it"
    job.library:report("warning", element, format, element.attributes.name)
  end
end

-- Walks a slashed name, which reopens a frame that should be there already.
local function reopen(job, node, steps, from, element)
  for step = from, #steps do
    local parent = node
    local known = parent.named and parent.named[steps[step]:lower()]
    local expected = not known and (step < #steps or step > 1 and (from > 1 or parent.stand_in))
    if expected and not parent.stand_in then
      local format = "cannot reopen '%s': %s"
      local cause = paths.no_child(job.library, parent, steps[step])
      job.library:report("error", element, format, element.attributes.name, cause)
    end
    node = child_of(job, parent, steps[step], element)
    if expected then
      spend(job, 1, element)
      if parent.stand_in then
        stand_in(job, node, element)
      else
        add_fields(node, BROKEN)
      end
    end
  end
  return node
end

local TYPE_NAMES = { "Frame", "Image", "Label", "Bar", "Button", "Minimap" }

local function set_type(library, node, element)
  local name = library:value(element, "type")
  local key = name and name:lower()
  if key and key ~= "frame" and not types[key] then
    library:warn_if_misspelt(element, "a frame of type '%s' shows nothing", name, TYPE_NAMES)
  end
  -- Every kind of frame is a Frame, so reopening one under that type leaves it what it was.
  node.type = (key ~= "frame" or not node.type) and key or node.type
end

local function apply(job, node, element)
  local library, was_open = job.library, node.open
  local template, failed = library:value(element, "template")
  spend(job, 1, element)
  node.open = true
  if template and template ~= "" then
    apply_template(job, node, element, template)
  end
  if failed then
    add_fields(node, BROKEN)
  end
  set_type(library, node, element)
  add_fields(node, settings.of(library, element))
  for _, child in ipairs(element) do
    if child.key == "frame" then
      local steps = paths.split(child.attributes.name or "")
      if steps[1] then
        apply(job, reopen(job, node, steps, 1, child), child)
      else
        library:report("error", child, "a Frame needs a name")
      end
    end
  end
  node.open = was_open
end

-- Amendments apply in load order, but one whose frame is not there yet waits for the rest, and
-- then the outermost go first: so it may amend what a later file adds.
local function amend(job, node, amendments)
  local waiting = {}
  for order, element in ipairs(amendments) do
    local steps = paths.split(element.attributes.name)
    local found = paths.descend(node, steps, 2)
    if found then
      apply(job, found, element)
    else
      waiting[#waiting + 1] = { element = element, steps = steps, order = order }
    end
  end
  table.sort(waiting, function(a, b)
    return #a.steps < #b.steps or (#a.steps == #b.steps and a.order < b.order)
  end)
  for _, late in ipairs(waiting) do
    apply(job, reopen(job, node, late.steps, 2, late.element), late.element)
  end
end

local function build(job, top)
  local node = top.node
  if job.depth > DEEPEST then
    refuse(job, node.where, "templates nest past the limit of %d deep", DEEPEST)
  elseif not top.bodies[1] then
    stand_in(job, node, node.where)
  end
  for _, element in ipairs(top.bodies) do
    apply(job, node, element)
  end
  amend(job, node, top.amendments)
end

---@param library Library
---@param top Top
---@param outer? table the job whose template it is
---@return Node? tree nil if it passes a limit
function expand.top(library, top, outer)
  if not top.node then
    local job = { library = library, name = top.name, frames = 0 }
    job.depth, job.begun = outer and outer.depth + 1 or 0, outer and outer.begun or {}
    local where = top.bodies[1] or top.amendments[1]
    top.node = { name = top.name, key = top.name:lower(), fields = NONE, where = where, depth = 1 }
    top.node.open, job.begun[#job.begun + 1] = true, top
    if outer then
      build(job, top) -- unprotected, since Lua allows few protected calls inside each other
    else
      local built, why = pcall(build, job, top)
      if not built and why ~= REFUSED then
        error(why, 0)
      end
      for _, begun in ipairs(built and {} or job.begun) do
        begun.failed = begun.node.open
      end
    end
    top.node.open = nil
  end
  return not top.failed and top.node or nil
end

return expand
