---@meta host.scenery

---A level's looks, described once so that a frame needs one call for each group of borders.
---Each thing joins the latest of its parent kind: flats a stack, faces a border, and borders a
---group or a prism. Surface 0 is black and stack 0 is empty.
local scenery = {}

---A texture, and how it is lit and laid.
---@class Surface
---@field texture Texture
---@field light? number default 1, which shows the texture as it is
---@field tint? integer 0xRRGGBB
---@field glow? number the least light it is shown with
---@field clear? boolean it is drawn over what lies behind it, by its texture's alpha
---@field alpha? number multiplies that alpha
---@field blend? Blend
---@field u? number on a flat, the texel at the world's origin
---@field v? number
---@field u_scale? number texels to a unit
---@field v_scale? number
---@field sky_repeats? number makes it a panorama, shown this many times in a full turn
---@field sky_horizon? number the panorama's row at eye level
---@field entry? integer the index of the entry it came from
---@field west? number the bounds of its flats, which lamps light if they lie at one height
---@field north? number
---@field east? number
---@field south? number

---@class Scenery
local Scenery = {}

---@return Scenery
function scenery.new() end

---@param surface Surface
---@return integer surface its number
function Scenery:surface(surface) end

---Begins a stack: the floors and ceilings over one place.
---@return integer stack
function Scenery:stack() end

---Adds a level floor or ceiling. A stack's flats go from the lowest up.
---@param surface integer
---@param height number
---@param is_floor boolean
function Scenery:flat(surface, height, is_floor) end

---Begins a group: borders that do not hide one another. The bounds hold everything that a walk
---skips when the group is not seen.
---@param west number
---@param north number
---@param east number
---@param south number
---@param top number the greatest height in the bounds
---@param ceiling number the highest ceiling in the bounds
---@return integer group
function Scenery:group(west, north, east, south, top, ceiling) end

---Begins a prism: something that moves or is see-through. Borders with stack 0 behind them carry
---its sides. The others form clockwise convex rings, with its top and bottom in that stack.
---@param west number
---@param north number
---@param east number
---@param south number
---@param in_groups boolean groups hold its sides too, and show them unless it has moved sideways
---@return integer prism
function Scenery:prism(west, north, east, south, in_groups) end

---Adds an upright line on the plan. Its front is on the side of (z2 - z1, x1 - x2).
---@param x1 number
---@param z1 number
---@param x2 number
---@param z2 number
---@param front integer the stack whose flats end here, on that side
---@param back integer
function Scenery:border(x1, z1, x2, z2, front, back) end

---@param surface integer
---@param on_front boolean which side of the border sees it
---@param bottom number
---@param top number
---@param u_left number texels at its ends, as seen
---@param u_right number
---@param v number the texel at height 0
---@param shade number multiplies its light
---@param prism? integer in a group: the prism whose side it is
function Scenery:face(surface, on_front, bottom, top, u_left, u_right, v, shade, prism) end

---Makes a prism a ramp: its top is a plane, which also cuts its sides.
---@param prism integer
---@param height number at the world's origin
---@param east number what that gains with each unit east
---@param south number
---@param shade number multiplies the light on its top
function Scenery:slope(prism, height, east, south, shade) end

---A surface on terrain, and where it lies.
---@class TerrainGround
---@field surface integer
---@field low? number heights
---@field high? number
---@field gentlest? number degrees of slope
---@field steepest? number
---@field paint? integer the colour that marks it on the painted map

---@class TerrainLooks
---@field water? integer a surface
---@field water_level? number
---@field sun_x? number the unit direction toward the sun
---@field sun_z? number
---@field sun_strength? number

---Gives the scenery its one terrain, lit as the surface of the first ground is.
---@param field Heightfield
---@param grounds TerrainGround[] 1 to 100; the last that fits a place shows, or else the first
---@param looks TerrainLooks
---@param paint? Texture stretched over the map
function Scenery:terrain(field, grounds, looks, paint) end

---Puts a prism this far from where it was described.
---@param prism integer
---@param dx number
---@param dy number
---@param dz number
---@param hidden? boolean
function Scenery:move(prism, dx, dy, dz, hidden) end

---Gives a lightmap to each face and flat that a lamp reaches. Call it once, after adding them.
---@param lamps Lamp[]
function Scenery:lamps(lamps) end

---Works out the lightmaps, those that have been seen first.
---@param solid World what casts shadows
---@param rays? integer stops after about this many
---@return boolean finished
function Scenery:bake(solid, rays) end

---The light that lamps throw on a flat at a place.
---@param surface integer
---@param x number
---@param z number
---@return number red
---@return number green
---@return number blue
function Scenery:lamplight(surface, x, z) end

return scenery
