---@meta host.queue

---The sprite queue: everything to be drawn, in order. It grows as needed and drops nothing.
local queue = {}

---@alias Blend "alpha"|"add"|"screen"|"multiply"|"overlay"|"hardlight"|"dodge"|"average"

---A rectangle of a texture, drawn on a rectangle of pixels. The table may be reused.
---@class Sprite
---@field texture? Texture plain white if absent, which `tint` colours
---@field x number left edge, in pixels
---@field y number top edge
---@field width? number default: the source's
---@field height? number
---@field source_x? number the source rectangle, in texels; default: the whole texture
---@field source_y? number
---@field source_width? number past the texture's edge it repeats, which tiles it
---@field source_height? number
---@field flip_x? boolean
---@field flip_y? boolean
---@field clip_x? number nothing is drawn outside this rectangle
---@field clip_y? number
---@field clip_width? number
---@field clip_height? number
---@field tint? integer 0xRRGGBB, multiplied in
---@field alpha? number 0 to 1
---@field blend? Blend default "alpha"
---@field layer? number higher layers are drawn later, equal ones in the order given; default 0

---@class Queue
local Queue = {}

---@return Queue
function queue.new() end

---Sets how many threads draw, the caller among them; 0 means one for each core.
---@param count? integer
---@return integer count the number now in use
function queue.threads(count) end

---Draws with the portable kernels even where quicker ones can run. The pixels are the same.
---@param only boolean
function queue.portable(only) end

---Empties the queue, keeping its memory.
function Queue:clear() end

---@param sprite Sprite
function Queue:sprite(sprite) end

---Pushes a draw array. It is held, not copied: what it contains at `draw` is drawn.
---@param array DrawArray
---@param layer? number
function Queue:view(array, layer) end

---Adds another queue's sprites, so that something unchanging is described once.
---@param other Queue
---@param dx? number pixels to shift them by
---@param dy? number
---@param layer? number added to their layers
function Queue:append(other, dx, dy, layer) end

---@return integer slots how many its draw arrays hold
function Queue:slots() end

---Some columns of a target, drawn on as if they were all of it.
---@class Portion
---@field left? integer
---@field width? integer
---@field left_eye? Texture mixed with what is drawn, the right eye's, into an anaglyph

---Draws everything over what `target` holds. The queue keeps its contents.
---@param target Texture
---@param portion? Portion
function Queue:draw(target, portion) end

return queue
