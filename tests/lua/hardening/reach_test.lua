-- Follows every field from what the engine hands to modules, looking for what they must not have.
local lu = require("luaunit")
local public = require("module.public")
local queues = require("host.queue")
local support = require("support")
local yard = require("game.yard")

local SCRIPT = [[
  given = { globals = _G, files = require("files") }
  for name in ("%s"):gmatch("%%S+") do given[name] = require(name) end
  local hooks = "start tick input spawn damage death camera strips foreground draw"
  for hook in hooks:gmatch("%%S+") do
    game.on(hook, function(...) given[hook] = { ... } end)
  end
  game.keyword("mark", { arguments = "N" })
  game.entity("thing", { health = 1, sprite = "stone" })
  game.on("start", function()
    game.damage(game.spawn("thing", { x = 0, y = 0, z = -90 }), 5)
    given.level, given.cast = { game.level() }, { game.cast(0, 9, 0, 0, 0, -1, 2000) }
    given.caught = { pcall(require, "broken") }
  end)
]]

local function forbidden()
  local names = { [_G] = "_G", [package] = "package", [package.loaded] = "package.loaded" }
  for name in ("load loadfile dofile require getmetatable setmetatable"):gmatch("%S+") do
    names[_G[name]] = name
  end
  local libraries = "io os debug boot host.files host.system host.zip host.notify host.window "
    .. "host.watchdog module.assets module.storage module.folder module.guard session"
  for library in libraries:gmatch("%S+") do
    names[require(library)] = library
    for key, member in pairs(require(library)) do
      names[member] = type(member) == "function" and library .. "." .. key or nil
    end
  end
  return names
end

-- Returns the way to each forbidden value, and how many values were seen.
local function search(root)
  local names, ways, waiting, found = forbidden(), { [root] = "" }, { root }, {}
  local function follow(value, way)
    if
      not ways[value] and (names[value] or type(value) == "table" or type(value) == "userdata")
    then
      ways[value] = way
      table.insert(
        names[value] and found or waiting,
        names[value] and way .. " is " .. names[value] or value
      )
    end
  end
  for _, value in ipairs(waiting) do
    for key, member in next, type(value) == "table" and value or {} do
      follow(key, ways[value] .. ".(key)")
      follow(member, ways[value] .. "." .. tostring(key))
    end
    follow(rawget(debug.getmetatable(value) or {}, "__index"), ways[value] .. ".(inherited)")
  end
  return found, #waiting
end

function test_nothing_given_to_a_module_leads_to_files_the_clock_or_the_engines_globals()
  local sheet = support.read(support.root .. "/tests/lua/hardening/seeds/every.sheet") .. "mark 1\n"
  local readers = require("readers")
  local play = yard.open(SCRIPT:format(table.concat(public, " ")), sheet, {
    ["scripts/broken.lua"] = "error()",
    ["textures/a.png"] = readers.MODULE["textures/a.png"],
    ["textures/h.png"] = readers.MODULE["textures/h.png"],
  })
  play:run(2)
  play.session:draw(queues.new(), 32, 32, { hud = true })
  local given = play.session.scripts:env().given
  lu.assertNotNil(given.draw and given.strips and given.death)
  local found, seen = search(given)
  lu.assertEquals(found, {})
  lu.assertTrue(seen > 500)
  given.draw[1].view.planted = io.open
  lu.assertEquals(#search(given), 1)
end

support.run()
