-- A sheet made ready to walk about in, with no session round it.
local build = require("level.build")
local collide = require("host.collide")
local lu = require("luaunit")
local movement = require("game.movement")
local movers = require("game.movers")
local problems = require("text.problems")
local sheet = require("level.sheet")
local solids = require("level.solids")

local yard = { GROUND = "block ground; box -2000 -2000 4000 4000; y -16 0;" }
local Yard = {}
Yard.__index = Yard

-- `text` is a sheet, with semicolons for line ends if that is shorter.
function yard.new(text, state)
  local found = problems.new()
  local level = build(sheet.read(text:gsub(";", "\n"), "yard.sheet", found))
  lu.assertEquals(found:text(), "")
  local self = { world = solids(level), bodies = {}, events = {}, state = state or {} }
  self.movers = movers.new(level, self.world, self.state)
  function self.report(event)
    table.insert(self.events, event)
  end
  return setmetatable(self, Yard)
end

-- Adds a body like the default player. It is its own intent.
function Yard:add(x, y, z, intent)
  local body = intent or {}
  body.id, body.radius, body.height = #self.bodies + 1, 16, 56
  body.x, body.y, body.z, body.vx, body.vy, body.vz = x, y, z, 0, 0, 0
  self.bodies[body.id] = body
  self.world:set_body(body.id, x, y, z, 16, 56, collide.BODY | movers.OPENER)
  return body
end

-- Plays, checking that nobody is ever inside anything, and calls `watch` after each tick.
function Yard:run(ticks, watch)
  for tick = 1, ticks do
    self.movers:tick(self.bodies, self.report)
    for _, body in ipairs(self.bodies) do
      lu.assertNil(self.world:overlap(body.x, body.y, body.z, 16, 56, nil, body.id))
      local x, z = body.x, body.z
      movement.step(self.world, body, body, body.tuning)
      body.speed = 60 * math.sqrt((body.x - x) ^ 2 + (body.z - z) ^ 2)
      lu.assertNil(self.world:overlap(body.x, body.y, body.z, 16, 56, nil, body.id))
    end
    if watch then
      watch(tick)
    end
  end
end

return yard
