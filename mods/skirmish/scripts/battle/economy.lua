-- Ore comes in, and units come out.
local kinds = require("kinds")
local seam = require("seam")
local state = require("battle.state")
local units = require("battle.units")

local economy = {}

local ORE_LASTS = 3 * 60 * seam.STEPS_A_SECOND

---Whether the ground has no more to give. The battle is then fought out with what there is.
---@return boolean
function economy.is_spent()
  return state.step > ORE_LASTS
end

---@param building Unit
---@param name string
local function bring_out(building, name)
  local angle = (building.heading + units.roll(33) - 17) / seam.HEADINGS * 2 * math.pi
  local out = kinds[building.kind].radius + 40
  local unit = units.add({
    kind = name,
    owner = building.owner,
    x = (building.x + math.sin(angle) * out) // 1,
    z = (building.z - math.cos(angle) * out) // 1,
    heading = building.heading,
  })
  unit.manual = building.manual
end

---@param building Unit
local function work(building)
  local army, queue = state.armies[building.owner], building.queue --[[@as string[] ]]
  if building.ready and building.ready <= state.step then
    building.ready = nil
    bring_out(building, table.remove(queue, 1))
  end
  local kind = kinds[queue[1]]
  if kind and not building.ready and army.ore >= kind.cost then
    army.ore, building.ready = army.ore - kind.cost, state.step + kind.time
  end
end

---One second's income and work.
function economy.earn()
  for _, unit in ipairs(state.units) do
    local army = state.armies[unit.owner]
    army.ore = army.ore + (not economy.is_spent() and kinds[unit.kind].income or 0)
    if unit.queue then
      work(unit)
    end
  end
end

return economy
