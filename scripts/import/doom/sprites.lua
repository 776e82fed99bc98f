-- Turns Doom's sprites into billboard animations.

local TIC = require("import.doom.art").TIC
local canvas = require("import.doom.canvas")

---@class Sprites
---@field private art Art
---@field private views table<string, {lump: Lump, flipped: boolean}> by sprite, frame and rotation
---@field private materials table<string, string|false>
local Sprites = {}
Sprites.__index = Sprites

local sprites = {}

---@param art Art
---@return Sprites
function sprites.new(art)
  local views = {}
  for _, lump in ipairs(art.archive:section("S")) do
    views[lump.name:sub(1, 6)] = { lump = lump, flipped = false }
    if #lump.name == 8 then
      views[lump.name:sub(1, 4) .. lump.name:sub(7, 8)] = { lump = lump, flipped = true }
    end
  end
  return setmetatable({ art = art, views = views, materials = {} }, Sprites)
end

---Every picture of a kind, placed with its anchor at 0, 0.
---@private
---@param kind ThingKind
---@param directions integer
---@return Placement[]? placements nil if the WAD lacks one
function Sprites:gather(kind, directions)
  local placements = {}
  for letter in kind.frames:gmatch(".") do
    for index = 0, directions - 1 do
      local frame = kind.sprite .. letter
      local view = self.views[frame .. index + 1] or self.views[frame .. "0"]
      if not view then
        return nil
      end
      local patch = canvas.patch(view.lump)
      -- Doom draws feet over the floor; here the floor would hide them, so they are lifted.
      local top = kind.hangs and patch.top or math.max(patch.top, patch.height)
      local name = frame:lower() .. (directions > 1 and index or "")
      placements[#placements + 1] =
        { patch = patch, x = -patch.left, y = -top, flipped = view.flipped, name = name }
    end
  end
  return placements
end

---Writes a kind's pictures, all of one size so that they share an anchor, and its animation.
---@private
---@param kind ThingKind
---@return string? material
function Sprites:export(kind)
  local directions = self.views[kind.sprite .. kind.frames:sub(1, 1) .. "1"] and 8 or 1
  local placements = self:gather(kind, directions)
  if not placements then
    return nil
  end
  local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
  for _, at in ipairs(placements) do
    left, right = math.min(left, at.x), math.max(right, at.x + at.patch.width)
    top, bottom = math.min(top, at.y), math.max(bottom, at.y + at.patch.height)
    if math.max(right - left, bottom - top) > canvas.LARGEST_SIDE then
      at.patch.lump:fail("is damaged: its anchor is far from those of the sprite's other frames")
    end
  end
  for _, at in ipairs(placements) do
    at.x, at.y = at.x - left, at.y - top
    local png = canvas.compose(right - left, bottom - top, { at }, self.art.palette)
    self.art.output:add("textures/things/" .. at.name .. ".png", png)
  end

  local material = "things/" .. kind.name
  local lines = { "anim " .. material, ("offset %d %d"):format(-left, -top) }
  lines[#lines + 1] = directions > 1 and "directions " .. directions or nil
  lines[#lines + 1] = kind.glows and "glow" or nil
  lines[#lines + 1] = #kind.frames > 1 and ("loop 1\n  delay %.2f"):format(kind.tics * TIC) or nil
  for letter in kind.frames:gmatch(".") do
    local file = (kind.sprite .. letter):lower() .. (directions > 1 and "*" or "")
    lines[#lines + 1] = "frame things/" .. file .. ".png"
  end
  self.art:add_animation(lines)
  return material
end

---@param kind ThingKind
---@return string|false material false if the WAD lacks its pictures
function Sprites:material(kind)
  if self.materials[kind.name] == nil then
    self.materials[kind.name] = self:export(kind) or false
  end
  return self.materials[kind.name]
end

return sprites
