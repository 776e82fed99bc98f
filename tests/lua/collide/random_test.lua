-- Random walks and shots through random sheets, judged by what the sheet's entries say is solid.
local brute_force = require("support.brute_force")
local lu = require("luaunit")
local movement = require("game.movement")
local random_sheet = require("support.random_sheet")
local yard = require("yard")

local SEEDS = tonumber(os.getenv("SEEDS")) or 8
local SIZE = random_sheet.SIZE

local function for_sheets(curves, check)
  for seed = 1, SEEDS do
    local origin = ({ 0, -256, 999000, -999000 })[seed % 4 + 1]
    local sheet = random_sheet.new(seed, { count = 16, origin = origin, curves = curves })
    local place = yard.new(sheet.text)
    check(place, brute_force.new(sheet.entries), sheet.random, origin, "seed " .. seed)
  end
end

-- Samples the body's axis and its rim, less what a flattened curve may be out by.
local function is_inside(truth, body, random)
  for sample = 0, 7 do
    local angle = random(0, 2 * math.pi)
    local reach = sample == 0 and 0 or body.radius - brute_force.CURVE_TOLERANCE - 0.001
    local x, z = body.x + reach * math.cos(angle), body.z + reach * math.sin(angle)
    local up = ({ 0.001, body.height - 0.001 })[sample % 3] or random(0.001, body.height - 0.001)
    if truth:solid(x, body.y + up, z) then
      return true
    end
  end
  return false
end

TestRandom = {}

function TestRandom.test_walks_never_enter_solid()
  for_sheets(true, function(place, truth, random, origin, label)
    for _ = 1, 4 do
      place.bodies = {}
      local body = place:add(origin + random(0, SIZE), random(-8, 99), origin + random(0, SIZE))
      body.tuning = setmetatable(
        { speed = random(0, 1) < 0.7 and 320 or 2000 },
        { __index = movement.defaults }
      )
      lu.assertTrue(movement.free(place.world, body), label)
      place:run(200, function(tick)
        if tick % 20 == 1 then
          local home = math.atan(origin + SIZE / 2 - body.x, body.z - origin - SIZE / 2)
          body.yaw, body.jump = math.deg(home) + random(-70, 70), random(0, 1) < 0.3
          body.forward, body.strafe = 1, random(-0.5, 0.5)
        end
        lu.assertFalse(is_inside(truth, body, random), label)
        lu.assertTrue(body.speed <= body.tuning.speed + 1e-4, label)
      end)
    end
  end)
end

function TestRandom.test_shots_stop_where_the_sheet_says()
  for_sheets(false, function(place, truth, random, origin, label)
    for _ = 1, 150 do
      local x, y, z = origin + random(0, SIZE), random(-40, 150), origin + random(0, SIZE)
      local dx, dy, dz = random(-1, 1), random(-0.4, 0.3), random(-1, 1)
      local distance, tag = place.world:cast(x, y, z, dx, dy, dz, math.huge)
      local hit = truth:cast(x, y, z, dx, dy, dz)
      lu.assertEquals(distance ~= nil, hit ~= nil, label)
      if hit then
        lu.assertAlmostEquals(distance, hit.t * math.sqrt(dx * dx + dy * dy + dz * dz), 1e-4, label)
        lu.assertTrue(distance == 0 or -tag == hit.entry, label)
      end
    end
  end)
end

require("support").run()
