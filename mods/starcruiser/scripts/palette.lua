-- The colours of the instruments. ui/Parts.SC2Layout has the same ones, for frames.
local palette = {
  CYAN = 0x58D8FF,
  DIM = 0x2C5470,
  GRID = 0x12304A,
  WHITE = 0xE8F4FF,
  GREEN = 0x60F0A0,
  AMBER = 0xFFB040,
  RED = 0xFF5048,
}

---@param colour integer
---@param level number 0 to 1
---@return integer darker
function palette.dimmed(colour, level)
  local scale = math.floor(level * 256)
  return ((colour & 0xFF00FF) * scale >> 8 & 0xFF00FF) | ((colour & 0xFF00) * scale >> 8 & 0xFF00)
end

return palette
