---@meta host.font

---Text in the engine's built-in faces, rasterised at the size it is shown. Strings are UTF-8; a
---stray byte shows as U+FFFD, "\n" starts a line and "\t" moves to the next stop of four spaces.
local font = {}

---@alias Typeface "sans"|"bold"|"mono"

---A piece of text and how to draw it. The table may be reused.
---@class Text
---@field text string
---@field x number in pixels; see `align`
---@field y number top of the first line
---@field size? number pixels to the em, rounded and kept within 1 to 512; default 16
---@field face? Typeface default "sans"
---@field align? "left"|"centre"|"right" which part of each line lies at `x`; default "left"
---@field colour? integer 0xRRGGBB; default white
---@field alpha? number 0 to 1
---@field clip_x? number nothing is drawn outside this rectangle
---@field clip_y? number
---@field clip_width? number
---@field clip_height? number
---@field layer? number as a sprite's

---Adds a sprite to the queue for each visible glyph.
---@param queue Queue
---@param text Text
---@return number width of the widest line
function font.draw(queue, text) end

---@param text string
---@param size number
---@param face? Typeface
---@return number width of the widest line, in pixels
---@return integer height of all the lines
function font.measure(text, size, face) end

---How much of the text's first line fits in a width: always whole characters, possibly none.
---@param text string
---@param width number
---@param size number
---@param face? Typeface
---@return integer bytes
function font.fit(text, width, size, face) end

---@param size number
---@param face? Typeface
---@return integer line_height from one line's top to the next's
---@return integer ascent from a line's top to its baseline
function font.metrics(size, face) end

return font
