-- The forest is too big to be entities. Its trees follow from the terrain, at most one to a square
-- of a grid, and are drawn as figures. Only those beside the player have a solid trunk.
local game = require("game")

local SQUARE, SQUARES = 190, 56 -- the grid runs this many squares each way from the origin
local SHORE, TREE_LINE, STEEPEST = 24, 1500, 32
local KINDS = { "pine", "pine", "pine", "fir", "fir", "fir", "birch", "gorse" }

---@alias Plant { kind: string, x: number, y: number, z: number }

-- It can always be worked out again, so it need not be in `game.state`.
local grown ---@type { all: Plant[], by_square: table<integer, Plant> }?

local near = game.state("forest", {}) ---@type { square?: integer }

game.entity("clearing", { reach = 500 })
game.entity("trunk", { solid = true, radius = 10, height = 200 })

---@param column integer
---@param row integer
---@return integer
local function square_number(column, row)
  return row * 1000 + column
end

---A number from 0 to 1 that is always the same for one square and question.
---@param square integer
---@param question integer
---@return number
local function chance(square, question)
  return math.sin(square * 12.9898 + question * 78.233) * 43758.5453 % 1
end

---Above 0 in a wood, and below it on open ground.
---@param x number
---@param z number
---@return number
local function thickness(x, z)
  return math.sin(x / 700 + 2 * math.sin(z / 1100)) * math.sin(z / 800 + 2 * math.sin(x / 1300))
end

---@param column integer
---@param row integer
---@param clearings Entity[]
---@return Plant?
local function sow(column, row, clearings)
  local square = square_number(column, row)
  local x, z = (column + chance(square, 1)) * SQUARE, (row + chance(square, 2)) * SQUARE
  if chance(square, 3) > math.max(0.06, thickness(x, z) * 2.2) then
    return nil
  end
  local y, slope = game.ground(x, z)
  if not y or y < SHORE or y > TREE_LINE * (1 - chance(square, 4) / 2) or slope > STEEPEST then
    return nil
  end
  for _, clearing in ipairs(clearings) do
    if (x - clearing.x) ^ 2 + (z - clearing.z) ^ 2 < clearing.reach ^ 2 then
      return nil
    end
  end
  return { kind = KINDS[math.floor(chance(square, 5) * #KINDS) + 1], x = x, y = y, z = z }
end

local function forest()
  if not grown then
    grown = { all = {}, by_square = {} }
    local clearings = game.all("clearing")
    for row = -SQUARES, SQUARES do
      for column = -SQUARES, SQUARES do
        local tree = sow(column, row, clearings)
        grown.all[#grown.all + 1], grown.by_square[square_number(column, row)] = tree, tree
      end
    end
  end
  return grown
end

local function replant()
  grown, near.square = nil, nil
end

game.on("start", replant)
game.on("reload", replant)

game.on("tick", function()
  local player = game.player()
  local here = square_number(math.floor(player.x / SQUARE), math.floor(player.z / SQUARE))
  if here ~= near.square then
    near.square = here
    for _, trunk in ipairs(game.all("trunk")) do
      game.remove(trunk)
    end
    for row = -1, 1 do
      for column = -1, 1 do
        local tree = forest().by_square[here + square_number(column, row)]
        if tree and tree.kind ~= "gorse" then
          game.spawn("trunk", { x = tree.x, y = tree.y, z = tree.z })
        end
      end
    end
  end
end)

local figures = {} ---@type table<string, Figure>

game.on("strips", function(array, canvas)
  for _, kind in ipairs(KINDS) do
    figures[kind] = canvas.view:figure(kind, nil, 0)
  end
  local trees = forest().all
  for i = 1, #trees do
    local tree = trees[i]
    figures[tree.kind]:draw(array, tree.x, tree.y, tree.z, 0)
  end
end)
