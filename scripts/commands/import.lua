-- `colonnade import`: makes a module from another tool's level.
local doom = require("import.doom")
local failure = require("module.failure")
local files = require("host.files")
local openbor = require("import.openbor")
local options = require("commands.options")
local remastered = require("import.remastered")
local w3e = require("import.w3e")
local writing = require("import.output")

---@type Command
return {
  summary = "Makes a module from a level of Doom, Warcraft 3 or OpenBOR, or from StarCraft art.",
  describe = function(parser)
    parser
      :argument("file", "A WAD, a war3map.w3e, an OpenBOR level, a .anim or a .dds.vr4.")
      :argname("FILE")
    parser
      :option("-o --output", "The folder to make; it must be new or empty.")
      :argname("DIR")
      :count(1)
    parser:option("--map", "The one map of a WAD to import (default: all)."):argname("NAME")
    parser:option("--iwad", "The game's own WAD, for pictures that FILE lacks."):argname("WAD")
    parser
      :option("--sprite", "The one sprite to take from a .anim file of many (default: all).")
      :argname("N")
      :convert(options.integer(0, 65535))
  end,
  run = function(args)
    local output, bytes = writing.new(args.output), failure.check(files.read(args.file))
    if args.sprite and not remastered.is_anim(args.file, bytes) then
      failure.usage("--sprite is for .anim files, and " .. args.file .. " is not one")
    elseif doom.recognises(bytes) or args.file:lower():find("%.wad$") then
      doom.import(args.file, bytes, output, args)
    elseif args.map or args.iwad then
      failure.usage("--map and --iwad are for Doom WADs, and " .. args.file .. " is not one")
    elseif w3e.recognises(args.file, bytes) then
      w3e.import(args.file, bytes, output)
    elseif remastered.recognises(args.file, bytes) then
      remastered.import(args.file, bytes, output, args.sprite)
    else
      openbor.import(args.file, bytes, output)
    end
    output:write()
  end,
}
