-- Imports the maps of a Doom WAD, with the pictures that they use.

local art = require("import.doom.art")
local failure = require("module.failure")
local files = require("host.files")
local level = require("import.doom.level")
local map = require("import.doom.map")
local nearest = require("text.nearest")
local sprites = require("import.doom.sprites")
local wad = require("import.doom.wad")

local doom = { recognises = wad.is_wad }

---@param markers Lump[]
---@param file string
---@param wanted? string
---@return Lump[]
local function choose(markers, file, wanted)
  local names = {}
  for index, marker in ipairs(markers) do
    names[index] = marker.name
    if wanted and marker.name == wanted:upper() then
      return { marker }
    end
  end
  if #markers == 0 then
    failure.raise(file .. ": error: this WAD has no maps")
  elseif wanted then
    local message = "%s: error: there is no map %s (it has %s)%s"
    failure.raise(
      message:format(file, wanted, table.concat(names, " "), nearest.hint(wanted, names))
    )
  end
  return markers
end

---@param file string
---@param bytes string
---@param output Output
---@param options {map?: string, iwad?: string}
function doom.import(file, bytes, output, options)
  local archive = wad.new()
  if options.iwad then
    archive:add(options.iwad, failure.check(files.read(options.iwad)))
  end
  archive:add(file, bytes)
  local markers = choose(map.markers(archive, file), file, options.map)
  for _, name in ipairs({ "PLAYPAL", "PNAMES", "TEXTURE1" }) do
    if not archive.named[name] then
      local message = "%s: error: there is no lump %s; name the game's own WAD with --iwad"
      failure.raise(message:format(file, name))
    end
  end
  local pictures = art.new(archive, output)
  local billboards = sprites.new(pictures)
  for index, marker in ipairs(markers) do
    print(("%s (%d of %d)"):format(marker.name, index, #markers))
    local lines = level.write(map.read(archive, marker), pictures, billboards)
    if lines then
      output:add_level(art.file_name(marker.name), lines)
    else
      marker:fail("is a map whose sectors enclose nothing")
    end
  end
end

return doom
