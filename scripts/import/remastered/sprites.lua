-- Makes images and a Filmation sheet from a `.anim` file, and a level that shows them.

local anim = require("import.remastered.anim")
local writing = require("import.output")

local sprites = {}

local VIEWS = 17 -- half a turn of 32 directions, from facing away to facing the camera
local LAYERS = {
  { name = "diffuse", suffix = "" },
  { name = "teamcolor", suffix = "_team", keyword = "team" },
  { name = "emissive", suffix = "_emissive", keyword = "emissive" },
}
local SPACING, ROW = 96, 32 -- of the exhibits in the level

---@class SpriteImport
---@field source RemasteredSource
---@field output Output
---@field sprite AnimSprite
---@field folder string under textures/
---@field feet integer the y, in the sprite's box, that stands on the ground

---The median of one figure over a sprite's frames.
---@param frames AnimFrame[]
---@param measure fun(frame: AnimFrame): integer
---@return integer
local function median(frames, measure)
  local values = {}
  for index, frame in ipairs(frames) do
    values[index] = measure(frame)
  end
  table.sort(values)
  return values[(#values + 1) // 2]
end

---Writes each layer of a frame, in its place within a larger rectangle of the sprite's box.
---@param job SpriteImport
---@param frame AnimFrame
---@param name string
---@param box {x: integer, y: integer, width: integer, height: integer}
local function write_frame(job, frame, name, box)
  for _, layer in ipairs(LAYERS) do
    local atlas = job.sprite.layers[layer.name]
    if atlas then
      job.source:reserve(box.width, box.height, "the picture " .. name)
      local cut = frame.width * frame.height > 0
          and atlas:crop(frame.atlas_x, frame.atlas_y, frame.width, frame.height)
        or atlas:crop(-1, -1, 1, 1)
      local placed = cut:crop(box.x - frame.x, box.y - frame.y, box.width, box.height)
      job.output:add(("textures/%s/%s%s.png"):format(job.folder, name, layer.suffix), placed:png())
    end
  end
end

---Writes a run of frames in one rectangle, so that they share an anchor.
---@param job SpriteImport
---@param run integer from 0
---@return string offset the Filmation line that goes before them
---@return integer count
local function write_run(job, run)
  local all = job.sprite.frames
  local frames = table.move(all, run * VIEWS + 1, math.min((run + 1) * VIEWS, #all), 1, {})
  local left, top, right, bottom = frames[1].x, frames[1].y, frames[1].x + 1, frames[1].y + 1
  for _, frame in ipairs(frames) do
    left, right = math.min(left, frame.x), math.max(right, frame.x + frame.width)
    top, bottom = math.min(top, frame.y), math.max(bottom, frame.y + frame.height)
  end
  local box = { x = left, y = top, width = right - left, height = bottom - top }
  for index, frame in ipairs(frames) do
    write_frame(job, frame, ("%d_%d"):format(run, index - 1), box)
  end
  local across = writing.number(job.sprite.middle - left)
  return ("  offset %s %d"):format(across, job.feet - top), #frames
end

---Writes a sprite's images.
---@param job SpriteImport
---@param scale integer texels to a game pixel
---@return fun(name: string): string sheet its Filmation sheet, under any name
local function write_sprite(job, scale)
  local sprite = job.sprite
  local width = median(sprite.frames, function(frame)
    return frame.width
  end)
  local shared = { "  scale " .. 1 / scale, "  shadow " .. writing.number(width / scale * 0.4) }
  for _, layer in ipairs(LAYERS) do
    if layer.keyword and sprite.layers[layer.name] then
      shared[#shared + 1] = ("  %s %s"):format(layer.keyword, layer.suffix)
    end
  end
  local flat, turning, poses = { "  loop 1" }, { "  directions 32", "  backward", "  loop 1" }, {}
  for run = 0, (#sprite.frames - 1) // VIEWS do
    local offset, count = write_run(job, run)
    flat[#flat + 1] = offset
    for view = 0, count - 1 do
      flat[#flat + 1] = ("  frame %s/%d_%d.png"):format(job.folder, run, view)
    end
    if count == VIEWS then
      turning[#turning + 1] = ("%s\n  frame %s/%d_*.png"):format(offset, job.folder, run)
      poses[#poses + 1] = ("state pose%d\n%s"):format(run, turning[#turning])
    end
  end
  local function animation(name, ...)
    local parts = { "anim " .. name }
    for _, lines in ipairs({ shared, ... }) do
      parts[#parts + 1] = table.concat(lines, "\n")
    end
    return table.concat(parts, "\n") .. "\n"
  end
  return function(name)
    return #poses == 0 and animation(name, flat)
      or animation(name, turning, poses) .. "\n" .. animation(name .. "_frames", flat)
  end
end

---@param names string[] of animations
---@return string[] lines a level where each stands on show
local function gallery(names)
  local lines = {
    "sky 0x405070",
    "start 0 0 96 0",
    "",
    "block floor",
    ("  box -256 %d %d %d"):format(
      -256 - #names // ROW * SPACING,
      512 + ROW * SPACING,
      512 + #names // ROW * SPACING
    ),
    "  y -16 0",
    "  faces 0x707068",
  }
  for index, name in ipairs(names) do
    local x, z = (index - 1) % ROW * SPACING, (index - 1) // ROW * -SPACING
    local spawn = "\nspawn decoration %d 0 %d 135\n  set sprite %s\n  set team_colour 0x3070FF"
    lines[#lines + 1] = spawn:format(x, z, name)
  end
  return lines
end

---@param source RemasteredSource
---@param output Output
---@param only? integer the one sprite to take from a file of many
function sprites.import(source, output, only)
  local file, stem = anim.open(source), writing.name_from(source.file):gsub("^%d", "sprite_%0")
  local message = "there is no sprite %d; it has %d, counted from 0"
  source:require(not only or only < file.count, message, only, file.count)
  local function name_of(id)
    return file.many and ("%s_%03d"):format(stem, id) or stem
  end
  local names, sheets = {}, {}
  for id = only or 0, only or file.count - 1 do
    local owner = file:owner(id)
    if owner and not sheets[owner] then
      local sprite = file:sprite(owner)
      local feet = median(sprite.frames, function(frame)
        return frame.y + frame.height
      end)
      local job = { source = source, output = output, sprite = sprite, feet = feet }
      job.folder = name_of(owner)
      sheets[owner] = write_sprite(job, file.scale)
      for _, layer in ipairs(sprite.skipped) do
        output:omit(("'%s' layers"):format(layer))
      end
    end
    if owner then
      names[#names + 1] = name_of(id)
      output:add(("textures/%s.film"):format(name_of(id)), sheets[owner](name_of(id)))
    end
  end
  source:require(#names > 0, "there are no frames to import")
  output:add_level("gallery", gallery(names))
end

return sprites
