-- The keywords that make a block a door, lift or moving platform. `game.movers` runs them.

local arguments = require("text.arguments")
local nearest = require("text.nearest")
local tokens = require("text.tokens")

local motion = {}

---@class Motion
---@field path {x: number, y: number, z: number}[] offsets from where the block is written
---@field speed number units a second
---@field wait? number seconds; `math.huge` for ever
---@field opens table<string, boolean> by use, touch, approach, script or always
---@field reach number
---@field locked? string|true
---@field blocked "reverse"|"stop"
---@field link? string in lower case
---@field file string
---@field line integer of its first keyword
---@field column integer

local WAYS = { "use", "touch", "approach", "script", "always" }

---@param line Line
---@param index integer
---@param choices string[]
---@return string|false
local function choice(line, index, choices)
  for _, word in ipairs(choices) do
    if line[index]:lower() == word then
      return word
    end
  end
  local hint = nearest.hint(line[index], choices)
  hint = hint ~= "" and hint or "; write one of " .. table.concat(choices, ", ")
  line:error(index, tokens.show(line[index]) .. " is not a choice here" .. hint)
  return false
end

---@param name string
---@param description string
---@param help string
---@param read fun(moves: Motion, line: Line, ...): any
---@return Keyword
local function keyword(name, description, help, read)
  return {
    name = name,
    on = { "block" },
    arguments = description,
    help = help,
    repeats = name == "move",
    read = function(entry, line, ...)
      entry.moves = entry.moves
        or {
          path = {},
          speed = 100,
          opens = { use = true },
          reach = 64,
          blocked = "reverse",
          file = line.file,
          line = line.number,
          column = line.columns[1],
        }
      return read(entry.moves, line, ...)
    end,
  }
end

---@param field string
---@return fun(moves: Motion, line: Line, value: any)
local function setter(field)
  return function(moves, _, value)
    moves[field] = value
  end
end

---@type Keyword[]
motion.keywords = {
  keyword(
    "move",
    "DX DY DZ",
    "Makes it a door or lift that travels to this offset. Further `move` lines continue its path",
    function(moves, line, x, y, z)
      local last = moves.path[#moves.path] or { x = 0, y = 0, z = 0 }
      if math.abs(x - last.x) + math.abs(y - last.y) + math.abs(z - last.z) < 0.001 then
        return line:error(2, "this goes nowhere; give the offset from where the block is written")
      end
      table.insert(moves.path, { x = x, y = y, z = z })
    end
  ),
  keyword("speed", "SPEED:0.01..10000", "Units a second; 100 if left out", setter("speed")),
  keyword(
    "wait",
    "SECONDS:word",
    "How long it stays at the far end, or `forever`",
    function(moves, line, word)
      local seconds = word:lower() == "forever" and math.huge
        or arguments.types.number(word, line, 2)
      if not seconds or seconds < 0 then
        return line:error(2, "SECONDS must be 0 or more, or `forever`, not " .. tokens.show(word))
      end
      moves.wait = seconds
    end
  ),
  keyword(
    "opens",
    "WAY:word ...",
    "What sets it off: `use` (if left out), `touch`, `approach`, `script` or `always`",
    function(moves, line)
      moves.opens = {}
      for index = 2, line.count do
        local way = choice(line, index, WAYS)
        if not way then
          return false
        end
        moves.opens[way] = true
      end
    end
  ),
  keyword("reach", "DISTANCE:size", "How near an `approach` is; 64 if left out", setter("reach")),
  keyword(
    "locked",
    "[KEY:word]",
    "Only a script can open it, until one unlocks it. KEY is for that script to read",
    function(moves, _, key)
      moves.locked = key or true
    end
  ),
  keyword(
    "blocked",
    "ACTION:word",
    "What it does when a body is in its way: `reverse` (if left out), or `stop` until it is clear",
    function(moves, line)
      local action = choice(line, 2, { "reverse", "stop" })
      moves.blocked = action == "stop" and "stop" or "reverse"
      return action
    end
  ),
  keyword("link", "NAME:name", "Blocks with the same link open together", function(moves, _, name)
    moves.link = name:lower()
  end),
}

---Reports a block that has a door's keywords but nowhere to go.
---@param entry Entry
---@param problems Problems
---@return boolean sound
function motion.check(entry, problems)
  local moves = entry.moves
  if moves and #moves.path == 0 then
    local message = "this block does not move; add `move DX DY DZ` to say where it goes"
    problems:error(moves.file, moves.line, moves.column, message)
    return false
  end
  return true
end

return motion
