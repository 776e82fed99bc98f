--- What the parts of `game` share. Only `sim` is the simulation: the rest follows from the files.
local plain = require("game.plain")

---@alias LevelRequest {name?: string, seed: integer, restart?: boolean}

---Everything that changes as the game is played, as plain data.
---@class Simulation
---@field tick integer ticks since the session opened; level changes do not reset it
---@field level? string
---@field seed integer what a generated level was made from
---@field next_level? LevelRequest for when this tick ends
---@field looks table<string, {state: string, since: integer}> Filmation states that scripts chose
---@field flags table<string, integer> the tick when each Filmation condition became true
---@field random integer the generator's state
---@field states table<string, table> the tables of `game.state`
---@field defaults table<string, table> the defaults that each of those has been offered
---@field carried? string `states` as the last level change left them, encoded
---@field entities Entity[] in the order they were spawned
---@field last_id integer
---@field player Entity
---@field placed Placed[] the sheet's spawn lines, as last applied
---@field timers table<integer, Timer[]> by the tick they are due
---@field held table<string, number> how far each action is held, 0 to 1
---@field pressed table<string, number> actions pressed since the last tick
---@field turn number degrees of mouse look since the last tick
---@field tilt number
---@field inside table<string, Entity[]> who is in each trigger
---@field movers table what `game.movers` keeps
---@field paths? {quick: Request[], long: Request[]} ways that are being found
---@field third_person? {distance: number, lift: number, side: number}
---@field cinematic? {path?: Path, began?: integer, skippable?: boolean, done?: string}

---What is built from a level's sheet.
---@class Stage
---@field sheet Sheet
---@field level Level
---@field solids World
---@field triggers Trigger[]
---@field movers? Movers once it is in play
---@field vocabulary string the scripts' keywords when it was read
---@field clean? boolean its sheet had no errors
---@field view? View once it has been drawn
---@field text string the sheet as written

local world = {
  TICKS_PER_SECOND = 60,
  ---@type Simulation always the same table
  sim = {}, ---@diagnostic disable-line: missing-fields
  ---@type Stage nil until the first level starts
  stage = nil,
  ---@type "loading"|"playing"|"drawing"
  phase = "loading",
  ---@type table<table, boolean> tables that scripts may hold in locals, so restoring refills them
  lasting = setmetatable({}, { __mode = "k" }),
}

---A simulation in which nothing has happened.
---@return table
function world.blank()
  return {
    tick = 0,
    random = 0,
    states = {},
    defaults = {},
    entities = {},
    last_id = 0,
    placed = {},
    timers = {},
    held = {},
    pressed = {},
    turn = 0,
    tilt = 0,
    inside = {},
    movers = {},
    looks = {},
    flags = {},
    seed = 0,
  }
end

---Forgets everything, for a new session.
function world.reset()
  plain.refill(world.sim, world.blank())
  world.lasting[world.sim], world.lasting[world.sim.states] = true, true
  world.stage, world.phase = nil, "loading"
end

local NO_LEVEL = 'game.%s needs a level; call it from a hook, such as game.on("start", ...)'
local REFUSALS = {
  loading = "game.%s cannot be called while scripts load, which every reload repeats; "
    .. 'call it from a hook, such as game.on("start", ...)',
  drawing = "game.%s cannot be called while drawing, which must not change the game; "
    .. 'call it from a hook such as game.on("tick", ...)',
}

---Refuses a change to the simulation at a time when it could not be replayed.
---@param name string the public function that asks
function world.must_be_playing(name)
  if world.phase ~= "playing" then
    error(REFUSALS[world.phase]:format(name), 0)
  end
end

---The level in play. While scripts first load there is none, which is an error.
---@param name string the public function that asks
---@return Stage
function world.stage_for(name)
  return world.stage or error(NO_LEVEL:format(name), 0)
end

world.reset()
return world
