-- Joins a sector's sides into footprints: outlines with their holes.

local crossing = require("host.polygon").crossing
local shapes = require("level.shapes")

---A stretch of a sector's boundary, with the sector on its right.
---@class Stretch
---@field from Vertex
---@field to Vertex
---@field side? Sidedef nil where it closes a gap in the map

---@class Loop: Ring
---@field stretches Stretch[]
---@field area number twice over; negative for a hole

---@class Piece
---@field [integer] Loop the outline, then the holes
---@field sector Sector
---@field west number
---@field north number
---@field east number
---@field south number

local outlines = {}

---@param stretches Stretch[]
---@return Loop
local function loop_of(stretches)
  local loop = { x = {}, z = {}, edge = {}, stretches = stretches }
  for index, stretch in ipairs(stretches) do
    loop.x[index], loop.z[index], loop.edge[index] = stretch.from.x, stretch.from.z, index
  end
  loop.area = shapes.area(loop.x, loop.z)
  return loop
end

---Joins each vertex where the boundary stops to the nearest where it starts again.
---@param stretches Stretch[]
local function close_gaps(stretches)
  local surplus, count = {}, #stretches
  for _, stretch in ipairs(stretches) do
    surplus[stretch.from] = (surplus[stretch.from] or 0) + 1
    surplus[stretch.to] = (surplus[stretch.to] or 0) - 1
  end
  for index = 1, count do
    local stop = stretches[index].to
    if surplus[stop] < 0 then
      local best, least = stop, math.huge
      for other = 1, count do
        local start = stretches[other].from
        local distance = surplus[start] > 0 and (start.x - stop.x) ^ 2 + (start.z - stop.z) ^ 2
        if distance and distance < least then
          best, least = start, distance
        end
      end
      surplus[stop], surplus[best] = surplus[stop] + 1, surplus[best] - 1
      stretches[#stretches + 1] = { from = stop, to = best }
    end
  end
end

---Takes the way on that turns most to the right, which keeps to the same part of the sector.
---@param arrived Stretch
---@param ways Stretch[]
---@return Stretch
local function take_rightmost(arrived, ways)
  local dx, dz = arrived.to.x - arrived.from.x, arrived.to.z - arrived.from.z
  local best, most = 1, -math.huge
  for index = 1, #ways > 1 and #ways or 0 do
    local ex, ez = ways[index].to.x - arrived.to.x, ways[index].to.z - arrived.to.z
    local turn = math.atan(dx * ez - dz * ex, dx * ex + dz * ez)
    if turn > most then
      best, most = index, turn
    end
  end
  return table.remove(ways, best)
end

---Follows the stretches into loops that pass no vertex twice.
---@param stretches Stretch[]
---@return Loop[]
local function trace(stretches)
  local leaving, loops = {}, {}
  for _, stretch in ipairs(stretches) do
    leaving[stretch.from] = leaving[stretch.from] or {}
    table.insert(leaving[stretch.from], stretch)
  end
  for _, first in ipairs(stretches) do
    local stretch = table.remove(leaving[first.from], 1)
    local path, place = {}, {}
    while stretch do
      path[#path + 1] = stretch
      place[stretch.from] = #path
      local start, ways = place[stretch.to], leaving[stretch.to]
      if start then
        loops[#loops + 1] = loop_of(table.move(path, start, #path, 1, {}))
        for index = #path, start, -1 do
          place[path[index].from], path[index] = nil, nil
        end
      end
      stretch = #ways > 0 and take_rightmost(stretch, ways) or nil
    end
  end
  return loops
end

---Whether a loop encloses a point.
---@param loop Loop
---@param x number
---@param z number
---@return boolean
local function encloses(loop, x, z)
  local xs, zs, inside = loop.x, loop.z, false
  local ax, az = xs[#xs], zs[#zs]
  for i = 1, #xs do
    local bx, bz = xs[i], zs[i]
    if (az > z) ~= (bz > z) and x < ax + (z - az) / (bz - az) * (bx - ax) then
      inside = not inside
    end
    ax, az = bx, bz
  end
  return inside
end

---The smallest piece whose outline encloses a point.
---@param pieces Piece[]
---@param x number
---@param z number
---@return Piece?
function outlines.piece_at(pieces, x, z)
  local best
  for index = 1, #pieces do
    local piece = pieces[index]
    if x >= piece.west and x <= piece.east and z >= piece.north and z <= piece.south then
      if (not best or piece[1].area < best[1].area) and encloses(piece[1], x, z) then
        best = piece
      end
    end
  end
  return best
end

---@param sector Sector
---@param loops Loop[]
---@return Piece[]
local function nest(sector, loops)
  local pieces = {}
  for _, loop in ipairs(loops) do
    if loop.area > 0 then
      local piece = { loop, sector = sector }
      piece.west, piece.north, piece.east, piece.south = shapes.bounds(loop)
      pieces[#pieces + 1] = piece
    end
  end
  for _, loop in ipairs(loops) do
    if loop.area < 0 then
      local dx, dz = loop.x[2] - loop.x[1], loop.z[2] - loop.z[1]
      local x, z = loop.x[1] + dx / 2 - dz * 1e-7, loop.z[1] + dz / 2 + dx * 1e-7
      table.insert(outlines.piece_at(pieces, x, z) or {}, loop)
    end
  end
  return pieces
end

---Cuts the stretches that pass through a point, so that they meet there.
---@param stretches Stretch[]
---@param x number
---@param z number
---@return boolean cut whether any did
local function cut_at(stretches, x, z)
  local vertex, count =
    { x = (x * 1e4 + 0.5) // 1 / 1e4, z = (z * 1e4 + 0.5) // 1 / 1e4 }, #stretches
  for _, stretch in ipairs(stretches) do
    vertex = stretch.from.x == vertex.x and stretch.from.z == vertex.z and stretch.from or vertex
  end
  for index = 1, count do
    local stretch = stretches[index]
    local from, to = stretch.from, stretch.to
    local dx, dz = to.x - from.x, to.z - from.z
    local along, off = dx * (x - from.x) + dz * (z - from.z), dx * (z - from.z) - dz * (x - from.x)
    local between = along > 0 and along < dx * dx + dz * dz and vertex ~= from and vertex ~= to
    if between and off * off < 1e-9 * (dx * dx + dz * dz) then
      stretches[#stretches + 1] = { from = vertex, to = to, side = stretch.side }
      stretch.to = vertex
    end
  end
  return #stretches > count
end

---Drops the holes that make a piece unsound.
---@param piece Piece
---@return Piece? piece nil if even its outline is
local function salvage(piece)
  local loops = table.move(piece, 1, #piece, 1, {})
  table.move({}, 1, #piece, 1, piece)
  for index, loop in ipairs(loops) do
    piece[#piece + 1] = loop
    if crossing(piece) then
      if index == 1 then
        return nil
      end
      piece[#piece] = nil
    end
  end
  return piece
end

local MOST_CUTS = 64

---@param sector Sector
---@param omit fun(what: string)
---@return Piece[]
function outlines.of(sector, omit)
  local stretches = {}
  for index, side in ipairs(sector.sides) do
    stretches[index] = { from = side.from, to = side.to, side = side }
  end
  close_gaps(stretches)
  if #stretches > #sector.sides then
    omit("gaps in sectors' outlines (closed with straight lines)")
  end
  local sound
  for attempt = 0, MOST_CUTS do
    sound = {}
    for _, piece in ipairs(nest(sector, trace(stretches))) do
      local x, z = crossing(piece)
      if x and z and attempt < MOST_CUTS and cut_at(stretches, x, z) then
        sound = nil
        break
      elseif x then
        omit("loops that overlap others of their sector")
      end
      sound[#sound + 1] = not x and piece or salvage(piece)
    end
    if sound then
      break
    end
  end
  return sound
end

return outlines
