-- `colonnade import`: makes a module from another tool's level.
local doom = require("import.doom")
local failure = require("module.failure")
local files = require("host.files")
local openbor = require("import.openbor")
local w3e = require("import.w3e")
local writing = require("import.output")

---@type Command
return {
  summary = "Make a module from a Doom WAD, Warcraft 3 terrain or an OpenBOR level.",
  describe = function(parser)
    parser
      :argument("file", "A Doom WAD, a war3map.w3e, or an OpenBOR level's text file.")
      :argname("FILE")
    parser
      :option("-o --output", "The folder to make; it must be new or empty.")
      :argname("DIR")
      :count(1)
    parser:option("--map", "The one map of a WAD to import (default: all)."):argname("NAME")
    parser:option("--iwad", "The game's own WAD, for pictures that FILE lacks."):argname("WAD")
  end,
  run = function(args)
    local output, bytes = writing.new(args.output), failure.check(files.read(args.file))
    if doom.recognises(bytes) or args.file:lower():find("%.wad$") then
      doom.import(args.file, bytes, output, args)
    elseif args.map or args.iwad then
      failure.usage("--map and --iwad are for Doom WADs, and " .. args.file .. " is not one")
    elseif w3e.recognises(args.file, bytes) then
      w3e.import(args.file, bytes, output)
    else
      openbor.import(args.file, bytes, output)
    end
    output:write()
  end,
}
