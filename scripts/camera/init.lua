---First person, third person and cinematic cameras: `local camera = require("camera")`. The mode
---is part of the simulation, so saves and recordings keep it. docs/cameras.md is its guide.
local fields = require("game.fields")
local path = require("camera.path")
local rules = require("game.rules")
local world = require("game.world")

local camera = {}

local sim = world.sim

local BOOM = { distance = { 120, 1, 4096 }, lift = { 24, -1024, 1024 }, side = { 0, -1024, 1024 } }
local FLIGHT = { loop = "boolean", skippable = "boolean", done = { among = "handler" } }

---Sees through the player's eyes, as the console's `fpv` does.
function camera.first_person()
  world.must_be_playing("first_person")
  sim.third_person, sim.cinematic = nil, nil
end

---Follows the player from behind, coming closer where scenery is in the way, as `tpv` does.
---The figures are behind the eye (120), above it (24) and to its right (0).
---@param options? {distance?: number, lift?: number, side?: number}
function camera.third_person(options)
  world.must_be_playing("third_person")
  sim.third_person, sim.cinematic = fields.read("camera.third_person", options or {}, BOOM), nil
end

---Leaves the camera to `game.on("camera", ...)` until `release` or the level's end. Meanwhile the
---controls do not steer the player, whom enemies leave alone.
function camera.cinematic()
  world.must_be_playing("cinematic")
  sim.cinematic = {}
end

---Goes cinematic, and flies smoothly through some points. At the last, it releases the camera.
---Fire, use and jump end a skippable flight. `done` names a `game.handler` to call at its end.
---@param points PathPoint[]
---@param options? {loop?: boolean, skippable?: boolean, done?: string}
function camera.fly(points, options)
  world.must_be_playing("fly")
  local handlers = {}
  for name in next, rules.current.handlers do
    handlers[name:lower()] = name
  end
  local flight = fields.read("camera.fly", options or {}, FLIGHT, { handler = handlers })
  flight.path, flight.began = path.new(points, flight.loop), sim.tick
  flight.done = handlers[flight.done]
  sim.cinematic = flight
end

---Ends cinematic mode, and goes back to first or third person.
function camera.release()
  world.must_be_playing("release")
  sim.cinematic = nil
end

---@return "first"|"third"|"cinematic"
function camera.mode()
  return sim.cinematic and "cinematic" or sim.third_person and "third" or "first"
end

return camera
