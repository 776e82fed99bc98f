-- Lesson: replacing the view. This one walks the level's tree itself and works out every slot in
-- Lua: one slot a column, for the nearest wall at eye level, as the first raycasters drew.
--
--   colonnade play --mod columns
local game = require("game")
local maths = require("maths")
local walls_of = require("walls")

local CEILING, FLOOR = 0x383C48, 0x5C5448

local shown, walls ---@type View, Wall[][]
local a, b, c, front, back ---@type number[], number[], number[], integer[], integer[]

-- This frame's.
local array, eye ---@type DrawArray, Projection
local forward_x, forward_z = 0.0, 0.0
local frame, columns_left = 0, 0
local filled_in = {} ---@type integer[] the last frame in which each column got its slot

---The first column whose centre is at or right of a point ahead, kept on the screen.
---@param right number
---@param ahead number
---@return integer
local function column_of(right, ahead)
  local column = eye.centre_x + eye.focal * right / ahead - 0.5
  local first = eye.left or 0
  return math.ceil(maths.clamp(column, first, first + eye.width))
end

---@param wall Wall
local function draw(wall)
  -- Its ends, as distances to the right of the eye and ahead of it.
  local x1, z1, x2, z2 = wall.x1 - eye.x, wall.z1 - eye.z, wall.x2 - eye.x, wall.z2 - eye.z
  local area = x1 * z2 - x2 * z1
  local ahead1, ahead2 = x1 * forward_x + z1 * forward_z, x2 * forward_x + z2 * forward_z
  if area <= 0 or ahead1 <= 0 and ahead2 <= 0 or eye.y < wall.bottom or eye.y >= wall.top then
    return -- seen from behind, or behind the eye, or not at eye level
  end
  local right1, right2 = z1 * forward_x - x1 * forward_z, z2 * forward_x - x2 * forward_z
  local first = ahead1 > 0 and column_of(right1, ahead1) or column_of(-math.huge, 1)
  local last = ahead2 > 0 and column_of(right2, ahead2) or column_of(math.huge, 1)

  -- 1/depth, called w, changes evenly from column to column, and so does u * w.
  local focal, horizon, u1, u2 = eye.focal, eye.centre_y, wall.u1, wall.u2
  local w_step, uw_step =
    (ahead1 - ahead2) / area / focal, (ahead1 * u2 - ahead2 * u1) / area / focal
  local offset = 0.5 - eye.centre_x
  local w0 = (right2 - right1) / area + w_step * offset
  local uw0 = (right2 * u1 - right1 * u2) / area + uw_step * offset
  local up, down = (eye.y - wall.top) * focal, (eye.y - wall.bottom) * focal
  local v, vw_step = wall.v - eye.y * wall.v_scale, wall.v_scale / focal
  local add, surface, shade = array.add, wall.surface, wall.shade
  for column = first, last - 1 do
    if filled_in[column] ~= frame then
      filled_in[column], columns_left = frame, columns_left - 1
      local w = w0 + w_step * column
      local top = horizon + up * w
      top = top > 0 and (top + 0.5) // 1 or 0
      local vw = v * w + (top + 0.5 - horizon) * vw_step
      add(
        array,
        column,
        top,
        horizon + down * w,
        surface,
        w,
        uw0 + uw_step * column,
        vw,
        0,
        0,
        vw_step,
        shade
      )
    end
  end
end

---Visits the side of each node that holds the eye first, so walls come near to far.
---@param node integer
local function walk(node)
  while node > 0 and columns_left > 0 do
    local near, far = front[node], back[node]
    if a[node] * eye.x + b[node] * eye.z < c[node] then
      near, far = far, near
    end
    walk(near)
    for _, wall in ipairs(walls[node]) do
      draw(wall)
    end
    node = far
  end
end

game.view(function(draw_array, canvas)
  local view = canvas.view
  local tree = view.level.tree
  if view ~= shown then
    shown, walls = view, walls_of(view)
    a, b, c, front, back = tree.a, tree.b, tree.c, tree.front, tree.back
  end
  array, eye = draw_array, view.projection
  forward_x, forward_z = math.sin(math.rad(eye.yaw)), -math.cos(math.rad(eye.yaw))
  frame, columns_left = frame + 1, eye.width
  array:background(CEILING, FLOOR)
  walk(tree.root)
end)
