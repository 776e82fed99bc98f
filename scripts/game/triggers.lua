--- Trigger volumes: unseen shapes in the sheet that tell scripts who enters and leaves them.
local collide = require("host.collide")
local entities = require("game.entities")
local hooks = require("game.hooks")
local solids = require("level.solids")
local world = require("game.world")

local triggers = {}

local sim = world.sim
local found, present = {}, {}

---@class Trigger: Entry
---@field key string what it is known by after the sheet is edited

---Gives collision a sheet's triggers, as parts numbered after its entries.
---@param sheet Sheet
---@param collision World
---@return Trigger[]
function triggers.build(sheet, collision)
  local list, counts = sheet.others.trigger or {}, {}
  ---@cast list Trigger[]
  for index, trigger in ipairs(list) do
    local name = trigger.name or ""
    counts[name] = (counts[name] or 0) + 1
    trigger.index, trigger.key = #sheet.entries + index, name .. "#" .. counts[name]
    solids.add(collision, trigger, collide.SENSOR)
  end
  return list
end

local function update(trigger, inside)
  local count = world.stage.solids:bodies_near(found, -trigger.index, 0)
  for i = 1, count do
    present[found[i]] = true
  end
  local i = 1
  while inside[i] do
    local entity = inside[i]
    if present[entity.id] and not entity.removed then
      present[entity.id], i = nil, i + 1
    else
      table.remove(inside, i)
      hooks.fire("leave", trigger, entity)
    end
  end
  for j = 1, count do
    local entity = present[found[j]] and entities.by_id[found[j]]
    present[found[j]] = nil
    if entity then
      inside[#inside + 1] = entity
      hooks.fire("enter", trigger, entity)
    end
  end
end

function triggers.tick()
  for _, trigger in ipairs(world.stage.triggers) do
    sim.inside[trigger.key] = sim.inside[trigger.key] or {}
    update(trigger, sim.inside[trigger.key])
  end
end

return triggers
