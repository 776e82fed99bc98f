-- The shared texture pool: finds what a material's name stands for, and loads each image once.
-- Every material is an animation here; an image or a colour is one of a single frame.

local assets = require("module.assets")
local film = require("level.film")
local filmation = require("view.filmation")
local layered = require("view.layered")
local nearest = require("text.nearest")
local texture = require("host.texture")
local tokens = require("text.tokens")

---@class Image
---@field texture Texture
---@field faulty? boolean it is the chequerboard
---@field team? Texture where team colour shows
---@field emissive? Texture
---@field dyed? table<integer, Texture> by team colour

---@class Pool
---@field problems Problems where to report
---@field private pictures table<string|integer, Image> by path in lower case, or by colour
---@field private sources table<string, string> each Filmation sheet, by path in lower case
---@field private faults table<string, string> why a name or path could not be had
---@field flawed table<string, boolean> the Filmation sheets with errors, by path in lower case
---@field private coming table<string, {batch: TextureBatch, index: integer}> images being decoded
---@field private films? table<string, Animation> by name, once the sheets have been read
local Pool = {}
Pool.__index = Pool

local pool = {}

local FOLDER = "textures/"
local ENGINE_RANK = 1
local IMAGE_TYPES = { png = true, jpg = true, jpeg = true, bmp = true, tga = true, gif = true }

