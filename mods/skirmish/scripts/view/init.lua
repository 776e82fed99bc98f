-- The view: it keeps the clock, steps whatever source it is given, and shows what that reports.
local command = require("view.command")
local controls = require("view.controls")
local eye = require("view.eye")
local game = require("game")
local panel = require("view.panel")
local scene = require("view.scene")
local seam = require("seam")
local state = require("view.state")

require("view.draw")
require("view.woods")

local view = {}

local TICKS_A_SECOND = 60

---@type fun(): BattleSource
local source

---Forgets what was on show, and looks at the source afresh.
function view.begin()
  state.step, state.clock, state.rate = 0, 0, 0
  state.actors, state.by_id, state.effects, state.selection = {}, {}, {}, {}
  state.pointed, state.piloted, state.steering = nil, nil, nil
  state.mode = state.mode == "pilot" and "command" or state.mode
  scene.update(source())
  panel.update(source())
end

---@param current fun(): BattleSource
---@param after_step fun(source: BattleSource)
function view.attach(current, after_step)
  source = current
  controls.attach(current)
  game.on("tick", function()
    state.rate = state.paused and 0 or seam.STEPS_A_SECOND * state.speed
    state.clock = state.clock + state.rate
    while state.clock >= TICKS_A_SECOND do
      state.clock, state.step = state.clock - TICKS_A_SECOND, state.step + 1
      if state.piloted then
        eye.steer(source())
      end
      source().step()
      scene.update(source())
      after_step(source())
    end
    if state.piloted and not scene.is_alive(state.piloted) then
      controls.set_mode("command")
    end
    eye.tick()
    command.tick()
    panel.update(source())
  end)
end

return view
