-- The walk: visits the tree near to far, and has the host fill each node's borders into the draw
-- array. A subtree is skipped when its bounds are off the screen or behind closed columns, so the
-- walk ends soon after the last column closes.

---@param route ViewRoute
---@param array DrawArray
---@return fun(x: number, z: number) walk fills the array, just begun, for an eye at (x, z)
return function(route, array)
  local a, b, c, front, back = route.a, route.b, route.c, route.front, route.back
  local fill, sees = array:walker()

  ---@param node integer
  ---@param x number
  ---@param z number
  local function visit(node, x, z)
    while true do
      local near, far = front[node], back[node]
      if a[node] * x + b[node] * z < c[node] then
        near, far = far, near
      end
      if near > 0 then
        if sees(near) then
          visit(near, x, z)
        end
        near = 0
      end
      -- A twig is filled unasked: asking whether it is seen would cost as much.
      if far <= 0 then
        return fill(0, -near, node, -far)
      elseif not fill(far, -near, node) then
        return
      end
      node = far
    end
  end

  return function(x, z)
    if route.root > 0 then
      visit(route.root, x + 0.0, z + 0.0)
    else
      fill(0, -route.root)
    end
  end
end
