-- Turns a level's borders into the walls that the view draws, once for each level.

---A face, from its left end to its right as seen.
---@class Wall
---@field x1 number
---@field z1 number
---@field x2 number
---@field z2 number
---@field bottom number
---@field top number
---@field surface integer
---@field shade number
---@field u1 number the texel column at each end
---@field u2 number
---@field v number the texel row at height 0
---@field v_scale number texels to a unit of height

---@param walls Wall[]
---@param paint Paint
---@param border Border
local function add_walls(walls, paint, border)
  for index, face in ipairs(border.faces) do
    local x1, z1, x2, z2 = border.x1, border.z1, border.x2, border.z2
    if face.front then
      x1, z1, x2, z2 = x2, z2, x1, z1
    end
    -- The engine's painter knows the materials, and calls back for each band of the face.
    local outward = face.entry.kind == "block"
    paint:side(
      border[index],
      face.other,
      outward,
      face.bottom,
      face.top,
      function(surface, bottom, top, u, u_x, u_z, v, v_scale, shade)
        local wall = { x1 = x1, z1 = z1, x2 = x2, z2 = z2, bottom = bottom, top = top }
        wall.surface, wall.shade, wall.v, wall.v_scale = surface, shade, v, v_scale
        wall.u1, wall.u2 = u + x1 * u_x + z1 * u_z, u + x2 * u_x + z2 * u_z
        walls[#walls + 1] = wall
      end
    )
  end
end

---@param view View
---@return Wall[][] walls on each node's line
return function(view)
  local level, by_node = view.level, {}
  for node = 1, #level.tree.a do
    by_node[node] = {}
    for index = level.first_border[node], level.first_border[node + 1] - 1 do
      add_walls(by_node[node], view.stage.paint, level.borders[index])
    end
  end
  return by_node
end
