-- Resolves a sheet's blocks and carves into the one geometry that is both drawn and collided with.

local borders = require("level.borders")
local stacks = require("level.stacks")
local tree = require("level.tree")

---@class Level
---@field sheet Sheet
---@field tree Tree
---@field cells Cell[]
---@field borders Border[]
---@field first_border integer[] node n has the borders from `first_border[n]` up to the next node's
---@field loose Entry[] panes, see-through blocks, ramps, doors and lifts: no part of any stack
---@field in_tree table<Entry, boolean> entries whose sides cut the tree, opaque doors among them
local Level = {}
Level.__index = Level

---@param x number
---@param z number
---@return Cell
function Level:cell_at(x, z)
  return tree.cell_at(self.tree, x, z)
end

---The last block or carve that holds a point.
---@param x number
---@param y number
---@param z number
---@return Entry|false
function Level:holder_at(x, y, z)
  local stack, layer = self:cell_at(x, z).stack, 1
  while stack.tops[layer] <= y do
    layer = layer + 1
  end
  return stack.holders[layer]
end

---@param sheet Sheet
---@return Level
return function(sheet)
  local fixed, cutting, loose, in_tree = {}, {}, {}, {}
  for _, entry in ipairs(sheet.entries) do
    local hides_nothing = entry.kind == "pane" or entry.clear or entry.ramp
    local list = (hides_nothing or entry.moves or entry.solid == false and entry.kind == "block")
        and loose
      or fixed
    if entry == sheet.terrain then
      list = {} -- the host holds it whole
    end
    list[#list + 1] = entry
    -- A door's sides cut the tree where it rests, so that while shut it hides what is behind it.
    if list == fixed or entry.moves and not hides_nothing then
      cutting[#cutting + 1], in_tree[entry] = entry, true
    end
  end
  local built, cuts = tree.build(cutting)
  stacks.assign(built.cells, fixed)
  local found, first = borders.find(built, cuts)
  return setmetatable({
    sheet = sheet,
    tree = built,
    cells = built.cells,
    borders = found,
    first_border = first,
    loose = loose,
    in_tree = in_tree,
  }, Level)
end
