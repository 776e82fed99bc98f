local boot = require("boot")
local bundle = require("module.bundle")
local failure = require("module.failure")
local files = require("host.files")
local options = require("commands.options")
local target = require("module.target")

---@type Command
return {
  summary = "Packs a module into a zip, or into one executable.",

  describe = function(parser)
    options.module(parser)
    parser:option("-o --output", "The file to write."):argname("OUT"):count(1)
    parser:flag("--standalone", "Writes an executable with the engine and dependencies inside.")
  end,

  run = function(args)
    local out = args.output
    if args.standalone and boot.standalone then
      failure.usage("a standalone game cannot make another; use the engine's own colonnade")
    elseif out == "" or out:find("/$") or files.kind(out) == "folder" then
      failure.usage(("-o must name a file, such as game.zip, and '%s' is a folder"):format(out))
    elseif files.kind(out) and not bundle.is_package(out) and select(2, files.kind(out)) ~= 0 then
      failure.usage(("%s exists and is not an earlier pack; it was left as it is"):format(out))
    end
    local found = target.resolve_module(args.module)

    -- The draft replaces the output only when it has passed the check.
    local draft = ("%s.%08x.tmp"):format(out, math.random(0x7FFFFFFF))
    local _ <close> = setmetatable({}, {
      __close = function()
        os.remove(draft)
      end,
    })
    local modules = (args.standalone and bundle.write_standalone or bundle.write_zip)(draft, found)
    local module = table.remove(modules)
    if (require("commands.check").run({ target = module, mods = modules }) or 0) ~= 0 then
      failure.raise(("error: %s was not written; mend the errors above"):format(out))
    end
    failure.check(os.rename(draft, out))
    print(("Wrote %s (%d KB)"):format(out, (select(2, files.kind(out)) + 1023) // 1024))
  end,
}
