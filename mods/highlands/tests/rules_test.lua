local game = require("game")
local targets = require("targets")
local test = require("test")

local function press_use()
  test.command("+use")
  test.command("-use")
  test.tick(1)
end

local function stand_at(x, z)
  game.teleport(game.player(), x, math.max(game.ground(x, z), game.water()), z)
  test.tick(60)
end

local function board()
  local craft = game.find("hovercraft")
  stand_at(craft.x + 90, craft.z)
  press_use()
  return craft
end

test.case("the craft can be left on land, but not on the loch", function()
  local player, craft = game.player(), board()
  press_use()
  test.equal(player.craft, nil)
  press_use()
  stand_at(0, 2000)
  press_use()
  assert(player.craft == craft)
  test.near(craft.y, game.water(), 0.1)
end)

test.case("the hull leans with the ground", function()
  local craft = board()
  stand_at(-2900, 1800)
  local _, slope = game.ground(craft.x, craft.z)
  assert(slope > 8)
  test.near(math.sqrt(craft.pitch ^ 2 + craft.roll ^ 2), slope, 3)
end)

test.case("nobody walks across the loch", function()
  stand_at(60, 5000)
  test.command("+forward")
  test.tick(600)
  assert(game.player().z > 4000 and game.player().y > -31)
end)

test.case("the gate opens for the last target, and no sooner", function()
  for _, target in ipairs(targets.left()) do
    test.equal(game.status("gate"), "closed")
    game.damage(target, 1000)
    test.tick(2)
  end
  test.equal(game.status("gate"), "opening")
end)
