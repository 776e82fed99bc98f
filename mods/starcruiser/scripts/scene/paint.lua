-- Short ways to add a mesh or a glow to a view. Each reuses one table, so drawing makes no garbage.
local vector = require("vector")

local paint = {}

local placing, billboard = {}, { light = 1, blend = "add" }
local TEXELS = { glow = 128, flare = 256, fireball = 192 }

---Begins a mesh. Set more of its fields, then give it to `view:mesh`.
---@param mesh string
---@param at Vector
---@param scale? number
---@return MeshPlacing
function paint.placing(mesh, at, scale)
  vector.copy(placing, at)
  placing.mesh, placing.scale, placing.light, placing.glow = mesh, scale, 1.2, 0.13
  placing.yaw, placing.pitch, placing.roll, placing.scale_y = nil, nil, nil, nil
  placing.forward_x, placing.forward_y, placing.forward_z = nil, nil, nil
  placing.up_x, placing.up_y, placing.up_z = nil, nil, nil
  placing.tint, placing.alpha, placing.blend = nil, nil, nil
  return placing
end

---@param item MeshPlacing
---@param forward Vector
---@return MeshPlacing item
function paint.facing(item, forward)
  item.forward_x, item.forward_y, item.forward_z = forward.x, forward.y, forward.z
  return item
end

---Adds light to whatever is behind a point.
---@param view View
---@param picture "glow"|"flare"|"fireball"
---@param at Vector
---@param size number units across
---@param colour integer
---@param alpha? number
function paint.light(view, picture, at, size, colour, alpha)
  vector.copy(billboard, at)
  billboard.material, billboard.anchor_y = picture, TEXELS[picture] / 2
  billboard.scale, billboard.tint, billboard.alpha = size / TEXELS[picture], colour, alpha
  view:billboard(billboard)
end

return paint
