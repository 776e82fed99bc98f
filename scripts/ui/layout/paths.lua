-- Paths from one frame to another: `$parent/Sibling`, `Child`, `$Handle`, `$ancestor[@name=X]`.
local values = require("ui.layout.values")

local paths = {}

---@param path string steps parted by either slash
---@return string[] steps
function paths.split(path)
  local steps = {}
  for step in path:gmatch("[^/\\]+") do
    steps[#steps + 1] = values.name.read(step)
  end
  return steps
end

---Follows steps that are all children's names.
---@param node? Node
---@param steps string[]
---@param from integer the first step
---@return Node?
function paths.descend(node, steps, from)
  for step = from, #steps do
    node = node and node.named and node.named[steps[step]:lower()]
  end
  return node
end

---@param flat Flat
---@param below string a path below its top frame, which is ""
---@return integer? index
function paths.index(flat, below)
  flat.found[below] = flat.found[below]
    or flat.index_of[paths.descend(flat.tree, paths.split(below), 1)]
  return flat.found[below]
end

---@param library Library
---@param node Node
---@param name string
---@return string cause for a message
---@return boolean near whether a child has a name like it
function paths.no_child(library, node, name)
  local hint = library:hint(name, function()
    local names = {}
    for index, child in ipairs(node) do
      names[index] = child.name
    end
    return names
  end)
  return ("'%s' has no child '%s'%s"):format(node.name, name, hint), hint ~= ""
end

local function ancestor(node, step)
  local field, wanted = step:match("^%$ancestor%[@?(%a+)=['\"]?(.-)['\"]?%]$")
  repeat
    node = node.parent
  until not node or (field == "name" and node.key or field == "type" and node.type) == wanted
  return node
end

-- Every instance of a template holds its handles, so the nearest one is meant.
local function handle(node, step)
  repeat
    local found = node.handles and node.handles[step:sub(2)]
    node = node.parent
    if found then
      return found
    end
  until not node
end

---@param node Node
---@param steps string[] in lower case
---@param screen Node what lies above the top-level frame
---@return Node? found
---@return Node? last where the path broke off
---@return integer? step
function paths.follow(node, steps, screen)
  for number, step in ipairs(steps) do
    local found
    if step == "$parent" then
      found = node ~= screen and (node.parent or screen)
    elseif step == "$this" then
      found = node
    elseif step == "$root" then
      found = screen
    elseif step:find("^%$ancestor%[") then
      found = ancestor(node, step)
    elseif step:find("^%$") then
      found = handle(node, step)
    else
      found = node.named and node.named[step]
    end
    if not found then
      return nil, node, number
    end
    node = found
  end
  return node
end

return paths
