-- The three modes, worked by their keys.
local game = require("game")
local scene = require("view.scene")
local test = require("test")
local watcher = require("view.state")

local function press(action)
  test.command("+" .. action)
  test.tick()
  test.command("-" .. action)
end

local function aim_at(x, y, z)
  test.command(("teleport %g %g %g"):format(x, y + 200, z + 200))
  test.command("yaw 0")
  test.command("pitch -45")
  test.tick()
end

local function first(kind)
  for _, actor in ipairs(watcher.actors) do
    if actor.kind == kind then
      return actor
    end
  end
end

test.case("a second is 24 steps, times the speed", function()
  test.tick(60)
  test.equal(watcher.step, 24)
  press("hold")
  test.tick(30)
  test.equal(watcher.step, 24)
  test.command("speed 4")
  test.tick(15)
  test.equal(watcher.step, 48)
end)

test.case("motion is even between steps and between ticks", function()
  local wasp = first("wasp")
  test.tick(40)
  local last
  for _ = 1, 30 do
    test.tick()
    for fraction = 0.25, 1, 0.25 do
      local x, _, z = scene.place(wasp, scene.lag(fraction))
      if last then
        test.near(math.sqrt((x - last.x) ^ 2 + (z - last.z) ^ 2), 5.2 * 24 / 240, 0.1)
      end
      last = { x = x, z = z }
    end
  end
end)

test.case("a unit under the crosshair is selected, and ordered only in command", function()
  local tank = first("tank")
  test.command("pause")
  aim_at(tank.x, tank.y + 20, tank.z)
  press("fire")
  test.equal(watcher.selection[1].id, tank.id)
  aim_at(-1000, game.ground(-1000, 0), 0)
  press("move")
  assert(not watcher.beacon)
  press("command")
  press("move")
  test.command("speed 8")
  test.tick(60)
  test.near(tank.x, -1000, 20)
  test.near(tank.z, 0, 20)
end)

test.case("the keys drive a unit that is taken over, and the eye rides in it", function()
  press("pilot")
  local unit = watcher.piloted
  local x, z = unit.x, unit.z
  test.command("yaw 270")
  test.command("+forward")
  test.tick(60)
  test.command("-forward")
  test.tick(30)
  assert(unit.x < x - 50 and math.abs(unit.z - z) < 30)
  test.equal(unit.pose, "idle")
  test.near(game.player().x, unit.x, 2)
end)
