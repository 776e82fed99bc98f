-- What keys mean in a menu, and which button lies in a direction from another.
local navigation = {}

---@alias MenuMove "up"|"down"|"left"|"right"|"choose"|"back"

---@type table<string, MenuMove>
navigation.MOVES = {
  Return = "choose",
  ["Keypad Enter"] = "choose",
  Space = "choose",
  ["Pad A"] = "choose",
  Escape = "back",
  ["Pad B"] = "back",
  ["Pad Start"] = "back",
  Tab = "down",
}
for _, name in ipairs({ "Up", "Down", "Left", "Right" }) do
  for _, device in ipairs({ "", "Pad ", "Left Stick " }) do
    navigation.MOVES[device .. name] = name:lower()
  end
end

local DIRECTIONS = { up = { 0, -1 }, down = { 0, 1 }, left = { -1, 0 }, right = { 1, 0 } }

---The nearest button in a direction, favouring those in line. Past the last, the way wraps round.
---@param buttons Button[]
---@param from Button
---@param move "up"|"down"|"left"|"right"
---@return Button
function navigation.neighbour(buttons, from, move)
  local way_x, way_y = table.unpack(DIRECTIONS[move])
  local best, least = from, math.huge
  for _, button in ipairs(buttons) do
    local dx = button.x + button.width / 2 - from.x - from.width / 2
    local dy = button.y + button.height / 2 - from.y - from.height / 2
    local ahead, aside = dx * way_x + dy * way_y, math.abs(dx * way_y + dy * way_x)
    local thickness = math.abs(way_x * from.width + way_y * from.height)
    local cost = ahead + 3 * aside + (ahead < 0 and 1e6 or 0)
    if math.abs(ahead) >= thickness / 2 and cost < least then
      best, least = button, cost
    end
  end
  return best
end

return navigation
