local crossing = require("host.polygon").crossing
local lu = require("luaunit")
local problem_lists = require("text.problems")
local sheets = require("level.sheet")

local function ring_of(shape)
  local problems = problem_lists.new()
  local sheet = sheets.read("block\ny 0 1\n" .. shape, "a.sheet", problems)
  lu.assertEquals(problems:text(), "")
  return sheet.entries[1].rings[1], sheet.entries[1]
end

-- How far the curved segments' ends and middles stray from a circle.
local function straying(ring, x, z, radius)
  local most = 0
  for i in pairs(ring.curve) do
    local j = i % #ring.x + 1
    for t = 0, 1, 0.5 do
      local dx = ring.x[i] + (ring.x[j] - ring.x[i]) * t - x
      local dz = ring.z[i] + (ring.z[j] - ring.z[i]) * t - z
      most = math.max(most, math.abs(math.sqrt(dx * dx + dz * dz) - radius))
    end
  end
  return most
end

TestCurves = {}

function TestCurves.test_circles_stay_within_a_quarter_unit()
  for _, radius in ipairs({ 0.5, 7, 100, 30000, 900000 }) do
    local ring, entry = ring_of("circle 10 20 " .. radius)
    lu.assertTrue(straying(ring, 10, 20, radius) < 0.25)
    lu.assertAlmostEquals(entry.east, 10 + radius, 1e-6)
  end
end

function TestCurves.test_arcs_bulge_outward_in_either_winding()
  for _, degrees in ipairs({ 0.01, 10, 45, 90, 150, -20, -60 }) do
    for _, half in ipairs({ 3, 50, 4000 }) do
      local radius, z = half / math.sin(math.rad(degrees)), half / math.tan(math.rad(degrees))
      for _, way in ipairs({ half, -half }) do
        local shape = "points %g 0 %g 0 %g %g %g %g\narc 1 %g"
        local ring = ring_of(shape:format(-way, way, way, 2 * half, -way, 2 * half, degrees))
        lu.assertNotNil(next(ring.curve))
        lu.assertTrue(straying(ring, 0, z, math.abs(radius)) < 0.25)
      end
    end
  end
end

local function winding(rings, x, z)
  local turns = 0
  for _, ring in ipairs(rings) do
    for i = 1, #ring.x do
      local j = i % #ring.x + 1
      local ax, az, bx, bz = ring.x[i], ring.z[i], ring.x[j], ring.z[j]
      if (ax > x) ~= (bx > x) and az + (x - ax) / (bx - ax) * (bz - az) < z then
        turns = turns + (bx > ax and 1 or -1)
      end
    end
  end
  return turns
end

-- Sound: no segments cross, and every point is enclosed once or not at all. Gives nil where the
-- only crossings are at corners, by parts of no width: either answer will do.
local function is_sound(rings)
  local segments, verdict = {}, true
  for _, ring in ipairs(rings) do
    for i = 1, #ring.x do
      local j = i % #ring.x + 1
      segments[#segments + 1] =
        { ring.x[i], ring.z[i], ring.x[j] - ring.x[i], ring.z[j] - ring.z[i] }
    end
  end
  local function side(a, x, z)
    return a[3] * (z - a[2]) - a[4] * (x - a[1])
  end
  local function parts(a, b)
    return side(a, b[1], b[2]) * side(a, b[1] + b[3], b[2] + b[4]) < 0
  end
  local function meet_at_a_corner(a, b)
    for _, c in ipairs(segments) do
      if side(a, c[1], c[2]) == 0 and side(b, c[1], c[2]) == 0 then
        return true
      end
    end
  end
  for _, a in ipairs(segments) do
    for _, b in ipairs(segments) do
      if parts(a, b) and parts(b, a) then
        if not meet_at_a_corner(a, b) then
          return false
        end
        verdict = nil
      end
    end
    for t = 1 / 24 + 1e-3, 1, 1 / 12 do
      for away = -1e-6, 1e-6, 2e-6 do
        local turns = winding(rings, a[1] + a[3] * t + a[4] * away, a[2] + a[4] * t - a[3] * away)
        if turns ~= 0 and turns ~= 1 then
          return false
        end
      end
    end
  end
  return verdict
end

local function random_ring(count)
  local ring = { x = {}, z = {} }
  while #ring.x < count do
    local x, z, last = math.random(0, 4), math.random(0, 4), #ring.x
    if
      not (
        x == ring.x[last] and z == ring.z[last]
        or x == ring.x[1] and z == ring.z[1] and last == count - 1
      )
    then
      ring.x[last + 1], ring.z[last + 1] = x, z
    end
  end
  return ring
end

TestCrossing = {}

function TestCrossing.test_agrees_with_brute_force_on_a_grid_where_much_touches()
  math.randomseed(7)
  local sound = 0
  for case = 1, 12000 do
    local rings = { random_ring(math.random(3, 7)) }
    if case % 3 == 0 then
      rings = { { x = { 0, 4, 4, 0 }, z = { 0, 0, 4, 4 } }, random_ring(3), random_ring(3) }
    end
    local expected = is_sound(rings)
    sound = sound + (expected and 1 or 0)
    if expected ~= nil and (crossing(rings) == nil) ~= expected then
      lu.fail(lu.prettystr(rings))
    end
  end
  lu.assertTrue(sound > 1000)
end

function TestCrossing.test_a_star_of_many_points()
  local ring = { x = {}, z = {} }
  for i = 1, 40000 do
    local radius, angle = i % 2 == 0 and 900000 or 1000, i / 40000 * 2 * math.pi
    ring.x[i], ring.z[i] = radius * math.cos(angle), radius * math.sin(angle)
  end
  lu.assertNil(crossing({ ring }))
  ring.x[5000], ring.x[5004] = ring.x[5004], ring.x[5000]
  lu.assertNotNil(crossing({ ring }))
end

function TestCrossing.test_bad_arguments_are_errors()
  for _, rings in ipairs({
    1,
    { 1 },
    { {} },
    { { x = { 1 }, z = {} } },
    { { x = { 0 / 0 }, z = { 1 } } },
  }) do
    lu.assertError(crossing, rings)
  end
end

require("support").run()
