-- Decides how each face and flat looks: its material, its light and where its texture lies.

local materials = require("view.materials")
local tree = require("level.tree")

local abs, sqrt = math.abs, math.sqrt

local NO_OFFSET, UNIT_SCALE = { u = 0, v = 0 }, { u = 1, v = 1 }
local NO_BANDS = {} ---@type Band[]
local DEFAULT_SUN = { bearing = 135, strength = 0.35 }
local DEFAULT_SKY = 0x202830

---Gets a face as it is drawn: its surface, bottom, top, u, u_x, u_z, v, v_y and shade. Its texel at
---(x, y, z) is (u + x * u_x + z * u_z, v - y * v_y).
---@alias Painted fun(surface: integer, ...: number)

---@class Paint
---@field sky integer the sky's surface
---@field private sheet Sheet
---@field private scenery Scenery
---@field private known table<Material, table<integer, integer>> surfaces made so far
---@field private unnamed table<string, Material> by name as typed, for an entry with no state
---@field private along table<Ring, number[]>
---@field sun_x number
---@field sun_z number
---@field sun_strength number
local Paint = {}
Paint.__index = Paint

---@param sheet Sheet
---@param scenery Scenery
---@return integer
local function sky_surface(sheet, scenery)
  local sky = sheet.sky or {}
  local plain = sheet.fog and sheet.fog.colour or DEFAULT_SKY
  local texture = (sky.material and materials.get(sky.material) or materials.named(plain)).texture
  local width, height = texture:size()
  return scenery:surface({
    texture = texture,
    -- By default it reaches about 45 degrees up and down.
    sky_repeats = sky.repeats or math.max(1, (math.pi * height / width + 0.5) // 1),
    sky_horizon = sky.horizon or height / 2,
  })
end

---@param sheet Sheet
---@param scenery Scenery gets the surfaces
---@return Paint
function Paint.new(sheet, scenery)
  local sun = sheet.sun or DEFAULT_SUN
  return setmetatable({
    sheet = sheet,
    scenery = scenery,
    sky = sky_surface(sheet, scenery),
    known = {},
    unnamed = {},
    along = {},
    sun_x = math.sin(math.rad(sun.bearing)),
    sun_z = -math.cos(math.rad(sun.bearing)),
    sun_strength = sun.strength,
  }, Paint)
end

---The light where `entry` meets `other`: the first's, or else the second's, or else the level's.
---@param entry Entry|false
---@param other Entry|false
---@return number light
---@return integer tint
function Paint:light(entry, other)
  return entry and entry.light or other and other.light or self.sheet.ambient or 1,
    entry and entry.tint or other and other.tint or 0xFFFFFF
end

---What multiplies the light on a sloping top: between that of a level top and that of a side.
---@param east number its rise for a unit east
---@param south number
---@return number
function Paint:slope_shade(east, south)
  local rise = sqrt(east * east + south * south)
  local away = rise + east * self.sun_x + south * self.sun_z
  return 1 - self.sun_strength * away / 2 / sqrt(1 + rise * rise)
end

---@param entry Entry
---@param giver Entry whose material it shows
---@return {u: number, v: number} offset
---@return {u: number, v: number} scale
---@return Placing? anchor an offset is measured from its prefab, so that a picture goes with it
local function placing(entry, giver)
  local offset, anchor = entry.offset or giver.offset, entry.offset and entry or giver
  return offset or NO_OFFSET, entry.scale or giver.scale or UNIT_SCALE, offset and anchor.frame
end

local SIDE, FLOOR, CEILING = 0, 1, 2

---@private
---@param ref? Ref
---@param entry Entry the owner
---@param other Entry|false
---@param giver Entry whichever of the two named the material
---@param facing integer SIDE, FLOOR or CEILING
---@return integer surface
---@return Texture? texture
function Paint:surface(ref, entry, other, giver, facing)
  local typed = ref and ref.name or ""
  local material = self.unnamed[typed]
  if not material or giver.name and material.has_states then
    if typed:lower() == "sky" then
      return self.sky, nil
    end
    self.unnamed[typed], material = materials.get(ref), materials.get(ref, giver)
  end
  local known = self.known[material] or {}
  local key = entry.index << 32
    | (other and other.index or 0) << 3
    | (giver == entry and 4 or 0)
    | facing
  if not known[key] then
    local offset, scale, anchor = placing(entry, giver)
    local light, tint = self:light(entry, other)
    self.known[material], known[key] =
      known, self.scenery:surface({
        texture = material.texture,
        light = facing == CEILING and light - abs(light) * self.sun_strength or light,
        tint = tint,
        glow = self.sheet.glow[typed:lower()] or material.glow,
        clear = entry.clear or entry.kind == "pane",
        alpha = entry.opacity,
        blend = entry.blend,
        u = offset.u - (anchor and anchor.x / scale.u or 0),
        v = offset.v - (anchor and anchor.z / scale.v or 0),
        u_scale = 1 / scale.u,
        v_scale = 1 / scale.v,
        entry = entry.index,
        west = entry.west,
        north = entry.north,
        east = entry.east,
        south = entry.south,
      })
  end
  return known[key], material.texture
end

---The surface of a floor or ceiling.
---@param entry Entry its owner
---@param other Entry|false
---@param is_floor boolean
---@return integer surface
function Paint:flat(entry, other, is_floor)
  local solid_name, giver = is_floor and "top" or "bottom", entry
  local ref = entry.materials[solid_name] or entry.materials.faces
  if entry.kind == "carve" and other then
    ref = entry.materials[is_floor and "bottom" or "top"] or entry.materials.faces
    if not ref then
      giver, ref = other, other.materials[solid_name] or other.materials.faces
    end
  end
  return (self:surface(ref, entry, other, giver, is_floor and FLOOR or CEILING))
end

---@param entry Entry
---@param x number the outward normal
---@param z number
---@return Ref?
local function side_material(entry, x, z)
  local given = entry.materials
  if entry.frame then
    x, z = entry.frame:inward(x, z)
  end
  local compass = abs(x) > abs(z) and (x > 0 and "east" or "west") or (z > 0 and "south" or "north")
  return given[compass] or given.sides or given.faces
end

---How far along its curve each segment of a ring starts; the last item is the length of the whole
---ring. A curve starts where a straight side would, so only its far end can show a join.
---@param ring Ring
---@return number[]
local function measure_curves(ring)
  local along, total, reached = {}, 0, 0
  for index = 1, #ring.x do
    local x1, z1, x2, z2 = tree.ends({ ring = ring, index = index })
    local length = sqrt((x2 - x1) ^ 2 + (z2 - z1) ^ 2)
    -- Arcs that follow one another count as one curve.
    along[index] = ring.curve[index - 1] and reached or (x1 * (x2 - x1) + z1 * (z2 - z1)) / length
    reached, total = along[index] + length, total + length
  end
  along[#along + 1] = total
  return along
end

---How far to slide a side's texture along it, so that it starts as it would in its prefab.
---@param side Side
---@param anchor Placing
---@return number
local function anchored(side, anchor)
  local ring, first = side.ring, side.index
  if ring.round then
    return 0
  end
  while ring.curve[first] and ring.curve[first - 1] do
    first = first - 1
  end
  local x1, z1, x2, z2 = tree.ends({ ring = ring, index = first })
  -- A mirror reverses where the ends lie, but the picture between them must still read forwards.
  local x, z = -anchor.x, -anchor.z
  if anchor.mirrored then
    x, z = anchor.x - x1 - x2, anchor.z - z1 - z2
  end
  return (x * (x2 - x1) + z * (z2 - z1)) / sqrt((x2 - x1) ^ 2 + (z2 - z1) ^ 2)
end

---Paints the part of a side between two heights, one band at a time.
---@param side Side
---@param other Entry|false the entry across it from its own
---@param outward boolean it is seen from outside its entry's footprint
---@param bottom number
---@param top number
---@param painted Painted
---@param last_band? integer later bands are left out
function Paint:side(side, other, outward, bottom, top, painted, last_band)
  local entry, ring = side.entry, side.ring
  local bands = entry.edges and (entry.edges[ring.edge[side.index]] or entry.edges[0]) or NO_BANDS
  local band = nil ---@type Band?
  for i = last_band or #bands, 1, -1 do
    local low, high = bands[i].bottom or bottom, bands[i].top or top
    if low <= bottom and high >= top then
      band = bands[i]
      break
    elseif low < top and high > bottom then
      if low > bottom then
        self:side(side, other, outward, bottom, low, painted, i - 1)
      end
      if high < top then
        self:side(side, other, outward, high, top, painted, i - 1)
      end
      band, bottom, top = bands[i], math.max(low, bottom), math.min(high, top)
      break
    end
  end

  local x1, z1, x2, z2 = tree.ends(side)
  local length = sqrt((x2 - x1) * (x2 - x1) + (z2 - z1) * (z2 - z1))
  local dx, dz, sign = (x2 - x1) / length, (z2 - z1) / length, outward and 1 or -1
  local giver, ref = entry, band and band.material
  if entry.kind == "pane" then
    ref = ref
      or entry.materials[outward and "front" or "back"]
      or side_material(entry, dz * sign, -dx * sign)
    if not ref and next(entry.materials) then -- it is one-sided
      return
    end
  else
    ref = ref or side_material(entry, dz, -dx)
  end
  if not ref and entry.kind == "carve" and other then
    giver, ref = other, side_material(other, -dz, dx)
  end
  local surface, texture = self:surface(ref, entry, other, giver, SIDE)

  -- Seen from outside, a side runs from right to left.
  local offset, scale, anchor = placing(entry, giver)
  local rate, start = -sign / scale.u, 0
  if ring.curve[side.index] then
    self.along[ring] = self.along[ring] or measure_curves(ring)
    start = self.along[ring][side.index] - (x1 * dx + z1 * dz)
    if ring.round and texture then -- a whole number of textures, so that there is no join
      local repeats = self.along[ring][#ring.x + 1] / scale.u / texture:size()
      rate = rate * math.max(1, (repeats + 0.5) // 1) / repeats
    end
  end
  local u, v = offset.u + (band and band.u or 0) + start * rate, offset.v + (band and band.v or 0)
  if anchor then
    u, v = u + anchored(side, anchor) * rate, v + anchor.y / scale.v
  end
  local sunward = (dz * self.sun_x - dx * self.sun_z) * sign
  painted(
    surface,
    bottom,
    top,
    u,
    dx * rate,
    dz * rate,
    v,
    1 / scale.v,
    1 - self.sun_strength * (1 - sunward) / 2
  )
end

return Paint
