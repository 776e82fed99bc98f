-- Shapes that the instruments share, in pixels.
local pen = {}

local ELLIPSE_SIDES = 36
local picture, lettering = {}, { face = "bold", align = "centre" }

---@param canvas Canvas
---@return number pixels in one of the layout's units
function pen.unit(canvas)
  return math.min(canvas.height / 1200, canvas.width / 1600)
end

---@param canvas Canvas
---@param name string
---@param x number of its centre
---@param y number
---@param size number
---@param colour integer
---@param alpha? number
function pen.icon(canvas, name, x, y, size, colour, alpha)
  picture.width, picture.height, picture.tint, picture.alpha = size, size, colour, alpha
  canvas:image(name, x - size / 2, y - size / 2, picture)
end

---@param canvas Canvas
---@param text string|number
---@param x number of its centre
---@param y number
---@param size number
---@param colour integer
function pen.text(canvas, text, x, y, size, colour)
  lettering.size, lettering.colour = size, colour
  canvas:text(text, x, y - size * 0.6, lettering)
end

---The four corners of a square.
---@param canvas Canvas
---@param x number of its centre
---@param y number
---@param half number from there to a side
---@param colour integer
---@param alpha? number
function pen.brackets(canvas, x, y, half, colour, alpha)
  local thick = math.max(1, math.floor(pen.unit(canvas) * 3.4))
  local arm = math.floor(math.min(half * 0.45, thick * 12))
  local left, top, size = math.floor(x - half), math.floor(y - half), math.floor(half * 2)
  for across = 0, 1 do
    for down = 0, 1 do
      canvas:box(
        left + across * (size - arm),
        top + down * (size - thick),
        arm,
        thick,
        colour,
        alpha
      )
      canvas:box(
        left + across * (size - thick),
        top + down * (size - arm),
        thick,
        arm,
        colour,
        alpha
      )
    end
  end
end

---@param canvas Canvas
---@param x number of its centre
---@param y number
---@param wide number its radius across
---@param high number
---@param colour integer
---@param alpha? number
function pen.ellipse(canvas, x, y, wide, high, colour, alpha)
  local from_x, from_y = x + wide, y
  for side = 1, ELLIPSE_SIDES do
    local angle = side * 2 * math.pi / ELLIPSE_SIDES
    local to_x, to_y = x + math.cos(angle) * wide, y + math.sin(angle) * high
    canvas:line(from_x, from_y, to_x, to_y, colour, 1, alpha)
    from_x, from_y = to_x, to_y
  end
end

return pen
