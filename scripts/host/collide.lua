---@meta host.collide

---Collision: upright cylinders and rays against walls, platforms and bodies.
---
---A cylinder is `x, y, z, radius, height`, placed by the centre of its feet. Whatever is hit is
---named by its tag: a body's is its id, above 0; scenery's is 0 or below (minus its entry's index,
---in a level). Everything lies in one or more layers, and a query sees the layers in its `mask`,
---which is BLOCKING if left out. Answers never depend on the order in which things were added.
---@class host.collide
---@field SOLID integer 1: scenery that stops bodies, shots and sight
---@field CLEAR integer 2: scenery that can be seen through
---@field BODY integer 4: bodies that block
---@field SENSOR integer 8: what only reports touches. Bits from 16 to 2^30 are the scripts' own
---@field WATER integer 2^31: the water of terrain, which only what floats is stopped by
---@field SCENERY integer SOLID | CLEAR
---@field BLOCKING integer SOLID | CLEAR | BODY
local collide = {}

---A sloping top. A cylinder stands on it at the height under its centre.
---@class RampPlane
---@field height number at the world's origin
---@field east number what that gains with each unit east
---@field south number
---@field low number the height of its low end

---@class World
local World = {}

---@return World
function collide.new() end

---Adds an upright rectangle. It stops cylinders from both sides, and rays that meet its front: the
---side of the normal (z2 - z1, x1 - x2).
---@param x1 number
---@param z1 number
---@param x2 number
---@param z2 number
---@param bottom number
---@param top number
---@param tag integer
---@param layers? integer SOLID if left out
---@param part? integer the part it belongs to; fixed scenery if left out
---@param ramp? RampPlane lowers its top to that plane
function World:add_wall(x1, z1, x2, z2, bottom, top, tag, layers, part, ramp) end

---Adds a slab to stand on or under. Only walls stop sideways motion: add one on each open side.
---@param points number[] x1, z1, x2, z2 ... of a simple polygon
---@param bottom number
---@param top number
---@param bottom_tag integer
---@param top_tag integer
---@param layers? integer SOLID if left out
---@param part? integer the part it belongs to; fixed scenery if left out
---@param ramp? RampPlane lowers its top to that plane
function World:add_platform(points, bottom, top, bottom_tag, top_tag, layers, part, ramp) end

---Adds the world's one terrain, in the layer SOLID. Its edges stop cylinders, but not rays.
---@param field Heightfield
---@param tag integer
function World:add_terrain(field, tag) end

---Indexes the scenery added so far. The first query would do so otherwise.
function World:build() end

---Puts a part at an offset from where it was added. A part is the walls and platforms that were
---given the same number below 0; they move as one. Nothing is pushed.
---@param part integer
---@param dx number
---@param dy number
---@param dz number
function World:place(part, dx, dy, dz) end

---Adds a body, or changes the one with this id.
---@param id integer above 0
---@param x number
---@param y number
---@param z number
---@param radius number
---@param height number
---@param layers? integer BODY if left out
function World:set_body(id, x, y, z, radius, height, layers) end

---Removes a body or a part, if it is there.
---@param id integer
function World:remove(id) end

---Sweeps a cylinder sideways, sliding along walls and stepping up, and then up or down. The body
---`id`, if there is one, is no obstacle and is left at the result. Nothing leaves +-1,000,000.
---@param id integer 0 for none
---@param x number
---@param y number
---@param z number
---@param radius number
---@param height number
---@param dx number
---@param dy number
---@param dz number
---@param step? number the highest ledge it climbs
---@param drop? number it is pulled down onto a floor this near
---@param mask? integer
---@param ignore? integer another body or part to pass through
---@param steepest? number degrees: the steepest slope it walks on; if nil, any rise is a wall
---@return number x
---@return number y
---@return number z
---@return integer? floor what it now stands on
---@return integer? ceiling what its head hit
---@return integer? wall the last thing it slid along
---@return number? nx that wall's normal; 0, 0 when wedged in a corner
---@return number? nz
---@return boolean? stuck it began inside scenery, and has not moved
---@return number? sloped how much higher its floor's slope is here than where it began
---@return boolean? slid it is falling down a slope that is too steep to stand on
function World:move(id, x, y, z, radius, height, dx, dy, dz, step, drop, mask, ignore, steepest) end

---Finds the first thing along a ray; nothing if the way is clear. From inside, the distance is 0.
---@param x number
---@param y number
---@param z number
---@param dx number the direction, of any length
---@param dy number
---@param dz number
---@param reach number
---@param mask? integer
---@param ignore? integer a body or part
---@return number? distance
---@return integer? tag
---@return number? nx
---@return number? ny
---@return number? nz
function World:cast(x, y, z, dx, dy, dz, reach, mask, ignore) end

---Finds something that a cylinder is inside. Touching does not count.
---@param x number
---@param y number
---@param z number
---@param radius number
---@param height number
---@param mask? integer
---@param ignore? integer a body or part
---@return integer? tag
function World:overlap(x, y, z, radius, height, mask, ignore) end

---Finds the highest floor under a disc, at `y` or up to `reach` below it.
---@param x number
---@param y number
---@param z number
---@param radius number
---@param reach number
---@param mask? integer
---@param ignore? integer a body or part
---@return number? y
---@return integer? tag
function World:floor(x, y, z, radius, reach, mask, ignore) end

---Finds a place as near as it can, within `reach`, where a cylinder fits.
---@param x number
---@param y number
---@param z number
---@param radius number
---@param height number
---@param reach number
---@param mask? integer
---@param ignore? integer a body or part
---@return number? x
---@return number? y
---@return number? z
function World:free_spot(x, y, z, radius, height, reach, mask, ignore) end

---Lists the bodies that touch or overlap a cylinder, by rising id.
---@param out integer[] filled from 1; later items are left as they were
---@param x number
---@param y number
---@param z number
---@param radius number
---@param height number
---@param mask? integer every layer if left out
---@return integer count
function World:bodies(out, x, y, z, radius, height, mask) end

---Lists the bodies within `margin` of a body or part, by rising id. With a margin of 0 they touch
---or overlap it; with one below 0 they are inside it.
---@param out integer[] filled from 1; later items are left as they were
---@param id integer
---@param margin number
---@param mask? integer every layer if left out
---@return integer count
function World:bodies_near(out, id, margin, mask) end

return collide
