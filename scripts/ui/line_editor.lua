-- One line of text being typed, with a cursor and a history.

local MAX_BYTES = 4096
local MAX_HISTORY = 200

---@class LineEditor
---@field before string the text left of the cursor
---@field after string
---@field history string[] oldest first
---@field recalled integer which line of the history is shown; one past its end for the draft
---@field draft string
local LineEditor = {}
LineEditor.__index = LineEditor

---@return LineEditor
function LineEditor.new()
  local editor = { before = "", after = "", history = {}, recalled = 1, draft = "" }
  return setmetatable(editor, LineEditor)
end

---@return string
function LineEditor:text()
  return self.before .. self.after
end

---Replaces the line, leaving the cursor at its end.
---@param text string
function LineEditor:set(text)
  self.before, self.after = text, ""
end

---Types at the cursor. Line breaks become spaces, so that pasting never runs anything.
---@param text string
---@return boolean fitted
function LineEditor:insert(text)
  if #self.before + #self.after + #text > MAX_BYTES then
    return false
  end
  self.before = self.before .. text:gsub("%c+", " ")
  return true
end

---Empties the line into the history.
---@return string line
function LineEditor:take()
  local line, history = self:text(), self.history
  if line:find("%S") and line ~= history[#history] then
    history[#history + 1] = line
    if #history > MAX_HISTORY then
      table.remove(history, 1)
    end
  end
  self.recalled = #history + 1
  self:set("")
  return line
end

---@param step integer -1 for an older line, 1 for a newer
function LineEditor:recall(step)
  local history, wanted = self.history, self.recalled + step
  if wanted < 1 or wanted > #history + 1 then
    return
  end
  if self.recalled > #history then
    self.draft = self:text()
  end
  self.recalled = wanted
  self:set(history[wanted] or self.draft)
end

---Applies an editing key; any other is ignored.
---@param key string
---@param by_word boolean
function LineEditor:key(key, by_word)
  local before, after = self.before, self.after
  if key == "Left" or key == "Backspace" then
    local reversed = before:reverse():match(by_word and "^%s*%S*" or "^[\128-\191]*.?")
    self.before = before:sub(1, #before - #reversed)
    self.after = key == "Left" and reversed:reverse() .. after or after
  elseif key == "Right" or key == "Delete" then
    local passed = after:match(by_word and "^%s*%S*" or "^.?[\128-\191]*")
    self.before = key == "Right" and before .. passed or before
    self.after = after:sub(#passed + 1)
  elseif key == "Home" then
    self.before, self.after = "", before .. after
  elseif key == "End" then
    self:set(before .. after)
  elseif key == "Up" or key == "Down" then
    self:recall(key == "Up" and -1 or 1)
  end
end

return LineEditor
