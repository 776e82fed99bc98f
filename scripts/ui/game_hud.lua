-- The HUD of the game being played, and where its state lives.
--
-- What scripts say as they load belongs to those scripts: a reload says it afresh, and a restart
-- keeps it. What they say during play is part of the simulation, and lies over that.
local Hud = require("ui.hud")
local expand = require("ui.layout.expand")
local rules = require("game.rules")
local state = require("game.state")
local world = require("game.world")

local game_hud = {}

local STATE = "colonnade.hud"

---@type Hud
local current

---@type table<Rules, { state: HudState, asked: table }>
local by_rules = setmetatable({}, { __mode = "k" })

local function loaded()
  by_rules[rules.current] = by_rules[rules.current] or { state = {}, asked = {} }
  local own = by_rules[rules.current]
  if current.asked ~= own.asked then
    current:answer_to(own.asked)
  end
  return own.state
end

local function writable()
  if world.phase == "drawing" then
    error('hud: a draw hook must not change the game; use game.on("tick", ...)', 0)
  end
  return world.phase == "loading" and loaded() or state.get(STATE)
end

local function both()
  return world.sim.states[STATE], loaded()
end

---Starts the HUD of a new session, whose modules are mounted.
---@param options { lenient: boolean?, debug: boolean? }
---@return Hud
function game_hud.open(options)
  current = Hud.new({
    root = expand.ROOT,
    state = writable,
    states = both,
    lenient = options.lenient,
    debug = options.debug,
  })
  return current
end

---@return Hud
function game_hud.get()
  loaded()
  return current
end

return game_hud
