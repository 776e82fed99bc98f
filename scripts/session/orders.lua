--- Carries out commands, from the keys, the console and input files alike, and records them.
local faults = require("session.faults")
local input = require("game.input")
local loader = require("session.loader")
local prompt = require("session.prompt")

local orders = {}

---Whether a fault lies in one of the user's files. One in the engine's scripts, which are never
---quoted, lies in the command.
---@param fault Fault
local function is_elsewhere(fault)
  return fault.file and fault.file ~= "console" and (fault.source or not fault.traceback)
end

local function obey(session, order)
  local ok, result = prompt.run(session, order)
  if ok and session.recording and not order.command.passive then
    table.insert(session.recording, session:ticks() .. " " .. order.text)
  end
  loader.settle(session)
  return ok, result
end

---Gives the simulation the mouse motion that so far only frames have shown.
---@param session Session
function orders.flush_look(session)
  if session.turn ~= 0 or session.tilt ~= 0 then
    if session.recording then
      table.insert(
        session.recording,
        ("%d look %.17g %.17g"):format(session:ticks(), session.turn, session.tilt)
      )
    end
    input.look(session.turn, session.tilt)
    session.turn, session.tilt = 0, 0
  end
end

---@param session Session
---@param line string
---@return boolean done
---@return string? text
function orders.line(session, line)
  if not line:find("[^%s/]") then
    return true
  end
  orders.flush_look(session)
  local order, why = prompt.parse(session, line)
  if not order then
    return false, why
  end
  local ok, result = obey(session, order)
  if type(result) == "table" then
    return false, is_elsewhere(result) and faults.format(result) or result.message
  end
  return ok, result --[[@as string?]]
end

---Runs what is due of the input file.
---@param session Session
function orders.run_cues(session)
  local cues = session.cues
  while cues[1] and cues[#cues].tick <= session:ticks() do
    local cue = table.remove(cues)
    local order, why = prompt.parse(session, cue.text)
    local ok, result = false, { message = why } ---@type boolean, any
    if order then
      ok, result = obey(session, order)
    end
    if not ok then
      local fault = result
      if not is_elsewhere(fault) then
        fault = { file = cue.file, line = cue.line, message = fault.message, source = cue.text }
      end
      faults.add(session, fault)
      faults.raise_if_fatal(session)
    elseif result and order and not order.lua then
      print(result)
    end
  end
end

return orders
