-- The sheet keywords that set up a battle, and the survey that turns a level into plain data.
local game = require("game")
local grid = require("battle.grid")
local kinds = require("kinds")

local field = {}

local STEEPEST = 32 -- degrees that can be walked

game.keyword("battlefield", {
  arguments = "WEST NORTH WIDTH:64..16384 DEPTH:64..16384",
  help = "The part of the terrain that is fought over",
})
for name, kind in pairs(kinds) do
  game.keyword(name, {
    arguments = "SIDE:1..2 X Z [YAW [COUNT:1..1000]]",
    repeats = true,
    help = ("Places one %s, or COUNT in ranks"):format(kind.title),
  })
end
game.keyword("seed", { arguments = "NUMBER:whole", help = "Varies the computer's choices" })
game.keyword("stream", { arguments = "NAME:word", help = "Shows a recording in place of a battle" })

---@param x number
---@param z number
---@return boolean
local function is_walkable(x, z)
  local height, slope = game.ground(x, z)
  return height ~= nil and slope <= STEEPEST and height > (game.water() or -math.huge)
end

---@param pieces BattlePiece[] added to
---@param name string a kind
---@param line number[] the arguments of its keyword
local function muster(pieces, name, line)
  local owner, x, z, yaw, count = line[1], line[2], line[3], line[4] or 0, math.floor(line[5] or 1)
  local abreast, gap = math.min(count, math.ceil(math.sqrt(count * 3))), kinds[name].radius * 3
  local ahead_x, _, ahead_z = game.direction(yaw)
  for index = 0, count - 1 do
    local right, back = (index % abreast - (abreast - 1) / 2) * gap, index // abreast * gap
    pieces[#pieces + 1] = {
      kind = name,
      owner = math.floor(owner),
      x = x - ahead_z * right - ahead_x * back,
      z = z + ahead_x * right - ahead_z * back,
      heading = math.floor(yaw / 360 * 256) % 256,
    }
  end
end

---@param lines table<string, any> the `properties` of the level's sheet
---@return Setup
function field.survey(lines)
  local pieces = {}
  for name in pairs(kinds) do
    for _, line in ipairs(lines[name] or {}) do
      muster(pieces, name, line)
    end
  end
  local west, north, width, depth = table.unpack(lines.battlefield or { -2048, -2048, 4096, 4096 })
  local ground = grid.new(west, north, width, depth, is_walkable)
  return { grid = ground, pieces = pieces, seed = lines.seed or 1 }
end

return field
