-- The walk: visits the tree near to far, and has the host fill each node's borders into the draw
-- array. A subtree is skipped when its bounds are off the screen or behind closed columns, so the
-- walk ends soon after the last column closes.

---@param route Route
---@param array DrawArray
---@return fun(x: number, z: number) walk fills the array, just begun, for an eye at (x, z)
return function(route, array)
  local a, b, c, front, back = route.a, route.b, route.c, route.front, route.back
  local fill, sees = array:walker()

  ---@param node integer
  ---@param x number
  ---@param z number
  local function visit(node, x, z)
    repeat
      local near, far = front[node], back[node]
      if near ~= far and a[node] * x + b[node] * z < c[node] then
        near, far = far, near
      end
      if near and sees(near) then
        visit(near, x, z)
      end
      local goes_on = fill(node, far)
      node = far --[[@as integer]]
    until not goes_on
  end

  return function(x, z)
    if route.root then
      visit(route.root --[[@as integer]], x + 0.0, z + 0.0)
    end
  end
end
