-- The battle alone, on small made-up fields, driven through the seam.
local battle = require("battle")
local grid = require("battle.grid")
local kinds = require("kinds")
local test = require("test")

local source = battle.source

-- A wall runs down the middle, with one gap at its south end.
local function is_walkable(x, z)
  return math.abs(x) > 64 or z > 640
end

local function begin(...)
  local pieces = {}
  for index, piece in ipairs({ ... }) do
    pieces[index] = { kind = piece[1], owner = piece[2], x = piece[3], z = piece[4], heading = 0 }
  end
  local ground = grid.new(-1024, -1024, 2048, 2048, is_walkable)
  battle.begin({ grid = ground, pieces = pieces, seed = 1 })
end

local function look()
  local seen = {}
  source.look(function(id, kind, _, x, z, heading, pose, health)
    seen[id] = { kind = kind, x = x, z = z, heading = heading, pose = pose, health = health }
  end)
  return seen
end

local function run(steps)
  for _ = 1, steps do
    source.step()
  end
  return look()
end

local function order(side, name, units, fields)
  fields = fields or {}
  fields.side, fields.name, fields.units = side, name, units
  source.order(fields)
end

test.case("a walker goes round a wall, and a flier over it", function()
  begin({ "trooper", 1, -300, 0 }, { "wasp", 1, -300, 0 }, { "drill", 2, 900, -900 })
  order(1, "move", { 1, 2 }, { x = 300, z = 0 })
  test.near(run(130)[2].x, 300, 30)
  for _ = 1, 400 do
    local walker = run(1)[1]
    assert(is_walkable(walker.x, walker.z))
  end
  test.near(look()[1].x, 300, 30)
  test.near(look()[1].z, 0, 30)
end)

test.case("stop stops, and the other side's orders count for nothing", function()
  begin({ "tank", 1, 200, 0 }, { "drill", 2, -900, -900 })
  order(1, "move", { 1 }, { x = 700, z = 0 })
  test.equal(run(24)[1].heading, 64)
  order(1, "stop", { 1 })
  order(2, "move", { 1 }, { x = 700, z = 0 })
  local before = look()[1].x
  assert(before > 250)
  test.equal(run(100)[1].x, before)
end)

test.case("a crowd sent to one spot stands apart", function()
  local pieces, ids = { { "drill", 2, -900, -900 } }, {}
  for id = 2, 31 do
    pieces[id], ids[id - 1] = { "trooper", 1, 300, 300 }, id
  end
  begin(table.unpack(pieces))
  order(1, "move", ids, { x = 600, z = 300 })
  local seen = run(200)
  for a = 2, 31 do
    for b = 2, a - 1 do
      local gap = math.sqrt((seen[a].x - seen[b].x) ^ 2 + (seen[a].z - seen[b].z) ^ 2)
      assert(gap > kinds.trooper.radius * 1.9)
    end
  end
end)

test.case("an attack is pressed home, and the last side standing wins", function()
  begin({ "wasp", 1, 900, 900 }, { "tank", 2, 300, 0 })
  order(2, "stop", { 2 })
  order(1, "attack", { 1 }, { target = 2 })
  local seen = run(800)
  test.equal(seen[2].pose, "die")
  test.equal(seen[1].health, kinds.wasp.health) -- tanks cannot hit fliers
  test.equal(select(2, source.status(1)), 1)
end)

test.case("a building trains what it can, for a price", function()
  begin({ "works", 1, 500, 500 }, { "drill", 2, -900, -900 })
  order(1, "train", { 1 }, { kind = "trooper" })
  order(1, "train", { 1 }, { kind = "wasp" })
  local ore = source.status(1)
  test.equal(run(kinds.wasp.time + 24)[3].kind, "wasp")
  test.equal(source.status(1), ore - kinds.wasp.cost)
end)
