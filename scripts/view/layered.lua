-- The image of one view of a frame: cut from a strip if need be, with the layers that lie over it.

local filmation = require("view.filmation")
local tokens = require("text.tokens")

local layered = {}

local LAYERS = { "team", "emissive" }
local MOST_COLOURS = 32

---@param animation Animation
---@param path string of a frame's image
---@return table<"texture"|"team"|"emissive", string> paths of each layer that it has
function layered.paths(animation, path)
  local paths, stem, ending = { texture = path }, path:match("^(.*)(%.%a+)$")
  for _, layer in ipairs(LAYERS) do
    paths[layer] = animation[layer] and stem .. animation[layer] .. ending
  end
  return paths
end

---A part of a strip. Each layer is copied out only when it is first wanted.
---@param strip Image
---@param left integer
---@param width integer
---@param height integer
---@return Image
local function cut_from(strip, left, width, height)
  local function cut(image, layer)
    image[layer] = strip[layer] and strip[layer]:crop(left, 0, width, height)
    return rawget(image, layer)
  end
  return setmetatable({}, { __index = cut })
end

---@param pool Pool
---@param animation Animation
---@param path string where `*` stands for the view's number
---@param view integer
---@param ref Ref the frame's line
---@return Image
function layered.image(pool, animation, path, view, ref)
  path = path:gsub("%*", view)
  local base = pool:picture(path, ref)
  if base.faulty or ref.colour or not (animation.strip or animation.team or animation.emissive) then
    return base
  end
  local width, height = base.texture:size()
  local count = animation.strip and filmation.view_count(animation) or 1
  if width % count ~= 0 then
    local message = "%s is %d pixels wide, which does not divide into %d views"
    return pool:fail(ref, message:format(tokens.show(path), width, count))
  end
  local image, paths = {}, layered.paths(animation, path)
  for _, layer in ipairs({ "texture", table.unpack(LAYERS) }) do
    local picture = paths[layer] and pool:picture(paths[layer], ref)
    if picture then
      local across, down = picture.texture:size()
      if picture.faulty then
        return picture
      elseif across ~= width or down ~= height then
        local message = "%s must be %d x %d, like the image that it lies over"
        return pool:fail(ref, message:format(tokens.show(paths[layer]), width, height))
      end
      image[layer] = picture.texture
    end
  end
  return count == 1 and image or cut_from(image, width // count * view, width // count, height)
end

---A store of things made in each colour. A full one is dropped, so that a script which cycles
---through colours does not fill the memory.
---@generic T
---@param store? table<integer, T>
---@return table<integer, T>
function layered.with_room(store)
  local count = 0
  for _ in next, store or {} do
    count = count + 1
  end
  return count < MOST_COLOURS and store or {}
end

---@param image Image one with a mask
---@param colour integer
---@return Texture in a team's colour
function layered.dyed(image, colour)
  if not (image.dyed and image.dyed[colour]) then
    image.dyed = layered.with_room(image.dyed)
    image.dyed[colour] = image.texture:dye(image.team, colour)
  end
  return image.dyed[colour]
end

return layered
