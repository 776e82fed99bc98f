-- Where a prefab stands: what takes the coordinates written in it to the world's.

local expression = require("text.expression")

local sin, tidy = expression.sin, expression.tidy

---A mirror, then a turn about the upright axis, then a move.
---@class Placing
---@field x number where its origin lies
---@field y number
---@field z number
---@field turn number degrees clockwise on the map
---@field mirrored boolean whether its x is negated first
---@field private cos number
---@field private sin number
local Frame = {}
Frame.__index = Frame

---@param x number
---@param y number
---@param z number
---@param turn number
---@param mirrored boolean
---@return Placing
function Frame.new(x, y, z, turn, mirrored)
  local fields =
    { x = x, y = y, z = z, turn = turn, mirrored = mirrored, sin = sin(turn), cos = sin(turn + 90) }
  return setmetatable(fields, Frame)
end

---@param dx number
---@param dz number
---@return number dx
---@return number dz
function Frame:direction(dx, dz)
  dx = self.mirrored and -dx or dx
  return dx * self.cos - dz * self.sin + 0.0, dx * self.sin + dz * self.cos + 0.0
end

---A direction in the world as the prefab's lines would give it.
---@param dx number
---@param dz number
---@return number dx
---@return number dz
function Frame:inward(dx, dz)
  local x = tidy(dx * self.cos + dz * self.sin)
  return self.mirrored and -x or x, tidy(dz * self.cos - dx * self.sin)
end

---@param x number
---@param z number
---@return number x
---@return number z
function Frame:point(x, z)
  x, z = self:direction(x, z)
  if self.turn % 90 == 0 then
    return x + self.x, z + self.z
  end
  return tidy(x + self.x), tidy(z + self.z)
end

---@param degrees number
---@return number
function Frame:bearing(degrees)
  return (self.turn + (self.mirrored and -degrees or degrees)) % 360
end

---The frame that `inner` makes when it is written inside this one.
---@param inner Placing
---@return Placing
function Frame:around(inner)
  local dx, dz = self:direction(inner.x, inner.z)
  local turn, mirrored = self:bearing(inner.turn), self.mirrored ~= inner.mirrored
  return Frame.new(self.x + dx, self.y + inner.y, self.z + dz, turn, mirrored)
end

return Frame
