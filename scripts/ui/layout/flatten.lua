-- Lays a frame tree out as the flat list of plain frames that the view takes: paths become
-- indices, and whatever cannot be placed is reported here, where its file and line are known.
local order = require("host.order")
local paths = require("ui.layout.paths")
local properties = require("ui.layout.properties")
local settings = require("ui.layout.settings")
local solve = require("view.layers.solve")

---@class Binding a property that copies another frame's
---@field index integer
---@field field string
---@field source integer
---@field source_field string
---@field kind ValueKind
---@field where Source

---@class Flat
---@field frames FlatFrame[] before any stamp or binding
---@field tree Node
---@field found table<string, integer> the paths that have been looked up
---@field index_of table<Node, integer>
---@field bindings Binding[] each after those it depends on

local IS_SIDE = { left = true, right = true, top = true, bottom = true }

-- The fields that are copied to a flat frame. The rest are sides, or belong to upper layers.
local PLAIN = { broken = true }
for _, property in pairs(properties.named) do
  PLAIN[property.field] = true
end

local function list_nodes(job, node, parent, path)
  local index = #job.nodes + 1
  job.nodes[index], job.index_of[node] = node, index
  job.frames[index] = { path = path, type = node.type or "frame", parent = parent }
  local handle = node.fields.handle
  local holder = type(handle) == "string" and node
  while holder do
    holder.handles = holder.handles or {}
    holder.handles[handle:lower()] = holder.handles[handle:lower()] or node
    holder = holder.parent
  end
  for _, child in ipairs(node) do
    list_nodes(job, child, index, path .. "/" .. child.name)
  end
end

local function report_lost(job, node, reference, last, step)
  local library, name = job.library, paths.split(reference.relative)[step]
  local severity = "error"
  local cause, near
  local outside = last == job.screen or name:find("^%$") and name:lower() ~= "$parent"
  if outside and job.maybe_template then
    severity, cause = "warning", "it lies outside this frame, which nothing uses as a template"
  elseif last == job.screen then
    cause = ("'%s' lies beyond the screen, which holds only this frame"):format(name)
  elseif outside then
    cause = ("no handle or ancestor matches '%s'"):format(name)
  else
    cause, near = paths.no_child(library, last, name)
    if last.stand_in and not near then
      severity, cause = "absent", cause .. ", unless in a file that is not here"
    end
  end
  local format = "unknown relative frame '%s', so '%s' is left out: %s"
  library:report(severity, reference.where, format, reference.relative, node.name, cause)
end

local function find(job, node, reference)
  local steps = job.steps[reference.relative] or paths.split(reference.relative:lower())
  job.steps[reference.relative] = steps
  local found, last, step = paths.follow(node, steps, job.screen)
  if not found then
    report_lost(job, node, reference, last, step)
  end
  return job.index_of[found]
end

local function bind(job, index, field, reference)
  local frame, property = job.frames[index], reference.property
  local from, source =
    properties.named[reference.from:lower()], find(job, job.nodes[index], reference)
  if source and property.places and from == property then
    frame[field .. "_of"] = source
  elseif source and source > 0 and from then
    local binding = { index = index, field = field, source = source, source_field = from.field }
    binding.kind, binding.where = property.kind, reference.where
    job.bindings[index .. field] = binding
  else
    if source then
      local format = "nothing here has the property '%s' to bind to"
      job.library:report("absent", reference.where, format, reference.from)
    end
    frame.broken = frame.broken or property.places
  end
end

local function set_overlay(frame, field, value)
  local name, layer = field:match("^(.*)#(%d+)$")
  frame.overlays = frame.overlays or {}
  for number = 1, tonumber(layer) do
    frame.overlays[number] = frame.overlays[number] or {}
  end
  frame.overlays[tonumber(layer)][name] = type(value) ~= "table" and value or nil
end

