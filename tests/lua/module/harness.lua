-- Runs modules in this process, with no game around them.
local assets = require("module.assets")
local lu = require("luaunit")
local scripts = require("module.scripts")
local support = require("support")
local target = require("module.target")

local harness = {}

-- A folder holding the module "demo".
function harness.module(contents)
  local folder = support.folder({ ["demo/mod.lua"] = 'return { name = "demo" }' }) .. "/demo"
  support.write(folder, contents or {})
  return folder
end

-- Mounts a target, runs its scripts, and returns its globals.
function harness.run(word, mods)
  local set = scripts.new(target.open(word, mods).modules)
  set:run()
  return set:env()
end

-- Runs one script as a module's main.lua, and returns its globals.
function harness.script(text)
  return harness.run(harness.module({ ["scripts/main.lua"] = text }))
end

-- Asserts that a call fails with a message that holds each of `parts`.
function harness.fails(parts, called, ...)
  local finished, why = pcall(called, ...)
  lu.assertFalse(finished)
  for _, part in ipairs(parts) do
    lu.assertStrContains(tostring(why), part)
  end
  return why
end

function harness.read(path)
  return (assets.read(path))
end

return harness
