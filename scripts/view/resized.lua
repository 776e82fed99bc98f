-- Textures that are drawn into again and again.
local textures = require("host.texture")

---@param texture? Texture
---@param width integer
---@param height integer
---@return Texture texture the same one if it has that size, or else a new one
return function(texture, width, height)
  if texture then
    local old_width, old_height = texture:size()
    if old_width == width and old_height == height then
      return texture
    end
  end
  return textures.new(width, height)
end
