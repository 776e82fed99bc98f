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
game.keyword("force", {
  arguments = "SIDE:1..2 KIND:word X Z [YAW [COUNT:1..1000]]",
  repeats = true,
  help = "A building, or COUNT units in ranks",
})
game.keyword("seed", { arguments = "NUMBER:whole", help = "Varies the computer's choices" })
game.keyword("stream", { arguments = "NAME:word", help = "Shows a recording in place of a battle" })

---@param x number
---@param z number
---@return boolean
local function is_walkable(x, z)
  local height, slope = game.ground(x, z)
  return height ~= nil and slope <= STEEPEST and height > (game.water() or -math.huge)
end

---@param pieces Piece[] added to
---@param line any[] a `force` line's arguments
local function muster(pieces, line)
  local owner, name, x, z, yaw, count = table.unpack(line, 1, 6)
  name, yaw, count = name:lower(), yaw or 0, math.floor(count or 1)
  local kind = kinds[name] or error(("`force` names '%s', which is not in kinds.lua"):format(name))
  local abreast, gap = math.min(count, math.ceil(math.sqrt(count * 3))), kind.radius * 3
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

---@param sheet Sheet
---@return Setup
function field.survey(sheet)
  local lines, pieces = sheet.properties, {}
  for _, line in ipairs(lines.force or {}) do
    muster(pieces, line)
  end
  local west, north, width, depth = table.unpack(lines.battlefield or { -2048, -2048, 4096, 4096 })
  local ground = grid.new(west, north, width, depth, is_walkable)
  return { grid = ground, pieces = pieces, seed = lines.seed or 1 }
end

return field
