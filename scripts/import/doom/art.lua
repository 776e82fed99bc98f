-- Turns a WAD's wall textures, flats and skies into materials, as the maps ask for them.

local canvas = require("import.doom.canvas")
local wad = require("import.doom.wad")

---@class WallTexture
---@field name string
---@field width integer
---@field height integer
---@field lump Lump the list that defines it
---@field offset integer where in that list

---Pictures in the WAD's order, which animations run through, and their places by name.
---@class Catalogue
---@field [integer] WallTexture|Lump
---@field place table<string, integer>
---@field cycles string the first and last names of each animation
---@field folder string
---@field materials table<string, string>

---@class Art
---@field archive Wad
---@field output Output
---@field palette Palette
---@field private walls Catalogue
---@field private flats Catalogue
---@field private film string[]
local Art = {}
Art.__index = Art

local art = {}

art.SKY_FLAT = "F_SKY1"
art.TIC = 100 / 35 -- in centiseconds

local WALL_CYCLES = [[
  BLODGR1 BLODGR4  SLADRIP1 SLADRIP3  BLODRIP1 BLODRIP4  FIREWALA FIREWALL  GSTFONT1 GSTFONT3
  FIRELAV3 FIRELAVA  FIREMAG1 FIREMAG3  FIREBLU1 FIREBLU2  ROCKRED1 ROCKRED3  BFALL1 BFALL4
  SFALL1 SFALL4  WFALL1 WFALL4  DBRAIN1 DBRAIN4]]
local FLAT_CYCLES = [[
  NUKAGE1 NUKAGE3  FWATER1 FWATER4  SWATER1 SWATER4  LAVA1 LAVA4  BLOOD1 BLOOD3  RROCK05 RROCK08
  SLIME01 SLIME04  SLIME05 SLIME08  SLIME09 SLIME12]]

---A lump's name as a file's, and never one that a sheet would read as `sky` or a colour.
---@param name string
---@return string
function art.file_name(name)
  local safe = name:lower():gsub("[^%w_-]", function(character)
    return ("~%02x"):format(character:byte())
  end)
  return (safe == "sky" or safe:find("^0x")) and "~" .. safe or safe
end

---@param pictures (WallTexture|Lump)[]
---@param folder string
---@param cycles string
---@return Catalogue
local function catalogue(pictures, folder, cycles)
  local result = { place = {}, materials = {}, folder = folder, cycles = cycles }
  for _, picture in ipairs(pictures) do
    local place = result.place[picture.name] or #result + 1
    result[place], result.place[picture.name] = picture, place
  end
  return result
end

---@param archive Wad
---@return WallTexture[]
local function list_walls(archive)
  local walls, seen = {}, {}
  for _, list in ipairs({ "TEXTURE1", "TEXTURE2" }) do
    local lump = archive.named[list]
    for index = 1, lump and lump:unpack("<I4", 0) or 0 do
      local offset = lump:unpack("<I4", index * 4)
      local raw, width, height = lump:unpack("<c8xxxxI2I2", offset)
      local wall = { name = wad.name(raw), width = width, height = height, lump = lump }
      wall.offset = offset
      walls[#walls + 1], seen[wall.name] = not seen[wall.name] and wall or nil, true
    end
  end
  return walls
end

---@param archive Wad it has PLAYPAL, PNAMES and TEXTURE1
---@param output Output
---@return Art
function art.new(archive, output)
  return setmetatable({
    archive = archive,
    output = output,
    palette = canvas.palette(archive.named.PLAYPAL),
    walls = catalogue(list_walls(archive), "", WALL_CYCLES),
    flats = catalogue(archive:section("F"), "flats/", FLAT_CYCLES),
    film = {},
  }, Art)
end

---@private
---@param wall WallTexture
---@param flipped? boolean
---@return string png
function Art:paint_wall(wall, flipped)
  local names, placements, width, height = self.archive.named.PNAMES, {}, wall.width, wall.height
  if math.min(width, height) < 1 or math.max(width, height) > canvas.LARGEST_SIDE then
    wall.lump:fail(("is damaged: texture %s is %d by %d"):format(wall.name, width, height))
  end
  for index = 1, wall.lump:unpack("<I2", wall.offset + 20) do
    local x, y, number = wall.lump:unpack("<i2i2I2", wall.offset + 12 + index * 10)
    local name = wad.name(names:unpack("c8", 4 + number * 8))
    local lump = self.archive.named[name]
    if not lump then
      names:fail(("names the patch %s for texture %s, but no lump has it"):format(name, wall.name))
    end
    local patch = canvas.patch(lump)
    x = flipped and width - x - patch.width or x
    placements[index] = { patch = patch, x = x, y = y, flipped = flipped }
  end
  return canvas.compose(width, height, placements, self.palette)
end

---Writes one picture of a catalogue, unless it has been.
---@private
---@param pictures Catalogue
---@param place integer
---@return string material
function Art:export(pictures, place)
  local picture = pictures[place] --[[@as any]]
  local material = pictures.folder .. art.file_name(picture.name)
  local path = "textures/" .. material .. ".png"
  if not self.output:has(path) then
    local is_wall = pictures == self.walls
    self.output:add(
      path,
      is_wall and self:paint_wall(picture) or canvas.flat(picture, self.palette)
    )
  end
  return material
end

---Adds an animation to the module's Filmation sheet.
---@param lines string[]
function Art:add_animation(lines)
  self.film[#self.film + 1] = table.concat(lines, "\n  ") .. "\n"
  self.output:add("textures/doom.film", table.concat(self.film, "\n"))
end

---@private
---@param pictures Catalogue
---@param name string
---@return string? material
function Art:material(pictures, name)
  local place = pictures.place[name]
  if pictures.materials[name] or name == "-" or name == "" then
    return pictures.materials[name]
  elseif not place then
    return self.output:omit("uses of " .. name .. ", a picture that the WAD lacks")
  end
  local material = self:export(pictures, place)
  for first_name, last_name in pictures.cycles:gmatch("(%S+) (%S+)") do
    local first, last = pictures.place[first_name], pictures.place[last_name]
    if first and last and first <= place and place <= last then
      local lines = { "anim " .. material, "loop 1", ("delay %.2f"):format(8 * art.TIC) }
      for step = 0, last - first do
        local frame = first + (place - first + step) % (last - first + 1)
        lines[#lines + 1] = "frame " .. self:export(pictures, frame) .. ".png"
      end
      self:add_animation(lines)
      break
    end
  end
  pictures.materials[name] = material
  return material
end

---@param name string
---@return string? material nil for no texture
---@return WallTexture
function Art:wall(name)
  return self:material(self.walls, name), self.walls[self.walls.place[name]] --[[@as WallTexture]]
end

---@param name string
---@return string material
function Art:flat(name)
  return name == art.SKY_FLAT and "sky" or self:material(self.flats, name) or "0x808080"
end

---The arguments of a map's `sky` line. Doom's sky runs from right to left, so it is mirrored.
---@param map_name string
---@return string
function Art:sky(map_name)
  local number = tonumber(map_name:match("^MAP(%d+)$")) or 1
  local episode = map_name:match("^E(%d)M%d+$") or number < 12 and 1 or number < 21 and 2 or 3
  local wall = self.walls[self.walls.place["SKY" .. episode] or self.walls.place.SKY1]
  if not wall then
    return "0x6080B0"
  end ---@cast wall WallTexture
  local material = "skies/" .. art.file_name(wall.name)
  self.output:add("textures/" .. material .. ".png", self:paint_wall(wall, true))
  return ("%s %g 100"):format(material, 1024 / wall.width)
end

return art
