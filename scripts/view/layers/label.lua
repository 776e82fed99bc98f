-- Label frames: text, wrapped and aligned, in glyphs made at the size they are shown.
local font = require("host.font")

local label = {}

local DEFAULT_SIZE = 28
local ACROSS = { left = 0, centre = 0.5, right = 1 }
local DOWN = { top = 0, middle = 0.5, bottom = 1 }

-- How much of a paragraph to hand the font at a time: more than any line holds.
local WINDOW = 4096

local function shown(value)
  if type(value) ~= "number" then
    return (value == nil or type(value) == "table") and "" or tostring(value)
  end
  return (("%.2f"):format(value):gsub("%.?0+$", ""):gsub("^%-0$", "0"))
end

local function text_of(frame, stats)
  if not frame.stat then
    return frame.text or ""
  end
  local values = { value = shown(stats[frame.stat]), max = shown(stats[frame.max_stat]) }
  return ((frame.format or "{value}"):gsub("{(%a+)}", values))
end

local function wrap_paragraph(lines, text, width, size, face)
  local from = 1
  repeat
    local rest = text:sub(from, from + WINDOW)
    local bytes = font.fit(rest, width, size, face)
    if bytes < #rest then
      local words = rest:sub(1, bytes + 1):match("^(.*[^ ]) ")
      bytes = words and #words or math.max(bytes, #rest:match("^.[\128-\191]*"))
    end
    lines[#lines + 1] = rest:sub(1, bytes)
    from = text:find("[^ ]", from + bytes)
  until not from
end

---Breaks text at spaces, and inside a word only when that word is wider than a line.
---@param text string
---@param width number in pixels
---@param size number
---@param face? Typeface
---@return string
function label.wrap(text, width, size, face)
  if font.measure(text, size, face) <= width then
    return text
  end
  local lines = {}
  for paragraph in (text .. "\n"):gmatch("(.-)\n") do
    wrap_paragraph(lines, paragraph, width, size, face)
  end
  return table.concat(lines, "\n")
end

-- The frame's text as it will be drawn in a width of so many pixels, and its size in pixels.
local function set_type(frame, stats, scale, pixels)
  local text, size = text_of(frame, stats), (frame.font_size or DEFAULT_SIZE) * scale
  if pixels and not frame.no_wrap then
    -- Rounding a frame's edges may take a pixel from a label that was sized to its text.
    text = label.wrap(text, pixels + 1, size, frame.font)
  end
  return text, size
end

---@param frame FlatFrame
---@param scale number
---@param scene LayerScene
---@param pixels? integer the width it must wrap in
---@return number width
---@return number height
function label.measure(frame, scale, scene, pixels)
  local text, size = set_type(frame, scene.stats, scale, pixels)
  if text == "" then
    return 0, 0
  end
  local width, height = font.measure(text, size, frame.font)
  return width / scale, height / scale
end

---Paints a frame's text.
---@param brush Brush
---@param frame FlatFrame
---@param colour? integer
---@param across "left"|"centre"|"right" unless the frame says otherwise
---@param down "top"|"middle"|"bottom"
function label.paint_text(brush, frame, colour, across, down)
  local text, size = set_type(frame, brush.scene.stats, brush.scale, brush.width)
  local _, height = font.measure(text, size, frame.font)
  across, down = frame.h_align or across, frame.v_align or down
  local x = brush.x + math.floor(brush.width * ACROSS[across])
  local y = brush.y + math.floor((brush.height - height) * DOWN[down])
  if frame.shadow then
    local drop = math.max(1, size // 16)
    brush:text(text, frame.shadow, x + drop, y + drop, size, frame.font, across)
  end
  brush:text(text, colour or 0xFFFFFF, x, y, size, frame.font, across)
end

---@param brush Brush
---@param frame FlatFrame
function label.paint(brush, frame)
  label.paint_text(brush, frame, frame.text_colour or frame.colour, "left", "top")
end

return label