---@param colour_at fun(x: integer, y: integer): integer
---@return Image
local function pattern(colour_at)
  local texels = {}
  for index = 0, 64 * 64 - 1 do
    texels[index + 1] = (">I3B"):pack(colour_at(index % 64, index // 64), 255)
  end
  return { texture = texture.new(64, 64, table.concat(texels)) }
end

local STAND_INS = {
  grid = function(x, y)
    return (x % 32 == 0 or y % 32 == 0) and 0x606060 or 0x909090
  end,
  missing = function(x, y)
    return (x // 16 + y // 16) % 2 == 0 and 0xFF00FF or 0x202020
  end,
}

---@param picture Image
---@return Animation
local function still(picture)
  local state = { frames = { { start = 0, finish = math.huge, views = { [0] = picture } } } }
  local animation = { states = { state }, named = {}, directions = 1, glow = 0, scale = 1 }
  animation.loaded, animation.faulty = true, picture.faulty
  return animation
end

---@param path string
---@return boolean
local function is_image(path)
  return IMAGE_TYPES[path:lower():match("%.(%a+)$")] or false
end

---@param problems Problems
---@return Pool
function pool.new(problems)
  local fields =
    { problems = problems, pictures = {}, sources = {}, faults = {}, flawed = {}, coming = {} }
  return setmetatable(fields, Pool)
end

---A pool that reads some files anew, and keeps what this one has of the rest.
---@param paths table<string, boolean> in lower case
---@param problems Problems
---@return Pool
function Pool:without(paths, problems)
  local copy = pool.new(problems)
  for _, store in ipairs({ "pictures", "sources" }) do
    for key, value in pairs(self[store]) do
      copy[store][key] = not paths[key] and value or nil
    end
  end
  return copy
end

---@private
---@param name "grid"|"missing"
---@return Image
function Pool:stand_in(name)
  self.pictures[name] = self.pictures[name] or pattern(STAND_INS[name])
  return self.pictures[name]
end

---Reports a problem at the line that asked for something.
---@param ref Ref
---@param message string
---@return Image chequerboard
function Pool:fail(ref, message)
  self.problems:error(ref.file, ref.line, ref.column, message, ref.via)
  return { texture = self:stand_in("missing").texture, faulty = true }
end

---@param path string
---@return Texture? texture
---@return string? why
local function decode(path)
  if not assets.exists(path) then
    local hint = nearest.hint(path:sub(#FOLDER + 1), assets.list(FOLDER, true))
    return nil, "there is no image " .. tokens.show(path) .. hint
  end
  local bytes, shown = assets.read(path)
  if not bytes then
    return nil, "cannot read " .. shown
  end
  local decoded, why = texture.decode(bytes)
  return decoded, why and ("cannot read the image %s: %s"):format(shown, why)
end

---@param path string
---@param ref Ref who asks
---@return Image
function Pool:picture(path, ref)
  local key = ref.colour or path:lower()
  if ref.colour and not self.pictures[key] then
    self.pictures[key] = { texture = texture.colour(ref.colour) }
  elseif not self.pictures[key] and not self.faults[key] then
    local coming = self.coming[key]
    local decoded, why = coming and coming.batch:take(coming.index), nil
    if not decoded then
      decoded, why = decode(path)
    end
    self.coming[key] = nil
    self.pictures[key], self.faults[key] = decoded and { texture = decoded }, why
  end
  return self.pictures[key] or self:fail(ref, self.faults[key])
end

---@private
---@param path string
---@param films table<string, Animation>
function Pool:read_film(path, films)
  local text, shown = assets.read(path)
  if not text then
    self.problems:error(path, nil, nil, shown)
    return
  end
  local key, errors = path:lower(), self.problems.errors
  self.sources[key] = self.sources[key] or text
  for _, animation in ipairs(film.read(self.sources[key], shown, self.problems)) do
    animation.folder, animation.rank = path:match("^.*/"), assets.rank(path) or 0
    local rival = films[animation.name]
    if rival and rival.rank == animation.rank then
      local message = ("%s:%d has an animation of this name too"):format(rival.file, rival.line)
      self.problems:error(animation.file, animation.line, animation.column, message)
    elseif not rival or rival.rank < animation.rank then
      films[animation.name] = animation
    end
  end
  self.flawed[key] = self.problems.errors > errors
end

---@return table<string, Animation> animations of every Filmation sheet, by name
function Pool:animations()
  if not self.films then
    self.films = {}
    for _, name in ipairs(assets.list(FOLDER, true)) do
      if name:lower():find("%.film$") then
        self:read_film(FOLDER .. name, self.films)
      end
    end
  end
  return self.films
end

---A frame's path from the root of its module.
---@param folder string
---@param name string
---@return string
local function frame_path(folder, name)
  local path = folder .. name:gsub("\\", "/"):gsub("^%./", "")
  local climbed
  repeat
    path, climbed = path:gsub("[^/]*[^/.]/%.%./", "", 1)
  until climbed == 0
  return is_image(path) and path or path .. ".png"
end

---Loads an animation's images.
---@param animation Animation
---@return Animation
function Pool:load(animation)
  for _, state in ipairs(animation.loaded and {} or animation.states) do
    for _, frame in ipairs(state.frames) do
      local path = frame_path(animation.folder, frame.image.name)
      for view = 0, filmation.view_count(animation) - 1 do
        frame.views[view] = layered.image(self, animation, path, view, frame.image)
        animation.faulty = animation.faulty or frame.views[view].faulty
      end
    end
  end
  animation.loaded = true
  return animation
end

---Loads every animation and image that the modules hold, to find what is wrong with them.
function Pool:load_all()
  for _, animation in pairs(self:animations()) do
    if animation.rank > ENGINE_RANK then
      self:load(animation)
    end
  end
  for _, name in ipairs(assets.list(FOLDER, true)) do
    local path = FOLDER .. name
    if is_image(path) and assets.rank(path) ~= ENGINE_RANK and not self.faults[path:lower()] then
      local _, shown = assets.read(path)
      self:picture(path, { name = name, file = shown })
    end
  end
end

---@private
---@return string[] names of every material
function Pool:names()
  local names = { "sky" }
  for name in pairs(self:animations()) do
    names[#names + 1] = name
  end
  for _, name in ipairs(assets.list(FOLDER, true)) do
    names[#names + 1] = is_image(name) and name:gsub("%.[pP][nN][gG]$", "") or nil
  end
  return names
end

---Starts decoding the images of materials that will soon be wanted, while the caller works on.
---@param refs Ref[]
function Pool:expect(refs)
  local files, entries, seen = {}, {}, {}
  local function expect(path)
    local key = path:lower()
    local bytes = not (self.pictures[key] or self.coming[key]) and assets.read(path)
    if bytes then
      files[#files + 1] = bytes
      entries[#files] = { index = #files }
      self.coming[key] = entries[#files]
    end
  end
  for _, ref in ipairs(refs) do
    if not ref.colour and not seen[ref.name] then
      seen[ref.name] = true
      local animation = self:animations()[ref.name:lower()]
      for _, state in ipairs(animation and animation.states or {}) do
        for _, frame in ipairs(state.frames) do
          for _, path in
            pairs(layered.paths(animation, frame_path(animation.folder, frame.image.name)))
          do
            expect(path)
          end
        end
      end
      if not animation then
        expect(frame_path(FOLDER, ref.name))
      end
    end
  end
  local batch = texture.decode_all(files)
  for _, entry in ipairs(entries) do
    entry.batch = batch
  end
end

---What a material stands for, loaded. An animation hides an image of its name, unless the image
---comes from a later module. What cannot be had is reported, and is a chequerboard.
---@param ref? Ref nil for the grey grid
---@return Animation
function Pool:find(ref)
  if not ref then
    return still(self:stand_in("grid"))
  elseif ref.colour then
    return still(self:picture("", ref))
  end
  local path = frame_path(FOLDER, ref.name)
  local animation, rank = self:animations()[ref.name:lower()], assets.rank(path)
  if animation and not (rank and rank > animation.rank) then
    return self:load(animation)
  elseif rank then
    return still(self:picture(path, ref))
  end
  if not self.faults[ref.name] then
    local hint = ref.name:find("^%x%x%x%x%x%x$") and "; write a colour as 0x" .. ref.name
      or nearest.hint(ref.name, self:names())
    hint = hint ~= "" and hint or "; add " .. tokens.show(path) .. " or an `anim` of that name"
    self.faults[ref.name] = "unknown material " .. tokens.show(ref.name) .. hint
  end
  return still(self:fail(ref, self.faults[ref.name]))
end

return pool
