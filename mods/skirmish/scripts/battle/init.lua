-- A small strategy game. The same set-up and the same orders always give the same battle.
local conduct = require("battle.conduct")
local crowd = require("battle.crowd")
local economy = require("battle.economy")
local general = require("battle.general")
local orders = require("battle.orders")
local routes = require("battle.routes")
local seam = require("seam")
local state = require("battle.state")
local units = require("battle.units")

local battle = {}

local TIME_LIMIT = 6 * 60 * seam.STEPS_A_SECOND

---@alias BattlePiece {kind: string, owner: BattleSide, x: number, z: number, heading: integer}
---@alias Setup {grid: Grid, pieces: BattlePiece[], seed: integer}

---@param setup Setup
function battle.begin(setup)
  state.step, state.last_id, state.winner = 0, 0, nil
  state.grid, state.seed = setup.grid, setup.seed
  state.units, state.fallen, state.shots, state.routes = {}, {}, {}, {}
  state.armies = { { ore = 200, wave = 12 }, { ore = 200, wave = 12 } }
  for _, piece in ipairs(setup.pieces) do
    units.add(piece)
  end
end

---A side loses with its keep, or with the last of all it has. In the end, health decides.
local function judge()
  local health = { 0, 0 }
  for _, unit in ipairs(state.units) do
    health[unit.owner] = health[unit.owner] + unit.health
  end
  for _, unit in ipairs(state.fallen) do
    if unit.kind == "keep" then
      health[unit.owner] = 0
    end
  end
  if health[1] == 0 or health[2] == 0 or state.step >= TIME_LIMIT then
    state.winner = health[1] >= health[2] and 1 or 2
  end
end

local function step()
  state.step = state.step + 1
  crowd.sort()
  if state.step % seam.STEPS_A_SECOND == 1 and not state.winner then
    judge()
    economy.earn()
    general.think(1)
    general.think(2)
  end
  routes.work()
  conduct.act()
  crowd.move()
  units.settle()
end

---Places are reported to an eighth of a unit, which a stream can write down exactly.
---@param list Unit[]
---@param see Sighting
local function report(list, see)
  for index = 1, #list do
    local unit = list[index]
    local x, z, target = unit.x * 8 // 1 / 8, unit.z * 8 // 1 / 8, unit.target
    see(
      unit.id,
      unit.kind,
      unit.owner,
      x,
      z,
      unit.heading,
      unit.pose,
      unit.health,
      target and target.id or 0
    )
  end
end

---@type BattleSource
battle.source = {
  step = step,
  look = function(see)
    report(state.units, see)
    report(state.fallen, see)
  end,
  status = function(side)
    return state.armies[side].ore, state.winner
  end,
  order = orders.take,
}

return battle
