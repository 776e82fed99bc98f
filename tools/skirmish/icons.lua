---The HUD's panel and icons, each drawn from a function that is below 0 inside its shape.
local patterns = require("tools.textures.patterns")
local reel = require("tools.figures.reel")
local texture = require("host.texture")

local abs, max, min = math.abs, math.max, math.min
local length = patterns.length
local SIDE = 64

---@type table<string, fun(x: number, y: number): number>
local ICONS = {
  move = function(x, y)
    return max(abs(abs(y + 7 - abs(x) * 0.7) - 10) - 4.5, abs(x) - 20)
  end,
  attack = function(x, y)
    return min(
      abs(length(x, y) - 18) - 2.5,
      max(min(abs(x), abs(y)) - 2.5, abs(length(x, y) - 19) - 9)
    )
  end,
  stop = function(x, y)
    return min(
      abs(max(abs(x), abs(y), (abs(x) + abs(y)) * 0.707) - 22) - 2.5,
      max(abs(x) - 13, abs(y) - 4)
    )
  end,
  delegate = function(x, y)
    local tooth = max(-1, min(math.cos(math.atan(y, x) * 8) * 3, 1))
    return max(length(x, y) - 21 - tooth * 4, 9 - length(x, y))
  end,
  ore = function(x, y)
    return max(abs(x) - 15, abs(y) * 0.7 + abs(x) * 0.7 - 20, 1.2 - abs(x - 3))
  end,
  crosshair = function(x, y)
    return min(length(x, y) - 3, max(min(abs(x), abs(y)) - 2, abs(length(x, y) - 22) - 8))
  end,
}

---@param texel fun(x: number, y: number): integer, number from the middle; a colour and an alpha
---@return Texture
local function drawn(texel)
  local texels = {}
  for index = 0, SIDE * SIDE - 1 do
    local colour, alpha = texel(index % SIDE - (SIDE - 1) / 2, index // SIDE - (SIDE - 1) / 2)
    texels[index + 1] = (">I3B"):pack(colour, max(0, min(alpha, 1)) * 255 // 1)
  end
  return texture.new(SIDE, SIDE, table.concat(texels))
end

local function panel(x, y)
  local out = max(abs(x) - 31, abs(y) - 31, (abs(x) + abs(y) - 54) * 0.707)
  if out > -2 then
    return 0x5C7C98, 1 - out
  end
  return 0x0C141E, 0.88
end

return {
  icons = function(module)
    local images = { [module .. "/textures/icons/panel.png"] = drawn(panel) }
    for name, shape in pairs(ICONS) do
      images[("%s/textures/icons/%s.png"):format(module, name)] = drawn(function(x, y)
        local out = shape(x, y)
        return 0x010101 * (max(0, min(0.5 - out, 1)) * 255 // 1), 3 - out -- white, outlined
      end)
    end
    reel.save(images)
  end,
}
