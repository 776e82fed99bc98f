-- A second source for the view: a file of unit states, which any simulation could have written.
-- docs/skirmish.md gives the format. The file is read as it plays.
local files = require("files")
local game = require("game")
local kinds = require("kinds")
local seam = require("seam")

local stream = {}

local VERSION = 1

---@class Stream
---@field file? string its name in messages; nil when none is open
---@field text string
---@field at integer the first byte not yet read
---@field line integer how many have been
---@field step integer the one on show
---@field upcoming? integer the step that the lines from `at` describe; nil at the end
---@field units table<integer, any[]> the arguments of each one's sighting, by id
---@field ore integer[] by side
---@field winner? BattleSide
local state = game.state("stream", {})

---@param message string
local function fail(message)
  local file = state.file
  state.upcoming = nil
  error(("%s:%d: %s"):format(file, state.line, message), 0)
end

---@param word? string
---@param name string
---@param least number
---@param most number
---@return number
local function number(word, name, least, most)
  local value = word and tonumber(word)
  if not (value and value >= least and value <= most) then
    fail(("%s must be a number from %d to %d, not '%s'"):format(name, least, most, word or ""))
  end
  return value --[[@as number]]
end

---@return integer
local function whole(word, name, least, most)
  local value = math.tointeger(number(word, name, least, most or (1 << 40)))
  if not value then
    fail(("%s must be a whole number, not '%s'"):format(name, word))
  end
  return value --[[@as integer]]
end

---@return string
local function one_of(word, name, known)
  return known[word] and word or fail(("'%s' is not a %s"):format(word or "", name))
end

---What each keyword does with the words that follow it.
---@type table<string, fun(...: string)>
local KEYWORDS = {
  unit = function(id, kind, owner, x, z, heading, pose, health, target)
    local sighting = {
      whole(id, "ID", 1),
      one_of(kind, "kind of unit", kinds),
      whole(owner, "OWNER", 1, #seam.SIDES),
      number(x, "X", -1000000, 1000000) + 0.0,
      number(z, "Z", -1000000, 1000000) + 0.0,
      whole(heading, "HEADING", 0, seam.HEADINGS - 1),
      one_of(pose, "pose", seam.POSES),
      health and whole(health, "HEALTH", 0) or kinds[kind].health,
      target and whole(target, "TARGET", 0) or 0,
    }
    state.units[sighting[1]] = sighting
  end,
  gone = function(id)
    state.units[whole(id, "ID", 1)] = nil
  end,
  ore = function(side, amount)
    state.ore[whole(side, "SIDE", 1, #seam.SIDES)] = whole(amount, "AMOUNT", 0)
  end,
  winner = function(side)
    state.winner = whole(side, "SIDE", 1, #seam.SIDES)
  end,
}

---@return string[]? words of the next line that has any, in lower case
local function next_words()
  while state.at <= #state.text do
    local line, after = state.text:match("([^\r\n]*)\r?\n?()", state.at)
    local words = {}
    state.at, state.line = after, state.line + 1
    for word in line:match("^[^#]*"):lower():gmatch("%S+") do
      words[#words + 1] = word
    end
    if words[1] then
      return words
    end
  end
end

---Obeys the lines up to the next `step` that is still to come.
local function catch_up()
  while state.upcoming and state.upcoming <= state.step do
    local words = next_words()
    if not words then
      state.upcoming = nil
    elseif words[1] == "step" then
      state.upcoming = whole(words[2], "STEP", state.upcoming)
    else
      KEYWORDS[one_of(words[1], "keyword", KEYWORDS)](table.unpack(words, 2, math.min(#words, 10)))
    end
  end
end

---@param name string a file in streams/, or else in the module's save folder, less its ending
function stream.open(name)
  local file = "streams/" .. name .. ".units"
  local text = files.read(file)
  if not text then
    file, text = name .. ".units", files.load(name .. ".units")
  end
  if not text then
    error(("there is no streams/%s, and no tape of that name"):format(file), 0)
  end
  state.file, state.text, state.at, state.line = file, text:gsub("^\u{FEFF}", ""), 1, 0
  state.step, state.upcoming, state.units, state.ore, state.winner = 0, 0, {}, { 0, 0 }, nil
  local heading = next_words() or {}
  if heading[1] ~= "units" or tonumber(heading[2]) ~= VERSION then
    fail("a stream begins with the line `units 1`")
  end
  catch_up()
end

function stream.close()
  for key in pairs(state) do
    state[key] = nil
  end
end

---@return boolean
function stream.is_open()
  return state.file ~= nil
end

---@type BattleSource
stream.source = {
  step = function()
    state.step = state.step + 1
    catch_up()
  end,
  look = function(see)
    for _, sighting in pairs(state.units) do
      see(table.unpack(sighting))
    end
  end,
  status = function(side)
    return state.ore[side], state.winner
  end,
}

return stream
