-- Image frames: a colour, or textures that are stretched, tiled or cut into nine slices.
local pictures = require("view.layers.pictures")

local image = {}

local WHITE = 0xFFFFFF

-- The axes on which each texture type keeps its borders at one texel a unit.
local SLICED_ACROSS = { nineslice = true, border = true, horizontalborder = true, endcap = true }
local SLICED_DOWN = { nineslice = true, border = true }

-- Piece 1, 2 or 3 of one axis: its first texel and texels, then its first pixel and pixels.
local function piece(number, texels, border, start, pixels, scale)
  local edge = math.min(math.floor(border * scale + 0.5), pixels // 2)
  if number == 1 then
    return 0, border, start, edge
  elseif number == 2 then
    return border, texels - 2 * border, start + edge, pixels - 2 * edge
  end
  return texels - border, border, start + pixels - edge, edge
end

local function paint_slices(brush, texture, colour, across, down)
  local width, height = texture:size()
  for row = 1, 3 do
    local v, rows, y, tall = piece(row, height, down, brush.y, brush.height, brush.scale)
    for column = 1, 3 do
      local u, columns, x, wide = piece(column, width, across, brush.x, brush.width, brush.scale)
      brush:source(texture, u, v, columns, rows)
      brush:rectangle(colour, x, y, wide, tall)
    end
  end
end

---Paints one texture, or plain colour, over the whole frame.
---@param brush Brush
---@param look { texture: string?, texture_type: string?, tiled: boolean?, slice: number? }
---@param colour? integer
function image.paint_look(brush, look, colour)
  local kind = look.texture_type
  if kind == "none" or not (look.texture or colour) then
    return
  elseif not look.texture then
    return brush:fill(colour or WHITE)
  end
  local texture = pictures.get(look.texture)
  local width, height = texture:size()
  if SLICED_ACROSS[kind] then
    local shortest = SLICED_DOWN[kind] and math.min(width, height) or width
    local border = math.min(look.slice or shortest // 3, (shortest - 1) // 2)
    return paint_slices(brush, texture, colour or WHITE, border, SLICED_DOWN[kind] and border or 0)
  elseif look.tiled then
    width, height = brush.width / brush.scale, brush.height / brush.scale
  end
  brush:source(texture, 0, 0, width, height)
  brush:rectangle(colour or WHITE, brush.x, brush.y, brush.width, brush.height)
end

---@param brush Brush
---@param frame FlatFrame
function image.paint(brush, frame)
  image.paint_look(brush, frame, frame.layer_colour or frame.colour)
  -- In a button's own images, further layers are its other states and not a stack.
  if frame.overlays and frame.when_highlighted == nil then
    for _, overlay in ipairs(frame.overlays) do
      if overlay.texture then
        image.paint_look(brush, overlay, overlay.layer_colour or frame.colour)
      end
    end
  end
end

---@param frame FlatFrame
---@return number width
---@return number height
function image.measure(frame)
  if not frame.texture or select(2, pictures.get(frame.texture)) then
    return 0, 0
  end
  return pictures.get(frame.texture):size()
end

return image
