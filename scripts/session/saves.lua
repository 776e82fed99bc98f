--- Saved games. A save is two lines of text and then plain data:
---
---     Colonnade save, version 1
---     CHECKSUM, of all that follows
---     { modules = their names, sheet = the level's hash, game = a snapshot, sound = what plays }
local entities = require("game.entities")
local failure = require("module.failure")
local files = require("host.files")
local mixer = require("sound.mixer")
local paths = require("module.paths")
local plain = require("game.plain")
local simulation = require("game.simulation")
local stage = require("game.stage")
local state = require("game.state")
local storage = require("module.storage")
local world = require("game.world")

local saves = {}

local VERSION = 1
local HEADING = "Colonnade save, version "
local LONGEST_NAME = 60
local LARGEST = 256 << 20 -- what `files.read` takes

local function module_names(session)
  local names = {}
  for index, module in ipairs(session.modules) do
    names[index] = paths.fold(module.name)
  end
  return names
end

---@param session Session
---@param name? string
---@return string path
local function locate(session, name)
  name = name or "quick"
  if #name > LONGEST_NAME or not name:find("^[%w\128-\255][%w\128-\255_. -]*$") then
    local why = "a save's name is up to %d letters, digits, spaces, dots, dashes and underscores"
    failure.raise(why:format(LONGEST_NAME))
  end
  local game = session.modules[#session.modules]
  for _, module in ipairs(session.modules) do
    game = module.is_target and module or game
  end
  return storage.saved_game(game.name, name)
end

local function must(result, why)
  return result or failure.raise(why)
end

---Saves the game. The save that it replaces is kept as NAME.old.
---@param session Session
---@param name? string
---@return string reply
function saves.save(session, name)
  local path = locate(session, name)
  local body = plain.encode({
    modules = module_names(session),
    sheet = stage.hash(world.stage),
    game = must(state.snapshot()),
    sound = mixer.lasting(),
  })
  local bytes = ("%s%d\n%s\n"):format(HEADING, VERSION, plain.hash(body)) .. body
  must(#bytes <= LARGEST, ("a save may be at most %d MB"):format(LARGEST >> 20))
  if files.kind(path) then
    must(files.write(path:gsub("%.save$", ".old.save"), (must(files.read(path)))))
  end
  must(files.write(path, bytes))
  return "Saved " .. path
end

---@return table? save
---@return string? why it cannot be used
local function read(session, bytes)
  local version, rest = bytes:match("^" .. HEADING .. "(%d+)()")
  if not version then
    return nil, bytes == "" and "it is empty" or "it does not begin as a Colonnade save does"
  elseif tonumber(version) > VERSION then
    return nil,
      ("a later Colonnade wrote it, in format %s; this one reads format %d"):format(
        version,
        VERSION
      )
  end
  local checksum, start = bytes:match("^\n(%x+)\n()", rest)
  local body = start and bytes:sub(start)
  local whole, save = pcall(plain.decode, body and checksum == plain.hash(body) and body)
  if not whole then
    return nil, "it is damaged: its checksum does not match"
  end
  local theirs, ours = table.concat(save.modules, ", "), table.concat(module_names(session), ", ")
  local level = plain.decode(save.game).level
  if theirs ~= ours then
    return nil, ("it was saved with the modules %s, and this game has %s"):format(theirs, ours)
  elseif level and not stage.names()[level:lower()] then
    return nil, ("its level, '%s', is no longer there"):format(level)
  end
  return save
end

local function to_hex(bytes)
  local digits = {}
  for byte = 0, 255 do
    digits[string.char(byte)] = ("%02x"):format(byte)
  end
  return (bytes:gsub(".", digits))
end

local function resume(session, bytes, shown)
  local found, why = read(session, bytes)
  local save = must(found, ("%s cannot be loaded: %s"):format(shown, why))
  local ticks = session:ticks()
  session:restore(save.game)
  session.skew, session.loads = ticks - world.sim.tick, session.loads + 1
  if save.sheet ~= stage.hash(world.stage) then
    simulation.amend(world.stage)
  end
  mixer.resume(save.sound, entities.by_id)
  if session.recording then -- it carries the save, which may be gone by the time it is played
    table.insert(session.recording, ticks .. " restore " .. to_hex(bytes))
  end
end

---Goes on from a save, or raises the reason why not, with the game and the file as they were.
---@param session Session
---@param name? string
---@return string reply
function saves.load(session, name)
  local path = locate(session, name)
  must(files.kind(path), ("there is no save named '%s' (%s)"):format(name or "quick", path))
  resume(session, must(files.read(path)), path)
  return "Loaded " .. path
end

---Goes on from a save that is written out in a recording.
---@param session Session
---@param hex string
function saves.restore(session, hex)
  local bytes = hex:gsub("%x%x", function(pair)
    return string.char(tonumber(pair, 16))
  end)
  resume(session, bytes, "the recorded save")
end

return saves