local function link_anchors(job, node, frame)
  for side = 0, 3 do
    local name = solve.SIDES[side]
    local anchor = node.fields[name]
    local target = anchor and anchor ~= settings.WRONG and find(job, node, anchor)
    if target then
      frame[name] = { frame = target, pos = anchor.pos, offset = anchor.offset }
    elseif anchor then
      frame.broken = true
    elseif node.stand_in and not node.fields[side < 2 and "width" or "height"] then
      frame[name] = { frame = frame.parent, pos = side % 2, offset = 0 }
    end
  end
end

local function give_role(job, button, name, when_highlighted)
  local image = job.frames[job.index_of[paths.descend(button, paths.split(name), 1)]]
  if image then
    image.when_highlighted = when_highlighted
  end
end

local function fill_frame(job, index)
  local node, frame, references = job.nodes[index], job.frames[index], nil
  for field, value in next, node.fields do
    if value == settings.WRONG then
      frame.broken = true
    elseif not (IS_SIDE[field] or PLAIN[field]) then
      set_overlay(frame, field, value)
    elseif PLAIN[field] and type(value) == "table" then
      references = references or {}
      references[#references + 1] = field
    elseif PLAIN[field] then
      frame[field] = value
    end
  end
  link_anchors(job, node, frame)
  if references then
    table.sort(references)
    for _, field in ipairs(references) do
      bind(job, index, field, node.fields[field])
    end
  end
  if frame.type == "button" then
    give_role(job, node, frame.normal_image or "NormalImage", false)
    give_role(job, node, frame.hover_image or "HoverImage", true)
  end
end

local function ordered_bindings(job)
  local ordered, state = {}, {}
  for _, binding in order.iterator(job.bindings) do
    local chain = {}
    while binding and not state[binding] do
      chain[#chain + 1], state[binding] = binding, chain
      binding = job.bindings[binding.source .. binding.source_field]
    end
    if binding and state[binding] == chain then
      job.library:report("error", binding.where, "binding cycle: this value copies itself")
      local frame = job.frames[binding.index]
      frame.broken = frame.broken or binding.field == "width" or binding.field == "height" or nil
    end
    for link = #chain, 1, -1 do
      ordered[#ordered + 1] = chain[link]
    end
  end
  return ordered
end

local function no_content()
  return 0, 0
end

local function report_unsolved(job)
  local edges, cycles = solve.edges(job.frames, 1600, 1200, no_content)
  for id = 4, #edges do
    if math.abs(edges[id]) > solve.FARTHEST then
      local node, format =
        job.nodes[id // 4], "'%s' lies past the limit of %d units from the screen"
      job.library:report("error", node.where, format, node.name, solve.FARTHEST)
    end
  end
  for _, cycle in ipairs(cycles) do
    local names, where = {}, nil
    for place, id in ipairs(cycle) do
      local node, side = job.nodes[id // 4], solve.SIDES[id % 4]
      where = where or node.fields[side] and node.fields[side].where
      names[#names + 1] = place <= 8 and node.name .. "." .. side or place == 9 and "..." or nil
    end
    local format = "anchor cycle: %s -> %s; anchor one of these edges to something else"
    where = where or job.nodes[cycle[1] // 4].where
    job.library:report("error", where, format, table.concat(names, " -> "), names[1])
  end
end

---@param library Library
---@param tree Node
---@param maybe_template? boolean nobody has asked to show it, so paths that leave it only warn
---@return Flat
return function(library, tree, maybe_template)
  local screen = { name = "the screen", named = { [tree.key] = tree } }
  local job = { library = library, screen = screen, maybe_template = maybe_template }
  job.nodes, job.frames, job.index_of = {}, {}, { [screen] = 0 }
  job.steps, job.bindings = {}, {}
  list_nodes(job, tree, 0, tree.name)
  for index = 1, #job.nodes do
    fill_frame(job, index)
  end
  local bindings = ordered_bindings(job)
  report_unsolved(job)
  return {
    frames = job.frames,
    found = {},
    tree = tree,
    index_of = job.index_of,
    bindings = bindings,
  }
end
