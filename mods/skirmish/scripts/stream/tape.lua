-- Writes a stream from any source. It uses nothing but the seam, so it is also the shortest example
-- of something that watches.
local files = require("files")
local game = require("game")

local tape = {}

---@class Tape
---@field steps? string[] the text of each; nil when no tape is running
---@field said table<integer|string, string> the latest line on each unit, by id, and on the rest
local state = game.state("tape", {})

local UNIT = "unit %d %s %d %.10g %.10g %d %s %d %d"

---Adds what has changed, if a tape is running. Call it after each step.
---@param source BattleSource
function tape.note(source)
  if not state.steps then
    return
  end
  local lines, before, now = { "step " .. #state.steps }, state.said, {}
  local function say(key, line)
    now[key], lines[#lines + 1] = line, line ~= before[key] and line or nil
  end
  source.look(function(id, ...)
    say(id, UNIT:format(id, ...))
  end)
  for side = 1, 2 do
    local ore, winner = source.status(side)
    say("ore" .. side, ("ore %d %d"):format(side, ore))
    if winner == side then
      say("winner", "winner " .. side)
    end
  end
  for key in pairs(before) do
    lines[#lines + 1] = not now[key] and math.type(key) and "gone " .. key or nil
  end
  state.said = now
  table.insert(state.steps, table.concat(lines, "\n"))
end

---@param source BattleSource
---@return string answer
function tape.start(source)
  state.steps, state.said = {}, {}
  tape.note(source)
  return "Taping. Type `tape NAME` to stop and save."
end

---@return string text of the stream so far
function tape.text()
  return "units 1\n" .. table.concat(state.steps, "\n") .. "\n"
end

---@param name string
---@return string answer
function tape.save(name)
  local file = name .. ".units"
  if not state.steps then
    error("no tape is running; type `tape` to start one", 0)
  elseif files.load(file) then
    error(("there is already a tape named '%s'; choose another name"):format(name), 0)
  end
  assert(files.save(file, tape.text()))
  state.steps, state.said = nil, nil
  return ("Saved. Type `replay %s` to watch it."):format(name)
end

return tape
