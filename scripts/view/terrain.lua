-- Hands a sheet's terrain to the host, which draws it as one item.

local materials = require("view.materials")

local USUAL_WATER = "lake"
local UNDER_WATER = { colour = 0x1C4650, near = -250, far = 700 }

---@param sheet Sheet
---@param stage ViewStage
---@return fun(atmosphere: Atmosphere, eye: Camera) set_air thickens the fog for an eye under water
return function(sheet, stage)
  local entry, paint = sheet.terrain, stage.paint ---@cast entry -?
  local light, tint = paint:light(entry, false)

  ---@param ref? Ref
  ---@param scale? number
  ---@return integer
  local function surface(ref, scale)
    local material = materials.get(ref, entry)
    return stage.scenery:surface({
      texture = material.texture,
      light = light,
      tint = tint,
      glow = ref and sheet.glow[ref.name:lower()] or material.glow,
      u_scale = 1 / (scale or 1),
      v_scale = 1 / (scale or 1),
      entry = entry.index,
    })
  end

  local grounds, water = {}, entry.water
  for i, ground in ipairs(entry.grounds) do
    grounds[i] = setmetatable(
      { surface = surface(ground.material, ground.scale) },
      { __index = ground }
    )
  end
  grounds[1] = grounds[1] or { surface = surface() }
  local usual = { name = USUAL_WATER, file = entry.file, line = entry.line, column = entry.column }
  stage.scenery:terrain(entry.field, grounds, {
    water = water
      and surface(water.material or usual, water.scale or not water.material and 3 or nil),
    water_level = water and water.level,
    sun_x = paint.sun_x,
    sun_z = paint.sun_z,
    sun_strength = paint.sun_strength,
  }, entry.paint)

  local dry, was_under = sheet.fog or {}, false
  return function(atmosphere, eye)
    local under = water and eye.y < water.level and entry.field:at(eye.x, eye.z) ~= nil or false
    if under ~= was_under then
      local fog = under and UNDER_WATER or dry
      atmosphere.fog, atmosphere.fog_near, atmosphere.fog_far = fog.colour, fog.near, fog.far
      was_under = under
    end
  end
end
