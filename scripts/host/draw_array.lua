---@meta host.draw_array

---The draw array: one view's strips for one frame, in flat memory that is reused.
local draw_array = {}

---A camera on a part of the target. Pixel (i, j) looks along
---`forward + right * (i + 0.5 - centre_x) / focal + up * (centre_y - j - 0.5) / focal`.
---@class Projection
---@field x number the eye
---@field y number
---@field z number
---@field yaw number
---@field pitch? number a true turn, like `roll`, `forward_*` and `up_*`; slots ignore them
---@field roll? number
---@field focal number pixels
---@field centre_x number where `forward` meets the target
---@field centre_y number
---@field left? integer the part of the target that is drawn
---@field top? integer
---@field crop_left? integer with `crop_width`, the only columns drawn; they go at the target's left
---@field crop_width? integer
---@field width integer
---@field height integer

---@class Atmosphere
---@field fog? integer 0xRRGGBB
---@field fog_near? number the depth where fog begins
---@field fog_far? number the depth where it hides everything
---@field lantern_reach? number adds `min(lantern_most, lantern_reach / depth)` to the light
---@field lantern_most? number
---@field sun_x? number toward the sun, which shades meshes
---@field sun_y? number
---@field sun_z? number
---@field sun_strength? number the share of light lost by what faces away from it
---@field background? integer what `View:begin` gives to `background`
---@field unlit? boolean show the textures' own colours

---One strip: a piece of one column that shows any plane. A row shows the texel (uw / w, vw / w).
---@class Slot
---@field column integer from 0, at the target's left
---@field top integer its first row, from 0
---@field bottom integer the row after its last
---@field surface integer
---@field w number 1 / depth, at the centre of the top row
---@field uw number u / depth
---@field vw number v / depth
---@field w_step number what each gains with every row down
---@field uw_step number
---@field vw_step number
---@field light number
---@field tint integer 0xRRGGBB

---An upright picture that faces the camera. It also takes a Sprite's `source_*` and `flip_*`.
---@class Billboard
---@field texture? Texture
---@field material? string|integer for `view:billboard`, an image's name or a colour: sets `texture`
---@field x number where its anchor stands
---@field y number
---@field z number
---@field anchor_x? number texels from the left of the picture as shown; default its middle
---@field anchor_y? number texels from its top; default its bottom edge
---@field scale? number units to a texel
---@field flip_x? boolean
---@field emissive? Texture of the same size, added whatever the light
---@field shadow? number the radius of a soft shadow on the ground, which then never hides its feet
---@field ground? number the height of that shadow; default `y`
---@field light? number
---@field tint? integer
---@field glow? number
---@field alpha? number
---@field blend? Blend

---@class DrawArray
local DrawArray = {}

---@return DrawArray
function draw_array.new() end

---Where a point of the world shows; nothing if it is behind the eye.
---@param projection Projection
---@param x number
---@param y number
---@param z number
---@return number? x
---@return number? y
---@return number? scale pixels to a unit at that distance
function draw_array.project(projection, x, y, z) end

---The unit vector to a camera's right.
---@param projection Projection
---@return number x
---@return number y
---@return number z
function draw_array.right(projection) end

---Empties the array and opens every column.
---@param scenery Scenery
---@param projection Projection
---@param atmosphere Atmosphere
function DrawArray:begin(scenery, projection, atmosphere) end

---The two functions that a walk calls, which last as long as the array. `sees` says whether
---anything in a group's bounds could reach an open pixel. `fill` adds some groups' slots where
---columns are open and closes them, then answers `sees(next)`. Groups must come near to far.
---Group 0 is empty and never seen.
---@return fun(next: integer, ...: integer): boolean fill
---@return fun(group: integer): boolean sees
function DrawArray:walker() end

---Gives a surface, usually the sky, to every pixel still open.
---@param surface integer
function DrawArray:fill_rest(surface) end

---Sets this frame's colour for pixels that no slot covers. It is black otherwise.
---@param colour integer|false false leaves them transparent
---@param below? integer another for below the horizon
function DrawArray:background(colour, below) end

---Adds the scenery's prisms. Call it once the columns are closed.
function DrawArray:fill_prisms() end

---Adds the scenery's terrain, as one item. From under the ground it is not drawn.
function DrawArray:fill_terrain() end

---Whether anything within `radius` of a place could show in front of what closed its columns.
---@param x number
---@param z number
---@param radius number
---@return boolean
function DrawArray:may_see(x, z, radius) end

---@param billboard Billboard
function DrawArray:billboard(billboard) end

---@return integer slots
function DrawArray:count() end

---Reads a slot, counted from 1.
---@param index integer
---@param into? table reused for the answer, so that a frame makes no garbage
---@return Slot
function DrawArray:get(index, into) end

---Rewrites a slot; fields left out keep their values. Where slots overlap, the nearer shows.
---@param index integer
---@param slot Slot|table
function DrawArray:set(index, slot) end

---Adds a slot. The arguments are a Slot's fields; a fractional row goes to the nearest.
---@param column integer
---@param top number
---@param bottom number
---@param surface integer
---@param w number
---@param uw number
---@param vw number
---@param w_step number
---@param uw_step number
---@param vw_step number
---@param shade? number multiplies the surface's light
function DrawArray:add(column, top, bottom, surface, w, uw, vw, w_step, uw_step, vw_step, shade) end

return draw_array
